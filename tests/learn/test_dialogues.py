import math
from collections import Counter, defaultdict
from functools import cache
from itertools import product
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from agentgate.errors import InputError
from agentgate.learn.voi.dialogues import generate, load_wording
from agentgate.learn.voi.wording import DONT_KNOW, normalised
from agentgate.workflows import gini_values, load_workflow, parse_workflow, posterior, route_of

EXAMPLES = Path(__file__).parents[2] / "examples" / "workflows"
TRAIN, HELD_OUT = (
    [path for path in sorted((EXAMPLES / folder).glob("*.yaml")) if ".wording" not in path.name]
    for folder in ("train", "held_out")
)
every_workflow = pytest.mark.parametrize("path", TRAIN + HELD_OUT, ids=lambda path: path.stem)

OWN = """\
name: own
options: {small: Small, large: Large}
slots:
  gift_wrap: {question: Wrapped?, values: [yes, no], synonyms: {yes: ["in {paper}"]}}
  size: {question: What size?, values: ["1", "2", "03"]}
rules:
  - {when: {size: 1}, then: small}
  - {when: {gift_wrap: yes}, then: large}
"""
SIDECAR = """\
test:
  openers: [Hello.]
  slots:
    gift_wrap:
      yes: {statements: [Wrap it.], replies: [yes]}
      no: {statements: [Leave it bare.]}
    size:
      1: {statements: [The least.]}
      2: {statements: [The middle one.]}
      03: {statements: [The most.]}
      2 or 03: {statements: [Not the least.]}
"""


@cache
def example(path):
    workflow = load_workflow(path)
    return workflow, load_wording(workflow, path)


def own(folder, sidecar=None):
    if sidecar is not None:
        (folder / "own.wording.yaml").write_bytes(sidecar.encode())
    workflow = parse_workflow(OWN)
    return workflow, load_wording(workflow, folder / "own.yaml")


def test_there_are_eight_to_train_on_and_four_held_out():
    assert (len(TRAIN), len(HELD_OUT)) == (8, 4)
    assert len({example(path)[0].name for path in TRAIN + HELD_OUT}) == 12
    assert all(set(example(path)[1].splits) == {"test"} for path in HELD_OUT)


@every_workflow
def test_a_workflow_is_worth_asking_in(path):
    workflow, _ = example(path)
    masses = posterior(workflow, {})
    assert len(masses) in (5, 6)
    assert all(0.08 < mass < 0.35 for mass in masses.values())
    decisive = {slot for rule in workflow.rules for slot in rule.when}
    assert len(decisive) in (3, 4)
    [irrelevant] = set(workflow.slots) - decisive
    assert gini_values(workflow, {})[irrelevant] == pytest.approx(0)
    for slot in decisive:
        after_one = [posterior(workflow, {slot: frozenset([v])}) for v in workflow.slots[slot].values]
        assert min(max(chances.values()) for chances in after_one) < 0.9


@every_workflow
@pytest.mark.parametrize("asked", [0, 1, 5])
def test_golds_match_the_posterior_in_frequency(path, asked):
    workflow, _ = example(path)
    golds = defaultdict(Counter)
    # One case from each group, so that the draws are independent.
    for case in {case.group: case for case in many_cases(path)}.values():
        _, evidence = case.after(list(workflow.slots)[:asked])
        golds[frozenset(evidence.items())][case.gold] += 1
    excess, variance = Counter(), Counter()
    for evidence, counts in golds.items():
        for option, chance in posterior(workflow, dict(evidence)).items():
            assert chance > 0 or not counts[option]
            # Binned by chance, so that errors in opposite directions cannot cancel.
            cell = option, round(chance * 3)
            excess[cell] += counts[option] - counts.total() * chance
            variance[cell] += counts.total() * max(0, chance * (1 - chance))
    assert all(abs(excess[cell]) <= 4 * math.sqrt(variance[cell]) + 1 for cell in excess)


@cache
def many_cases(path):
    return generate(*example(path), "test", 3000, seed=1)


def test_how_vague_a_reply_is_says_nothing_more_about_the_value(tmp_path):
    workflow, wording = own(tmp_path, SIDECAR)
    values = defaultdict(Counter)
    for case in generate(workflow, wording, "test", 12_000, seed=0):
        values[case.replies["size"].allowed][case.profile["size"]] += 1
    assert sorted(map(len, values)) == [1, 1, 1, 2, 3]
    for allowed, counts in values.items():
        for value in allowed:
            assert counts[value] / counts.total() == pytest.approx(1 / len(allowed), abs=0.06)


def test_no_test_wording_occurs_in_training_in_any_workflow():
    said = {split: set(map(normalised, replies)) for split, replies in DONT_KNOW.items()}
    for path in TRAIN + HELD_OUT:
        for split, book in example(path)[1].splits.items():
            said[split].update(map(normalised, book.sentences()))
    assert not said["train"] & said["test"]


