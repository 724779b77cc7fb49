"""A few steps on a tiny encoder: the machinery, not the quality."""

import json
import re
import shutil
import subprocess
import sys
from dataclasses import replace

import httpx
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from agentgate.adapters.estimator import Estimator
from agentgate.errors import ConfigError
from agentgate.learn.runs import CHECKPOINT
from agentgate.learn.voi.recipe import Recipe, check
from agentgate.learn.voi.sources import load_sources
from agentgate.workflows import Rule, impurity, load_workflow, parse_workflow
from tests.support.proxy import running_proxy
from tests.support.upstream import MockUpstream

torch = pytest.importorskip("torch")
transformers = pytest.importorskip("transformers")
tokenizers = pytest.importorskip("tokenizers")

from agentgate.learn.voi import export, training  # noqa: E402
from agentgate.learn.voi.lessons import Lesson  # noqa: E402
from agentgate.learn.voi.trainer import Trainer, value_loss  # noqa: E402

CPU = torch.device("cpu")
OPENING = [("user", "The seller is store.")]


@pytest.fixture(scope="module")
def recipe(files, tmp_path_factory):
    torch.set_num_threads(1)
    torch.manual_seed(0)
    folder = tmp_path_factory.mktemp("base")
    words = [
        "[PAD]",
        "[UNK]",
        "[CLS]",
        *sorted(set(re.findall(r"\w+", (files / "returns.yaml").read_text()))),
    ]
    reader = tokenizers.Tokenizer(tokenizers.models.WordLevel({w: n for n, w in enumerate(words)}, "[UNK]"))
    reader.pre_tokenizer = tokenizers.pre_tokenizers.Whitespace()
    reader.post_processor = tokenizers.processors.TemplateProcessing(
        "[CLS] $A", special_tokens=[("[CLS]", 2)]
    )
    transformers.PreTrainedTokenizerFast(tokenizer_object=reader, pad_token="[PAD]").save_pretrained(folder)
    sizes = {"hidden_size": 16, "num_hidden_layers": 2, "num_attention_heads": 2, "intermediate_size": 16}
    transformers.BertModel(transformers.BertConfig(vocab_size=len(words), **sizes)).save_pretrained(folder)
    return Recipe(load_sources([files / "returns.yaml"]), str(folder), cases=60, seed=0)


def train(recipe, out, say=lambda message: None):
    check(recipe, out)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(export, "CHECK_CASES", 20)
        return training.train(recipe, out, "cpu", say, lambda items, label: items)


@pytest.fixture(scope="module")
def model(recipe, tmp_path_factory):
    out = tmp_path_factory.mktemp("model")
    train(recipe, out)
    return out


@pytest.fixture(scope="module")
def estimator(model):
    return Estimator(model)


@pytest.fixture
def trainer(recipe):
    [source] = recipe.sources
    lesson = Lesson(source.workflow, source.cases("train", 60, 0), 0, CPU)
    torch.manual_seed(0)
    trainer = Trainer(*training._load_base(recipe.base_model), [lesson], CPU)
    trainer.encode_spans()
    return trainer


def moved_by(trainer):
    weights = dict([*trainer.encoder.named_parameters(), *trainer.head.named_parameters()])
    before = {name: weight.clone() for name, weight in weights.items()}
    trainer.epoch((1.0, 1.0), iter)
    return " ".join(name for name, weight in weights.items() if not torch.equal(weight, before[name]))


def test_each_stage_moves_only_its_own_weights(trainer):
    moved = moved_by(trainer)
    assert "reader." in moved and "decide_by_rules" in moved and "decide_by_meaning" in moved
    assert "base." not in moved and "value_head" not in moved
    trainer.compute_targets()
    assert "value_head" in moved_by(trainer)


