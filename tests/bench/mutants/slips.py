"""The rules that find every place where a slip can be made. They rely on the project's layout of
code: spaces around binary operators, and a function's closing brace at the start of a line."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass

from subjects import Subject

# A line as the slip leaves it, and the variables that the slip spoils.
Edit = tuple[str, list[str]]


@dataclass
class Mutant:
    """`right_lines` are the edited `line`, and those of its function with a spoilt variable."""

    subject: Subject
    line: int
    edited: str
    right_lines: set[int]

    def text(self) -> str:
        lines = self.subject.source.read_text().split("\n")
        lines[self.line - 1] = self.edited
        return "\n".join(lines)

    def __str__(self) -> str:
        return f"{self.subject}:{self.line}: {self.edited.strip() or '(deleted)'}"


def replaced(line: str, found: re.Match[str], text: str) -> str:
    return line[: found.start()] + text + line[found.end() :]


def assigned(line: str) -> list[str]:
    return re.findall(r"(\w+)(?:\[[^=]*\])? [-+]?= ", line)[:1]


def bound(line: str, _: str) -> Iterator[Edit]:
    """`<` and `<=` change places, as do `>` and `>=`."""
    for found in re.finditer(r" ([<>])(=?) ", line):
        left = re.split(r"[(;?=]|&&|\|\|", line[: found.start()])[-1]
        edited = replaced(line, found, f" {found[1]}{'' if found[2] else '='} ")
        yield edited, re.findall(r"[A-Za-z_][\w.]*", left)


def index(line: str, _: str) -> Iterator[Edit]:
    """A subscript is one too high, or one too low."""
    if not re.search(r"\breal \w+\[", line):
        for found in re.finditer(r"\]", line):
            for step in ("+", "-"):
                yield replaced(line, found, f" {step} 1]"), assigned(line)


def barrier(line: str, function: str) -> Iterator[Edit]:
    """A barrier is deleted."""
    if re.match(r"\s*(barrier\(|__syncthreads\(|#pragma omp barrier)", line):
        arrays = re.findall(r"\breal (\w+)\[|__local real\* (\w+)", function)
        yield "", ["".join(names) for names in arrays]


def sign(line: str, _: str) -> Iterator[Edit]:
    """`+` and `-` change places, as do `+=` and `-=`. A loop's step is spared: it would not end."""
    end = line.rindex(";") if re.match(r"\s*for \(.*;", line) else len(line)
    for found in re.finditer(r"(?<= )[-+](?==? )", line[:end]):
        yield replaced(line, found, "+" if found[0] == "-" else "-"), assigned(line)


def initial_value(line: str, _: str) -> Iterator[Edit]:
    """A floating variable loses its constant initialiser, or an element its zeroing."""
    if found := re.fullmatch(r"(\s*real \w+(?:\[\w+\])?) = (?:0|\{\}|-INFINITY);", line):
        yield found[1] + ";", assigned(line)
    elif re.fullmatch(r"\s*\w+\[.*\] = 0;", line):
        yield "", assigned(line)


def accumulator(line: str, function: str) -> Iterator[Edit]:
    """A variable that is added to becomes `float` in a kernel that runs in f64. One whose
    address is passed to a function is spared: that would not build."""
    found = re.match(r"\s*real (\w+)(\[?)", line)
    if not found or re.search(rf"{'[( ]' if found[2] else '&'}{found[1]}[,)]", function):
        return
    if re.search(rf"\b{found[1]}(\[.*\])? \+= |= {found[1]} \+ ", function):
        yield line.replace("real", "float", 1), [found[1]]


SLIPS: dict[str, Callable[[str, str], Iterator[Edit]]] = {
    "A bound": bound,
    "An index": index,
    "A barrier": barrier,
    "A sign": sign,
    "A missing initial value": initial_value,
    "A narrowed accumulator": accumulator,
}


def function_lines(source: str, name: str) -> dict[int, str]:
    """The lines of a function by their numbers, without comments."""
    found = re.search(rf"^\w[^\n(]* {name}\(.*?^\}}", source, re.MULTILINE | re.DOTALL)
    if not found:
        raise LookupError(f"There is no function {name}")
    first = source.count("\n", 0, found.start()) + 1
    lines = enumerate(found[0].split("\n"), first)
    return {number: line.split("//")[0].rstrip() for number, line in lines}


def mutants_of(subject: Subject, slip: str) -> Iterator[Mutant]:
    for name in subject.functions:
        lines = function_lines(subject.source.read_text(), name)
        for number, line in lines.items():
            for edited, spoilt in SLIPS[slip](line, "\n".join(lines.values())):
                users = {
                    other
                    for other, text in lines.items()
                    if any(re.search(rf"\b{re.escape(variable)}\b", text) for variable in spoilt)
                }
                yield Mutant(subject, number, edited, users | {number})
