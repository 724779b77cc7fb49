"""The statements that run on every turn, compiled once and sent straight to the driver.

Executing them through SQLAlchemy each time would cost more than the database's own work.
"""

from collections.abc import Callable
from typing import Any

from sqlalchemy import ClauseElement, Dialect, bindparam, insert, select, update

from agentgate.store.tables import chains, entries, links, questions


class Statements:
    """SQL for one dialect. Parameters are passed by name."""

    def __init__(self, dialect: Dialect) -> None:
        sqlite = dialect.name == "sqlite"
        self.takes_locks = not sqlite
        named = type(dialect)(paramstyle="named") if sqlite else dialect  # type: ignore[call-arg]
        upsert = _upsert(sqlite)

        def sql(statement: ClauseElement) -> str:
            return str(statement.compile(dialect=named))

        self.find_chain = sql(
            select(chains.c.id, chains.c.length, chains.c.head).where(chains.c.owner == bindparam("owner"))
        )
        self.start_chain = sql(upsert(chains).on_conflict_do_nothing())
        self.move_head = sql(
            update(chains)
            .where(chains.c.id == bindparam("chain"))
            .values(length=bindparam("position"), head=bindparam("hash"))
        )
        self.add_link = sql(insert(links))
        self.add_entry = sql(insert(entries))
        # To a server, one round trip in place of three.
        self.extend_chain = f"WITH entry AS ({self.add_entry}), link AS ({self.add_link}) {self.move_head}"
        question = upsert(questions)
        self.keep_question = sql(
            question.on_conflict_do_update(
                index_elements=["owner", "history"],
                set_={"at": question.excluded.at, "body": question.excluded.body},
            )
        )


def _upsert(sqlite: bool) -> Callable[..., Any]:
    if sqlite:
        from sqlalchemy.dialects.sqlite import insert as sqlite_insert

        return sqlite_insert
    from sqlalchemy.dialects.postgresql import insert as postgresql_insert

    return postgresql_insert
