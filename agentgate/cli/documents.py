"""``agentgate documents``: the operator's documents, which own policy and product facts."""

from collections.abc import Iterable
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from agentgate.cli import options
from agentgate.cli.output import complain, print_json, printable

if TYPE_CHECKING:
    from agentgate.api.documents import Change

app = typer.Typer(help="Load and update the documents that the assistant keeps to.", no_args_is_help=True)


@app.command()
def load(
    path: Annotated[Path, typer.Argument(help="A text file, or a folder of .md, .txt and .rst files.")],
    replace: Annotated[bool, typer.Option("--replace", help="Withdraw every document not in PATH.")] = False,
    tenant: options.Tenant = None,
    db: options.Db = None,
    config: options.Config = None,
    as_json: options.Json = False,
) -> None:
    """Put documents in force. A running proxy uses them from its next turn."""
    from agentgate.api.documents import load_documents, read_documents

    documents, tenant = read_documents(path), options.tenant_named(tenant, config)
    with options.open_store(db, config, create=True) as store:
        _show(load_documents(store, documents, tenant=tenant, withdraw_others=replace), as_json)


@app.command("list")
def list_(
    tenant: options.Tenant = None,
    db: options.Db = None,
    config: options.Config = None,
    as_json: options.Json = False,
) -> None:
    """List the documents in force, with their versions."""
    from agentgate.conversation.requests import UseStore

    owner = options.tenant_named(tenant, config)
    with options.open_store(db, config) as store:
        versions = store.run(UseStore(lambda records: records.document_versions(owner)))
    for id, version in versions.items():
        if as_json:
            print_json({"id": id, "version": version})
        else:
            print(printable(f"{version}  {id}"))
    if not versions:
        complain("no document is in force; see agentgate documents load")


@app.command()
def withdraw(
    id: Annotated[str, typer.Argument(help="The document's name, as listed.")],
    tenant: options.Tenant = None,
    db: options.Db = None,
    config: options.Config = None,
    as_json: options.Json = False,
) -> None:
    """Take a document out of force. Its text is kept for the audit."""
    from agentgate.api.documents import withdraw_document

    with options.open_store(db, config) as store:
        _show([withdraw_document(store, id, tenant=options.tenant_named(tenant, config))], as_json)


def _show(changes: Iterable["Change"], as_json: bool) -> None:
    for change in changes:
        if as_json:
            print_json(change._asdict())
        else:
            print(printable(f"{change.status:10} {change.version}  {change.id}"))
