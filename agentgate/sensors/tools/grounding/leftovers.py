"""What a request says beyond its plain values. Only those words can be a paraphrase of anything."""

import re

from agentgate.conversation.terms import terms_of
from agentgate.sensors.tools.grounding.scene import Scene

_WORD = re.compile(r"(?:^|(?<=[\s(\"]))[^\W\d_][^\W\d_]*+(?:['’-][^\W\d_]+)*+(?![\w@/]|[.-]\w)")
_SENTENCE_START = re.compile(r"(?:^|[.!?:\n]\s*)\Z")
_SMALL_TALK = terms_of(
    "hi hello hey thanks thank pls ok okay need want like id ill lets let get give go put make take set add "
    "send book order buy new one ahead help something thing happen now right way possible able sure back"
)
_SHORT_DIALOGUE = 3


def leftovers(scene: Scene) -> int | None:
    """How many words of a short dialogue nothing else accounts for. None where that cannot be told."""
    if not 0 < len(scene.said) <= _SHORT_DIALOGUE or scene.language != "en":
        return None
    words = []
    for reading in (line.reading.gist for line in scene.said):
        typed = [(m.start, m.end) for m in (*reading.numbers, *reading.dates, *reading.times)]
        for word in _WORD.finditer(reading.text):
            start = word.start()
            is_name = word[0].istitle() and not _SENTENCE_START.search(reading.text, max(start - 4, 0), start)
            if not is_name and not any(first <= start < last for first, last in typed):
                words.append(word[0])
    return len(terms_of(" ".join(words)) - _SMALL_TALK - scene.tool_terms - scene.batch.terms)
