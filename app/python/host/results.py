"""Matches what a function returns to the experiment's outputs."""

import math
import numbers
import sys
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from .errors import Place, ResultError
from .libraries import SIGNIFICAND_BITS, Library, element_type


@dataclass
class Output:
    name: str
    array: Any
    bytes: Any


def _is_data(value: Any) -> bool:
    return isinstance(value, numbers.Number) or (
        hasattr(value, "shape") and hasattr(value, "dtype")
    )


def _has_masked_elements(value: Any) -> bool:
    masks = sys.modules.get("numpy.ma")
    return masks is not None and isinstance(value, masks.MaskedArray) and masks.is_masked(value)


def returned_values(result: Any, outputs: list[Output]) -> list[Any]:
    """A dictionary gives them by name, and a tuple in order. A list of numbers is one array."""
    if isinstance(result, Mapping):
        return [result[output.name] for output in outputs if output.name in result]
    if isinstance(result, tuple | list):
        is_one_array = len(outputs) == 1 and all(isinstance(one, numbers.Number) for one in result)
        return [result] if is_one_array else list(result)
    return [] if result is None else [result]


def could_be_outputs(result: Any, outputs: list[Output]) -> bool:
    values = returned_values(result, outputs)
    return len(values) == len(outputs) and all(
        _is_data(value) and math.prod(getattr(value, "shape", ())) == math.prod(output.array.shape)
        for value, output in zip(values, outputs, strict=True)
    )


def _fits(shape: tuple[int, ...], wanted: tuple[int, ...]) -> bool:
    """As for data files: a flat list takes any shape, but a matrix is never cut into other rows."""
    has, needs = ([extent for extent in one if extent != 1] for one in (shape, wanted))
    return math.prod(has) == math.prod(needs) and (has == needs or min(len(has), len(needs)) < 2)


def _check(array: Any, output: Output, place: Place) -> None:
    shape, wanted = tuple(array.shape), tuple(output.array.shape)
    if not _fits(shape, wanted):
        raise ResultError(f"it returns the shape {shape} for '{output.name}', not {wanted}", place)
    is_float, takes_floats = (
        element_type(one.dtype) in SIGNIFICAND_BITS for one in (array, output.array)
    )
    is_complex, takes_complex = ("complex" in str(one.dtype) for one in (array, output.array))
    if (is_float and not takes_floats) or (is_complex and not takes_complex):
        raise ResultError(
            f"it returns {array.dtype} for '{output.name}', which is {output.array.dtype}; "
            "give that data another 'type'",
            place,
        )


def store_results(library: Library, result: Any, outputs: list[Output], place: Place) -> list[str]:
    """Returns the element type of each value; it is empty for a Python number."""
    values = returned_values(result, outputs)
    if len(values) != len(outputs):
        names = ", ".join(f"'{output.name}'" for output in outputs)
        count = f"{len(values)} value{'s' * (len(values) > 1)}" if values else "nothing"
        raise ResultError(
            f"it returns {count}, and is to give {names}. Return the outputs, or add them to "
            "'args' and write into them, or list those that it returns in 'returns'",
            place,
        )
    arrays = []
    for value, output in zip(values, outputs, strict=True):
        if not _is_data(value) and not isinstance(value, tuple | list):
            kind = type(value).__name__
            raise ResultError(f"it returns a {kind} for '{output.name}', not an array", place)
        if _has_masked_elements(value):
            raise ResultError(
                f"it returns masked elements for '{output.name}', which have no value; return "
                "array.filled(...)",
                place,
            )
        array = library.as_array(value)
        _check(array, output, place)
        # One may be a view of another output, which is about to be overwritten.
        arrays.append(library.copy(array) if len(outputs) > 1 else array)
    for array, output in zip(arrays, outputs, strict=True):
        output.array[...] = array.reshape(output.array.shape)
    return [
        element_type(array.dtype) if hasattr(value, "dtype") else ""
        for value, array in zip(values, arrays, strict=True)
    ]
