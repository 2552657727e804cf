"""How long `ulpbench-cli run` takes from an edit of a plain CUDA kernel to its verdict.

Several programs take turns, so that an earlier release can be measured beside this one.
"""

import argparse
import os
import subprocess
import tempfile
import time
from pathlib import Path
from statistics import median

EXPERIMENT = """precisions = ["f32"]
budget = 0.01
data.x = { shape = [10000], fill = "uniform(1, 2)" }
data.y = { shape = [10000], output = true }
kernel = [{ source = "k.cu", entry = "k", args = [10000, "x", "y"], global = [10000] }]
"""

KERNEL = """__global__ void k(int n, const float* x, float* y) {
    const int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n) y[i] = sqrtf(x[i]) * FACTOR;
}
"""


def seconds_after_edit(cli: Path, folder: Path, device: str, factor: int) -> float:
    (folder / "experiment.toml").write_text(EXPERIMENT)
    (folder / "k.cu").write_text(KERNEL.replace("FACTOR", f"{factor}.5f"))
    start = time.monotonic()
    subprocess.run(
        [cli, "run", ".", "--device", device, "--require-checked", "--db", "runs.db"],
        cwd=folder,
        env=os.environ | {"XDG_CACHE_HOME": str(folder / "cache")},
        capture_output=True,
        check=True,
    )
    return time.monotonic() - start


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("programs", nargs="+", type=Path)
    parser.add_argument("--device", default="cuda")
    parser.add_argument("--edits", type=int, default=9)
    options = parser.parse_args()
    times: list[list[float]] = [[] for _ in options.programs]
    with tempfile.TemporaryDirectory() as root:
        for edit in range(options.edits + 1):
            for index, cli in enumerate(options.programs):
                folder = Path(root, str(index))
                folder.mkdir(exist_ok=True)
                times[index].append(seconds_after_edit(cli.resolve(), folder, options.device, edit))
    # The first run of each is no edit: it fills the caches.
    for cli, (_, *seconds) in zip(options.programs, times, strict=True):
        print(f"{cli}: {median(seconds):.2f} s, from {min(seconds):.2f} to {max(seconds):.2f}")


if __name__ == "__main__":
    main()
