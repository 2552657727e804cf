"""What differs between NumPy, CuPy and PyTorch: making arrays of a buffer, and copying them."""

import importlib
from typing import Any

from .errors import Json, UnsupportedError
from .memory import GpuBuffer, HostBuffer

TYPE_NAMES = {
    "bf16": "bfloat16",
    "f16": "float16",
    "f32": "float32",
    "f64": "float64",
    "f128": "longdouble",  # The worker has put its values into this form.
    "f8e4m3": "float8_e4m3fn",
    "f8e5m2": "float8_e5m2",
} | {f"{kind[0]}{bits}": f"{kind}{bits}" for kind in ("int", "uint") for bits in (8, 16, 32, 64)}
COMPLEX_NAMES = {"f16": "complex32", "f32": "complex64", "f64": "complex128", "f128": "clongdouble"}

_TYPES_BY_NAME = {name: own for names in (TYPE_NAMES, COMPLEX_NAMES) for own, name in names.items()}
_TYPES_BY_NAME |= {"float128": "f128", "complex256": "f128", "object": "f128"}

SIGNIFICAND_BITS = {
    "f8e5m2": 3,
    "f8e4m3": 4,
    "bf16": 8,
    "f16": 11,
    "f32": 24,
    "f64": 53,
    "f128": 64,
}


def element_type(dtype: Any) -> str:
    """Ulpbench's name for any library's type, or for the parts of a complex one; else empty."""
    return _TYPES_BY_NAME.get(str(dtype).removeprefix("torch."), "")


class Library:
    """NumPy, and what imitates it."""

    def __init__(self, name: str) -> None:
        self.name = name
        self.module: Any = importlib.import_module(name)

    def bytes_of(self, buffer: HostBuffer | GpuBuffer) -> Any:
        if isinstance(buffer, HostBuffer):
            return self.module.frombuffer(buffer.data, dtype=self.module.uint8)
        return self.module.asarray(buffer)

    def array_of(self, buffer: HostBuffer | GpuBuffer, layout: Json) -> Any:
        """`layout` has the `type`, `shape`, `is_complex` and `column_major` of the data."""
        shape = layout["shape"][:-1] if layout["is_complex"] else layout["shape"]
        flat = self.bytes_of(buffer).view(self._dtype(layout["type"], layout["is_complex"]))
        if layout["column_major"]:
            return self._reversed_axes(flat.reshape(shape[::-1]))
        return flat.reshape(shape)

    def as_array(self, value: Any) -> Any:
        return self.module.asarray(value)

    def copy(self, array: Any) -> Any:
        return array.copy()

    def release_memory(self) -> None:
        """Gives back what its allocator holds, which other kernels may need."""

    def _reversed_axes(self, array: Any) -> Any:
        return array.T

    def _dtype(self, element: str, is_complex: bool) -> Any:
        name = (COMPLEX_NAMES if is_complex else TYPE_NAMES).get(element, "none")
        if hasattr(self.module, name):
            return getattr(self.module, name)
        if is_complex or self.name == "torch":
            kind = f"complex {element}" if is_complex else element
            raise UnsupportedError(f"{self.name} has no type for {kind}")
        try:
            return getattr(importlib.import_module("ml_dtypes"), name)
        except ImportError:
            raise UnsupportedError(f"{self.name} has {element} only with ml_dtypes") from None


class Cupy(Library):
    def __init__(self, gpu: int) -> None:
        super().__init__("cupy")
        self.module.cuda.Device(gpu).use()

    def release_memory(self) -> None:
        self.module.get_default_memory_pool().free_all_blocks()


class Torch(Library):
    def __init__(self, gpu: int | None) -> None:
        super().__init__("torch")
        self._device = "cpu" if gpu is None else f"cuda:{gpu}"
        if gpu is not None:
            if not self.module.cuda.is_available():
                raise UnsupportedError(f"PyTorch {self.module.__version__} cannot use the GPU")
            self.module.cuda.set_device(gpu)

    def bytes_of(self, buffer: HostBuffer | GpuBuffer) -> Any:
        if isinstance(buffer, HostBuffer):
            return super().bytes_of(buffer)
        return self.module.as_tensor(buffer, device=self._device)

    def as_array(self, value: Any) -> Any:
        torch = self.module
        if any(step < 0 for step in getattr(value, "strides", ())):  # PyTorch has no such views.
            value = value.copy()
        array = torch.as_tensor(value, device=self._device)
        # Python's own numbers, alone or in a list, have become f32.
        if not hasattr(value, "dtype") and (array.is_floating_point() or array.is_complex()):
            dtype = torch.complex128 if array.is_complex() else torch.float64
            array = torch.as_tensor(value, dtype=dtype, device=self._device)
        return array.detach()

    def copy(self, array: Any) -> Any:
        return array.clone()

    def release_memory(self) -> None:
        if self._device != "cpu":
            self.module.cuda.empty_cache()

    def _reversed_axes(self, array: Any) -> Any:
        return array.permute(tuple(reversed(range(array.ndim))))


def open_library(arrays: str, gpu: int | None) -> Library:
    """`arrays` is the experiment's key. `gpu` is None for those on the processor."""
    if arrays.startswith("torch"):
        return Torch(gpu)
    return Library("numpy") if gpu is None else Cupy(gpu)
