import itertools
from dataclasses import dataclass

import pytest

from agentgate.beliefs.dialogue import Briefing, Context, Reviewed, brief, note_delivery, review_text
from agentgate.beliefs.policy import BeliefPolicy
from agentgate.conversation.messages import Document, Message, Reply
from agentgate.conversation.requests import SideCall, SideResult, UseStore
from agentgate.conversation.turn import Identity, Turn
from agentgate.errors import AgentgateError, StoreError
from agentgate.store.store import Store

POLICY = """# Shop policy

## Refunds
Refunds are accepted within 30 days of delivery. They are processed within 5 business days.

## Shipping
- Standard shipping takes 3-5 days and costs $4.99.
- Express shipping takes 2 days and costs $15.
- Shipping is free on orders over $50.

| Plan | Price |
|---|---|
| Basic | $10 per month |
| Premium | $25 per month |

The warranty lasts two years. Gift cards expire after 90 days.
"""


@dataclass
class Played:
    briefing: Briefing
    reviewed: Reviewed

    @property
    def text(self):
        return self.reviewed.text

    @property
    def outcomes(self):
        return [(one.accepted, one.acknowledged) for one in self.reviewed.revisions]


class Desk:
    """Runs the three flows over a real store. The last text given is the model's draft."""

    def __init__(self, store):
        self.store, self.side_calls, self.side_replies, self.broken = store, [], [], False
        self._turns = itertools.count()

    def __call__(self, *texts, documents=(POLICY,), user="ann", effort="local", tokens=(), shadow=False):
        roles = itertools.cycle(("user", "assistant"))
        messages = tuple(one if isinstance(one, Message) else Message(next(roles), one) for one in texts[:-1])
        context = Context(
            Turn(messages, who=Identity(user=user, conversation="c")),
            f"turn-{next(self._turns)}",
            repr(messages),
            BeliefPolicy(),
            effort,
            tuple(Document("policy.md", text) for text in documents),
            shadow=shadow,
        )
        reply = Reply(texts[-1], tokens=tokens)
        briefing = self._run(brief(context))
        reviewed = self._run(review_text(context, briefing, reply))
        if (work := note_delivery(context, briefing, reviewed, reply)) and not self.broken:
            self.store.run(UseStore(work, writes=True))
        return Played(briefing, reviewed)

    def kinds(self):
        return [entry.kind for entry in self.store.entries()]

    def _run(self, flow):
        try:
            request = next(flow)
            while True:
                try:
                    result = self._serve(request)
                except AgentgateError as error:
                    request = flow.throw(error)
                else:
                    request = flow.send(result)
        except StopIteration as stop:
            return stop.value

    def _serve(self, request):
        if isinstance(request, SideCall):
            self.side_calls.append(request)
            return SideResult(tuple(map(Reply, self.side_replies)))
        if self.broken:
            raise StoreError("the disk is full")
        return self.store.run(request)


@pytest.fixture
def desk(tmp_path):
    with Store(tmp_path / "gate.db") as store:
        yield Desk(store)
