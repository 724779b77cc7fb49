import json
import subprocess
import sys
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from agentgate import InputError
from agentgate.api.documents import load_documents, read_documents
from agentgate.conversation.messages import Document
from agentgate.conversation.passages import PASSAGE_CHARACTERS, passages_of
from agentgate.conversation.requests import UseStore
from agentgate.conversation.terms import terms_of
from agentgate.store import Store
from tests.samples import logged

POLICY = "# Policy\n\n## Refunds\n\nWithin 30 days.\n\n## Shipping\n\nOrders arrive in 5 days.\n"


def found(store, query, tenant="default"):
    return store.run(UseStore(lambda records: records.passages(tenant, terms_of(query), 4)))


def test_a_search_finds_the_passage_under_its_headings_and_only_for_its_tenant():
    with Store(":memory:") as store:
        load_documents(
            store, [Document("policy.md", POLICY, "1"), Document("zh.md", "退款期限为三十天。", "1")]
        )
        assert found(store, "Can I get a refund?") == [
            Document("policy.md", "# Policy\n## Refunds\nWithin 30 days.", "1")
        ]
        assert [passage.id for passage in found(store, "退款期限是多久")] == ["zh.md"]
        assert found(store, "refund", tenant="other") == found(store, "weather") == []


def test_a_new_version_replaces_the_old_and_each_change_is_logged_once():
    old, new = Document("p", POLICY, "1"), Document("p", POLICY.replace("30", "45"), "2")
    with Store("gate.db") as store:
        statuses = [load_documents(store, [document])[0].status for document in (old, old, new)]
        assert statuses == ["added", "unchanged", "updated"]
        assert [(one.version, "45" in one.text) for one in found(store, "refund")] == [("2", True)]
        with pytest.raises(InputError, match="version 1 of p was loaded with other text"):
            load_documents(store, [Document("q", "Other.", "1"), Document("p", "Changed.", "1")])
        load_documents(store, [], withdraw_others=True)
        assert found(store, "refund") == []
    assert [entry["status"] for entry in logged("gate.db", "document")] == ["added", "updated", "withdrawn"]


def test_a_folder_reads_the_same_however_its_files_were_saved():
    for folder, content in (("a", POLICY.encode()), ("b", POLICY.replace("\n", "\r\n").encode("utf-8-sig"))):
        Path(folder, "eu").mkdir(parents=True)
        Path(folder, "eu", "Policy.MD").write_bytes(content)
    Path("b", ".hidden.md").write_text("x")
    assert read_documents(Path("a")) == read_documents(Path("b"))
    assert [document.id for document in read_documents(Path("a"))] == ["eu/Policy.MD"]
    Path("a", "word.txt").write_bytes("Thirty days".encode("utf-16"))
    with pytest.raises(InputError, match=r"word\.txt: not UTF-8"):
        read_documents(Path("a"))


def test_each_part_of_a_long_table_keeps_its_header():
    rows = "".join(f"| Zone {number} | {number} days |\n" for number in range(200))
    passages = list(passages_of("| Zone | Time |\n|---|---|\n" + rows))
    assert len(passages) > 1
    assert all(passage.startswith("| Zone | Time |\n|---|---|\n| Zone ") for passage in passages)


@settings(derandomize=True, max_examples=50, deadline=None)
@given(
    st.lists(st.sampled_from(["word ", "End. ", "\n", "\n\n", "字。", "x" * 700]), max_size=60).map("".join)
)
def test_passages_are_bounded_and_lose_nothing(text):
    passages = list(passages_of(text))
    assert "".join("".join(passages).split()) == "".join(text.split())
    assert all(len(passage) <= PASSAGE_CHARACTERS for passage in passages)


def test_the_commands_load_list_and_withdraw():
    def run(*arguments):
        command = [sys.executable, "-m", "agentgate", "documents", *arguments, "--json"]
        return [json.loads(line) for line in subprocess.check_output(command, text=True).splitlines()]

    Path("policy.md").write_text(POLICY)
    [loaded] = run("load", "policy.md")
    assert run("list") == [{"id": "policy.md", "version": loaded["version"]}]
    assert run("withdraw", "policy.md") == [loaded | {"status": "withdrawn"}]
