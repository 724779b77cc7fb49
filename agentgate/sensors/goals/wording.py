"""What the sensor says to users in their language, and its notes to the model."""

from collections.abc import Sequence
from typing import NamedTuple

from agentgate.conversation.report import Question
from agentgate.conversation.text import quote, quote_all


class _Sentences(NamedTuple):
    which: str
    assuming: str


_SENTENCES = {
    "ar": _Sentences("أيّها تقصد؟", "سأفترض أنك تقصد: {}."),
    "cs": _Sentences("Co máte na mysli?", "Budu předpokládat, že myslíte: {}."),
    "da": _Sentences("Hvad mener du?", "Jeg antager, at du mener: {}."),
    "de": _Sentences("Was meinen Sie?", "Ich gehe von Folgendem aus: {}."),
    "el": _Sentences("Τι εννοείτε;", "Θα υποθέσω ότι εννοείτε: {}."),
    "en": _Sentences("Which do you mean?", "I'll assume you mean: {}."),
    "es": _Sentences("¿A cuál te refieres?", "Voy a suponer lo siguiente: {}."),
    "fa": _Sentences("منظورتان کدام است؟", "فرض می‌کنم منظورتان این است: {}."),
    "fi": _Sentences("Mitä tarkoitat?", "Oletan, että tarkoitat tätä: {}."),
    "fr": _Sentences("Que voulez-vous dire ?", "Je suppose que vous voulez dire : {}."),
    "he": _Sentences("למה הכוונה?", "אניח שהכוונה היא: {}."),
    "hi": _Sentences("आपका मतलब किससे है?", "मेरा अनुमान है कि आपका मतलब यह है: {}।"),
    "id": _Sentences("Yang mana maksud Anda?", "Saya anggap maksud Anda: {}."),
    "it": _Sentences("Quale intendi?", "Suppongo che tu intenda: {}."),
    "ja": _Sentences("どれのことでしょうか？", "「{}」と仮定してお答えします。"),
    "ko": _Sentences("어느 것을 말씀하시나요?", "다음과 같이 가정하겠습니다: {}."),
    "nl": _Sentences("Wat bedoelt u?", "Ik ga uit van het volgende: {}."),
    "pl": _Sentences("Co masz na myśli?", "Zakładam, że chodzi o: {}."),
    "pt": _Sentences("A qual se refere?", "Vou supor o seguinte: {}."),
    "ro": _Sentences("La ce vă referiți?", "Presupun că vă referiți la: {}."),
    "ru": _Sentences("Что вы имеете в виду?", "Предположу, что вы имеете в виду: {}."),
    "sv": _Sentences("Vad menar du?", "Jag antar att du menar: {}."),
    "th": _Sentences("คุณหมายถึงข้อใด", "ขอสมมติว่าคุณหมายถึง: {}"),
    "tr": _Sentences("Hangisini kastediyorsunuz?", "Şunu kastettiğinizi varsayıyorum: {}."),
    "uk": _Sentences("Що ви маєте на увазі?", "Припущу, що ви маєте на увазі: {}."),
    "vi": _Sentences("Ý bạn là gì?", "Tôi sẽ giả định ý bạn là: {}."),
    "zh": _Sentences("您指的是哪一个？", "我先假设您指的是：{}。"),
}
_WORDLESS = _Sentences("?", "→ {}")


def put_question(lead: str | None, options: Sequence[str], language: str) -> Question:
    """The lead and then the options, numbered so that a reply in any language can pick one."""
    lines = [f"{number}. {option}" for number, option in enumerate(options, start=1)]
    lead = lead or _SENTENCES.get(language, _WORDLESS).which
    return Question(text="\n".join([lead, *lines]), options=list(options))


def state_assumption(reading: str, language: str) -> str:
    return _SENTENCES.get(language, _WORDLESS).assuming.format(reading)


def note_to_assume(reading: str) -> str:
    return f"Answer the request now, taking it to mean {quote(reading)}. Do not ask which is meant."


def note_to_cover(readings: Sequence[str]) -> str:
    return f"Answer the request briefly for each of these meanings: {quote_all(readings)}. Do not ask which."
