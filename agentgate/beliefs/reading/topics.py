"""What a claim is about, and whether two claims are about the same thing.

Sharing a word is not enough. Some terms exclude each other, such as two plans or two services, and
some mark a different matter altogether, such as how long a refund takes to be paid.
"""

import re
from collections.abc import Mapping

from agentgate.conversation.terms import terms_of

Topic = frozenset[str]

_SUBJECTS = {
    "refund": "refund refundable return returnable reimburse reimbursement reembolso devolución devolver "
    "devolução remboursement rembourser retour retourner rückerstattung rückgabe rückgabefrist "
    "rückgaberecht erstattung zurückgeben rimborso rimborsi reso resi terugbetaling zwrot iade возврат "
    "вернуть 退款 退货 退貨 返金 返品 환불 반품 คืนเงิน استرداد استرجاع रिफंड वापसी",
    "shipping": "shipping ship delivery deliver postage envío entrega livraison versand "
    "versandkosten lieferung "
    "lieferzeit spedizione consegna доставка 配送 运费 送货 送料 배송",
    "warranty": "warranty garantía garantie garanzia гарантия 保修 保証 보증",
    "trial": "trial prueba essai testphase 试用",
    "cancellation": "cancellation cancel cancelación annulation kündigung kündigungsfrist 取消",
    "exchange": "exchange échange umtausch 换货 交換",
    "repair": "repair",
    "postback": "postback",
}
_SYNONYMS = {
    "price": "price pricing cost fee charge precio cuesta prix coûte preis kostet prezzo цена "
    "стоит 价格 料金",
    "discount": "discount save descuento réduction rabatt sconto",
    "open": "open opening",
    "close": "close closing shut",
    "express": "express expedited",
    "standard": "standard regular normal",
    "annual": "annual annually yearly",
    "international": "international internationally abroad overseas",
    "wrote": "wrote written write writer author",
    "found": "found founder",
    "sing": "sing sang sung singer",
    "won": "won win winner",
    "largest": "largest biggest",
    "start": "start begin began begun",
    "end": "end finish",
}
_EXCLUSIVE = (
    " ".join(_SUBJECTS),
    "basic starter lite standard premium pro business enterprise gold silver bronze platinum express "
    "overnight priority economy extended",
    "domestic international",
    "open close",
    "adult child children student senior",
    "monday tuesday wednesday thursday friday weekday saturday sunday weekend",
    "minimum maximum",
    "checkin checkout",
    "start end",
)
_PHRASES = [
    (re.compile(pattern, re.IGNORECASE), word)
    for pattern, word in (
        (r"\breturn (?:shipping|postage|label)s?", "postback"),
        (r"\bmoney[ -]back(?: guarantee)?|\b(?:send|ship|bring|take)\w* (?:\w+ ){1,2}back\b", "refund"),
        (r"\bcheck[ -]in\b", "checkin"),
        (r"\bcheck[ -]out\b", "checkout"),
        (r"\bbusiness (?=days?|hours?)", ""),
        # The event that a period is counted from is not what the period is for.
        (
            r"\b(?:of|from|after|since|upon) (?:the |your |its )?(?:(?:date|day) of |original )?"
            r"(?:delivery|shipment|shipping|receipt|purchase|arrival)(?: date)?(?! (?:is|takes|costs))",
            "",
        ),
    )
]
_PAYOUT = re.compile(
    r"\b(?:process|credited|appear|reach|takes?\b|show up|paid|arrive[sd]?\b(?! damaged)|bank|payment method"
    r"|(?:business|working) days?|(?:will|'ll|should) (?:\w+ )?(?:receive|get|see|be (?:issued|refunded))"
    r"|issued|procesa|tarda|trait[ée]|bearbeit|dauert|werktag)|到账|处理|工作日|営業日",
    re.IGNORECASE,
)
_WINDOW = re.compile(
    r"\b(?:window|eligib|deadline|(?:of|from|after) (?:the |your )?(?:date of )?(?:purchas|deliver))",
    re.IGNORECASE,
)
_PRONOUN = re.compile(r"(?:it|its|they|their|this|these|that|he|she|his|her)\b", re.IGNORECASE)
PAYOUT, THRESHOLD = "@payout", "@threshold"
_GENERIC = terms_of(
    """accept accepted allow allowed available get got give offer offered policy period window time
    whens wheres whos hows deadline
    limit item product purchase order customer take takes need want like know tell say said long
    much many currently usually typically generally actually really still always full eligible
    request make made day days week month year hour plan per sure yes ok okay hi hello hey
    thanks thank sorry right correct wrong answer question think believe well now one us company
    store official according document state come comes last apply provide use good great news
    happy help course certainly absolutely unfortunately however indeed ill id weve youll unused
    unopened original condition receipt valid offers limited welcome happily simply calendar
    total plazo días aceptan délai jours tage tagen innerhalb frist dentro hasta sous 期限 期間 天 日
    срок дней"""
)


