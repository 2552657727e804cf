"""Answers the worker. A request is one line of JSON on standard input, and its `op` names a method
of `Host`. A reply is such a line on standard output, after `REPLY_MARK`. Other output is the
kernel's."""

import contextlib
import faulthandler
import importlib
import json
import os
import platform
import sys
import warnings
from typing import Any

from . import observing
from .call import Call
from .cuda import Gpu
from .errors import LIBRARIES, NOWHERE, Json, describe
from .libraries import open_library
from .memory import GpuBuffer, HostBuffer, Window
from .program import Program, is_installed
from .wide import Widening, prepare_process

REPLY_MARK = b"\0ulpbench-reply\0"
COMPILERS = ("numba", "jax", "taichi")


class Host:
    def __init__(self, gpu_index: int) -> None:
        self._gpu_index = gpu_index
        self._gpu: Gpu | None = None
        self._window: Window | None = None
        self._programs: dict[int, tuple[Program, Widening | None, Gpu | None]] = {}
        self._buffers: dict[int, Any] = {}
        self._active: Program | None = None
        self._call: Call | None = None
        self._told_modules: set[str] = set()

    def answer(self, request: Json) -> Json:
        try:
            reply: Json = getattr(self, request["op"])(request) or {}
        except BaseException as error:  # Also a kernel's sys.exit().
            sources = self._active.sources if self._active else {}
            place = self._call.launches[-1].place if self._call else NOWHERE
            reply = {"error": describe(error, sources, place)}
            reply["is_spoiled"] = self._gpu is not None and not self._gpu.is_usable()
        if request["op"] in ("load", "compile") or (self._call and self._call.runs <= 1):
            reply["modules"] = self._new_modules()
        return reply

    def _new_modules(self) -> list[str]:
        """The files of those that may be edited while this process lives."""
        names = sys.modules.keys() - self._told_modules
        self._told_modules |= names
        files = (getattr(sys.modules.get(name), "__dict__", {}).get("__file__") for name in names)
        own = tuple(program.root for program, _, _ in self._programs.values())
        own += (self._active.root,) if self._active else ()
        return [
            file
            for file in files
            if isinstance(file, str) and not is_installed(file) and not file.startswith(own)
        ]

    def _activate(self, program: Program | None) -> None:
        if program is not self._active:
            self._call = None
            if self._active is not None:
                self._active.leave()
            self._active = program
            if program is not None:
                program.enter()

    def _open_gpu(self) -> Gpu:
        self._gpu = self._gpu or Gpu(self._gpu_index)
        return self._gpu

    def check(self, request: Json) -> Json:
        """For syntax only: it runs none of the text."""
        for name, text in request["files"].items():
            try:
                compile(text, name, "exec", dont_inherit=True)
            except (SyntaxError, ValueError) as error:
                return {"error": describe(error, request["files"], (name, 1)) | {"kind": "build"}}
        return {}

    def load(self, request: Json) -> Json:
        self._activate(None)
        gpu = self._open_gpu() if request["on_gpu"] else None
        library = open_library(request["arrays"], gpu.index if gpu else None)
        program = Program(request, library)
        uses_torch = library.name == "torch" or program.mentions("import torch")
        if uses_torch:
            with contextlib.suppress(ImportError):
                importlib.import_module("torch")  # Its settings are noted before any are changed.
        widening = None
        if request["arithmetic"]:
            widening = Widening(request, uses_torch and "torch" in sys.modules)
            program.rewrite = widening.rewrite
        self._activate(program)
        program.load()
        self._programs[request["program"]] = program, widening, gpu
        versions = [
            f"{name} {sys.modules[name].__version__}"
            for name in LIBRARIES
            if name in sys.modules and (name == library.name or program.mentions(name))
        ]
        return {
            "versions": ", ".join([f"Python {platform.python_version()}", *versions]),
            "compiles": library.name != "numpy" or any(map(program.mentions, COMPILERS)),
        }

    def unload(self, request: Json) -> None:
        if self._programs.pop(request["program"])[0] is self._active:
            self._activate(None)

    def allocate(self, request: Json) -> None:
        size, guard = request["bytes"], request["guard"]
        if "path" in request:
            self._buffers[request["buffer"]] = HostBuffer(request["path"], size, guard)
        else:
            self._window = self._window or Window(self._open_gpu(), request["window"])
            self._buffers[request["buffer"]] = GpuBuffer(self._open_gpu(), size, guard)

    def free(self, request: Json) -> None:
        self._call = None
        self._buffers.pop(request["buffer"]).free()
        if self._active is not None and not self._buffers:
            self._active.library.release_memory()

    def copy(self, request: Json) -> None:
        """Between buffers on the GPU. A side that names none is the window."""
        assert self._window is not None
        target, source = (
            self._buffers[request[side]].address + request["offset"]
            if side in request
            else self._window.address
            for side in ("to", "from")
        )
        self._open_gpu().copy(target, source, request["bytes"])

    def flush_cache(self, request: Json) -> None:
        self._open_gpu().flush_cache()

    def bind(self, request: Json) -> None:
        program, widening, _ = self._programs[request["program"]]
        self._activate(program)
        self._call = None
        make_float = widening.make_float if widening else program.make_float
        self._call = Call(program, request["launches"], self._buffers, make_float)

    def compile(self, request: Json) -> Json:
        """Calls once, so that just-in-time compilers do their work."""
        program, _, gpu = self._programs[request["program"]]
        call = self._call
        assert call is not None
        with observing.noting_triton_tf32(program.root, call.findings):
            self.run(request | {"repeats": 1})
        if program.library.name == "cupy":
            observing.note_cupy_tf32(call.findings)
        elif gpu is not None:
            observing.note_torch_tf32(
                lambda: [launch.function() for launch in call.launches], program.root, call.findings
            )
            gpu.wait()
        return {"findings": call.findings}

    def run(self, request: Json) -> Json:
        program, widening, gpu = self._programs[request["program"]]
        call = self._call
        assert call is not None
        with contextlib.ExitStack() as stack:
            if widening is not None:
                stack.enter_context(widening.running(call))
            elif call.runs == 0:
                stack.enter_context(observing.noting_warnings(program.root, call.findings))
            if widening is None and request["op"] == "run" and not call.is_checked:
                call.is_checked = True
                stack.enter_context(observing.filling_new_memory())
            elapsed = call.run(request["repeats"], gpu)
        return elapsed | {"findings": call.findings} | (widening.report() if widening else {})


def serve(gpu_index: int, is_for_references: bool) -> None:
    requests, replies = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    faulthandler.enable(all_threads=False)
    warnings.simplefilter("ignore")
    if is_for_references:
        prepare_process()
    host, own_id = Host(gpu_index), os.getpid()
    for line in requests:
        reply = host.answer(json.loads(line))
        if os.getpid() != own_id:
            break  # A child that the kernel forked has come back here.
        with contextlib.suppress(Exception):
            sys.stdout.flush()
        replies.write(REPLY_MARK + json.dumps(reply).encode() + b"\n")
        replies.flush()
    os._exit(0)  # A kernel's threads would keep the process alive.
