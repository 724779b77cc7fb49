"""A small log with every kind of row."""

from agentgate.audit.verify import verify_store
from agentgate.beliefs.ledger import Ledger
from agentgate.beliefs.policy import BeliefPolicy
from agentgate.conversation.beliefs import Claim
from agentgate.conversation.records import Asked, Kept
from agentgate.conversation.report import Question
from agentgate.conversation.turn import Identity
from agentgate.store import Store
from tests.store.helpers import sql

ANN = Identity(user="ann@example.org", conversation="anns-chat")
BOB = Identity(user="bob")
GUEST = Identity(conversation="guest-chat")
ANNS = "chain = (SELECT min(chain) FROM entries WHERE user_id = 'ann@example.org' AND tenant = 'default')"


def ledger(records, who, **options):
    return Ledger(records, who, BeliefPolicy(), **options)


def misinform_and_correct(records, who):
    beliefs = ledger(records, who, key="retry")
    wrong = Claim("refund", "window", "60 days", confidence=0.5)
    beliefs.hold(wrong)
    return beliefs.observe(Claim("refund", "window", "30 days", source="policy.md", version="2"), said=wrong)


def tell_the_story(store):
    def write(records):
        for who, word in ((ANN, "zanzibar"), (BOB, "=1+1"), (GUEST, "timbuktu")):
            records.append(who, "turn", {"request": f"I live in {word} 語"}, turn=f"turn-{word}")
            records.remember_question(who, f"history-{word}", Asked("goals", Question(text=f"{word}?")))
            records.keep_responses(who, [Kept(f"response-{word}", {"input": word})])
            ledger(records, who).tell(Claim("user", "city", word))
            ledger(records, who, scope="shadow").tell(Claim("user", "town", word))
            ledger(records, who).acknowledge(misinform_and_correct(records, who))
            records.append(who, "turn", {"request": "Thanks"})
        ledger(records, Identity(), scope="shared").hold(Claim("shop", "opens", "9:00"))
        records.append(Identity(), "document", {"id": "policy.md", "version": "2", "status": "added"})
        records.append(Identity(), "turn", {"request": "nameless"})

    store.write(write)


def verified(db):
    with Store(db, create=False) as store:
        return verify_store(store)


def anns_chain(db):
    return sql(db, f"SELECT chain FROM entries WHERE {ANNS}")[0][0]
