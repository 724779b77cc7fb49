"""Loading the operator's documents into the store."""

from collections.abc import Sequence
from pathlib import Path
from typing import Literal, NamedTuple

from agentgate.conversation.messages import Document
from agentgate.conversation.records import Records
from agentgate.conversation.requests import UseStore
from agentgate.conversation.turn import Identity
from agentgate.errors import InputError
from agentgate.files import read_text
from agentgate.store import Store

SUFFIXES = (".md", ".markdown", ".txt", ".rst")
MAX_DOCUMENTS = 10_000


class Change(NamedTuple):
    id: str
    version: str
    status: Literal["added", "updated", "unchanged", "withdrawn"]


def read_documents(path: Path) -> list[Document]:
    """One file, named by its file name, or a folder's text files, named by their paths within it."""
    if not path.is_dir():
        return [Document.versioned(path.name, read_text(path))]
    files = {file.relative_to(path): file for file in sorted(path.rglob("*")) if file.is_file()}
    wanted = {
        name.as_posix(): file
        for name, file in files.items()
        if file.suffix.lower() in SUFFIXES and not any(part.startswith(".") for part in name.parts)
    }
    if not wanted:
        raise InputError(f"{path} holds no documents; save them as {', '.join(SUFFIXES)} files")
    if len(wanted) > MAX_DOCUMENTS:
        raise InputError(f"{path} holds more than {MAX_DOCUMENTS:,} documents; use a retriever for so many")
    return [Document.versioned(name, read_text(file)) for name, file in wanted.items()]


def load_documents(
    store: Store, documents: Sequence[Document], *, tenant: str = "default", withdraw_others: bool = False
) -> list[Change]:
    """Put the documents in force, all or none. Each change is logged."""

    def load(records: Records) -> list[Change]:
        before = records.document_versions(tenant)
        changes = [_load(records, tenant, document, before.get(document.id)) for document in documents]
        others = sorted(before.keys() - {document.id for document in documents}) if withdraw_others else []
        return changes + [_withdraw(records, tenant, id, before[id]) for id in others]

    return store.run(UseStore(load, writes=True))


def withdraw_document(store: Store, id: str, *, tenant: str = "default") -> Change:
    def withdraw(records: Records) -> Change:
        version = records.document_versions(tenant).get(id)
        if version is None:
            raise InputError(f"no document named {id!r} is in force; see agentgate documents list")
        return _withdraw(records, tenant, id, version)

    return store.run(UseStore(withdraw, writes=True))


def _load(records: Records, tenant: str, document: Document, in_force: str | None) -> Change:
    version = document.version or ""
    if records.document_text(tenant, document.id, version) not in (None, document.text):
        raise InputError(f"version {version} of {document.id} was loaded with other text; give a new version")
    if version == in_force:
        return Change(document.id, version, "unchanged")
    records.put_document(tenant, document)
    return _logged(records, tenant, Change(document.id, version, "updated" if in_force else "added"))


def _withdraw(records: Records, tenant: str, id: str, version: str) -> Change:
    records.withdraw_document(tenant, id)
    return _logged(records, tenant, Change(id, version, "withdrawn"))


def _logged(records: Records, tenant: str, change: Change) -> Change:
    records.append(Identity(tenant), "document", change._asdict(), subject=change.id)
    return change
