"""Breaks sound kernels one slip at a time, and counts what `ulpbench-cli run` notices.

It fails if a mutant whose output is past its limit passes beside a plain kernel, or if a sound
kernel fails or gets a warning. docs/performance.md explains the columns.
"""

import argparse
import json
import os
import random
import re
import subprocess
import sys
import tempfile
from collections import Counter
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from slips import SLIPS, Mutant, mutants_of
from subjects import PLAIN, SUBJECTS, Subject

F64_TOLERANCE = 2.0**-36
DEVICES = {".cl": "opencl:portable", ".cu": "emulator", ".cpp": "cpu"}
ENDED = {"crashed", "timeout"}
FAILED = {"inaccurate", "wrong"} | ENDED
WARNINGS = {
    "nan_made",
    "range_exceeded",
    "unwritten_read",
    "out_of_bounds",
    "race",
    "inactive_lane",
    "integer_overflow",
    "bad_shift",
    "undefined_operand",
    "never_written",
    "not_finite",
    "all_zero",
    "f32_in_f64",
}

BESIDE = ["Mutants", "Past the limit", "Fail beside a plain kernel"]
ALONE = ["Fail alone", "Only warned", "Line named", "Right", "Exact", "Within the limit, flagged"]


@dataclass
class Outcome:
    point: Any
    past_limit: bool

    def fails(self) -> bool:
        return self.point["status"] in FAILED

    def warns(self) -> bool:
        return any(finding["code"] in WARNINGS for finding in self.point.get("findings", []))

    def first_line(self) -> int | None:
        return next((f["line"] for f in self.point.get("findings", []) if "line" in f), None)

    def __str__(self) -> str:
        findings = [
            f["code"] + (f":{f['line']}" if "line" in f else "")
            for f in self.point.get("findings", [])
        ]
        return " ".join([self.point["status"], *findings, "(past the limit)" * self.past_limit])


def is_past_limit(output: list[float], answer: list[float]) -> bool:
    """The default limit of docs/accuracy.md. NaN is past it."""
    mean = sum(map(abs, answer)) / len(answer)
    return not all(
        abs(value - right) <= F64_TOLERANCE * max(abs(right), mean)
        for value, right in zip(output, answer, strict=True)
    )


def kernel_table(**keys: Any) -> str:
    return "[[kernel]]\n" + "".join(f"{key} = {json.dumps(value)}\n" for key, value in keys.items())


def experiment(subject: Subject, beside: bool) -> str:
    problem = subject.problem
    text = 'precisions = ["f64"]\nbudget = 0.0001\n'
    for name, values in problem.inputs.items():
        kind = "i32" if isinstance(values[0], int) else "real"
        text += f'data.{name} = {{ type = "{kind}", values = {values} }}\n'
    text += f"data.y = {{ shape = [{len(problem.answer)}], output = true }}\n"
    if beside:
        text += kernel_table(
            name="plain", source=PLAIN.name, entry=problem.name, args=problem.args()
        )
    keys = {"entry": subject.functions[0], "args": problem.args()} | subject.keys
    return text + kernel_table(name="tried", source=subject.source.name, **keys)


def run(cli: Path, cache: str, subject: Subject, source: str, beside: bool) -> Outcome:
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        (folder / "experiment.toml").write_text(experiment(subject, beside))
        (folder / PLAIN.name).write_text(PLAIN.read_text())
        (folder / subject.source.name).write_text(source)
        flags = ["--json", "--db", "runs.db", "--kernel", "tried", "--timeout", "10", "--save-csv"]
        flags += ["--device", DEVICES[subject.source.suffix], "--save-outputs", "saved"]
        done = subprocess.run(
            [str(cli), "run", ".", *flags],
            cwd=folder,
            env=os.environ | {"XDG_CACHE_HOME": cache, "OMP_NUM_THREADS": "2"},
            capture_output=True,
            text=True,
            check=False,
        )
        if done.returncode not in (0, 1):
            sys.exit(f"{subject} ended with {done.returncode}:\n{done.stdout}{done.stderr}")
        (point,) = json.loads(done.stdout)["points"]
        # A stray write that crashed the worker leaves a wrong point with no outputs.
        if point["status"] in ENDED or (point["status"] == "wrong" and "outputs" not in point):
            return Outcome(point, past_limit=True)
        if "outputs" not in point:
            sys.exit(f"{subject} did not run: {point['status']}: {point.get('message')}\n{source}")
        words = re.findall(r"[^\s,]+", (folder / "saved/tried.f64.y.csv").read_text())
        return Outcome(point, is_past_limit(list(map(float, words)), subject.problem.answer))