def _canonical(*tables: Mapping[str, str]) -> dict[str, str]:
    pairs = (pair for table in tables for pair in table.items())
    return {term: min(terms_of(name)) for name, words in pairs for term in terms_of(words)}


_CANONICAL = _canonical(_SUBJECTS, _SYNONYMS)
_GROUPS = [terms_of(words) for words in _EXCLUSIVE]
SUBJECTS = _GROUPS[0]
QUALIFIERS = frozenset().union(*_GROUPS[1:]) - terms_of("standard domestic adult maximum")
_MARKS = frozenset({PAYOUT, THRESHOLD})
_REFUND = min(terms_of("refund"))
_NAME_OF_TERM = {
    min(terms_of(name)): name for name in (*_SUBJECTS, *_SYNONYMS, *" ".join(_EXCLUSIVE).split())
}


def topic_of(text: str) -> Topic:
    """The terms that say what a text is about, with synonyms and translations of the usual ones merged."""
    for pattern, word in _PHRASES:
        text = pattern.sub(word, text)
    return frozenset(_CANONICAL.get(term, term) for term in terms_of(text) - _GENERIC)


def search_terms(text: str) -> frozenset[str]:
    """The text's own terms, with the synonyms and translations under which a document may have them."""
    topic = topic_of(text)
    return terms_of(text) | {term for term, canonical in _CANONICAL.items() if canonical in topic}


def with_payout(topic: Topic, text: str) -> Topic:
    """Marks a period as the time that a refund takes to be paid, and not the time to ask for one."""
    if _REFUND in topic and _PAYOUT.search(text) and not _WINDOW.search(text):
        return topic | {PAYOUT}
    return topic


def inherit(own: Topic, outer: Topic) -> Topic:
    """What a heading or a question adds to a claim: everything that the claim does not override."""
    for group in _GROUPS:
        if own & group:
            outer -= group
    return own | (outer - _MARKS if own & SUBJECTS else outer)


def leans_back(sentence: str, own: Topic) -> bool:
    """Whether a sentence goes on about the one before, having no subject of its own."""
    return bool(_PRONOUN.match(sentence)) or sum(not term.isdecimal() for term in own - QUALIFIERS) <= 1


def excludes(one: Topic, other: Topic) -> bool:
    """Whether the two are about different things, whatever words they share."""
    if one & _MARKS != other & _MARKS:
        return True
    return any(one & group and other & group and not one & other & group for group in _GROUPS)


def label_of(topic: Topic, text: str, most: int = 6) -> str:
    """A short name for a topic, from the words of a text that has it, such as ``premium shipping``."""
    known = [_NAME_OF_TERM.get(term, term) for term in sorted(topic & QUALIFIERS) + sorted(topic & SUBJECTS)]
    taken, words = set(QUALIFIERS | SUBJECTS), []
    for word in re.findall(r"\w+", text):
        if fresh := (topic_of(word) & topic) - taken:
            taken |= fresh
            words.append(word.casefold())
    return " ".join([*known, *words][:most])
