"""The search terms of a text: what is left to match once its grammar is taken away.

A word's term depends on that word alone, never on the language of the text around it, so that an
index and a short query always agree.
"""

import re
import unicodedata
from collections.abc import Iterator
from itertools import pairwise

import Stemmer  # type: ignore[import-not-found]

from agentgate.conversation.text import words_of

STOP_WORDS = frozenset(
    words_of(
        """a about after again all also am an and any are as at be because been before being both but by can
        cant cannot could did didnt do does doesnt doing dont each for from had has have having he her here
        hers him his how i if im in into is isnt it its ive just me might more most must my no nor not of
        off on once only onto or other our ours out over own please same shall she should so some such than
        that thats the their theirs them then there theres these they theyre this those through to too under
        until up upon us very was wasnt we were what whats when where which while who whom whose why will
        with within without wont would yes you your youre yours
        al como con cual cuales cuando cuanto cuantos de del donde el en es esta este fue la las lo los mi
        para pero por que quien se si su sus tu un una y
        au aux avec ce cest ces combien dans des du elle est et il je le les ma mon ne nous ou pas pour quel
        quelle qui sont sur une vos votre vous
        auf aus bei das dem den der ein eine einem einen einer fur ich ihr ihre ist kann mein meine mit nicht
        oder sie sind und von wie wir zu zum zur
        che della dei di gli non qual sono uno da das dos em meu minha nao os sao um uma
        een het ik mijn niet van voor wat zijn
        а в во вы где для же за и из как какой когда кто ли мой моя на не но о от по с у что это я
        في من على إلى عن ما هل هو هي هذا هذه لا أن
        का की के को है हैं में से और यह क्या नहीं"""
    )
)

_RUN = re.compile(
    "[\u0e00-\u0eff\u1000-\u109f\u1780-\u17ff]+|[\u30a1-\u30fa\u30fc-\u30ff]+|[\u3400-\u9fff]+|[\uac00-\ud7a3]+"
)
_HIRAGANA = re.compile("[\u3040-\u309f]+")
_HAN_GRAMMAR = re.compile("什么|什麼|多少|[的是了吗嗎呢吧我你您很]")
_ELISION = re.compile(r"\b(?:[cdjlmnst]|qu)['’](?=[aeiouhàâéèêîô])", re.IGNORECASE)
_ALGORITHMS = {"LATIN": "english", "CYRILLIC": "russian", "ARABIC": "arabic", "DEVANAGARI": "hindi"}
# With no cache of its own a stemmer keeps nothing between calls, so threads can share it.
_STEMMERS = {script: Stemmer.Stemmer(algorithm, 0) for script, algorithm in _ALGORITHMS.items()}
_LONGEST_WORD = 40


def terms_of(text: str) -> frozenset[str]:
    """Stems without case, accents or stop words. An unspaced script gives pairs of characters."""
    if text.isascii() and "'" not in text and "_" not in text:
        return frozenset([_stem(word[:_LONGEST_WORD]) for word in words_of(text) if word not in STOP_WORDS])
    return frozenset(terms_in(text))


def terms_in(text: str) -> Iterator[str]:
    """The same terms with their repeats, in order within each script."""
    if not text.isascii():
        text = unicodedata.normalize("NFKC", text)
        for run in _RUN.findall(_HAN_GRAMMAR.sub(" ", text)):
            yield from map("".join, pairwise(run)) if len(run) > 1 else run
        text = _HIRAGANA.sub(" ", _RUN.sub(" ", text))
    if "'" in text or "’" in text:
        text = _ELISION.sub("", text)
    for word in words_of(text.replace("_", " ")):
        if word not in STOP_WORDS:
            yield _stem(word[:_LONGEST_WORD])


def _stem(word: str) -> str:
    """Not cached: a cache would keep people's words in memory after their erasure."""
    if word[0] <= "9":
        return word
    script = "LATIN" if "a" <= word[0] <= "z" else unicodedata.name(word[0], "").partition(" ")[0]
    stemmer = _STEMMERS.get(script)
    if stemmer is None:
        return word
    # The English stemmer also undoes Romance plurals, but not this German and Dutch one.
    singular = word[:-2] if word.endswith(("ungen", "ingen")) else word
    return stemmer.stemWord(singular) or word
