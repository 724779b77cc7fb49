"""The script that Alembic runs for ``upgrade``. Importing it by name does nothing."""

from alembic import context

from agentgate.store.migrations import VERSION_TABLE

if __name__ != "agentgate.store.migrations.env":
    context.configure(connection=context.config.attributes["connection"], version_table=VERSION_TABLE)
    context.run_migrations()
