"""A measured point and its parts. The names are those of the command line's JSON."""

from __future__ import annotations

import tempfile
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import numpy as np

from ._origins import Origins
from ._server import command
from .errors import Error


def number(value: float | str | None) -> float | None:
    """JSON spells NaN and infinity as text."""
    return None if value is None else float(value)


@dataclass(frozen=True)
class Address:
    """Where a point is stored."""

    store: str
    run: int
    index: int
    origins: Origins

    def flags(self) -> dict[str, object]:
        return {"db": self.store, "point": self.index, "json": True}


@dataclass(frozen=True)
class Finding:
    """A remark on a point, such as `race` or `overflow`."""

    code: str
    message: str
    file: str | None
    line: int | None


@dataclass(frozen=True)
class WorstElement:
    """The element with the most ULPs. `reference` is text, so that it keeps all its digits."""

    index: tuple[int, ...]
    value: float
    reference: str
    ulp: float
    inputs: dict[str, float]


@dataclass(frozen=True)
class Output:
    """One output's errors. They are None where nothing could check it."""

    name: str
    shape: tuple[int, ...]
    reference: str
    independent: bool  # False: rounding was checked, and logic was not.
    elements: int
    checked: int
    digits: float | None
    max_ulp: float | None
    max_abs: float | None
    max_rel: float | None
    worst: WorstElement | None
    _address: Address = field(repr=False, compare=False)

    def array(self, part: str = "output") -> np.ndarray[Any, Any]:
        """The values, for which the stored kernel is called again.

        `part` can also be "reference", "difference", or for an `InOut` "input". bf16 and FP8 come
        as float32, complex numbers as pairs, and elements beyond a sampled reference as NaN.
        """
        with tempfile.TemporaryDirectory(prefix="ulpbench-") as folder:
            file = Path(folder, "array.npy")
            flags = {**self._address.flags(), "part": part, "output": file}
            command("array", [self._address.run, self.name], flags)
            return np.asarray(np.load(file))


@dataclass(frozen=True)
class TraceLine:
    """A line's `share` of the error, and the digits that are left if it alone rounds."""

    file: str | None
    line: int | None
    share: float
    digits_alone: float
    bits_cancelled: float


@dataclass(frozen=True, repr=False)
class Trace:
    """The lines that lose the digits, the largest share first. It prints as annotated source."""

    lines: list[TraceLine]
    text: str
    json: dict[str, Any]

    def __repr__(self) -> str:
        return self.text


@dataclass(frozen=True)
class Point:
    """One kernel on one device, at one precision and size.

    `digits` and `max_ulp` are those of the worst output. What was not measured is None. `json` has
    all that the command line's `--json` gives.
    """

    kernel: str
    device: str
    precision: str
    params: dict[str, float]
    status: str
    digits: float | None
    max_ulp: float | None
    median_s: float | None
    energy_j: float | None
    message: str = field(repr=False)
    findings: list[Finding] = field(repr=False)
    outputs: dict[str, Output] = field(repr=False)
    json: dict[str, Any] = field(repr=False)
    _address: Address = field(repr=False, compare=False)

    def trace(self, element: str | None = None) -> Trace:
        """Finds each line's share of the error in a kernel that is not Python.

        With an `element` such as "out[17]", the text also lists the operations behind it.
        """
        origins = self._address.origins
        reply = command("trace", [self._address.run], {**self._address.flags(), "element": element})
        if reply.exit_code != 0 or "lines" not in reply.document:
            raise Error(origins.rewrite(reply.text.removeprefix("! ").strip()), "unsupported")
        lines = [
            TraceLine(
                *origins.locate(line["file"], line["line"]),
                *(float(line[key]) for key in ("share", "digits_alone", "bits_cancelled")),
            )
            for line in reply.document["lines"]
        ]
        return Trace(lines, origins.rewrite(reply.text), reply.document)


def _read_output(name: str, json: dict[str, Any], address: Address) -> Output:
    shape = tuple(json["shape"])
    worst = None
    if found := json.get("worst"):
        worst = WorstElement(
            tuple(map(int, np.unravel_index(found["index"], shape))),
            float(found["value"]),
            found["reference"],
            float(found["ulp"]),
            {name: float(value) for name, value in found.get("inputs", {}).items()},
        )
    return Output(
        name=name,
        shape=shape,
        worst=worst,
        _address=address,
        **{key: json[key] for key in ("reference", "independent", "elements", "checked")},
        digits=number(json.get("digits")),
        max_ulp=number(json.get("max_ulp")),
        max_abs=number(json.get("max_abs")),
        max_rel=number(json.get("max_rel")),
    )


def read_point(json: dict[str, Any], record: dict[str, Any], address: Address) -> Point:
    origins = address.origins
    findings = [
        Finding(
            finding["code"],
            origins.rewrite(finding["message"]),
            *origins.locate(finding.get("file"), finding.get("line")),
        )
        for finding in json["findings"]
    ]
    return Point(
        **{key: json[key] for key in ("kernel", "device", "precision", "params", "status")},
        digits=number(record["digits"]),
        max_ulp=number(record["max_ulp"]),
        median_s=number(record["median_s"]),
        energy_j=number(json.get("energy_j")),
        message=origins.rewrite(json["message"]),
        findings=findings,
        outputs={
            name: _read_output(name, output, address)
            for name, output in json.get("outputs", {}).items()
        },
        json=json,
        _address=address,
    )
