"""Puts a kernel into an experiment's folder, from a file, from source text or from a callable."""

import functools
import inspect
import os
import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import numpy as np

from ._arrays import library_of
from ._callables.module import Module
from ._callables.wrappers import is_own_function, wrapped_function
from ._data import Argument
from ._origins import Origins, shown_path
from ._server import PathName
from .arguments import In, InOut, Out, Scratch
from .errors import Error

Kernel = PathName | Callable[..., object]

# The ending of each language, and a word that gives it away.
_LANGUAGES = {
    "python": (".py", r"(?m)^def \w+\("),
    "glsl": (".comp", r"(?m)^\s*#\s*version\b"),
    "hip": (".hip", r"\bhip/hip_runtime\.h"),
    "cuda": (".cu", r"\b__global__\b"),
    "opencl": (".cl", r"\b(__)?kernel\s+(void|__attribute__)"),
    "cpp": (".cpp", ""),
}


@dataclass
class Source:
    file: str
    entry: str
    folders: list[str] = field(default_factory=list)  # With its headers or modules.

    @property
    def is_python(self) -> bool:
        return self.file.endswith(".py")


def _is_text(kernel: Kernel) -> bool:
    is_code = isinstance(kernel, str) and re.search(r"[\n{;]|\):", kernel) is not None
    return is_code and not os.path.isfile(str(kernel))


def _innermost(function: Any) -> Any:
    while isinstance(function, functools.partial):
        function = function.func
    return wrapped_function(function) or function


def usual_name(kernel: Kernel, entry: str | None) -> str:
    if callable(kernel):
        name = getattr(_innermost(kernel), "__name__", type(kernel).__name__)
        return "function" if name == "<lambda>" else str(name)
    return entry or ("kernel" if _is_text(kernel) else Path(kernel).stem)


def file_stem(name: str) -> str:
    return re.sub(r"\W+", "_", name).strip("_")[:100] or "kernel"


def _positional(function: Any) -> list[inspect.Parameter]:
    try:
        parameters = inspect.signature(function).parameters.values()
    except (TypeError, ValueError):
        return []
    return [one for one in parameters if one.kind <= one.POSITIONAL_OR_KEYWORD]


def parameter_names(kernel: Kernel) -> list[str]:
    return [one.name for one in _positional(kernel)] if callable(kernel) else []


def taken_arguments(function: Kernel, args: Sequence[Any]) -> list[int]:
    """Which of a kernel's arguments its reference gets: all, the inputs, or the input arrays."""
    every = list(range(len(args)))
    if not callable(function):
        return every
    inputs = [at for at in every if not isinstance(args[at], Out | Scratch)]
    arrays = [at for at in inputs if library_of(args[at]) or isinstance(args[at], In | InOut)]
    parameters = _positional(function)
    needed = getattr(function, "nin", sum(one.default is one.empty for one in parameters))
    # A library's optional parameters, such as `axis`, are not for the kernel's numbers.
    fits_inputs = is_own_function(function) and needed <= len(inputs) <= len(parameters)
    if needed == len(every):
        return every
    return arrays if needed == len(arrays) and not fits_inputs else inputs


def _restoring(arguments: Sequence[Argument], library: str, module: Module) -> list[str]:
    """An expression for each argument. An experiment has no booleans, so they travel as bytes."""
    expressions = []
    for at, argument in enumerate(arguments):
        if argument.dtype == "bool" and library.startswith("torch"):
            expressions.append(f"a{at}.view({module.name_of(__import__('torch'))}.bool)")
        elif argument.dtype == "bool":
            expressions.append(f"a{at}.view(bool)")
        elif isinstance(argument.given, np.bool_):
            expressions.append(f"{module.name_of(np)}.bool_(a{at})")
        else:
            expressions.append(f"bool(a{at})" if isinstance(argument.given, bool) else f"a{at}")
    return expressions


class Sources:
    def __init__(self, folder: Path, origins: Origins) -> None:
        self._folder = folder
        self._origins = origins

    def add_file_or_text(
        self, name: str, kernel: PathName, entry: str | None, language: str | None
    ) -> Source:
        if language is not None and language not in _LANGUAGES:
            raise Error(f"there is no language {language!r}; there are {', '.join(_LANGUAGES)}")
        if not _is_text(kernel):
            return self._add_file(Path(kernel).absolute(), entry, language)
        text = str(kernel)
        language = language or next(
            k for k, (_, sign) in _LANGUAGES.items() if re.search(sign, text)
        )
        entry = entry or ("main" if language == "glsl" else None)
        if not entry:
            raise Error("source text needs entry=, the name of the function to call")
        ending = "_source.py" if language == "python" else _LANGUAGES[language][0]
        return Source(self._write(file_stem(name) + ending, text.encode()), entry)

    def add_callable(
        self, name: str, function: Any, arguments: Sequence[Argument], library: str
    ) -> Source:
        module = Module()
        entry = module.name_of(function, usual_name(function, None))
        expressions = _restoring(arguments, library, module)
        parameters = [f"a{at}" for at in range(len(arguments))]
        if expressions != parameters:
            called, entry = entry, module.new_name(f"call_{entry}")
            module.add(
                f"def {entry}({', '.join(parameters)}):\n"
                f"    return {called}({', '.join(expressions)})"
            )
        text, places = module.render()
        # Under its plain name, it could hide a module such as `select`.
        file = self._write(f"{file_stem(name)}_source.py", text.encode())
        self._origins.lines.update({(file, line): place for line, place in places.items()})
        if is_own_function(own := _innermost(function)):
            place = shown_path(own.__code__.co_filename), own.__code__.co_firstlineno
            self._origins.definitions[name] = place
            self._origins.lines.setdefault((file, 1), place)
        return Source(file, entry, module.folders)

    def _add_file(self, path: Path, entry: str | None, language: str | None) -> Source:
        try:
            text = path.read_bytes()
        except OSError as failure:
            raise Error(f"cannot read {path}: {failure.strerror}", file=str(path)) from None
        file = self._write(path.stem + _LANGUAGES[language][0] if language else path.name, text)
        self._origins.copies[file] = shown_path(str(path))
        looks_beside = file.endswith(".py") or re.search(rb"#\s*include\s*[^<\s]", text)
        usual_entry = "main" if file.endswith(".comp") else path.stem
        return Source(file, entry or usual_entry, [str(path.parent)] if looks_beside else [])

    def _write(self, file: str, text: bytes) -> str:
        while (self._folder / file).exists():
            file = "other_" + file
        (self._folder / file).write_bytes(text)
        return file
