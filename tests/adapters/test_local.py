import json
import sys

import pytest

from agentgate.adapters.local import local_model
from agentgate.errors import AgentgateError

pytest.importorskip("xllamacpp")


def refusal(name):
    with pytest.raises(AgentgateError) as caught, local_model(name):
        pass
    return str(caught.value)


def test_a_missing_extra_names_its_install_command(monkeypatch):
    monkeypatch.setitem(sys.modules, "xllamacpp", None)
    assert "pip install '.[local]'" in refusal("model.gguf")


@pytest.mark.parametrize(("name", "cause"), [("gone.gguf", "no file"), ("gpt-4o", "--upstream")])
def test_a_name_that_is_no_model_is_refused(name, cause):
    assert cause in refusal(name)


def test_a_failed_download_names_the_other_ways_in(monkeypatch):
    monkeypatch.setattr("huggingface_hub.constants.HF_HUB_OFFLINE", True)
    assert "pass a folder or a .gguf file" in refusal("nobody/nothing")


def test_a_broken_file_gives_the_runtimes_reason(tmp_path):
    (tmp_path / "cut.gguf").write_text("hi")
    assert "magic" in refusal(tmp_path / "cut.gguf")


@pytest.mark.parametrize(
    ("config", "cause"),
    [
        ({"model_type": "bert"}, "architecture is bert"),
        ({"model_type": "llama"}, "num_attention_heads"),
        ({"model_type": "smollm3"}, "num_attention_heads"),
        ({"model_type": "llama", "rope_scaling": {"rope_type": "llama3"}}, "RoPE"),
    ],
)
def test_a_model_that_would_convert_wrongly_is_refused(tmp_path, config, cause):
    (tmp_path / "config.json").write_text(json.dumps(config))
    assert cause in refusal(tmp_path)
