"""The sound kernels that get broken, and their problems, whose answers Python works out."""

import math
import random
from dataclasses import dataclass, field
from itertools import accumulate, pairwise
from pathlib import Path
from typing import Any

OWN = Path(__file__).resolve().with_name("kernels")
BUNDLED = OWN.parents[3] / "kernels"
PLAIN = OWN / "plain.cpp"


@dataclass
class Problem:
    """`name` is its function in plain.cpp, which takes the sizes, the inputs and the output y."""

    name: str
    sizes: list[int]
    inputs: dict[str, list[float] | list[int]]
    answer: list[float]

    def args(self) -> list[int | str]:
        return [*self.sizes, *self.inputs, "y"]


@dataclass
class Subject:
    """`functions` are the entry and what it calls; `keys` go into its [[kernel]] table."""

    problem: Problem
    source: Path
    functions: list[str]
    keys: dict[str, Any] = field(default_factory=dict)

    def __str__(self) -> str:
        return f"{self.source.name} {self.functions[0]}"


def numbers(count: int, seed: int) -> list[float]:
    generator = random.Random(seed)
    return [generator.uniform(-1, 1) for _ in range(count)]


# No size is a multiple of a group's, so that every guard has work to do.
def product(n: int = 20) -> Problem:
    a, b = numbers(n * n, 1), numbers(n * n, 2)
    y = [math.fsum(a[i // n * n + k] * b[k * n + i % n] for k in range(n)) for i in range(n * n)]
    return Problem("product", [n], {"a": a, "b": b}, y)


def total(n: int = 300) -> Problem:
    x = numbers(n, 3)
    return Problem("total", [n], {"x": x}, [math.fsum(x)])


def sparse(n: int = 21) -> Problem:
    offsets = [0, *accumulate(1 + 5 * row % 13 for row in range(n))]
    columns = [8 * entry % n for entry in range(offsets[-1])]
    a, x = numbers(len(columns), 4), numbers(n, 5)
    y = [math.fsum(a[k] * x[columns[k]] for k in range(*ends)) for ends in pairwise(offsets)]
    return Problem("sparse", [n], {"offsets": offsets, "columns": columns, "a": a, "x": x}, y)


def softmax(rows: int = 3, n: int = 100) -> Problem:
    x = numbers(rows * n, 6)
    sums = [math.fsum(map(math.exp, x[row * n : (row + 1) * n])) for row in range(rows)]
    y = [math.exp(value) / sums[i // n] for i, value in enumerate(x)]
    return Problem("softmax", [rows, n], {"x": x}, y)


def scan(n: int = 150) -> Problem:
    x = numbers(n, 7)
    return Problem("scan", [n], {"x": x}, [math.fsum(x[: i + 1]) for i in range(n)])


def seven_taps(n: int = 150) -> Problem:
    weights, x = numbers(7, 8), numbers(n, 9)
    padded = [0.0] * 3 + x + [0.0] * 3
    y = [math.fsum(weights[tap] * padded[i + tap] for tap in range(7)) for i in range(n)]
    return Problem("filter", [n], {"weights": weights, "x": x}, y)


def groups(count: int, **defines: int) -> dict[str, Any]:
    return {"grid": [count], "block": [64]} | {f"defines.{k}": v for k, v in defines.items()}


TILES = {"args": [20, 0, "a", "b", "y"], "grid": [2, 2], "block": [16, 16]}

SUBJECTS = [
    Subject(product(), BUNDLED / "matmul/ladder.cl", ["tiled", "element"], TILES),
    Subject(product(), BUNDLED / "matmul/ladder.cu", ["tiled", "element"], TILES),
    Subject(product(), BUNDLED / "matmul/naive.cpp", ["multiply"]),
    Subject(product(), BUNDLED / "matmul/reordered.cpp", ["multiply"]),
    Subject(
        total(), BUNDLED / "summation/sums.cl", ["compensated", "group_sum"], groups(1, GROUP=64)
    ),
    Subject(
        total(),
        BUNDLED / "summation/sums.cu",
        ["compensated", "store_block_sum", "warp_sum"],
        groups(1),
    ),
    Subject(total(), BUNDLED / "summation/sums.cpp", ["tuned", "tree", "serial"]),
    Subject(sparse(), BUNDLED / "spmv/csr.cl", ["by_teams"], groups(3, TEAM=8)),
    Subject(sparse(), BUNDLED / "spmv/csr.cu", ["by_teams"], groups(3, TEAM=8)),
    Subject(sparse(), BUNDLED / "spmv/csr.cpp", ["by_rows"]),
    Subject(softmax(), OWN / "sound.cl", ["softmax"], groups(3)),
    Subject(softmax(), OWN / "sound.cu", ["softmax"], groups(3)),
    Subject(scan(), OWN / "sound.cl", ["scan"], groups(1)),
    Subject(scan(), OWN / "sound.cu", ["scan"], groups(1)),
    Subject(scan(), OWN / "sound.cpp", ["scan"]),
    Subject(seven_taps(), OWN / "sound.cl", ["filter"], groups(3)),
    Subject(seven_taps(), OWN / "sound.cu", ["filter"], groups(3)),
    Subject(seven_taps(), OWN / "sound.cpp", ["filter"]),
]
