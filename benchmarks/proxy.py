"""What the proxy costs, on one loopback mock. Prints the tables of docs/performance.md as Markdown."""

import argparse
import os
import platform
import sys
from functools import partial
from pathlib import Path

import psutil
import uvloop
from serving import endurance, servers
from serving.comparison import compare
from serving.delays import delays
from serving.growth import growth

_PARTS = {
    "compare": compare,
    "delays": delays,
    "streams": endurance.streams,
    "growth": growth,
    "blocking": endurance.blocking,
    "memory": endurance.memory,
}
_USUAL = [name for name in _PARTS if name != "memory"]


async def measure(names: list[str], litellm: Path | None) -> None:
    print(f"{os.cpu_count()} cores, Python {platform.python_version()}, load {psutil.getloadavg()[0]:.1f}")
    parts = _PARTS | {"compare": partial(compare, litellm=litellm)}
    with servers.mock() as direct:
        for name in names:
            print(f"measuring: {name}", file=sys.stderr)
            print(f"\n{await parts[name](direct)}", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "parts", nargs="*", default=_USUAL, help=f"{', '.join(_PARTS)} or all (default: all but memory)"
    )
    parser.add_argument(
        "--litellm",
        type=Path,
        default=Path("~/.cache/agentgate/litellm"),
        metavar="FOLDER",
        help="LiteLLM's virtual environment, which is made if it is missing (default: %(default)s)",
    )
    parser.add_argument("--no-litellm", action="store_true", help="compare with the bare relay only")
    options = parser.parse_args()
    names = list(_PARTS) if options.parts == ["all"] else options.parts
    if unknown := [name for name in names if name not in _PARTS]:
        parser.error(f"there is no part {unknown[0]}; choose from {', '.join(_PARTS)}, or all")
    wanted = "compare" in names and not options.no_litellm
    endurance.allow_many_sockets()
    uvloop.run(measure(names, servers.litellm_environment(options.litellm) if wanted else None))


if __name__ == "__main__":
    main()
