import json
import zlib

import numpy as np
import pytest

from agentgate.errors import InputError
from agentgate.evals.voi.real import real_text_tables
from agentgate.evals.voi.real_dialogues import sgd_cases, star_cases
from agentgate.evals.voi.real_reading import Case, reading_table
from agentgate.workflows import Slot, Workflow


class WordCounts:
    def encode(self, texts):
        rows = np.full((len(texts), 256), 1e-3, np.float32)
        for row, text in zip(rows, texts, strict=True):
            row[[zlib.crc32(word.encode()) % 256 for word in text.lower().split()]] += 1
        return rows / np.linalg.norm(rows, axis=1, keepdims=True)


def write(data, name, split="dev", rows=(), **documents):
    folder = data / name
    folder.mkdir(exist_ok=True)
    lines = [json.dumps({"id": f"{split}{number}", **row}) for number, row in enumerate(rows)]
    (folder / f"{split}.jsonl").write_text("\n".join(lines))
    for stem, content in documents.items():
        (folder / f"{stem}.json").write_text(json.dumps(content))


def row_of(table, **cells):
    return next(row for row in table.rows if cells.items() <= row.items())


def test_the_one_question_goes_to_the_ambiguous_message(tmp_path):
    kinds = ["card lost", "card frozen", "transfer late"]
    train = [(f"{kind} {when}", kind) for kind in kinds for when in ("today", "again", "abroad", "twice")]
    dev = [(kind, kind) for kind in kinds for _ in range(6)][:17]
    dev += [("card", "card lost"), ("card today", "card frozen"), ("Who wrote Hamlet?", "card lost")]
    for split, rows in (("train", train), ("dev", dev)):
        write(tmp_path, "banking77", split, [{"text": text, "intent": intent} for text, intent in rows])
    routing, trust = real_text_tables(tmp_path, encoder=WordCounts())
    words = row_of(routing, reader="words", examples_each="all")
    assert words["never_asking"].value < words["within_budget"].value == 19 / 20
    assert words["questions"] == 0.1
    assert row_of(trust, reader="words", examples_each="all")["on_topic_missed"].value == 1 / 20
    linear = row_of(routing, reader="linear head, offering 3")
    assert linear["within_budget"].value >= linear["never_asking"].value >= 17 / 20


def test_each_kind_of_reading_error_is_counted_apart():
    workflow = Workflow("drinks", {}, {"drink": Slot("Tea or coffee?", ("tea", "coffee"))})
    said = [("Tea please", "tea"), ("The usual", "tea"), ("Coffee", "tea"), ("Hello", None), ("Tea", None)]
    cases = [
        Case(
            text,
            workflow,
            [(None, text)],
            {"drink": given} if given else {},
            frozenset([] if given else ["drink"]),
        )
        for text, given in said
    ]
    table = reading_table("drinks", cases, {"words": None})
    for reader in ("words", "exact match"):
        row = row_of(table, reader=reader, facts="all")
        assert [row[name].value for name in ("asked_again", "misread", "assumed")] == [1 / 3, 1 / 3, 1 / 2]
    assert row_of(table, facts="value spelt out")["asked_again"].n == 1


def test_sgd_scores_what_the_user_stated_before_the_first_call(tmp_path):
    def slot(name, *values):
        return {"name": name, "description": name, "is_categorical": bool(values), "possible_values": values}

    def turn(speaker, text, *acts, **more):
        return {"speaker": speaker, "text": text, "frames": [{"service": "Cabs", "acts": acts, **more}]}

    slots = [slot("shared", "True", "False"), slot("seats", "1", "2"), slot("car", "Van", "Saloon")]
    slots += [slot("pets", "True", "False"), slot("destination")]
    intent = {"name": "Book", "required_slots": [one["name"] for one in slots], "optional_slots": {}}
    state = {"shared": ["False"], "seats": ["2"], "car": ["Van"]}
    turns = [
        turn("user", "A cab for one", ["INFORM", "seats", ["1"]]),
        turn("system", "Shared?", ["REQUEST", "destination", []], ["REQUEST", "shared", []]),
        turn(
            "user",
            "No, and for two",
            ["INFORM", "shared", ["False"]],
            ["INFORM", "seats", ["2"]],
            slots=state,
        ),
        *[turn("system", "Booked", call={"method": "Book"})] * 2,
    ]
    schema = [{"service_name": "Cabs", "slots": slots, "intents": [intent]}]
    write(tmp_path, "sgd", rows=[{"services": ["Cabs"], "turns": turns}], schema=schema)
    [case] = sgd_cases(tmp_path, "dev", None)
    assert case.messages == [(None, "A cab for one"), ("shared", "No, and for two")]
    assert case.given == {"shared": "no", "seats": "2"}
    assert case.withheld == {"pets"}


def test_star_scores_the_single_values_of_the_first_call(tmp_path):
    inputs = [
        {"Name": "Day", "Type": "Categorical", "Categories": ["Monday", "Friday"]},
        {"Name": "City", "Type": "Categorical", "Categories": ["Rome", "Oslo"]},
        {"Name": "Cost", "Type": "Categorical", "Categories": ["Cheap", "Dear"]},
        {"Name": "HasBalcony", "Type": "Boolean"},
    ]
    terms = [
        {"Day": 'api.is_equal_to("Friday")'},
        {"City": 'api.is_one_of(["Rome","Oslo"])'},
        {"HasBalcony": "True"},
    ]
    turns = [
        {"speaker": "system", "text": "When?", "action": "flat_ask_day"},
        {"speaker": "user", "text": "Friday"},
        {"speaker": "call", "api": "flat", "constraints": terms},
        {"speaker": "call", "api": "flat", "constraints": [{"Cost": '"Cheap"'}]},
    ]
    rows = [{"tasks": ["flat"], "turns": turns}, {"tasks": ["flat", "weather"], "turns": turns}]
    tasks = {"flat": {"replies": {"flat_ask_day": "Which day?"}}}
    write(tmp_path, "star", rows=rows, apis={"flat": {"input": inputs}}, tasks=tasks)
    [case] = star_cases(tmp_path, "dev", None)
    assert case.workflow.slots["day"].question == "Which day?"
    assert case.messages == [("day", "Friday")]
    assert case.given == {"day": "friday", "has_balcony": "yes"}
    assert case.withheld == {"cost"}


def test_or_sharc_needs_the_scenario_to_be_read(tmp_path):
    question = "Are you a veteran?"
    rule = {"group": "rule", "question": "Do I qualify?", "scenario": "", "history": [], "evidence": []}
    yes, no = ([{"question": question, "answer": answer}] for answer in ("Yes", "No"))
    rows = [
        rule | {"answer": question, "decision": "ask"},
        rule | {"history": no, "answer": "No", "decision": "no"},
        rule | {"scenario": "I am a veteran.", "evidence": yes, "answer": "Yes", "decision": "yes"},
    ]
    write(tmp_path, "or_sharc", rows=rows)
    decisions, _ = real_text_tables(tmp_path)
    right = {row["scenario"]: row["right"].value for row in decisions.rows}
    assert right == {"ignored": 2 / 3, "read by words": 1, "labelled facts": 1}


def test_a_folder_with_no_set_is_refused(tmp_path):
    with pytest.raises(InputError, match="has none of banking77"):
        real_text_tables(tmp_path)


def test_a_wrong_schema_is_refused_with_its_file_and_field(tmp_path):
    write(tmp_path, "sgd", schema=[{"service_name": "Cabs", "intents": []}])
    with pytest.raises(InputError, match=r"schema\.json.*slots"):
        real_text_tables(tmp_path)
