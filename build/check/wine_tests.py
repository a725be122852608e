"""Run the README's tests with a Windows Python under Wine.

    python build/run.py check.wine_tests [--runs N] [ARGUMENTS FOR PYTEST]

It needs wine and micromamba. The tools that it fetches are kept in .scratch/.
"""

import argparse

from bundle.freeze_wine import windows_workshop
from bundle.wine import running_wine


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--runs", type=int, default=1, help="how many times to run them")
    args, for_pytest = parser.parse_known_args()
    shop = windows_workshop()
    # pytest's usual capture would give the programs that it starts files as their streams.
    command = ["-m", "pytest", "-q", "--capture=sys", *(for_pytest or ["-n", "auto"])]
    with running_wine() as wine:
        for _run in range(args.runs):
            wine.python(shop, *command)


if __name__ == "__main__":
    main()
