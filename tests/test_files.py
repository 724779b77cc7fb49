from pathlib import Path

import pytest

from agentgate import InputError
from agentgate.files import numbered_lines, read_document


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("a.json", b'{"goals": {"tea": 0.5, "tea": 0.5}}', "tea is given twice"),
        ("a.yaml", b"tea: 1\ntea: 2", "line 2: tea is given twice"),
        ("a.json", b'{\n"tea": }', "line 2, column 8"),
        ("a.json", b"[" * 100_000, "nested too deeply"),
        ("a.yaml", "thé: 1".encode("cp1252"), "save it as UTF-8"),
    ],
    ids=["repeated json key", "repeated yaml key", "syntax", "nesting", "encoding"],
)
def test_a_bad_file_is_named_with_its_fault(name, content, message):
    Path(name).write_bytes(content)
    with pytest.raises(InputError, match=f"{name}: .*{message}"):
        read_document(Path(name))


def test_blank_lines_are_skipped_but_counted():
    Path("a.jsonl").write_bytes(b"\xef\xbb\xbf\r\n1\r\n \r\n2")
    assert [number for number, _ in numbered_lines(Path("a.jsonl"))] == [2, 4]
