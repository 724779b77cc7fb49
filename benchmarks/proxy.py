"""What the proxy costs, on one loopback mock. Prints the tables of docs/performance.md.

python benchmarks/proxy.py [PART ...] [--litellm FOLDER | --no-litellm]
"""

import argparse
import os
import platform
from pathlib import Path

import psutil
import uvloop
from serving import servers
from serving.comparison import compare

_LITELLM = Path("~/.cache/agentgate/litellm")


async def measure(parts: list[str], litellm: Path | None) -> None:
    print(f"{os.cpu_count()} cores, Python {platform.python_version()}, load {psutil.getloadavg()[0]:.1f}")
    with servers.mock() as direct:
        print(f"\n{await compare(direct, litellm)}", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*")
    parser.add_argument("--litellm", type=Path, default=_LITELLM)
    parser.add_argument("--no-litellm", action="store_true")
    options = parser.parse_args()
    litellm = None if options.no_litellm else servers.litellm_environment(options.litellm)
    uvloop.run(measure(options.parts, litellm))


if __name__ == "__main__":
    main()