@settings(derandomize=True, max_examples=25, deadline=None)
@given(st.sampled_from(TRAIN), st.sampled_from(["train", "test"]), st.integers())
def test_the_text_says_exactly_what_the_labels_do(path, split, seed):
    workflow, wording = example(path)
    book = wording.of(split)
    for case in generate(workflow, wording, split, 20, seed):
        assert case.gold == route_of(workflow, case.profile)
        for name, slot in workflow.slots.items():
            said = case.replies[name]
            assert case.profile[name] in said.allowed <= case.evidence.get(name, set(slot.values))
            phrases = book.slots[name].get(said.allowed)
            assert said.text in (phrases.statements + phrases.replies if phrases else DONT_KNOW[split])
            stated = {
                allowed
                for allowed, phrases in book.slots[name].items()
                if any(statement in case.opening for statement in phrases.statements)
            }
            assert name not in case.evidence or case.evidence[name] in stated


def test_an_opening_is_reused_for_several_completions_and_leans_to_few_facts():
    groups = defaultdict(list)
    for case in many_cases(TRAIN[0]):
        groups[case.group].append(case)
    *whole, _ = groups.values()
    assert {len(group) for group in whole} == {2, 3, 4}
    assert all(len({case.opening for case in group}) == 1 for group in whole)
    assert sum(len({case.gold for case in group}) > 1 for group in whole) > len(whole) / 2
    facts = Counter(len(group[0].evidence) for group in whole)
    assert facts[0] > facts[2] > facts[5] > 0


def test_the_seed_fixes_the_cases():
    first, again, other = (generate(*example(TRAIN[0]), "train", 30, seed) for seed in (1, 1, 2))
    assert len(first) == 30
    assert first == again
    assert [case.opening for case in first] != [case.opening for case in other]


def test_asking_adds_turns_and_evidence():
    case = next(case for case in many_cases(TRAIN[0]) if not case.evidence)
    name, slot = next(iter(case.workflow.slots.items()))
    turns, evidence = case.after([name])
    assert turns == (("user", case.opening), ("assistant", slot.question), ("user", case.replies[name].text))
    assert evidence == {name: case.replies[name].allowed}
    assert case.after([]) == ((("user", case.opening),), {})


def test_a_workflow_with_no_sidecar_and_no_priors_gets_plain_wording(tmp_path):
    workflow, wording = own(tmp_path)
    train, test = (set(map(normalised, wording.of(split).sentences())) for split in ("train", "test"))
    assert not train & test
    assert {"the gift wrap is yes", "the gift wrap is in paper", "size 03"} <= train
    cases = generate(workflow, wording, "train", 200, seed=0)
    assert {tuple(case.profile.values()) for case in cases} == set(product(["yes", "no"], ["1", "2", "03"]))
    assert {case.gold for case in cases} == {"small", "large", None}


def test_a_sidecar_saved_on_windows_reads_the_same(tmp_path):
    _, clean = own(tmp_path, SIDECAR)
    _, saved = own(tmp_path, "\ufeff" + SIDECAR.replace("\n", "\r\n").replace("yes:", "Yes:"))
    assert saved == clean
    assert clean.of("test").slots["gift_wrap"][frozenset(["yes"])].replies == ("yes",)


@pytest.mark.parametrize(
    ("sidecar", "message"),
    [
        ("", "is empty"),
        (SIDECAR.replace("size:", "sise:"), "line 7: .*did you mean .size"),
        (SIDECAR.replace("no:", "noo:"), "line 6: .*did you mean .no"),
        (SIDECAR.replace("replies", "replys"), "line 5: .*did you mean .replies"),
        (SIDECAR.replace("      no: {statements: [Leave it bare.]}\n", ""), "no wording for .no"),
        (SIDECAR.split("    size")[0], "no wording for slot .size"),
        (SIDECAR.replace("[Hello.]", "[]"), "line 2: openers is empty"),
        (SIDECAR + "      1 or 2: {statements: [Not the most.]}\n", "line 12: .*two partial answers"),
        (SIDECAR.replace("test:", "train:"), "has no test"),
        (SIDECAR + SIDECAR.replace("test:", "train:").replace("Hello.", "hello"), "line 2: .*in training"),
    ],
    ids=lambda text: text[-25:],
)
def test_a_wrong_sidecar_is_refused_with_its_cause(tmp_path, sidecar, message):
    with pytest.raises(InputError, match=rf"own\.wording\.yaml.*{message}"):
        own(tmp_path, sidecar)


def test_a_held_out_workflow_cannot_be_trained_on():
    with pytest.raises(InputError, match="no train wording"):
        generate(*example(HELD_OUT[0]), "train", 1, seed=0)


def test_a_workflow_without_rules_is_refused(tmp_path):
    workflow = parse_workflow("name: bare\noptions: {a: One, b: Two}")
    with pytest.raises(InputError, match="no rules"):
        generate(workflow, load_wording(workflow, tmp_path / "bare.yaml"), "train", 1, seed=0)
