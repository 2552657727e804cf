import numpy as np

import ulpbench


def variance(x: np.ndarray) -> float:
    return (x * x).mean() - x.mean() ** 2


x = np.random.default_rng(1).normal(100, 1, 10_000).astype(np.float32)
print(ulpbench.measure({"naive": variance, "numpy": np.var}, [x]))
