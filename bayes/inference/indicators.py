"""Indicators: factors of ones, through which evidence goes in and posteriors come out."""

from collections.abc import Mapping, Sequence
from functools import lru_cache
from math import prod

import numpy as np

from bayes.inference.arithmetic import Arithmetic
from bayes.inference.contraction import Arrangement
from bayes.table import Array

_Split = tuple[int, int, int]  # a factor's shape as: the axes before a variable, its own, those after


class Indicators:
    """Each variable is in one indicator. `layouts` has their shapes, by the number of the factor."""

    def __init__(self, layouts: Mapping[int, Arrangement], sizes: Sequence[int]) -> None:
        self._places: dict[int, tuple[int, tuple[int, ...], _Split]] = {}
        # With all indicators laid end to end, `_cells` lists a run of cells for each state.
        runs: dict[int, Array] = {}
        start = 0
        for factor, layout in layouts.items():
            before, after = 1, prod(layout.stack)
            numbers = np.arange(start, start := start + after)
            for variable in layout.order:
                after //= sizes[variable]
                self._places[variable] = factor, layout.stack, (split := (before, sizes[variable], after))
                runs[variable] = numbers.reshape(split).swapaxes(0, 1)
                before *= sizes[variable]
        starts: list[int] = []
        ordered, owners, start = [], [], 0
        for variable, size in enumerate(sizes):
            ordered.append(run := runs[variable])
            starts += range(start, start := start + run.size, run.size // size)
            owners += [variable] * size
        self._cells: Array = np.concatenate(ordered, axis=None)
        self._starts: Array = np.array(starts, np.intp)
        self._owners: Array = np.array(owners, np.intp)

    def observing(self, evidence: Mapping[int, int], arithmetic: Arithmetic) -> dict[int, Array]:
        """The indicators that the evidence changes, with zero in each cell that it rules out."""
        changed: dict[int, Array] = {}
        for variable, state in evidence.items():
            factor, shape, split = self._places[variable]
            mask = _mask(arithmetic, shape, split, state)
            changed[factor] = arithmetic.times(changed[factor], mask) if factor in changed else mask
        return changed

    def posteriors(self, joints: Array) -> Array:
        """The share of every state of every variable, from the indicators' joints laid end to end."""
        shares = np.add.reduceat(joints.take(self._cells), self._starts)
        # Each variable is scaled by its own sum, so that a certain state is exactly 1.
        shares /= np.bincount(self._owners, shares)[self._owners]
        return shares


@lru_cache(maxsize=256)  # of at most 16 kB each, as an indicator is no larger than a small clique
def _mask(arithmetic: Arithmetic, shape: tuple[int, ...], split: _Split, state: int) -> Array:
    mask = np.zeros(split)
    mask[:, state] = 1
    return arithmetic.encode(mask.reshape(shape))
