"""Writes an experiment file. The standard library only reads TOML."""

import numbers
import os
import re
from collections.abc import Iterable, Mapping

from .errors import Error


def _text(text: str) -> str:
    escaped = re.sub(r'[\x00-\x1f\x7f"\\]', lambda match: f"\\u{ord(match[0]):04x}", text)
    return f'"{escaped}"'


def _pairs(table: Mapping[str, object]) -> list[str]:
    return [
        f"{key if re.fullmatch('[A-Za-z0-9_]+', key) else _text(key)} = {_value(value)}"
        for key, value in table.items()
        if value is not None
    ]


def _value(value: object) -> str:
    if isinstance(value, bool):
        return str(value).lower()
    if isinstance(value, numbers.Integral):
        if not -(2**63) <= int(value) < 2**63:
            raise Error(f"{value} needs more than 63 bits and a sign; give it as a uint64 array")
        return str(int(value))
    if isinstance(value, numbers.Real):
        return repr(float(value))
    if isinstance(value, str | os.PathLike):
        return _text(os.fspath(value))
    if isinstance(value, Mapping):
        return "{ " + ", ".join(_pairs(value)) + " }"
    if isinstance(value, Iterable):
        return "[" + ", ".join(map(_value, value)) + "]"
    raise Error(f"an experiment takes numbers, text, lists and dictionaries, and not {value!r}")


def section(heading: str, table: Mapping[str, object]) -> str:
    """Keys that are None are left out, and so is a section that has no others."""
    pairs = _pairs(table)
    return "\n".join([heading, *pairs]).strip() + "\n\n" if pairs else ""
