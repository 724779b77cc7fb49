"""How large a gated request may be, in any protocol. Each check comes before the work that it guards."""

from array import array
from collections.abc import Mapping
from itertools import accumulate
from typing import Any

from pydantic import BaseModel, ByteSize, ConfigDict, Field

from agentgate.errors import InputError

_SLICE_BYTES = 2**16
_NOT_STRUCTURE = bytes(set(range(256)) - set(b'"[]{},'))
_DEPTH_STEPS = bytes.maketrans(b"[{]}", b"\x01\x01\xff\xff")


class RequestLimits(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True, defer_build=True, use_attribute_docstrings=True)

    body: ByteSize = Field(ByteSize(64 * 2**20), gt=0)
    """Bytes, images included. Only the proxy checks it: a library's caller already holds the body."""
    nesting: int = Field(128, ge=8, le=400)
    values: int = Field(2_000_000, ge=1000)
    """JSON values. Once parsed, an empty array takes twenty times its size in the body."""
    messages: int = Field(50_000, ge=1)
    tools: int = Field(2_000, ge=0)
    documents: int = Field(2_000, ge=0)

    def check_structure(self, body: bytes) -> None:
        """Raises ``InputError`` for JSON that is too deep or too finely divided, without parsing it."""
        if len(body) <= self.values and body.count(b"{") + body.count(b"[") <= self.nesting:
            return
        # With escaped quotes gone, every second stretch between quotes is inside a string.
        plain = body.replace(b"\\\\", b"").replace(b'\\"', b"")
        in_string = depth = values = 0
        for start in range(0, len(plain), _SLICE_BYTES):
            marks = plain[start : start + _SLICE_BYTES].translate(None, _NOT_STRUCTURE)
            stretches = marks.replace(b'""', b"").split(b'"')
            structure = b"".join(stretches[in_string::2])
            in_string = (in_string + len(stretches) - 1) % 2
            steps = structure.translate(_DEPTH_STEPS, b",")
            opened, closed = steps.count(1), steps.count(255)
            if max(accumulate(array("b", steps), initial=depth)) > self.nesting:
                raise _over("the request body is nested too deeply", "nesting", self.nesting, "body")
            depth += opened - closed
            values += len(structure) - closed
            if values > self.values or -depth > self.values:
                raise _over("the request body has too many JSON values", "values", self.values, "body")

    def check_counts(self, request: Mapping[str, Any]) -> None:
        ours = request.get("agentgate")
        for field, items, name, most in (
            ("messages", request.get("messages"), "messages", self.messages),
            ("input", request.get("input"), "messages", self.messages),
            ("tools", request.get("tools"), "tools", self.tools),
            ("functions", request.get("functions"), "tools", self.tools),
            (
                "agentgate.documents",
                isinstance(ours, dict) and ours.get("documents"),
                "documents",
                self.documents,
            ),
        ):
            if isinstance(items, list) and len(items) > most:
                raise _over(f"the request has {len(items):,} {name}", name, most, field)


def _over(fault: str, name: str, most: int, field: str) -> InputError:
    return InputError(f"{fault}; the limit is {most:,} (the setting limits.{name})", field=field)
