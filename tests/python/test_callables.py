"""`measure` of Python functions on the CPU."""

import inspect
import os
from pathlib import Path
from typing import Any

import numpy as np
import pytest

import ulpbench
from samples import X, maths, run_script
from ulpbench import In, InOut, Out

EXAMPLE = """
import numpy as np, ulpbench

x = np.random.default_rng(1).random(4096)
def rms(x):
    return np.sqrt((x * x).mean(keepdims=True))
run = ulpbench.measure(rms, [x], devices=["cpu"])
run.assert_accurate(15)
print(run.point().outputs["out"].array() == rms(x))
"""


def measure(function: Any, args: list[Any], **keywords: Any) -> ulpbench.Run:
    return ulpbench.measure(function, args, budget=0.01, **keywords)


def line_of(function: Any, offset: int) -> str:
    return f"test_callables.py:{inspect.getsourcelines(function)[1] + offset}"


def naive_variance(x: Any) -> Any:
    return (x * x).mean() - x.mean() * x.mean()


def test_a_function_of_a_script_is_measured_with_or_without_its_source(tmp_path: Path) -> None:
    assert run_script(EXAMPLE, tmp_path / "script.py") == "[ True]\n"
    assert run_script(EXAMPLE) == "[ True]\n"


def test_a_function_of_a_notebook_cell_is_kept_as_source(tmp_path: Path) -> None:
    pytest.importorskip("IPython")
    script = f"""
from IPython import InteractiveShell
shell = InteractiveShell.instance(ipython_dir={str(tmp_path)!r})
shell.run_cell({EXAMPLE!r}).raise_error()
run = shell.user_ns["run"]
print(run.id, "<svg" in shell.display_formatter.format(run)[0]["text/html"])
"""
    *_, number, is_drawn = run_script(script).split()
    ulpbench.load(int(number)).save(tmp_path / "report.html")
    assert is_drawn == "True"
    assert "(x * x).mean(keepdims=True)" in (tmp_path / "report.html").read_text()


def test_lost_digits_are_found_and_the_function_is_named() -> None:
    with pytest.raises(AssertionError, match=f"(?s)Worst element.*{line_of(naive_variance, 0)}"):
        measure(naive_variance, [X + 100]).assert_accurate()


def test_kernels_in_one_run_can_be_each_others_baseline() -> None:
    run = measure({"naive": naive_variance, "numpy": np.var}, [X + 100])
    run.assert_accurate(kernels="numpy")
    with pytest.raises(AssertionError, match="over 2 times"):
        run.assert_accurate(baseline="numpy")


def test_outputs_are_written_in_place_or_returned() -> None:
    def axpy(a: float, x: Any, y: Any) -> None:
        y += a * x

    run = measure(axpy, [0.5, X, InOut(np.ones_like(X))], reference=lambda a, x, y: a * x + y)
    run.assert_accurate(max_ulp=1)
    np.testing.assert_array_equal(run.point().outputs["y"].array(), 1 + X / 2)
    outputs = measure(lambda x: {"top": x.max(), "at": x.argmax()}, [X]).point().outputs
    assert outputs["at"].array()[0] == X.argmax() and outputs["top"].max_ulp == 0


def test_masks_flags_and_complex_numbers_keep_their_types() -> None:
    def masked(z: Any, mask: Any, flag: bool) -> Any:
        return z[~mask] * (2 if flag is True else 0)

    z = (X + 1j * X[::-1]).astype(np.complex64)
    pairs = measure(masked, [z, X > 0.5, True]).point().outputs["out"].array()
    np.testing.assert_array_equal(pairs.view(np.complex64).ravel(), masked(z, X > 0.5, True))


def test_a_numpy_flag_stays_one() -> None:
    run = measure(lambda x, flag: x * ~flag, [X, np.False_])
    np.testing.assert_array_equal(run.point().outputs["out"].array(), X)


def test_masked_elements_are_no_results() -> None:
    measure(lambda x: np.ma.masked_greater(x, 9), [X])
    with pytest.raises(ulpbench.KernelError, match="masked elements"):
        measure(lambda x: np.ma.masked_greater(x, 0.5), [X])


def test_what_a_pytorch_function_returns_keeps_its_digits_and_its_order() -> None:
    torch = pytest.importorskip("torch")
    x = np.array([0.1, 0.7])

    def returned(function: Any) -> Any:
        return measure(function, [torch.tensor(x)]).point().outputs["out"].array().ravel()

    np.testing.assert_array_equal(returned(lambda x: x.tolist()), x)
    np.testing.assert_array_equal(returned(lambda x: complex(*x.tolist())), x)
    np.testing.assert_array_equal(returned(lambda x: x.numpy()[::-1]), x[::-1])


def test_a_reference_catches_wrong_logic_in_any_language() -> None:
    measure(lambda x: x * x, [X], reference=np.square).assert_accurate(7)
    assert measure(lambda x: x * x * x, [X], reference=np.square).point().status == "inaccurate"
    maths("square", reference=lambda x: x**2).assert_accurate(7)
    assert maths("cube", reference=lambda n, x: x**2).point().status == "inaccurate"


def test_sizes_are_swept() -> None:
    keywords = {"params": {"n": [10, 100]}, "precisions": "f32"}
    run = measure(np.cumsum, [In("n", "uniform(0, 1)")], returns=Out("n"), **keywords)
    assert [point.outputs["out"].shape for point in run.points] == [(10,), (100,)]
    with pytest.raises(ulpbench.Error, match="returns="):
        measure(np.cumsum, [In("n")], **keywords)


def test_what_is_returned_follows_the_precision() -> None:
    run = measure(np.exp, [In(50)])
    run.assert_accurate({"f32": 6, "f64": 15})
    assert measure(lambda n: np.exp(1j * np.arange(n)), [8]).point().precision == "f64"


def test_python_files_and_text_are_kernels(tmp_path: Path) -> None:
    (tmp_path / "gains.py").write_text("GAIN = 3\n")
    (tmp_path / "scale.py").write_text("import gains\ndef scale(x):\n    return gains.GAIN * x\n")
    output = measure(tmp_path / "scale.py", [X]).point().outputs["out"]
    np.testing.assert_array_equal(output.array(), 3 * X)
    measure("def half(x):\n    return x / 2\n", [X], entry="half").assert_accurate(max_ulp=0)


@pytest.mark.parametrize("args", [[X], [X, Out(1)]], ids=["returning", "in place"])
def test_an_exception_names_the_line_in_the_users_file(args: list[Any]) -> None:
    def failing(x: Any, y: Any = None) -> Any:
        total = x.sum()
        return total + x[5000]

    with pytest.raises(ulpbench.KernelError, match=f"{line_of(failing, 2)}.*IndexError") as raised:
        measure(failing, args)
    assert f"{raised.value.file}:{raised.value.line}".endswith(line_of(failing, 2))


def test_a_function_that_crashes_or_returns_nothing_harms_nobody() -> None:
    with pytest.raises(ulpbench.KernelError, match="crashed"):
        measure(lambda x: os.abort(), [X])
    before = X.copy()
    with pytest.raises(ulpbench.KernelError, match="returns nothing.*InOut"):
        measure(lambda x: x.sort(), [X])
    np.testing.assert_array_equal(X, before)


def test_a_numba_function_is_measured() -> None:
    numba = pytest.importorskip("numba")

    @numba.njit  # type: ignore[misc]
    def total(x: Any) -> Any:
        running = x[0] * 0
        for value in x:
            running += value
        return running

    measure(total, [X.astype(float)]).assert_accurate(14)
