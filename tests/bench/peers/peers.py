#!/usr/bin/env python3
"""Races each tuned kernel against its peer in the same run, and prints the ratio of their rates."""

import argparse
import json
import random
import shutil
import statistics
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

WIDE_DATA = "loguniform(1e-15, 1e15)"
DOUBTS_ABOUT_TIME = {"slow_baseline", "timer_untrusted", "noisy"}
_seeded = random.Random(1)
ODD_SIZES = sorted(_seeded.randrange(701, 7000, 2) for _ in range(10))


@dataclass
class Race:
    part: str
    experiment: str
    devices: list[str]
    kernel: str
    sizes: str
    peer: str = "library"
    precisions: str = "f32,f64"
    fill: str = ""  # In place of uniform(-1, 1).


def along(name: str, values: list[int]) -> str:
    return f"{name}={','.join(map(str, values))}"


def races_on(device: dict[str, Any]) -> Iterator[Race]:
    here = [device["id"]]
    backend, is_gpu = device["backend"], device["kind"] == "gpu"
    if backend == "cpu":
        yield Race("matmul", "matmul", here, "cpu-tuned", "n=1024,2048")
        yield Race("fft", "fft", here, "cpu-tuned", along("n", [2**k for k in range(14, 21)]))
    elif backend == "opencl":
        sizes = "n=1000,4096,8192" if is_gpu else "n=1024"
        yield Race("matmul", "matmul", here, "opencl-tuned", sizes)
    elif backend == "vulkan" and is_gpu:
        both = [*here, f"opencl:{device['name']}"]
        yield Race("vulkan", "matmul", both, "vulkan-tuned", "n=4096", "opencl-tuned")
    elif backend == "cuda":
        yield Race("matmul", "matmul", here, "cuda-tuned", "n=1000,4096,8192")
        yield Race("odd", "matmul", here, "cuda-tuned", along("n", ODD_SIZES))
        for kernel, precision in (("cuda-split", "f32"), ("cuda-residues", "f64")):
            race = Race("tensor", "matmul", here, kernel, "n=4096,8192,16384", "library", precision)
            yield from (race, replace(race, fill=WIDE_DATA))
        yield Race("fft", "fft", here, "cuda-tuned", along("n", [2**k for k in range(16, 23)]))
        yield Race("spmv", "spmv", here, "cuda-balanced", "rows=250000")
        yield Race("spmv", "spmv-uneven", here, "cuda-balanced", "rows=250000")
        yield Race("sum", "summation", here, "cuda-tuned", "n=1000000,10000000,100000000")
        sizes = "columns=256,1024,4096"
        yield Race("softmax", "softmax", here, "cuda-fused", sizes, "torch-fused", "bf16,f32")


def measure(cli: Path, race: Race, scratch: Path) -> list[dict[str, Any]]:
    experiment = race.experiment
    if race.fill:
        bundled = cli.parents[1] / "share/ulpbench/kernels" / experiment
        file = shutil.copytree(bundled, scratch / "edited", dirs_exist_ok=True) / "experiment.toml"
        file.write_text(file.read_text().replace("uniform(-1, 1)", race.fill))
        experiment = str(file)
    command = [str(cli), "run", experiment, "--json", "--db", str(scratch / "runs.db")]
    command += [f"--device={device}" for device in race.devices]
    command += ["--kernel", race.kernel, "--kernel", race.peer, "--set", race.sizes]
    command += ["--precision", race.precisions, "--no-fault-checks"]
    result = subprocess.run(command, check=False, capture_output=True, text=True)
    points: list[dict[str, Any]] = json.loads(result.stdout or "{}").get("points", [])
    if not points:
        sys.exit(result.stdout + result.stderr)
    return points


def report(race: Race, points: list[dict[str, Any]]) -> bool:
    """Returns whether every point passed its check."""

    def figures(point: dict[str, Any]) -> str:
        digits = min(output.get("digits", 0) for output in point["outputs"].values())
        return f"{point['time']['median_s'] * 1e6:10.1f} µs {digits:5.2f} digits"

    print(f"{race.experiment} on {race.devices[0]}: {race.kernel}, and {race.peer} {race.fill}")
    failed = [point for point in points if point["status"] != "ok"]
    for point in failed:
        print(f"  {point['kernel']} {point['params']}: {point['status']}: {point['message']}")
    passed = [point for point in points if point["status"] == "ok"]
    doubts = {
        f"  {point['kernel']}: {finding['message']}"
        for point in passed
        for finding in point.get("findings", [])
        if finding["code"] in DOUBTS_ABOUT_TIME
    }
    for doubt in sorted(doubts):
        print(doubt)
    axis = race.sizes.split("=")[0]
    for precision in race.precisions.split(","):
        ours, theirs = (
            {
                point["params"][axis]: point
                for point in passed
                if (point["kernel"], point["precision"]) == (kernel, precision)
            }
            for kernel in (race.kernel, race.peer)
        )
        ratios = []
        for size in sorted(ours.keys() & theirs.keys()):
            ratios.append(theirs[size]["time"]["median_s"] / ours[size]["time"]["median_s"])
            both = f"{figures(ours[size])} {figures(theirs[size])}"
            print(f"  {precision:4} {size:9} {ratios[-1]:5.2f}x {both}")
        if len(ratios) > 3:
            print(f"  {precision:4} geometric mean {statistics.geometric_mean(ratios):.2f}x")
    sys.stdout.flush()
    return not failed


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("cli", type=Path)
    parser.add_argument("--device", action="append", help="an id; the default is every device")
    parser.add_argument("--kernel", action="append", help="only the races of this one")
    parser.add_argument(
        "--part",
        action="append",
        choices=["matmul", "vulkan", "odd", "tensor", "fft", "spmv", "sum", "softmax"],
    )
    chosen = parser.parse_args()
    cli = chosen.cli.resolve()
    listing = subprocess.run([cli, "devices", "--json"], check=True, capture_output=True).stdout
    devices = {device["id"]: device for device in json.loads(listing)["devices"]}
    for name in chosen.device or []:
        if name not in devices:
            parser.error(f"there is no device '{name}'; the ids are {', '.join(devices)}")
    races = [
        race
        for name in chosen.device or devices
        for race in races_on(devices[name])
        if race.part in (chosen.part or [race.part])
        and race.kernel in (chosen.kernel or [race.kernel])
    ]
    if not races:
        parser.error("these devices have no race of that part and kernel")
    with tempfile.TemporaryDirectory() as scratch:
        passed = [report(race, measure(cli, race, Path(scratch))) for race in races]
    sys.exit(0 if all(passed) else 1)


if __name__ == "__main__":
    main()
