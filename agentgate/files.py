"""Reading the files that people hand to agentgate."""

import json
from collections import Counter
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any, TypeVar

import yaml

from agentgate.errors import InputError

T = TypeVar("T")

MAX_DOCUMENT_BYTES = 32 * 2**20
"""The most that one YAML or JSON file, or one line of a JSON Lines file, may hold."""


class _Loader(yaml.SafeLoader):
    """PyYAML keeps only the last of two equal keys, which would silently lose the first."""

    def compose_mapping_node(self, anchor: Any) -> yaml.MappingNode:
        node = super().compose_mapping_node(anchor)
        seen = set()
        for key, _ in node.value:
            if isinstance(key, yaml.ScalarNode) and key.value != "<<":
                if key.value in seen:
                    raise yaml.MarkedYAMLError(
                        problem=f"{key.value} is given twice", problem_mark=key.start_mark
                    )
                seen.add(key.value)
        return node


def read_document(path: Path) -> Any:
    """The content of a JSON file, or of a YAML file under any other suffix."""
    return _read(path, parse_json if path.suffix.lower() == ".json" else _parse_yaml)


def read_text(path: Path) -> str:
    """A text file, with the same content however its lines end."""
    return _read(path, _parse_text)


def _read(path: Path, parse: Callable[[bytes], T]) -> T:
    try:
        with path.open("rb") as file:
            content = file.read(MAX_DOCUMENT_BYTES + 1)
    except OSError as error:
        raise _unreadable(path, error) from error
    try:
        return parse(content)
    except InputError as error:
        raise InputError(f"{path}: {error}") from error


def _parse_text(content: bytes) -> str:
    _check_size(content)
    try:
        if b"\x00" in content:
            raise UnicodeError
        return "\n".join(content.decode("utf-8-sig").splitlines())
    except UnicodeError as error:
        raise InputError("not UTF-8 text; save it as UTF-8") from error


def numbered_lines(path: Path) -> Iterator[tuple[int, bytes]]:
    """The lines of a JSON Lines file that are not blank, each for ``parse_json``."""
    try:
        with path.open("rb") as file:
            for number, line in enumerate(file, start=1):
                if number == 1 and line.startswith(b"SQLite format 3\x00"):
                    raise InputError(f"{path} is a database, not JSON Lines; a database goes after --db")
                if number == 1 and b"\x00" in line:
                    raise InputError(f"{path} is not UTF-8 text (UTF-16, perhaps); save it as UTF-8")
                if line.removeprefix(b"\xef\xbb\xbf").strip():
                    yield number, line
    except OSError as error:
        raise _unreadable(path, error) from error


def parse_json(content: bytes) -> Any:
    _check_size(content)
    try:
        return json.loads(content, object_pairs_hook=_without_repeats)
    except InputError:
        raise
    except json.JSONDecodeError as error:
        line = f"line {error.lineno}, " if error.lineno > 1 and error.pos < len(error.doc) else ""
        raise InputError(f"not valid JSON at {line}column {error.colno}: {error.msg}") from error
    except UnicodeDecodeError as error:
        raise InputError("not UTF-8 text; save it as UTF-8") from error
    except (RecursionError, ValueError) as error:
        raise InputError("the JSON is nested too deeply, or holds an endless number") from error


def _without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    values = dict(pairs)
    if len(values) < len(pairs):
        [(name, _)] = Counter(name for name, _ in pairs).most_common(1)
        raise InputError(f"{name} is given twice in one object; remove one")
    return values


def _parse_yaml(content: bytes) -> Any:
    _check_size(content)
    try:
        return yaml.load(content, _Loader)
    except yaml.MarkedYAMLError as error:
        line = f" at line {error.problem_mark.line + 1}" if error.problem_mark else ""
        raise InputError(f"not valid YAML{line}: {error.problem}") from error
    except yaml.reader.ReaderError as error:
        raise InputError("not UTF-8 text; save it as UTF-8") from error
    except (RecursionError, ValueError) as error:
        raise InputError(f"not valid YAML: {error}") from error


def _check_size(content: bytes) -> None:
    if len(content) > MAX_DOCUMENT_BYTES:
        raise InputError(f"larger than the limit of {MAX_DOCUMENT_BYTES // 2**20} MiB")


def _unreadable(path: Path, error: OSError) -> InputError:
    return InputError(f"cannot read {path}: {error.strerror}; check the path")
