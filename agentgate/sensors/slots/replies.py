"""Replies that mean something only after a question: yes, no, "the second one", half a phrase."""

from collections.abc import Sequence

from agentgate.conversation.text import Phrases, Words
from agentgate.sensors.slots import cues
from agentgate.sensors.slots.clauses import Clause
from agentgate.sensors.slots.lexicon import Lexicon

MAX_HINTED_WORDS = 8
MAX_REMARKS = 4
MAX_BARE_WORDS = 4
"""In a longer reply, an opening "no" may only deny the next word."""
_THERE_IS = Phrases("theres, there is, there are")


def plain_answer(lexicon: Lexicon, clauses: Sequence[Clause], named: frozenset[str] | None) -> frozenset[str]:
    """The values that a reply picks by number, by yes or no, or by name."""
    words = tuple(word for clause in clauses for word in clause.plain)
    if not lexicon.counts and (picked := by_position(words, choices_of(lexicon))):
        return named if named and len(words) == 1 else picked
    side = stance(clauses) if lexicon.yes and clauses and not clauses[0].unsure else None
    corrected = [one for one in clauses if one.corrects]
    if words and not cues.WAVERING.removed_from(words):
        return frozenset(lexicon.values)
    if lexicon.yes and (later := stance(corrected)) is not None:
        return frozenset([lexicon.yes]) if later else lexicon.noes
    if lexicon.yes and side is not None and not (named and corrected):
        return frozenset([lexicon.yes]) if side else lexicon.noes
    if named or any(one.unsure for one in clauses):
        return named or frozenset()
    if lexicon.yes and (closing := _closing_stance(clauses)) is not None:
        return frozenset([lexicon.yes]) if closing else lexicon.noes
    words = _THERE_IS.stripped_from(words)
    if (
        lexicon.yes
        and words[:1] == ("no",)
        and len(words) <= MAX_BARE_WORDS
        and not cues.ALL_IS_WELL.opens(words)
        and not hinted(lexicon, clauses)
    ):
        return lexicon.noes
    if words[:1] in (("none",), ("no",), ("nothing",)) and len(words) <= 2:
        return frozenset(value for value in lexicon.values if value.casefold() in ("none", "0"))
    counted = (count for count, phrases in cues.COUNTS.items() if phrases.occurs_in(words))
    return frozenset(() if cues.NEGATORS.intersection(words) else counted).intersection(lexicon.values)


def stance(clauses: Sequence[Clause]) -> bool | None:
    """The yes or no that a reply opens with, or that it gives by repeating the question's verb."""
    if clauses and clauses[0].plain == ("oh", "no") and stance(clauses[1:2]):
        return True
    spoken = [words for clause in clauses if (words := cues.HESITATIONS.stripped_from(clause.plain))]
    for words in spoken[:1]:
        if (length := cues.NO.length_at(words, 0)) and (
            length > 1 or len(words) == 1 or words[1] in cues.AFTER_A_PLAIN_NO or words[1] in cues.NEGATORS
        ):
            return False
        if length := cues.YES.length_at(words, 0):
            return not cues.NEGATORS.intersection(words[length : length + 1])
        for side, phrases in ((True, cues.FAINT_YES), (False, cues.FAINT_NO)):
            if phrases.length_at(words, 0) == len(words):
                return side
        echo = cues.AROUND_AN_ECHO.removed_from(words)
        rest = [word for word in echo if word not in cues.NEGATORS]
        # "I was, but ..." is about to say what changed.
        outdated = words[-1] in ("was", "were") and any(one.plain[0] == "but" for one in clauses[1:2])
        if echo and cues.ECHOES.issuperset(rest) and not outdated:
            return len(rest) == len(echo)
    return None


def _closing_stance(clauses: Sequence[Clause]) -> bool | None:
    """A yes or no that ends the first remarks, as in "I would like one, yes"."""
    short = [one for one in clauses[1:MAX_REMARKS] if len(one.words) <= MAX_BARE_WORDS]
    said = [one for one in short if not cues.ECHOES.issuperset(cues.HESITATIONS.stripped_from(one.plain))]
    return stance(said[-1:])


def choices_of(lexicon: Lexicon) -> Sequence[str]:
    """The values in the order in which a reply would count them."""
    if lexicon.yes:
        return sorted(lexicon.values, key=lambda value: value != lexicon.yes)
    return tuple(lexicon.alternatives) or lexicon.values


def by_position(words: Words, choices: Sequence[str]) -> frozenset[str]:
    """The choices that a reply picks or rules out by their place, if it says nothing else."""
    if len(words) > 1 and words[-1] == "one" and words[-2] not in ("number", "option"):
        words = words[:-1]
    picked = set()
    for phrases, choice in (*zip(cues.POSITIONS, choices, strict=False), (cues.LAST, choices[-1])):
        if phrases.occurs_in(words):
            picked.add(choice)
            words = phrases.removed_from(words)
    rest = set(cues.HESITATIONS.removed_from(words)) - cues.AROUND_A_POSITION
    if not picked or not rest <= cues.NEGATORS:
        return frozenset()
    return frozenset(choices).difference(picked) if rest else frozenset(picked)


def hints(lexicon: Lexicon, clauses: Sequence[Clause]) -> dict[str, float]:
    """How far single words speak for each value, or against it. A word that two share says nothing."""
    scores = dict.fromkeys(lexicon.values, 0.0)
    for word in dict.fromkeys(word for clause in clauses if not clause.unsure for word in clause.words):
        sides = {
            value: 1 if stems[word.stem] == word.negated else -1
            for value, stems in lexicon.stems.items()
            if word.stem in stems
        }
        if len(sides) == 1 and word.stem not in lexicon.name and not word.stem.isdigit():
            [(value, side)] = sides.items()
            scores[value] += side
    return scores


def hinted(lexicon: Lexicon, clauses: Sequence[Clause]) -> frozenset[str]:
    """The values that a short reply points to, if its words all point the same way."""
    scores = hints(lexicon, clauses)
    if sum(len(clause.words) for clause in clauses) > MAX_HINTED_WORDS:
        return frozenset()
    favoured = frozenset(value for value, score in scores.items() if score > 0)
    left = favoured or lexicon.besides(*(value for value, score in scores.items() if score < 0))
    return left if len(left) < len(scores) else frozenset()
