import threading
import weakref
from datetime import date

from agentgate.beliefs.reading.passages import read_document
from agentgate.conversation import brief_cache
from agentgate.conversation.messages import Document
from agentgate.sensors.tools.grounding.reading import reading_of


def test_readings_of_documents_and_messages_leave_memory_without_another_request(monkeypatch):
    monkeypatch.setattr(brief_cache, "SECONDS_KEPT", 0.2)
    monkeypatch.setattr(brief_cache, "_emptying", threading.Lock())
    document_gone, message_gone = threading.Event(), threading.Event()
    weakref.finalize(read_document(Document("account", "Ann lives in Zanzibar.")), document_gone.set)
    weakref.finalize(reading_of("I live in Zanzibar.", "en", date(2026, 3, 2)), message_gone.set)
    assert document_gone.wait(30)
    assert message_gone.wait(30)


def test_work_is_done_once():
    calls = []
    shout = brief_cache.brief_cache(2)(lambda text: calls.append(text) or text.upper())
    assert [shout("a"), shout("a")] == ["A", "A"]
    assert calls == ["a"]
