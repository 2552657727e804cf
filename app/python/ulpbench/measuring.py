"""`measure` and `run`: both give an experiment to the command line, and return its run."""

import os
import shutil
import tempfile
import weakref
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import Any

from . import _kernels
from ._data import Argument, Data, as_list
from ._kernels import Kernel, Source, Sources
from ._origins import Origins
from ._returns import find_returned, forget_returned
from ._server import INTERRUPTED, PathName, ProgressChoice, Reply, ask, command, raise_failure
from ._toml import section
from .arguments import Out, Shape, Size
from .errors import Error, Interrupted, KernelError, NoDeviceError
from .points import Point
from .saved import Run, listed

Names = str | Sequence[str] | None
Params = Mapping[str, float | str | Iterable[float]]

_NO_DEVICE = 3
_NOT_STORED = 5


def measure(
    kernel: Kernel | Mapping[str, Kernel],
    args: Sequence[Any] = (),
    *,
    entry: str | None = None,
    language: str | None = None,
    name: str | None = None,
    global_size: Shape | None = None,
    local_size: Shape | None = None,
    grid: Shape | None = None,
    block: Shape | None = None,
    shared_bytes: Size | None = None,
    ranks: Size | None = None,
    defines: Mapping[str, object] | None = None,
    options: Names = None,
    include: Sequence[PathName] = (),
    reference: Kernel | None = None,
    returns: Out | Sequence[Out] | None = None,
    arrays: str | None = None,
    params: Params | None = None,
    devices: Names = None,
    precisions: Names = None,
    flops: float | str | None = None,
    bytes_moved: float | str | None = None,
    budget: float | None = None,
    seed: int | None = None,
    cold: bool = False,
    timeout: float = 30,
    fault_checks: bool = True,
    whole_reference: bool = False,
    energy: bool = False,
    label: str = "",
    store: PathName | None = None,
    progress: ProgressChoice = None,
) -> Run:
    """Times a kernel, checks what it computed, and saves the run.

    Args:
        kernel: A source file, source text or a callable; or several by name, which share all the
            other arguments.
        args: NumPy, PyTorch or CuPy arrays, `In`, `Out`, `InOut`, `Scratch`, numbers, formulas as
            text, and None for a null pointer.
        entry: The function in a source. For a file, its name by default.
        language: "opencl", "cuda", "hip", "glsl", "cpp" or "python", where the ending or the text
            does not tell.
        name: Of the experiment, by which baselines and trends go. The kernel's by default.
        global_size, local_size: Work-items in all, and in a group.
        grid, block, shared_bytes: The same in CUDA's terms.
        ranks: The MPI ranks that run a C++ kernel.
        defines, options, include: Macros, compiler flags, and folders with headers or modules.
        reference: A callable, or a .cpp or .py file with a function of the file's name, that gives
            the true answer. By default that is the kernel's own code at a higher precision.
        returns: What a Python function returns. By default, one extra call finds out.
        arrays: What a Python function gets: "numpy", "torch", "cupy" or "torch-cpu". By default,
            the kind that is in `args`.
        params: Values to sweep, such as {"n": [1000, 10000]}, for use in formulas.
        devices: Such as "cpu", "opencl", "cuda:1" or "vulkan". By default, all that can run it.
        precisions: Any of "f16", "bf16", "f32" and "f64". By default, that of the arrays.
        flops, bytes_moved: The work of one call, for its rates.
        budget: The seconds spent on sampling each point.
        seed: For the contents of `In`.
        cold: Flush the cache before each sample.
        timeout: The most seconds that one call may take.
        fault_checks: Look for races and bad accesses too.
        whole_reference: Compute the true answer for every element, however long it takes.
        energy: Also measure the energy of a call, on CUDA devices.
        label: A name for the saved run.
        store: Another store than the user's own.
        progress: Whether to show a bar, or a function that is given each `Progress`.

    Raises:
        KernelError: No point gave a result. Where only some fail, their `status` says so.
        NoDeviceError: Nothing here can run the kernel.
        Interrupted: After Ctrl+C, with the finished points.
        Error: For any other mistake.
    """
    __tracebackhide__ = True
    if not isinstance(args, list | tuple):
        raise Error("args is a list of the kernel's arguments, such as [x]")
    if isinstance(kernel, Mapping):
        kernels = dict(kernel)
    else:
        kernels = {name or _kernels.usual_name(kernel, entry): kernel}
    if not kernels:
        raise Error("there is no kernel to measure")
    title = name or ", ".join(kernels)
    folder = _Folder()
    origins = Origins(_kernels.file_stem(title) + ".toml")
    names = next(filter(None, map(_kernels.parameter_names, [*kernels.values()])), [])
    data = Data(folder.path, args, names, params or ())
    writer = _Tables(Sources(folder.path, origins), arrays or data.library(), include)
    sources = {
        key: writer.source(key, one, data.arguments, entry, language)
        for key, one in kernels.items()
    }
    function = next((source for source in sources.values() if source.is_python), None)
    is_guessing = returns is None and not data.has_output()
    if is_guessing and function is not None:
        returns = find_returned(
            folder.path, function, data, writer.library, defines, timeout, origins
        )
    data.add_returned([returns] if isinstance(returns, Out) else returns or ())

    wanted = listed(precisions) or data.usual_precisions() or None
    text = section("", {"title": title, "precisions": wanted, "budget": budget, "seed": seed})
    text += section("[params]", params or {})
    text += section("[work]", {"flops": flops, "bytes": bytes_moved})
    for argument in data.arguments + data.returned:
        text += section(f"[data.{argument.word}]", argument.keys)
    launch = {"global": global_size, "local": local_size, "grid": grid, "block": block}
    compiled = {key: as_list(sizes) for key, sizes in launch.items()}
    for key, source in sources.items():
        keys = {"name": key, **writer.keys(source, data.arguments), "defines": defines}
        if not source.is_python or all(other.is_python for other in sources.values()):
            keys.update(compiled, shared_bytes=shared_bytes, options=listed(options) or None)
            keys.update(ranks=ranks)
        text += section("[[kernel]]", keys)
    if reference is not None:
        given = [data.arguments[at] for at in _kernels.taken_arguments(reference, args)]
        source = writer.source("reference", reference, given, None, None)
        text += section("[reference]", writer.keys(source, given))
        origins.definitions.pop("reference", None)
    (folder.path / origins.experiment_file).write_text(text, "utf-8")

    flags = _flags(devices, cold, timeout, fault_checks, whole_reference, energy, label, store)
    reply = ask("run", [folder.path / origins.experiment_file], flags, progress)
    try:
        return _finished(reply, origins, folder)
    except KernelError as failure:
        if is_guessing and "returns the shape" in str(failure):
            failure.add_note("That shape is from an earlier call. If it varies, pass returns=.")
        forget_returned()
        raise


