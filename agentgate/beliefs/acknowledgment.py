"""Admitting an error, in the user's language, with nothing but what the log entry holds."""

import tomllib
from functools import cache
from importlib.resources import files

from agentgate.conversation.beliefs import Revision

_ON_THE_USERS_WORD = ("weak_belief", "stronger_claim")


def acknowledgment(revision: Revision, language: str = "en") -> str | None:
    """None if there is nothing to admit. A language that has no templates gets English."""
    if not revision.accepted or revision.said is None or revision.new is None:
        return None
    phrases = templates().get(language.lower().replace("_", "-").partition("-")[0], templates()["en"])
    unverified = revision.trigger != "retrieval_conflict" and revision.reason in _ON_THE_USERS_WORD
    return phrases["unverified" if unverified else "verified"].format(old=revision.said, new=revision.new)


@cache
def templates() -> dict[str, dict[str, str]]:
    return tomllib.loads(files("agentgate.beliefs").joinpath("acknowledgments.toml").read_text("utf-8"))
