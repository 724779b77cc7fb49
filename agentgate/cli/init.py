"""``agentgate init``: a first config file."""

import shlex
from pathlib import Path
from typing import Annotated

import typer

from agentgate.cli import options
from agentgate.cli.output import print_json, printable
from agentgate.errors import ConfigError

DEFAULT_CONFIG = Path("agentgate.yaml")
_SCHEMA = "agentgate.schema.json"

_TEMPLATE = f"""\
# yaml-language-server: $schema=./{_SCHEMA}
# agentgate's settings. A flag beats an AGENTGATE_* variable, which beats this file.
# Keep keys in variables: AGENTGATE_AUDIT_KEY opens the console.

# The log and the beliefs: a SQLite path, from where agentgate is run, or a postgresql:// URL.
db: agentgate.db

# enforce asks, and holds tool calls. shadow only logs what it would have done. off only relays.
mode: enforce

# local makes no extra model call. balanced makes a short one where it may help, thorough on every turn.
effort: balanced

# A cheaper model at the same upstream, for those extra calls.
# side_model: gpt-4.1-nano

# What a question costs, where 1.0 is one request handled correctly. Raise it to ask less.
price: 0.18

# What a wrong call would cost: read, write (the default) or irreversible.
# tools:
#   search_orders: {{risk: read}}
#   refund_order:
#     risk: irreversible
#     arguments:
#       amount: {{confirm_above: 200}}

# How long the log is kept. By default, for ever.
# retention: 90d
"""


def init(
    file: Annotated[Path, typer.Argument(help="Where to write it.")] = DEFAULT_CONFIG,
    force: Annotated[bool, typer.Option("--force", help="Replace files that exist.")] = False,
    as_json: options.Json = False,
) -> None:
    """Write a short config file, and beside it the schema that lets an editor complete it."""
    from agentgate.api.json_schemas import schema_text

    schema = file.parent / _SCHEMA
    try:
        if file.suffix.lower() == ".json" or file.is_dir():
            raise ConfigError(f"{file} cannot be the config, a YAML file; name one such as gate.yaml")
        wanted = {file: _TEMPLATE, schema: schema_text("config")}
        # Several configs in one folder share the schema.
        if schema.is_file() and schema.read_bytes() == wanted[schema].encode():
            del wanted[schema]
        existing = [path for path in wanted if path.exists() or path.is_symlink()]
        if existing and not force:
            raise ConfigError(f"{existing[0]} exists, so nothing was written; pass --force to replace it")
        for path, text in wanted.items():
            with path.open("wb" if force else "xb") as opened:
                opened.write(text.encode())
    except OSError as error:
        raise ConfigError(
            f"cannot write {error.filename or file}: {error.strerror}; check the path"
        ) from error
    if as_json:
        print_json({"config": file, "schema": schema, "replaced": existing})
        return
    lines = [f"{'Replaced' if path in existing else 'Wrote'} {path}." for path in wanted]
    flags = f"--config {shlex.quote(str(file))} --upstream URL"
    lines += ["Next, with the URL of your model, such as http://localhost:11434/v1:"]
    lines += [f"  agentgate doctor {flags}", f"  agentgate serve {flags}"]
    print(printable("\n".join(lines)))