def run(
    experiment: PathName,
    *,
    devices: Names = None,
    precisions: Names = None,
    kernels: Names = None,
    params: Mapping[str, float | Iterable[float]] | None = None,
    cold: bool = False,
    timeout: float = 30,
    fault_checks: bool = True,
    whole_reference: bool = False,
    energy: bool = False,
    label: str = "",
    store: PathName | None = None,
    progress: ProgressChoice = None,
) -> Run:
    """Measures an experiment: a .toml file, its folder, or the name of a bundled one.

    `precisions`, `kernels` and `params` replace the experiment's own. The other arguments and the
    exceptions are those of `measure`.
    """
    __tracebackhide__ = True
    flags = _flags(devices, cold, timeout, fault_checks, whole_reference, energy, label, store)
    flags["precision"] = listed(precisions)
    flags["kernel"] = listed(kernels)
    flags["set"] = [
        f"{name}={','.join(map(str, values if isinstance(values, Iterable) else [values]))}"
        for name, values in (params or {}).items()
    ]
    return _finished(ask("run", [os.fspath(experiment)], flags, progress), Origins(), None)


def devices() -> list[dict[str, Any]]:
    """What kernels can run on, each with its `id`, `name`, `platform` and `precisions`."""
    return list(command("devices", [], {"json": True}).document["devices"])


