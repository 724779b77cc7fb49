"""The log as JSON Lines that verify without the database."""

from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import asdict
from datetime import UTC, datetime
from pathlib import Path
from typing import Any, NamedTuple

import orjson

from agentgate.audit.items import Fault, Head, Item, Link, as_name, fault_at
from agentgate.audit.lines import VERSION, open_lines
from agentgate.audit.reading import read_log
from agentgate.errors import InputError
from agentgate.files import parse_json
from agentgate.store import LogFilter, Store
from agentgate.store.chain import COMMITTED_COLUMNS
from agentgate.store.encoding import encode_time

_WHOLE_CHAIN_FILTERS = {"tenant", "user"}
_ENTRY_KEYS = {"type", *COMMITTED_COLUMNS, "commitment", "hash"}


class Export(NamedTuple):
    items: Iterator[Item]
    filtered: bool
    """Whether chains may be absent."""
    withholding: bool
    """Whether entries may be absent from the chains that are there."""


def export_lines(store: Store, wanted: LogFilter) -> Iterator[dict[str, Any]]:
    """Damage is exported as it is found, so that the export fails verification as the database would."""
    given = {
        name: encode_time(value) if isinstance(value, datetime) else value
        for name, value in asdict(wanted).items()
        if value is not None
    }
    chains = 0
    with store.snapshot() as connection:
        yield {"type": "export", "version": VERSION, "at": encode_time(datetime.now(UTC)), "filter": given}
        for item in read_log(connection, wanted):
            chains += isinstance(item, Head)
            yield _line(item)
    yield {"type": "end", "chains": chains}


def read_export(path: Path) -> Export:
    header, lines = open_lines(path, "export")
    given = header.get("filter")
    names = set(given) if isinstance(given, dict) else set()
    return Export(_items(lines), bool(names), bool(names - _WHOLE_CHAIN_FILTERS))


def _line(item: Item) -> dict[str, Any]:
    if isinstance(item, Head):
        return {"type": "chain", "chain": item.chain, "length": item.length, "head": item.hash}
    if isinstance(item, Fault):
        return {"type": "fault", **item._asdict()}
    hashes = {"commitment": item.commitment, "hash": item.hash}
    if item.entry:
        return {"type": "entry", **item.entry, **hashes}
    kind = "withheld" if item.withheld else "removed"
    return {"type": kind, "chain": item.chain, "position": item.position, **hashes}


def _items(lines: Iterator[tuple[int, bytes]]) -> Iterator[Item]:
    chains, last_chain, end = 0, "", None
    for number, content in lines:
        if end is not None:
            yield Fault(f"the export goes on after its end, at line {number}")
            return
        try:
            line = _parse(content)
            if line["type"] == "end":
                end = int(line["chains"])
                continue
            item = _item(line)
            if isinstance(item, Head):
                if item.chain <= last_chain:
                    yield fault_at(f"the chain at line {number} is repeated or out of order", item.chain)
                chains, last_chain = chains + 1, item.chain
        except (InputError, ValueError, KeyError, TypeError, OverflowError):
            item = Fault(f"line {number} of the export was altered, and cannot be read")
        yield item
    if end is None:
        yield Fault("the export was cut short: its last line is missing")
    elif end != chains:
        yield Fault(f"the export was written with {end} chains, but has {chains}")


def _parse(content: bytes) -> Any:
    # A line that is written back the same has no repeated key, so it can skip the slower, strict parser.
    with suppress(orjson.JSONDecodeError, orjson.JSONEncodeError):
        if orjson.dumps(line := orjson.loads(content)) == content.rstrip():
            return line
    return parse_json(content)


def _item(line: Mapping[str, Any]) -> Item:
    kind = line["type"]
    if kind == "chain":
        return Head(line["chain"], line["length"], line["head"])
    if kind == "fault":
        return fault_at(str(as_name(line["problem"])), line["chain"], line["position"], line["entry"])
    link = line["chain"], line["position"], line["commitment"], line["hash"]
    if kind == "entry" and line.keys() == _ENTRY_KEYS:
        return Link(*link, {name: line[name] for name in COMMITTED_COLUMNS})
    if kind in ("removed", "withheld") and len(line) == 5:
        return Link(*link, None, kind == "withheld")
    raise ValueError
