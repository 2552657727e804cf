"""How often `ulpbench-cli compare` gives each verdict when the true difference is known.

usage: calibrate.py PATH/TO/ulpbench-cli [--kernel product|stores|opencl] [--trials 100]
"""

import argparse
import json
import os
import subprocess
import tempfile
from collections import Counter
from pathlib import Path
from typing import Any

EXPERIMENT = Path(__file__).with_name("experiment.toml")

# The new side's work, of the old side's 100; and the flags of the comparison.
CASES = [(100, []), (100, ["--ab"]), (125, []), (125, ["--ab"]), (200, [])]


def ask(cli: list[str], *words: str) -> Any:
    done = subprocess.run([*cli, *words], capture_output=True, check=True)
    return json.loads(done.stdout)


def measure(cli: list[str], kernel: str, work: int) -> str:
    """A run of its own for each side, in a process of its own, as a user makes them."""
    flags = [
        "--device",
        "opencl:0" if kernel == "opencl" else "cpu",
        "--kernel",
        f"{kernel}-{work}",
    ]
    return str(ask(cli, "run", str(EXPERIMENT), *flags)["run"])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("cli")
    parser.add_argument("--kernel", choices=["product", "stores", "opencl"], default="product")
    parser.add_argument("--trials", type=int, default=100)
    options = parser.parse_args()

    tallies: list[Counter[str]] = [Counter() for _ in CASES]
    loads = []
    with tempfile.TemporaryDirectory() as folder:
        cli = [options.cli, "--json", "--db", f"{folder}/runs.db"]
        for _ in range(options.trials):
            old = measure(cli, options.kernel, 100)
            new = {work: measure(cli, options.kernel, work) for work in dict(CASES)}
            for (work, flags), tally in zip(CASES, tallies, strict=True):
                verdict = ask(cli, "compare", old, new[work], "--across", "kernel", *flags)
                (point,) = verdict["points"]
                tally[point["speed"]] += 1
            loads.append(os.getloadavg()[0])

    print(f"{os.cpu_count()} cores, load average {min(loads):.1f} to {max(loads):.1f}")
    for (work, flags), tally in zip(CASES, tallies, strict=True):
        print(f"{work / 100:.2f}x the work, {'A/B' if flags else 'plain'}: {dict(tally)}")


if __name__ == "__main__":
    main()
