"""The operator's documents: every version that was loaded, and a search over the current ones."""

import heapq
import math
from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence
from typing import Any

from sqlalchemy import (
    Boolean,
    Column,
    Connection,
    Index,
    Integer,
    Table,
    Text,
    bindparam,
    delete,
    func,
    insert,
    select,
    tuple_,
    update,
)

from agentgate.conversation.messages import Document
from agentgate.conversation.passages import passages_of
from agentgate.conversation.terms import terms_of
from agentgate.store import chain
from agentgate.store.tables import metadata

documents = Table(
    "documents",
    metadata,
    Column("tenant", Text, primary_key=True),
    Column("id", Text, primary_key=True),
    Column("version", Text, primary_key=True),
    Column("in_force", Boolean, nullable=False),
    Column("text", Text, nullable=False),
)
passages = Table(
    "passages",
    metadata,
    Column("tenant", Text, primary_key=True),
    Column("document", Text, primary_key=True),
    Column("position", Integer, primary_key=True, autoincrement=False),
    Column("version", Text, nullable=False),
    Column("text", Text, nullable=False),
)
passage_terms = Table(
    "passage_terms",
    metadata,
    Column("tenant", Text, primary_key=True),
    Column("term", Text, primary_key=True),
    Column("document", Text, primary_key=True),
    Column("position", Integer, primary_key=True, autoincrement=False),
    Index("passage_terms_by_document", "tenant", "document"),
    sqlite_with_rowid=False,
)

_MAX_TERMS = 200
_MAX_TERM_LENGTH = 256
"""A longer one is encoded data rather than a word, and might not fit in a row of PostgreSQL's index."""
_MAX_POSTINGS = 2000
"""A search reads the rarest terms first, and stops at this many passages."""
_KEPT_SHARE = 0.4
"""A passage that scores less than this share of the best is left out."""

_ANY = "SELECT 1 FROM passages WHERE tenant = :tenant LIMIT 1"
"""It runs on every turn, so it goes straight to the driver."""
_WITH_TERMS = (passage_terms.c.tenant == bindparam("tenant")) & passage_terms.c.term.in_(
    bindparam("terms", expanding=True)
)
_FREQUENCIES = select(passage_terms.c.term, func.count()).where(_WITH_TERMS).group_by(passage_terms.c.term)
_POSTINGS = (
    select(passage_terms.c.term, passage_terms.c.document, passage_terms.c.position)
    .where(_WITH_TERMS)
    .limit(_MAX_POSTINGS)
)
_PASSAGE = select(passages.c.text, passages.c.version).where(
    *(passages.c[name] == bindparam(name) for name in ("tenant", "document", "position"))
)


class DocumentRecords:
    """The part of ``Records`` that concerns documents."""

    connection: Connection

    def lock(self, owner: str) -> None:
        raise NotImplementedError

    def _query(self, sql: str, values: Mapping[str, Any]) -> Sequence[Any]:
        raise NotImplementedError

    def has_documents(self, tenant: str) -> bool:
        return bool(self._query(_ANY, {"tenant": tenant}))

    def passages(self, tenant: str, terms: Collection[str], limit: int) -> list[Document]:
        """Rarer terms weigh more."""
        wanted = {"tenant": tenant, "terms": sorted(terms)[:_MAX_TERMS]}
        weights: dict[str, float] = {}
        postings = 0
        for term, count in sorted(
            self.connection.execute(_FREQUENCIES, wanted).all(), key=lambda row: row[1]
        ):
            postings += count
            if weights and postings > _MAX_POSTINGS:
                break
            weights[term] = 1 / math.log2(1 + count)
        scores: defaultdict[tuple[str, int], float] = defaultdict(float)
        for term, document, position in self.connection.execute(
            _POSTINGS, wanted | {"terms": list(weights)}
        ).all():
            scores[document, position] += weights[term]
        best = heapq.nlargest(limit, scores.items(), key=lambda scored: scored[1])
        found = []
        for (document, position), score in best:
            if score >= _KEPT_SHARE * best[0][1]:
                key = {"tenant": tenant, "document": document, "position": position}
                found += [Document(document, *row) for row in self.connection.execute(_PASSAGE, key).all()]
        return found

    def document_versions(self, tenant: str) -> dict[str, str]:
        """Work that writes keeps them as they are, so workers that start together load each only once."""
        self.lock(chain.documents_owner(tenant))
        query = select(documents.c.id, documents.c.version).where(
            documents.c.tenant == tenant, documents.c.in_force
        )
        return {row.id: row.version for row in self.connection.execute(query.order_by(documents.c.id))}

    def document_text(self, tenant: str, id: str, version: str) -> str | None:
        key = tuple_(documents.c.tenant, documents.c.id, documents.c.version) == (tenant, id, version)
        return self.connection.execute(select(documents.c.text).where(key)).scalar()

    def put_document(self, tenant: str, document: Document) -> None:
        version = document.version
        self.withdraw_document(tenant, document.id)
        key = {"tenant": tenant, "id": document.id, "version": version}
        self.connection.execute(delete(documents).filter_by(**key))
        self.connection.execute(insert(documents), key | {"in_force": True, "text": document.text})
        place = {"tenant": tenant, "document": document.id}
        texts = list(passages_of(document.text))
        rows = [place | {"position": at, "version": version, "text": text} for at, text in enumerate(texts)]
        terms = [
            place | {"position": at, "term": term}
            for at, text in enumerate(texts)
            for term in terms_of(text)
            if len(term) <= _MAX_TERM_LENGTH
        ]
        for table, values in ((passages, rows), (passage_terms, terms)):
            if values:
                self.connection.execute(insert(table), values)

    def withdraw_document(self, tenant: str, id: str) -> None:
        self.lock(chain.documents_owner(tenant))
        retired = update(documents).filter_by(tenant=tenant, id=id, in_force=True).values(in_force=False)
        if self.connection.execute(retired).rowcount:
            for table in (passages, passage_terms):
                self.connection.execute(delete(table).filter_by(tenant=tenant, document=id))
