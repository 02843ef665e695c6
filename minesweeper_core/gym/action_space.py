"""The space of actions."""

from typing import Any

import numpy as np
from gymnasium.spaces import Discrete


class CellSpace(Discrete):
    """A `Discrete` that makes the same draws under a mask, sooner.

    Gymnasium's own `sample(mask)` costs more than a step. Any unusual call is left to it.
    """

    def sample(self, mask: Any = None, probability: Any = None) -> np.int64:
        if (
            probability is None
            and type(mask) is np.ndarray
            and (mask.dtype, mask.shape) == (np.int8, (self.n,))
            and not mask.tobytes().translate(None, b"\0\1")
            and len(legal := mask.nonzero()[0])
        ):
            return np.int64(legal[self.np_random.integers(len(legal))])
        return super().sample(mask, probability)
