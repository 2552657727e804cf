#!/usr/bin/env python3
"""Holds CUDA kernel times to Nsight Compute's, and ten repeats of a run to each other."""

import argparse
import csv
import json
import statistics
import subprocess
import tempfile
from pathlib import Path

HERE = Path(__file__).resolve().parent
REPEATS = 10


def medians(run: list[str]) -> dict[int, float]:
    """Seconds by the number of rounds."""
    output = subprocess.run([*run, "--json"], check=True, capture_output=True).stdout
    points = json.loads(output)["points"]
    return {point["params"]["rounds"]: point["time"]["median_s"] for point in points}


def profiled(run: list[str], rounds: int, log: Path) -> float:
    """The median of Nsight Compute's durations for the first few launches, in seconds."""
    ncu = ["ncu", "--clock-control=none", "--cache-control=none", "--target-processes=all"]
    ncu += ["--metrics=gpu__time_duration.sum", "--kernel-name=chain", "--launch-count=5"]
    ncu += ["--csv", "--print-units=base", f"--log-file={log}"]
    subprocess.run([*ncu, *run, "--set", f"rounds={rounds}"], check=True, capture_output=True)
    rows = csv.DictReader(line for line in log.read_text().splitlines() if line.startswith('"'))
    return statistics.median(float(row["Metric Value"].replace(",", "")) for row in rows) * 1e-9


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--cli", default=HERE / "../../../build/release/bin/ulpbench-cli")
    with tempfile.TemporaryDirectory() as scratch:
        run = [str(parser.parse_args().cli), "run", str(HERE), "--device", "cuda:0"]
        run += ["--db", f"{scratch}/runs.db"]
        repeats = [medians(run) for _ in range(REPEATS)]
        print("Ulpbench µs  range of repeats  Nsight µs  gap µs  gap")
        for rounds in repeats[0]:
            times = [repeat[rounds] for repeat in repeats]
            ours = statistics.median(times)
            theirs = profiled(run, rounds, Path(scratch, "ncu.csv"))
            print(
                f"{ours * 1e6:11.2f}  {(max(times) - min(times)) / ours:16.2%}  "
                f"{theirs * 1e6:9.2f}  {(ours - theirs) * 1e6:6.2f}  {ours / theirs - 1:.2%}"
            )


if __name__ == "__main__":
    main()