def test_what_all_spans_share_is_removed(trainer):
    [lesson], [centred] = trainer.lessons, trainer._vectors
    pooled = trainer._pool(lesson.texts)
    assert (pooled @ pooled.T).mean() > 0.3 and (centred @ centred.T).mean() < 0.05
    assert centred.norm(dim=-1).tolist() == pytest.approx([1] * len(centred), abs=1e-5)


def test_the_value_loss_sends_no_gradient_through_the_probabilities(trainer):
    trainer.compute_targets()
    outputs = trainer._run(0, trainer.lessons[0].states, trainer._vectors[0])
    value_loss(outputs.values, trainer.targets[0]).backward()
    assert all(weight.grad is not None for weight in trainer.head.value_head.parameters())
    assert all(weight.grad is None for weight in trainer.head.decide_by_rules.parameters())


def test_the_export_gives_what_torch_gives(trainer, recipe, tmp_path, monkeypatch):
    monkeypatch.setattr(export, "INT8_TOLERANCE", -2)
    monkeypatch.setattr(export, "CHECK_CASES", 20)
    trainer.epoch((1.0, 1.0), iter)
    trainer.temperatures = torch.tensor([0.5, 2.0])
    [lesson], [source] = trainer.lessons, recipe.sources
    case = source.cases("train", 60, 0)[0]
    sentences, truth = lesson._state(case, ["problem", "wants"])
    export.export(trainer, recipe, tmp_path, {})
    served = Estimator(tmp_path)
    edited = replace(source.workflow, rules=(Rule({}, "returns"),))
    for workflow, seen in ((source.workflow, True), (edited, False)):
        expected = trainer._run(0, lesson._tensors([(sentences, truth, seen)]), trainer._vectors[0])
        estimate = served.predict(workflow, case.after(["problem", "wants"])[0])
        assert served.has_seen(workflow) is seen
        assert [*estimate.options.values()] == pytest.approx(expected.probabilities[0].tolist(), abs=1e-4)
        assert [*estimate.values.values()] == pytest.approx(expected.values[0].tolist(), abs=1e-4)


def test_a_stopped_run_resumes_to_the_same_model(recipe, estimator, tmp_path):
    def interrupt(message):
        if "joint 1" in message:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        train(recipe, tmp_path, interrupt)
    with pytest.raises(ConfigError, match="has no manifest"):
        Estimator(tmp_path)
    with pytest.raises(ConfigError, match="differs in seed"):
        train(replace(recipe, seed=1), tmp_path)
    checkpoint = (tmp_path / CHECKPOINT).read_bytes()
    (tmp_path / CHECKPOINT).write_bytes(checkpoint[:1000])
    with pytest.raises(ConfigError, match="damaged"):
        train(recipe, tmp_path)
    (tmp_path / CHECKPOINT).write_bytes(checkpoint)
    said = []
    train(recipe, tmp_path, said.append)
    assert "resuming after joint 1" in said and not any("warm-up" in line for line in said)
    workflow = recipe.sources[0].workflow
    assert Estimator(tmp_path).predict(workflow, OPENING) == estimator.predict(workflow, OPENING)
    assert not (tmp_path / CHECKPOINT).exists()


@settings(max_examples=30, derandomize=True, deadline=None)
@given(
    turns=st.lists(st.tuples(st.sampled_from(["user", "assistant", "tool"]), st.text(st.characters()))),
    options=st.integers(2, 7),
    sizes=st.lists(st.integers(2, 5), min_size=1, max_size=6),
)
def test_values_stay_under_the_impurity_for_any_workflow_and_text(estimator, turns, options, sizes):
    workflow = {
        "name": "any",
        "options": {f"o{n}": "An option" for n in range(options)},
        "slots": {
            f"s{n}": {"question": f"Q{n}?", "values": [*"abcde"[:size]]} for n, size in enumerate(sizes)
        },
        "rules": [{"when": {"s0": "a"}, "then": "o0"}, {"then": "o1"}],
    }
    estimate = estimator.predict(parse_workflow(json.dumps(workflow)), turns)
    assert (len(estimate.options), len(estimate.values)) == (options, len(sizes))
    assert sum(estimate.options.values()) == pytest.approx(1, abs=1e-5)
    assert all(0 <= value <= impurity(estimate.options) + 1e-5 for value in estimate.values.values())


