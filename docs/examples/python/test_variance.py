from collections.abc import Callable

import numpy as np

from ulpbench import Out, Run


def test_variance(assert_accurate: Callable[..., Run]) -> None:
    x = np.random.default_rng(1).normal(100, 1, 10_000).astype(np.float32)
    assert_accurate("variance.cpp", [x.size, x, Out(1)], baseline=np.var)
