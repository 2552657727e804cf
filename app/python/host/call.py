"""The launches of one call, with their arguments made before any timing starts."""

import gc
import inspect
import time
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import partial
from typing import Any

from .cuda import Gpu
from .errors import Json, KernelError, Place, finding
from .libraries import SIGNIFICAND_BITS, element_type
from .memory import GpuBuffer, HostBuffer
from .program import Program
from .results import Output, could_be_outputs, store_results

# A single miss can be the interpreter's own pause.
MOST_MISSED_GATES = 2


@dataclass
class Launch:
    function: Callable[[], Any]
    place: Place
    results: list[Output]
    given_outputs: list[Output]  # Those among its arguments.


def _check_arguments(name: str, entry: Callable[..., Any], count: int, place: Place) -> None:
    try:
        signature = inspect.signature(entry)
    except (TypeError, ValueError):
        return
    try:
        signature.bind(*range(count))
    except TypeError:
        given = f"{count} argument{'s' * (count != 1)}"
        taken = ", ".join(signature.parameters)
        raise KernelError(f"'args' gives {given}, but '{name}' takes ({taken})", place) from None


class Call:
    def __init__(
        self,
        program: Program,
        launches: list[Json],
        buffers: Mapping[int, HostBuffer | GpuBuffer],
        make_float: Callable[[float, str], Any],
    ) -> None:
        self.program = program
        self.findings: list[Json] = []
        self.returned_types: dict[str, str] = {}
        self.runs = 0
        self.is_checked = False  # It has had the call whose outputs are checked first.
        self._buffers = buffers
        self._make_float = make_float
        self._arrays: dict[int, Any] = {}
        self._missed_gates = 0
        self._result: Any = None
        self._places = [program.place_of(name) for name in program.entry_names]
        self.launches = [self._bind(launch) for launch in launches]
        if program.mentions("prange") and program.mentions("parallel"):
            message = "Races between the turns of a prange loop could not be looked for."
            self.findings.append(finding("faults_unchecked", message))

    def _argument(self, argument: Json) -> Any:
        if "buffer" not in argument:
            if "float" in argument:
                return self._make_float(float(argument["float"]), argument["type"])
            return argument.get("integer")
        number = argument["buffer"]
        if number not in self._arrays:
            self._arrays[number] = self.program.library.array_of(self._buffers[number], argument)
        return self._arrays[number]

    def _output(self, argument: Json) -> Output:
        raw = self.program.library.bytes_of(self._buffers[argument["buffer"]])
        return Output(argument["name"], self._argument(argument), raw)

    def _bind(self, launch: Json) -> Launch:
        index, arguments = launch["entry"], launch["arguments"]
        entry, place = self.program.entries[index], self._places[index]
        _check_arguments(self.program.entry_names[index], entry, len(arguments), place)
        return Launch(
            partial(entry, *map(self._argument, arguments)),
            place,
            [self._output(one) for one in launch["results"]],
            [self._output(one) for one in arguments if one.get("is_output")],
        )

    def _store(self, launch: Launch, result: Any) -> None:
        if launch.results:
            types = store_results(self.program.library, result, launch.results, launch.place)
            if self.runs == 0:
                for output, returned in zip(launch.results, types, strict=True):
                    self._note_type(output, returned, launch.place)

    def _note_type(self, output: Output, returned: str, place: Place) -> None:
        self.returned_types[output.name] = returned
        declared = element_type(output.array.dtype)
        if returned == declared or not SIGNIFICAND_BITS.keys() >= {returned, declared}:
            return
        is_narrower = SIGNIFICAND_BITS[returned] < SIGNIFICAND_BITS[declared]
        effect = "the digits beyond that are lost" if is_narrower else "it is rounded afterwards"
        message = f"It returns {returned} for '{output.name}', which is {declared}, so {effect}."
        self.findings.append(finding("f32_in_f64" if is_narrower else "f64_in_f32", message, place))

    def _enqueue(self, repeats: int) -> None:
        """Leaves the last result unstored, since copying it is no part of the kernel's time."""
        *others, last = self.launches
        function = last.function
        for remaining in range(repeats - 1, -1, -1):
            for launch in others:
                self._store(launch, launch.function())
            if remaining:
                function()
        self._result = function()

    def _time(self, repeats: int, gpu: Gpu | None) -> Json:
        if gpu is None:
            began = time.perf_counter()
            self._enqueue(repeats)
            if hasattr(self._result, "block_until_ready"):  # JAX returns before it has computed.
                self._result.block_until_ready()
            return {"host_s": time.perf_counter() - began}
        # A first call may load code or allocate, which waits for the GPU.
        gated = self.runs > 1 and self._missed_gates < MOST_MISSED_GATES
        host_s, device_s, has_held = gpu.time(partial(self._enqueue, repeats), gated)
        if gated:
            self._missed_gates = 0 if has_held else self._missed_gates + 1
        if gated and self._missed_gates == MOST_MISSED_GATES:
            message = (
                "The function waits for the GPU, as .item() does, or queues more than the driver "
                "holds. So its time includes the interpreter's work between launches."
            )
            self.findings.append(finding("synchronises", message, self.launches[-1].place))
        return {"host_s": host_s, "device_s": device_s}

    def run(self, repeats: int, gpu: Gpu | None) -> Json:
        last = self.launches[-1]
        # A function that is given its outputs may still return them. Its first call shows which.
        unsure = last.given_outputs if self.runs == 0 and not last.results else []
        before = [self.program.library.copy(output.bytes) for output in unsure]
        if self.runs > 1:
            gc.disable()
        try:
            elapsed = self._time(repeats, gpu)
        finally:
            gc.enable()
        result, self._result = self._result, None
        if unsure and result is not None:
            pairs = zip(unsure, before, strict=True)
            untouched = [output for output, old in pairs if (output.bytes == old).all()]
            last.results = untouched if could_be_outputs(result, untouched) else []
        self._store(last, result)
        if gpu is not None:
            gpu.wait()
        self.runs += 1
        return elapsed
