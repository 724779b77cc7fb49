"""The command, for a few steps on a tiny model."""

import json
import os
import socket
import subprocess
import sys

import httpx
import pytest

peft = pytest.importorskip("peft")
pytest.importorskip("accelerate")

import torch  # noqa: E402
import transformers  # noqa: E402
from safetensors.torch import load_file  # noqa: E402

from agentgate.adapters.local import local_model  # noqa: E402
from agentgate.errors import ConfigError  # noqa: E402
from agentgate.learn.lookahead import training  # noqa: E402
from agentgate.learn.lookahead.policy import Policy  # noqa: E402
from tests.learn.lookahead.tiny import command_for, recipe_for  # noqa: E402
from tests.learn.lookahead.worker import fixed_update  # noqa: E402

WEIGHTS = "adapter_model.safetensors"


def test_only_the_adapter_of_the_chosen_layers_moves(base, run, tmp_path, monkeypatch):
    made = []
    monkeypatch.setattr(training, "Policy", lambda *given: made.append(Policy(*given)) or made[0])
    pairs = [{"messages": [{"role": "user", "content": f"Draft {n}"}], "reply": "A secret"} for n in range(5)]
    (tmp_path / "pairs.jsonl").write_text("\n".join(map(json.dumps, pairs)))
    code, out, err = run(*command_for(base, tmp_path / "out"), "--pairs", tmp_path / "pairs.jsonl")
    assert code == 0 and "step 2 of 2: reward" in err
    counts = {row["measure"]: row["change"]["n"] for row in json.loads(out)["tables"][0]["rows"]}
    assert counts == {"reward": 3, "score": 3, "effort": 3, "reply_f1": 3, "real_reply_f1": 1}
    assert not any(b"A secret" in file.read_bytes() for file in (tmp_path / "out").iterdir())
    start = Policy(recipe_for(base), torch.device("cpu")).model.state_dict()
    moved = {name for name, weight in made[0].model.state_dict().items() if not weight.equal(start[name])}
    assert moved == {name for name in start if "lora_" in name}
    assert len(moved) == 14 and all(".layers.1." in name for name in moved)


def test_a_resumed_run_is_the_same_as_an_unbroken_one(base, run, tmp_path):
    whole = run(*command_for(base, tmp_path / "whole"))
    command = command_for(base, tmp_path / "parts")
    run(*command, "--steps=1")
    resumed = run(*command)
    assert resumed[:2] == whole[:2] and "resuming after step 1" in resumed[2]
    first, second = (load_file(tmp_path / name / WEIGHTS) for name in ("whole", "parts"))
    assert all(first[name].equal(second[name]) for name in first)
    assert "differs in supervision" in run(*command, "--no-supervision")[2]
    (tmp_path / "parts" / "checkpoint.pt").write_text("cut")
    assert "damaged" in run(*command)[2]


def test_a_folder_that_is_no_chat_model_is_refused(run, tmp_path):
    code, _, err = run(*command_for(tmp_path, tmp_path / "out"))
    assert code == 2 and "cannot train" in err


def test_two_processes_make_the_update_of_one(base, tmp_path):
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        port = str(probe.getsockname()[1])
    shared = os.environ | {"MASTER_ADDR": "127.0.0.1", "MASTER_PORT": port, "WORLD_SIZE": "2"}
    workers = [
        subprocess.Popen(
            [sys.executable, "-m", "tests.learn.lookahead.worker", base, tmp_path / "out", tmp_path / rank],
            env=shared | {"RANK": rank, "LOCAL_RANK": rank, "OMP_NUM_THREADS": "1"},
            stdout=subprocess.PIPE,
        )
        for rank in "01"
    ]
    try:
        printed = [one.communicate(timeout=300)[0] for one in workers]
    finally:
        for one in workers:
            one.kill()
    assert [one.returncode for one in workers] == [0, 0]
    assert json.loads(printed[0])["tables"][0]["rows"][0]["change"]["n"] == 3 and not printed[1]
    alone = fixed_update(base)
    assert alone["grpo_norm"] > 0
    assert [torch.load(tmp_path / rank) for rank in "01"] == [pytest.approx(alone, rel=1e-3)] * 2


@pytest.fixture
def adapter(base, tmp_path, monkeypatch):
    pytest.importorskip("xllamacpp")
    monkeypatch.setattr("huggingface_hub.constants.HF_ASSETS_CACHE", tmp_path / "cache")
    policy = Policy(recipe_for(base, layers=None), torch.device("cpu"))
    for weight in policy.weights:
        weight.data.normal_(std=0.1)
    policy.model.save_pretrained(tmp_path / "adapter")
    return tmp_path / "adapter"


def test_a_served_adapter_gives_the_odds_that_peft_does(base, adapter):
    messages = [{"role": "user", "content": "Write one short sentence"}]
    with local_model(adapter) as url:
        prompt = transformers.AutoTokenizer.from_pretrained(base).apply_chat_template(
            messages, return_dict=False
        )
        asked = {"prompt": prompt, "max_tokens": 1, "logprobs": 5, "temperature": 0}
        choice = httpx.post(f"{url}/completions", json=asked).json()["choices"][0]
    served = {one["id"]: one["logprob"] for one in choice["logprobs"]["content"][0]["top_logprobs"]}
    model = peft.AutoPeftModelForCausalLM.from_pretrained(adapter)

    def odds():
        return model(torch.tensor([prompt])).logits[0, -1].log_softmax(-1)[[*served]].tolist()

    assert [*served.values()] == pytest.approx(odds(), abs=0.02)
    with model.disable_adapter():
        assert [*served.values()] != pytest.approx(odds(), abs=0.5)


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"base_model_name_or_path": "/moved/away"}, "base model /moved/away is not here"),
        ({"rank_pattern": {"q_proj": 1}}, "not plain LoRA"),
        ({"r": None}, "cannot use the adapter"),
    ],
)
def test_an_adapter_that_would_merge_wrongly_is_refused(adapter, change, cause):
    config = adapter / "adapter_config.json"
    config.write_text(json.dumps(json.loads(config.read_text()) | change))
    with pytest.raises(ConfigError, match=cause), local_model(adapter):
        pass


@pytest.mark.parametrize("kept", [0, 50, -50])
def test_a_cut_adapter_is_refused(adapter, kept):
    (adapter / WEIGHTS).write_bytes((adapter / WEIGHTS).read_bytes()[:kept])
    with pytest.raises(ConfigError, match="adapter"), local_model(adapter):
        pass
