"""The sampling error that simulated figures and their pictures share."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

Interval = tuple[float, ...]  # its low and high ends

Z_95 = 1.959963984540054
_LEAST_MEANS = np.array([0, 0.051293, 0.355362, 0.817691])  # Poisson's one-sided 95% bounds, for 0 to 3 seen


def mean_and_error(total: Any, squares: Any, count: Any) -> tuple[Any, Any]:
    """From a sum and a sum of squares, or arrays of them. One trial leaves the standard error unknown."""
    mean = total / count
    return mean, np.sqrt(np.maximum(squares / count - mean**2, 0) / np.where(count > 1, count - 1, np.nan))


def share_error(share: Any, trials: Any) -> NDArray[np.float64]:
    """The standard error of a share of independent trials."""
    return np.asarray(np.sqrt(np.maximum(share * (1 - share), 0) / trials))


def share_bounds(share: Any, trials: Any) -> tuple[NDArray[np.float64], NDArray[np.float64]]:
    """The ends of a share's 95% interval, which keeps its width when the event was never seen.

    It is Wilson's, widened where the event was seen, or missed, three times or fewer. There Wilson's own
    would cover as little as 84% of the time.
    """
    share = np.clip(share, 0, 1)
    return _low_end(share * trials, trials), 1 - _low_end((1 - share) * trials, trials)


def share_interval(share: float, trials: float) -> Interval:
    return tuple(map(float, share_bounds(share, trials)))


def share_intervals(shares: Any, trials: Any) -> tuple[Interval, ...]:
    low, high = share_bounds(np.asarray(shares), trials)
    return tuple(zip(low.tolist(), high.tolist(), strict=True))


def estimated_share(name: str, share: float, trials: int | None) -> dict[str, Any]:
    """A result's fields for one chance. Without `trials` it is exact, and has no error."""
    if not trials:
        return {name: share}
    error = float(share_error(share, trials))
    return {name: share, f"{name}_se": error, f"{name}_interval": share_interval(share, trials)}


def _low_end(seen: Any, trials: Any) -> NDArray[np.float64]:
    half = Z_95 * np.sqrt(np.maximum(seen * (trials - seen), 0) / trials + Z_95**2 / 4)
    wilson = np.maximum(seen + Z_95**2 / 2 - half, 0) / (trials + Z_95**2)
    poisson = np.interp(seen, np.arange(4), _LEAST_MEANS) / trials
    return np.where(seen < 3.5, np.minimum(wilson, poisson), wilson)
