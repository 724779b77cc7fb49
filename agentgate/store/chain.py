"""The hashes that make the log tamper-evident, and the rule for which chain an entry joins.

A commitment covers every column of an entry, its random salt included. A link covers the commitment
and the link before it. Without the salt, a commitment confirms no guess about what was erased.
"""

import zlib
from collections.abc import Mapping
from hashlib import sha256
from json.encoder import encode_basestring_ascii
from operator import itemgetter
from typing import Any

import orjson

from agentgate.conversation.turn import Identity

FORMAT = 1
"""The version of the rules in this module. Each entry records the one it was written under."""

COMMITTED_COLUMNS = (
    "id",
    "chain",
    "position",
    "format",
    "at",
    "kind",
    "tenant",
    "user_id",
    "conversation",
    "turn",
    "subject",
    "body",
    "salt",
)

_committed_values = itemgetter(*COMMITTED_COLUMNS)

ERASURE = "erasure"
EXPIRY = "expiry"
REMOVALS = (ERASURE, EXPIRY)
"""The kinds of entry that account for missing ones, in their own chain. They name nobody, and stay."""

FIRST_HEAD = "0" * 64

UNNAMED_CHAINS = 64
"""Turns with neither a user nor a conversation are spread over this many chains for each tenant.

One chain would make them wait for each other; a chain apiece would link nothing together.
"""


def commitment(row: Mapping[str, Any]) -> str:
    """The hash of an entry's columns, exactly as they are stored."""
    return sha256(orjson.dumps(_committed_values(row))).hexdigest()


def link_hash(previous: str, commitment: str) -> str:
    return sha256((previous + commitment).encode()).hexdigest()


def owner(who: Identity) -> str:
    """The key of a user's rows, or of an anonymous conversation's. Erasure must remove it too."""
    if who.user:
        return _digest(who.tenant, "user", who.user)
    return _digest(who.tenant, "conversation", who.conversation or "")


def shared_owner(tenant: str) -> str:
    """The key of the operator's beliefs."""
    return _digest(tenant, "shared")


def chain_owner(who: Identity, turn: str) -> str:
    """The key of the chain for an entry. The entries of one turn always share a chain."""
    if who.user or who.conversation:
        return owner(who)
    return _digest(who.tenant, "unnamed", str(zlib.crc32(turn.encode()) % UNNAMED_CHAINS))


def documents_owner(tenant: str) -> str:
    """The key that is locked while a tenant's documents change."""
    return _digest(tenant, "documents")


def _digest(*parts: str) -> str:
    # What json.dumps(parts) gives, in a fraction of the time.
    return sha256(f"[{', '.join(map(encode_basestring_ascii, parts))}]".encode()).hexdigest()