def test_the_order_of_options_and_slots_does_not_matter(estimator, files):
    workflow = load_workflow(files / "xor.yaml")
    backwards = replace(
        workflow,
        options=dict(reversed(workflow.options.items())),
        slots=dict(reversed(workflow.slots.items())),
    )
    one, other = (estimator.predict(each, OPENING) for each in (workflow, backwards))
    assert one.options == pytest.approx(other.options, abs=1e-5)
    assert one.values == pytest.approx(other.values, abs=1e-5)


def test_serving_needs_no_torch(model, files):
    code = (
        "import sys; sys.modules['torch'] = sys.modules['transformers'] = None\n"
        "from agentgate.adapters.estimator import Estimator\n"
        "from agentgate.workflows import load_workflow\n"
        "print(*Estimator(sys.argv[1]).predict(load_workflow(sys.argv[2]), [('user', 'hi')]).options)"
    )
    printed = subprocess.check_output([sys.executable, "-c", code, model, files / "xor.yaml"], text=True)
    assert printed == "same different\n"


def test_the_export_serves_through_the_proxy(model, estimator, files):
    workflow, messages = (
        files / "returns.yaml",
        [{"role": "user", "content": "I have returns, from the store"}],
    )
    turns = [("user", messages[0]["content"]), ("assistant", "Who sold it?"), ("user", "store")]
    odds = dict(estimator.predict(load_workflow(workflow), turns).options)
    del odds["marketplace"]  # The named seller rules it out.
    with (
        MockUpstream() as upstream,
        running_proxy(upstream.url, workflow=workflow, estimator=model, max_questions=0) as url,
    ):
        report = httpx.post(f"{url}/chat/completions", json={"messages": messages}).json()["agentgate"]
    assert report["route"] == max(odds, key=odds.get)
    assert report["uncertainty"] == pytest.approx(1 - max(odds.values()) / sum(odds.values()), abs=1e-4)


def test_a_damaged_model_is_named(model, tmp_path):
    shutil.copytree(model, tmp_path / "copy")
    (tmp_path / "copy" / "head.onnx").write_bytes(b"cut short")
    with pytest.raises(ConfigError, match="damaged"):
        Estimator(tmp_path / "copy")


def test_the_command_ends_by_testing_the_model(run, recipe, model, files):
    flags = "--out", model, "--base-model", recipe.base_model, "--cases", recipe.cases, "--json"
    code, out, err = run("train", "voi", files / "returns.yaml", *flags)
    assert code == 0 and "already trained" in err
    assert json.loads(out)["tables"][0]["title"] == "Seen workflows"
    assert "had no wording file" in json.loads(out)["notes"][0]


def test_seen_and_unseen_workflows_are_reported_apart(run, model, files):
    _, out, _ = run("eval", "voi", files, "--estimator", model, "--no-encoder", "--cases", 20, "--json")
    tables = {table["title"]: table["rows"] for table in json.loads(out)["tables"]}
    for title in ("Seen workflows", "Unseen workflows"):
        assert len(tables[title]) == 8
        opening = {row["measure"]: row["value"]["value"] for row in tables[f"{title}: before any question"]}
        assert tables[title][0]["auc"]["value"] == pytest.approx(opening["accuracy"])
        assert opening["the same, averaged over hidden facts"] <= 0


@pytest.mark.parametrize(
    ("flags", "cause"), [(["--device", "abacus"], "--device cpu"), (["--base-model", "."], "cannot load .")]
)
def test_a_wrong_device_or_base_is_named(run, files, flags, cause):
    code, _, err = run("train", "voi", files, "--cases", 20, *flags)
    assert code == 2 and cause in err
