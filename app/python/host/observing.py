"""Notices what a call does: TF32, overflow, NaN, and reads of memory that nothing wrote."""

import contextlib
import ctypes
import importlib
import os
import re
import sys
import warnings
from collections.abc import Callable, Iterator
from typing import Any

from .errors import NOWHERE, Json, Place, finding, running_line

TF32_COST = "which keeps 11 of the 24 bits of each factor"
PRODUCTS = {"mm", "bmm", "addmm", "baddbmm", "addbmm", "matmul", "linear", "_addmm_activation"}
CONVOLUTIONS = {"convolution", "_convolution", "cudnn_convolution", "convolution_backward"}
NUMPY_WARNINGS = {"overflow": "range_exceeded", "invalid value": "nan_made"}
M_PERTURB = -6


def _add(findings: list[Json], new: Json) -> None:
    if new not in findings and len(findings) < 10:
        findings.append(new)


@contextlib.contextmanager
def noting_warnings(root: str, findings: list[Json]) -> Iterator[None]:
    """NumPy warns of the operation that overflows, or that makes NaN."""

    def note(warning: Warning | str, *_: Any) -> None:
        for start, code in NUMPY_WARNINGS.items():
            if str(warning).startswith(f"{start} encountered"):
                _add(findings, finding(code, f"NumPy reports: {warning}.", running_line(root)))

    with warnings.catch_warnings():
        warnings.simplefilter("always", RuntimeWarning)
        warnings.showwarning = note  # type: ignore[assignment]
        yield


@contextlib.contextmanager
def filling_new_memory() -> Iterator[None]:
    """Makes malloc fill its blocks with 0xFF, so that an array from empty() starts as NaN."""
    set_option = ctypes.CDLL(None).mallopt
    set_option(M_PERTURB, 0x100)  # The filler is the complement of the low byte.
    try:
        yield
    finally:
        set_option(M_PERTURB, 0)


def _tf32_places(ptx: str, root: str) -> list[Place]:
    files = dict(re.findall(r'\.file\s+(\d+)\s+"([^"]+)"', ptx))
    place, places = NOWHERE, []
    for line in ptx.split("\n"):
        if located := re.match(r"\s*\.loc\s+(\d+)\s+(\d+)", line):
            file = files.get(located[1], "")
            # Triton keeps compiled kernels by their text, so the folder may be an earlier one.
            name = os.path.basename(file)
            found = [os.path.join(at, name) for at, _, names in os.walk(root) if name in names]
            place = (found[0], int(located[2])) if found else NOWHERE
        elif "mma" in line and ".tf32" in line and place not in places:
            places.append(place)
    return places


@contextlib.contextmanager
def noting_triton_tf32(root: str, findings: list[Json]) -> Iterator[None]:
    """Reads the code of each kernel that is launched."""
    jit: Any = sys.modules.get("triton.runtime.jit")
    if jit is None:
        yield
        return
    usual = jit.JITFunction.run
    latest: dict[int, tuple[Any, Place]] = {}  # An autotuner's last launch is of its choice.

    def run(function: Any, *arguments: Any, **keywords: Any) -> Any:
        kernel = usual(function, *arguments, **keywords)
        latest[id(function)] = kernel, running_line(root)
        return kernel

    jit.JITFunction.run = run
    try:
        yield
    finally:
        jit.JITFunction.run = usual
    for kernel, launch in latest.values():
        code = getattr(kernel, "asm", {})
        message = f'tl.dot uses TF32, {TF32_COST}. For true f32, give it input_precision="ieee".'
        # Three TF32 products together are about as good as one in f32.
        if re.search(r"inputPrecision = tf32\b", code.get("ttir", "")):
            for place in _tf32_places(code.get("ptx", ""), root):
                _add(findings, finding("tf32", message, launch if place == NOWHERE else place))


def _allows_tf32(newer: Any, older: Any) -> bool:
    precision = getattr(newer, "fp32_precision", None)
    return bool(older.allow_tf32) if precision is None else bool(precision == "tf32")


def note_torch_tf32(call: Callable[[], Any], root: str, findings: list[Json]) -> None:
    """Makes one more call, in which every operator is seen with the settings of its moment."""
    torch = importlib.import_module("torch")
    if torch.cuda.get_device_capability() < (8, 0):
        return
    cudnn, matmul = torch.backends.cudnn, torch.backends.cuda.matmul

    def note(name: str) -> None:
        if name in PRODUCTS and _allows_tf32(matmul, matmul):
            what, cure = "matrix product", 'torch.set_float32_matmul_precision("highest")'
        elif name in CONVOLUTIONS and _allows_tf32(getattr(cudnn, "conv", None), cudnn):
            what, cure = "convolution", "torch.backends.cudnn.allow_tf32 = False"
        else:
            return
        message = f"PyTorch may use TF32 for this {what}, {TF32_COST}. {cure} forbids it."
        _add(findings, finding("tf32", message, running_line(root)))

    base: Any = importlib.import_module("torch.utils._python_dispatch").TorchDispatchMode

    class Watcher(base):  # type: ignore[misc]
        def __torch_dispatch__(self, op: Any, _: Any, args: Any = (), kwargs: Any = None) -> Any:
            first = args[0] if args else None
            if torch.is_tensor(first) and first.is_cuda and first.dtype == torch.float32:
                note(op.overloadpacket.__name__.removesuffix("_"))
            return op(*args, **(kwargs or {}))

    # Code that cannot be watched has just run as it is, so its failure here says nothing of it.
    with contextlib.suppress(Exception), contextlib.ExitStack() as stack:
        if hasattr(torch.compiler, "set_stance"):
            stack.enter_context(torch.compiler.set_stance("force_eager"))
        stack.enter_context(Watcher())
        call()


def note_cupy_tf32(findings: list[Json]) -> None:
    if os.environ.get("CUPY_TF32", "0") != "0":
        message = f"CUPY_TF32 is set, so matrix products may use TF32, {TF32_COST}."
        _add(findings, finding("tf32", message))
