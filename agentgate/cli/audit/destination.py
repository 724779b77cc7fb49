"""Where an export or a checkpoint is written."""

import io
import os
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Annotated, TextIO

import typer

from agentgate.errors import InputError

Out = Annotated[Path | None, typer.Option(metavar="FILE", help="Write here, and not to stdout.")]

_PRECIOUS = (b"SQLite format 3", b"-----BEGIN")


@contextmanager
def destination(out: Path | None) -> Iterator[TextIO]:
    """Stdout, or a file that only its owner can read and that appears whole or not at all."""
    if out is None:
        if isinstance(sys.stdout, io.TextIOWrapper):
            sys.stdout.reconfigure(encoding="utf-8", newline="")
        yield sys.stdout
        return
    try:
        target = _checked(out)
        with tempfile.TemporaryDirectory(dir=target.parent, prefix=".agentgate-") as folder:
            draft = Path(folder, "draft")
            draft.touch(mode=0o600)
            with draft.open("w", encoding="utf-8", newline="") as file:
                yield file
                file.flush()
                os.fsync(file.fileno())
            draft.replace(target)
    except OSError as error:
        raise InputError(f"cannot write {out}: {error.strerror}; choose another --out") from error


def _checked(out: Path) -> Path:
    target = out.resolve()
    if not out.exists():
        return target
    if not out.is_file():
        raise InputError(f"{out} is not a file; give a file's path, or leave --out off to write to stdout")
    with target.with_name(target.name.removesuffix("-wal").removesuffix("-shm")).open("rb") as file:
        if file.read(16).startswith(_PRECIOUS):
            raise InputError(
                f"{out} belongs to a database or a key, and was left alone; choose another --out"
            )
    return target
