"""What the next turn of a conversation shows about the one before it."""

import json
from collections.abc import Mapping
from contextlib import suppress
from typing import Any

from agentgate.conversation.text import Phrases, words_of
from agentgate.sensors.goals.vocabulary import NO_PREFERENCE

Body = Mapping[str, Any]

_OPENING_WORDS = 12
_MEANT_OTHERWISE = Phrases(
    "i meant, no i mean, i didnt mean, i did not mean, not what i meant, not what i asked, not what i wanted",
    "not what i was asking, i was asking about, i was talking about, i was referring to, not that one",
    "you misunderstood, no the other, me refería, quería decir, je voulais dire, je parlais de, ich meinte",
    "intendevo, quis dizer, ik bedoelde, я имел в виду, я имела в виду, 我是说, 我的意思是",
)
_ACCEPTS = Phrases(
    "thanks, thank you, thx, perfect, that worked, that works, that helps, exactly what i",
    "gracias, merci, danke, grazie, obrigado, obrigada, bedankt, спасибо, 谢谢, ありがとう",
)
_RESERVATIONS = Phrases("but, no, not, anyway, nothing, though, wrong, didnt, doesnt, pero, mais, aber, но")


def should_have_asked(turn: Body, following: Body) -> bool | None:
    """None where the following turn shows nothing, as most do."""
    report = turn["report"]
    if turn["outcome"] != "delivered":
        return None
    if report["enforced"] and report["action"] == "ask":
        return _reply_changed_something(turn, following)
    if report["enforced"] and report["action"] != "act":
        return None
    words = words_of(following["request"][:500])
    if following["request"] == turn["request"]:
        return None
    if _MEANT_OTHERWISE.occurs_in(words[:_OPENING_WORDS]):
        return True
    # A model's own question is no answer, so thanks for it says nothing about acting.
    answered = not turn["reply"]["text"].rstrip().endswith(("?", "？", "؟"))
    accepts = _ACCEPTS.occurs_in(words[:_OPENING_WORDS]) and not _RESERVATIONS.occurs_in(words)
    return False if answered and accepts else None


def _reply_changed_something(turn: Body, following: Body) -> bool | None:
    if turn["held_calls"]:
        made = following["reply"]["tool_calls"]
        return _calls(made) != _calls(turn["held_calls"]) if made else None
    offered, chosen = turn["report"]["readings"], following["report"]["readings"]
    if not offered:
        return None
    if len(chosen) == 1 and chosen[0]["text"] in [reading["text"] for reading in offered]:
        return bool(chosen[0]["text"] != max(offered, key=lambda reading: reading["probability"])["text"])
    return False if NO_PREFERENCE.opens(words_of(following["request"][:500])) else None


def _calls(calls: list[Body]) -> list[str]:
    return sorted(json.dumps([call["name"], _parsed(call["arguments"])], sort_keys=True) for call in calls)


def _parsed(arguments: Any) -> Any:
    with suppress(TypeError, ValueError, RecursionError):
        return json.loads(arguments)
    return arguments
