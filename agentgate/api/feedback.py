"""``feedback``: labelling a logged turn, for ``agentgate calibrate``."""

import os
from collections.abc import Mapping
from typing import Any, Literal

from pydantic import ValidationError

from agentgate.api.settings import load_settings
from agentgate.conversation.records import Entry
from agentgate.errors import InputError
from agentgate.store import Store
from agentgate.store.feedback import Feedback, add_feedback
from agentgate.validation import first_fault


def feedback(
    turn: str,
    *,
    expect: Literal["ask", "act"] | None = None,
    decision: Literal["right", "wrong"] | None = None,
    answer: Literal["right", "wrong"] | None = None,
    note: str | None = None,
    db: str | os.PathLike[str] | None = None,
    config: str | os.PathLike[str] | None = None,
    tenant: str | None = None,
) -> str:
    """Label the turn whose report has this ``turn``, and return the id of the new log entry.

    ``expect`` is what the gate should have done; ``decision`` says the same by judging what it did.
    ``answer`` is whether the model's answer was true. Later feedback overrides earlier feedback.
    An unknown or erased turn raises ``InputError``. The call blocks until the entry is committed.
    """
    fields = {"turn": turn, "expect": expect, "decision": decision, "answer": answer, "note": note}
    settings = load_settings(config)
    with Store(settings.db if db is None else db, create=False) as store:
        return record_feedback(store, tenant or settings.tenant, fields).id


def record_feedback(store: Store, tenant: str, fields: Mapping[str, Any]) -> Entry:
    """What every way of giving feedback calls. It blocks."""
    try:
        given = Feedback.model_validate(fields)
    except ValidationError as error:
        name, fault = first_fault(error, Feedback)
        raise InputError(f"{name or 'feedback'}: {fault}", field=name or None) from None
    return store.write(lambda transaction: add_feedback(transaction, tenant, given))
