import threading
import weakref

from agentgate.beliefs.reading import passages
from agentgate.conversation.messages import Document


def test_a_document_leaves_memory_with_no_further_request(monkeypatch):
    monkeypatch.setattr(passages, "SECONDS_CACHED", 0.05)
    monkeypatch.setattr(passages, "_emptying", threading.Lock())
    gone = threading.Event()
    weakref.finalize(passages.read_document(Document("account", "Ann lives in Zanzibar.")), gone.set)
    assert gone.wait(30)