class _Folder:
    """It lasts as long as its run does here, since the store keeps no large data file."""

    def __init__(self) -> None:
        self.path = Path(tempfile.mkdtemp(prefix="ulpbench-")).absolute()
        weakref.finalize(self, self._remove, self.path, os.getpid())

    @staticmethod
    def _remove(path: Path, owner: int) -> None:
        if os.getpid() == owner:
            shutil.rmtree(path, ignore_errors=True)


class _Tables:
    """What the tables of the kernels and of the reference have in common."""

    def __init__(self, sources: Sources, library: str, include: Sequence[PathName]) -> None:
        self.library = library
        self._sources = sources
        folders = [include] if isinstance(include, str | os.PathLike) else include
        self._include = [os.path.abspath(folder) for folder in folders]

    def source(
        self,
        name: str,
        kernel: Kernel,
        given: list[Argument],
        entry: str | None,
        language: str | None,
    ) -> Source:
        if callable(kernel):
            source = self._sources.add_callable(name, kernel, given, self.library)
        elif isinstance(kernel, str | os.PathLike):
            source = self._sources.add_file_or_text(name, kernel, entry, language)
        else:
            raise Error(
                f"a kernel is a file, source text or a callable, not a {type(kernel).__name__}"
            )
        source.folders += self._include
        return source

    def keys(self, source: Source, given: list[Argument]) -> dict[str, object]:
        return {
            "source": source.file,
            "entry": source.entry,
            "args": [argument.word for argument in given],
            "include": source.folders or None,
            "arrays": self.library if source.is_python and self.library != "numpy" else None,
        }


def _flags(
    devices: Names,
    cold: bool,
    timeout: float,
    fault_checks: bool,
    whole_reference: bool,
    energy: bool,
    label: str,
    store: PathName | None,
) -> dict[str, object]:
    return {
        "device": listed(devices),
        "cold": bool(cold),
        "timeout": timeout,
        "no-fault-checks": not fault_checks,
        "whole-reference": bool(whole_reference),
        "energy": bool(energy),
        "label": label,
        "db": store,
        "json": True,
        "quiet": True,
    }


def _finished(reply: Reply, origins: Origins, folder: _Folder | None) -> Run:
    __tracebackhide__ = True
    if fault := reply.document.get("error"):
        fault["message"] = origins.rewrite(fault["message"])
        fault["file"], fault["line"] = origins.locate(fault.get("file"), fault.get("line"))
    if "points" not in reply.document:
        raise_failure(reply)
    notes = " ".join(note for note in reply.notes if not note.startswith("Read "))
    if reply.exit_code == _NOT_STORED or "run" not in reply.document:
        raise Error(notes, "store")
    made = Run(reply.document, reply.store, reply, origins, folder)
    if reply.exit_code == INTERRUPTED:
        raise Interrupted(notes, made)
    if reply.exit_code == _NO_DEVICE:
        reasons = dict.fromkeys(point.message for point in made.points if made.complete)
        raise NoDeviceError(" ".join(reasons) or notes, "no_device", run=made)
    if not any(point.outputs or point.median_s is not None for point in made.points):
        for point in made.points:
            if point.status not in ("skipped", "unsupported"):
                raise _kernel_error(made, point, origins)
    return made


def _kernel_error(made: Run, point: Point, origins: Origins) -> KernelError:
    diagnostics = point.json.get("build", {}).get("diagnostics", [])
    errors = [one for one in diagnostics if one["severity"] == "error"]
    places = [origins.locate(one["file"], one["line"]) for one in errors]
    places += [(finding.file, finding.line) for finding in point.findings]
    file, line = next((place for place in places if place[1]), (None, None))
    causes = [
        one.message for one in point.findings if one.line and one.message not in point.message
    ]
    where = f"That was {point.kernel} in {point.precision} on {point.device}, in run {made.id}."
    return KernelError("\n".join([point.message, *causes, where]), point.status, file, line, made)
