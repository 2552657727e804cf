import numpy as np


def variance(x: np.ndarray) -> float:
    return (x * x).mean() - x.mean() ** 2
