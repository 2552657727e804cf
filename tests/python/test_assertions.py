"""`assert_accurate` and `assert_no_slower`: above all, what must not pass."""

from pathlib import Path

import numpy as np
import pytest

import ulpbench
from samples import X, maths
from ulpbench import Out


def failure(run: ulpbench.Run, **limits: object) -> str:
    with pytest.raises(AssertionError) as raised:
        run.assert_accurate(**limits)  # type: ignore[arg-type]
    return str(raised.value)


def test_a_sound_kernel_passes_by_each_measure() -> None:
    run = maths("square")
    run.assert_accurate()
    run.assert_accurate(7, max_ulp=0.5)
    run.assert_accurate(baseline=maths("lossy"), factor=0.1)


def test_a_failure_gives_the_worst_element_and_the_line() -> None:
    run = maths("cancelling")
    worst = run.point().outputs["y"].worst
    message = failure(run)
    assert worst and f"Worst element: y[{worst.index[0]}]" in message
    assert "maths.cpp:6: real shifted" in message
    assert "maths.cpp:7 cancels" in message


def test_a_point_that_is_ok_is_traced_for_a_stricter_limit() -> None:
    run = maths("lossy")
    assert run.point().status == "ok"
    assert "Rounding at maths.cpp:11" in failure(run, digits=7)
    assert "ULP in 'y', and may be off by 4" in failure(run, max_ulp=4)


def test_a_limit_replaces_the_default_one_but_not_the_outputs_own() -> None:
    maths("cancelling").assert_accurate(digits=2)
    args = [X.size, X, Out(X.size, limits={"max_ulp": 1})]
    run = ulpbench.measure("maths.cpp", args, entry="lossy", budget=0.01)
    assert "is inaccurate" in failure(run, digits=2)


def test_a_precision_without_a_limit_must_be_ok_and_a_limit_needs_its_point() -> None:
    run = maths("cancelling", precisions=["f32", "f64"])
    assert "f32 on" in failure(run, digits={"f64": 10})
    assert "no f16 point" in failure(run, digits={"f16": 1, "f32": 1})


def test_no_limit_is_loose_enough_for_a_wrong_point_or_an_empty_check() -> None:
    assert "is wrong" in failure(maths("all_but_one"), digits=0)
    assert "was not checked" in failure(maths("zeros"), max_ulp=1e9)


def test_nan_where_a_number_belongs_fails_by_ulps_too() -> None:
    x = X.copy()
    x[5] = np.nan
    args = [x.size, x, Out(x.size, expected=X.astype(float) ** 2)]
    run = ulpbench.measure("maths.cpp", args, entry="square", budget=0.01)
    assert "is inaccurate" in failure(run, max_ulp=1e30)


def test_an_unchecked_point_fails() -> None:
    run = ulpbench.measure("void idle(const float*) {}", [X], entry="idle", budget=0.01)
    assert "was not checked" in failure(run)


def test_points_that_did_not_run_fail(tmp_path: Path) -> None:
    kernel = '[[kernel]]\nsource = "{}"\nentry = "square"\nargs = [8, "x", "y"]\n'
    (tmp_path / "experiment.toml").write_text(
        "data.x = { shape = [8], fill = 'uniform(1, 2)' }\n"
        "data.y = { shape = [8], output = true }\n"
        + kernel.format(Path("maths.cpp").absolute())
        + kernel.format(Path("square.cl").absolute())
        + "global = [8]\n"
    )
    run = ulpbench.run(tmp_path, devices="cpu", precisions="f32")
    run.assert_accurate(kernels="maths")
    assert "square did not run" in failure(run)
    assert "There is no point to check" in failure(run, kernels="other")


def test_twice_the_baselines_error_is_the_limit() -> None:
    message = failure(maths("lossy"), baseline=maths("square"))
    assert "over 2 times" in message and "maths.cpp:11" in message


def test_an_unfit_baseline_passes_nothing() -> None:
    run = maths("square")
    assert "is wrong" in failure(run, baseline=maths("all_but_one"))
    assert "computes no output like" in failure(run, baseline=maths("cube"))
    assert "not measured at this" in failure(run, baseline=maths("lossy", precisions="f16"))
    assert "no point to check" in failure(run, baseline=run)
    with pytest.raises(ulpbench.Error, match="other inputs"):
        run.assert_accurate(baseline=maths("lossy", X + 1))


@pytest.mark.parametrize("digits", [float("nan"), -1, {}, {"f33": 1}])
def test_a_limit_that_means_nothing_is_refused(digits: float) -> None:
    with pytest.raises(ulpbench.Error):
        maths("square").assert_accurate(digits)


def test_speed_is_held_to_a_saved_run(tmp_path: Path) -> None:
    quick, slow = (maths("repeated", defines={"ROUNDS": rounds}) for rounds in (1, 300))
    slow.save(tmp_path / "slow.ulprun")
    quick.assert_no_slower(tmp_path / "slow.ulprun")
    quick.pin()
    with pytest.raises(AssertionError, match="slower: it takes"):
        slow.assert_no_slower()


def test_speed_needs_a_partner_a_time_and_a_verdict() -> None:
    old = maths("square")
    for new, reason in [
        (maths("square", precisions="f64"), "is not in run"),
        (maths("all_but_one", name="square"), "is wrong"),
        (maths("lossy", name="square"), "less accurate"),
    ]:
        with pytest.raises(AssertionError, match=reason):
            new.assert_no_slower(old, alternate=False, threshold=1000)
    emulated = maths("square", devices="emulator")
    with pytest.raises(AssertionError, match="takes no times"):
        emulated.assert_no_slower(emulated)
