"""Prints the table of figures: python -m benchmarks [PART...]"""

import sys
from importlib import import_module

PARTS = (
    "passes",
    "commands",
    "notation",
    "scale",
    "pages",
    "seat",
    "service",
    "importing",
    "import_memory",
    "watching",
    "features",
    "publishing",
)


def main(parts: list[str]) -> None:
    if unknown := set(parts) - set(PARTS):
        sys.exit(f"There is no benchmark {', '.join(sorted(unknown))}. Choose from: {', '.join(PARTS)}")
    print("| work | letitroll | beside | ratio | target |\n|---|--:|--:|--:|--:|", flush=True)
    for part in parts or PARTS:
        for row in import_module(f"benchmarks.{part}").rows():
            print(f"| {' | '.join(row)} |", flush=True)


if __name__ == "__main__":
    main(sys.argv[1:])
