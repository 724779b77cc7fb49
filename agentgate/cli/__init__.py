"""The ``agentgate`` command.

Data goes to stdout, progress and logs to stderr. Exit 0 is success, 1 a failed check, 2 bad input.
Command modules import the rest of the package inside their functions, which keeps ``--help`` quick.
"""

import sys
from typing import Annotated

import typer

from agentgate.cli import (
    audit,
    calibrate,
    chat,
    db,
    decide,
    doctor,
    documents,
    eval,
    init,
    replay,
    schema,
    serve,
    train,
)
from agentgate.cli.output import complain
from agentgate.errors import AgentgateError
from agentgate.version import VERSION

app = typer.Typer(
    help="Make a chat model ask when a wrong guess is costly, act otherwise, and record why.",
    no_args_is_help=True,
    add_completion=False,
    rich_markup_mode=None,
    pretty_exceptions_enable=False,
    context_settings={"help_option_names": ["-h", "--help"]},
)


def _print_version(wanted: bool) -> None:
    if wanted:
        print(f"agentgate {VERSION}")
        raise typer.Exit


@app.callback()
def _common_options(
    version: Annotated[
        bool, typer.Option("--version", callback=_print_version, help="Show the version and exit.")
    ] = False,
) -> None:
    pass


app.command()(init.init)
app.command()(doctor.doctor)
app.command()(chat.chat)
app.command()(serve.serve)
app.command()(decide.decide)
app.command()(replay.replay)
app.command()(calibrate.calibrate)
app.add_typer(audit.app, name="audit")
app.add_typer(db.app, name="db")
app.add_typer(documents.app, name="documents")
app.add_typer(schema.app, name="schema")
app.add_typer(train.app, name="train")
app.add_typer(eval.app, name="eval")


def main() -> None:
    try:
        app(prog_name="agentgate")
    except AgentgateError as error:
        complain(str(error))
        sys.exit(2)
