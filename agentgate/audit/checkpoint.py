"""Signed checkpoints: a header, a line for each chain's head, and a signature over all of them.

What is signed is the values and not the bytes, so a checkpoint survives a change of line ends.
"""

import json
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from datetime import UTC, datetime
from hashlib import sha256
from pathlib import Path
from typing import Any

from cryptography.exceptions import InvalidSignature
from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey, Ed25519PublicKey

from agentgate.audit.items import Fault, as_name
from agentgate.audit.lines import VERSION, open_lines
from agentgate.audit.reading import heads
from agentgate.errors import InputError
from agentgate.files import parse_json
from agentgate.store import Store
from agentgate.store.encoding import encode_time


def checkpoint_lines(store: Store, key: Ed25519PrivateKey) -> Iterator[dict[str, Any]]:
    with store.snapshot() as connection:
        header = {"type": "checkpoint", "version": VERSION, "at": encode_time(datetime.now(UTC))}
        digest = sha256(_canonical(header))
        yield header
        for head in heads(connection):
            line = {"type": "chain", "chain": head.chain, "length": head.length, "head": head.hash}
            digest.update(_canonical(line))
            yield line
    public_key = key.public_key().public_bytes_raw().hex()
    yield {"type": "signature", "public_key": public_key, "signature": key.sign(digest.digest()).hex()}


@dataclass(frozen=True, slots=True)
class Checkpoint:
    path: Path
    trusted_key: Ed25519PublicKey
    """Never taken from the file itself."""

    def read(self, keep: Callable[[str | None, int, str | None], None]) -> str | Fault:
        """Its time, after giving each chain, length and head to ``keep``. After a fault, use none."""
        header, lines = open_lines(self.path, "checkpoint")
        digest, seal = sha256(_canonical(header)), None
        try:
            for _, content in lines:
                line = parse_json(content)
                if seal is not None:
                    return Fault("the checkpoint was altered: it goes on after its signature")
                if line["type"] == "signature":
                    seal = line
                else:
                    digest.update(_canonical(line))
                    keep(as_name(line["chain"]), max(0, min(line["length"], 2**62)), as_name(line["head"]))
            if seal is None:
                return Fault("the checkpoint was cut short: it has no signature")
            if seal["public_key"] != self.trusted_key.public_bytes_raw().hex():
                return Fault("the checkpoint was not signed with the trusted key; check --public-key")
            self.trusted_key.verify(bytes.fromhex(seal["signature"]), digest.digest())
        except (InvalidSignature, InputError, ValueError, KeyError, TypeError):
            return Fault("the checkpoint was altered: it does not match its signature")
        return str(header["at"])


def _canonical(line: dict[str, Any]) -> bytes:
    return json.dumps(line, sort_keys=True, separators=(",", ":"), default=repr).encode() + b"\n"