def columns_alone(mutant: Mutant, past_limit: bool, alone: Outcome) -> list[str]:
    """The columns in which a mutant counts for its run with no second kernel."""
    if not (alone.fails() or alone.warns()):
        return []
    if not past_limit:
        return ["Within the limit, flagged"]
    line = alone.first_line()
    holds = {
        "Fail alone": alone.fails(),
        "Only warned": not alone.fails(),
        "Line named": line is not None,
        "Right": line in mutant.right_lines,
        "Exact": line == mutant.line,
    }
    return [column for column, counts in holds.items() if counts]


def draw(slip: str, count: int, seed: int) -> list[Mutant]:
    every = [mutant for subject in SUBJECTS for mutant in mutants_of(subject, slip)]
    print(f"{slip}: {len(every)} possible", flush=True)
    return random.Random(f"{seed} {slip}").sample(every, min(count, len(every)))


def print_table(tallies: dict[str, Counter[str]], columns: list[str]) -> None:
    print("\n| Slip | " + " | ".join(columns) + " |\n" + "|---" * (len(columns) + 1) + "|")
    for name, tally in (tallies | {"All": sum(tallies.values(), Counter())}).items():
        print(f"| {name} | " + " | ".join(str(tally[column]) for column in columns) + " |")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("cli", type=Path)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--each", type=int, default=17, help="mutants of each kind of slip")
    parser.add_argument("--beside-only", action="store_true", help="never run a mutant alone")
    options = parser.parse_args()
    cli = options.cli.resolve()

    drawn = {slip: draw(slip, options.each, options.seed) for slip in SLIPS}
    used = [mutant.subject for mutants in drawn.values() for mutant in mutants]
    tallies: dict[str, Counter[str]] = {slip: Counter() for slip in SLIPS}
    faults = []
    with tempfile.TemporaryDirectory() as cache:
        for subject in (subject for subject in SUBJECTS if subject in used):
            sound = run(cli, cache, subject, subject.source.read_text(), beside=True)
            if sound.point["status"] != "ok" or sound.past_limit or sound.warns():
                faults.append(f"The sound {subject} is {sound}")
        for slip, tally in tallies.items():
            for mutant in drawn[slip]:
                beside = run(cli, cache, mutant.subject, mutant.text(), beside=True)
                print(f"{mutant}\n    beside: {beside}", flush=True)
                tally["Mutants"] += 1
                tally["Past the limit"] += beside.past_limit
                tally["Fail beside a plain kernel"] += beside.past_limit and beside.fails()
                if beside.past_limit and not beside.fails():
                    faults.append(f"Past its limit, yet {beside.point['status']}: {mutant}")
                if not options.beside_only:
                    alone = run(cli, cache, mutant.subject, mutant.text(), beside=False)
                    print(f"    alone:  {alone}", flush=True)
                    tally.update(columns_alone(mutant, beside.past_limit, alone))

    print_table(tallies, BESIDE if options.beside_only else BESIDE + ALONE)
    if not any(tally["Past the limit"] for tally in tallies.values()):
        faults.append("No mutant was past its limit, so nothing was shown")
    if faults:
        sys.exit("\n".join(faults))


if __name__ == "__main__":
    main()
