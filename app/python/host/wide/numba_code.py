"""Numba has no long double. For that its functions are left uncompiled, and for f64 the types that
they name are changed in the text."""

import ast
import importlib
import re
from typing import Any

from ..errors import UnsupportedError

WIDER = {"float16": "float64", "float32": "float64", "single": "double", "f4": "f8"}
WIDER |= {"complex64": "complex128", "c8": "c16"}
NARROW_NAME = re.compile(r"\b(" + "|".join(WIDER) + r")\b")


def uses_numba(tree: ast.Module) -> bool:
    return any(
        isinstance(node, ast.Import | ast.ImportFrom) and "'numba" in ast.dump(node)
        for node in ast.walk(tree)
    )


def rewrite_for_numba(tree: ast.Module, path: str, is_long_double: bool) -> bool:
    """Returns whether the file is now to be compiled as it is."""
    config: Any = importlib.import_module("numba").config
    config.DISABLE_JIT = is_long_double
    config.BOUNDSCHECK = 1
    if is_long_double:
        for node in ast.walk(tree):
            for decorator in getattr(node, "decorator_list", ()):
                if "vectorize" in ast.dump(decorator):
                    reason = "Numba's vectorize and guvectorize have no long double"
                    raise UnsupportedError(reason, (path, decorator.lineno))
        return False
    limits = {
        id(argument)
        for node in ast.walk(tree)
        if isinstance(node, ast.Call) and "finfo" in ast.dump(node.func)
        for argument in node.args
    }
    for node in ast.walk(tree):
        if id(node) in limits:
            continue
        if isinstance(node, ast.Attribute):
            if node.attr in ("view", "ctypes"):
                raise UnsupportedError("it uses the bits of its floats", (path, node.lineno))
            node.attr = WIDER.get(node.attr, node.attr)
        elif isinstance(node, ast.alias) and node.name in WIDER:
            node.name, node.asname = WIDER[node.name], node.asname or node.name
        elif isinstance(node, ast.Constant) and isinstance(node.value, str):
            node.value = NARROW_NAME.sub(lambda name: WIDER[name[0]], node.value)
    return True
