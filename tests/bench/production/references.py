#!/usr/bin/env python3
"""Times the reference of a convolution and of a stencil: a run that has to compute it, less one
that finds it in the cache. On the CPU they are also run at sizes that an earlier release, if one is
given, still computes whole."""

import argparse
import json
import os
import shutil
import subprocess
import tempfile
import time
from pathlib import Path

HERE = Path(__file__).resolve().parent
SMALLER = {"convolution": ["--set=n=768"], "stencil": ["--set=n=512", "--set=steps=500"]}


def seconds_for_reference(cli: Path, case: str, flags: list[str]) -> float:
    with tempfile.TemporaryDirectory() as scratch:
        command = [str(cli), "run", str(HERE / f"{case}.toml"), "--json", *flags]
        command += ["--db", f"{scratch}/runs.db"]
        environment = os.environ | {"XDG_CACHE_HOME": scratch}

        def run() -> tuple[float, bytes]:
            began = time.perf_counter()
            done = subprocess.run(command, env=environment, check=True, capture_output=True)
            return time.perf_counter() - began, done.stdout

        first_s, _ = run()
        cached_s, _ = run()
        shutil.rmtree(Path(scratch, "ulpbench/references"))
        computed_s, text = run()
    (point,) = json.loads(text)["points"]
    (output,) = point["outputs"].values()
    print(
        f"{case:12}{point['device']:10}{point['status']:4}{computed_s - cached_s:6.2f} s; "
        f"{first_s:5.2f} s for a whole first run; {output['checked']} of {output['elements']} "
        f"elements in {output.get('reference_arithmetic', 'binary128')}"
    )
    return computed_s - cached_s


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("cli", type=Path)
    parser.add_argument("earlier_cli", type=Path, nargs="?")
    parser.add_argument("--gpu", action="store_true")
    chosen = parser.parse_args()
    for case, sizes in SMALLER.items():
        if chosen.gpu:
            for kernel, device in (("cuda", "cuda:0"), ("opencl", "opencl:nvidia")):
                seconds_for_reference(chosen.cli, case, ["--kernel", kernel, "--device", device])
            continue
        flags = ["--kernel", "opencl", "--device", "opencl:portable"]
        now_s = seconds_for_reference(chosen.cli, case, flags + sizes)
        if chosen.earlier_cli:
            before_s = seconds_for_reference(chosen.earlier_cli, case, flags + sizes)
            print(f"{case:12}{before_s / now_s:.1f} times as fast as the earlier release")
        seconds_for_reference(chosen.cli, case, [*flags, "--whole-reference"])


if __name__ == "__main__":
    main()
