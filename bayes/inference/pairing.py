"""Which factors meet which: a binary tree of contractions, and the search for a cheaper one.

An elimination order keeps cliques small, but the time goes on the factors that are stored and moved.
The search turns (a b) c into (a c) b, which changes one factor only, and so is quick to judge.
"""

import math
import random
from collections.abc import Iterator, Sequence

from bayes.inference.contraction import Scope
from bayes.table import cells

# Costs are times, in units of one cell of a result: stored, rearranged, and both again on the way out.
_PRODUCT_COST = 1 / 16
_MATRIX_COST = 4  # for each matrix of a stack
_TRIAL_COST = 600
_WORTH_A_TRIAL = 500  # cheaper steps are left alone
_ANSWERS_SPENT = 2  # the search may take as long as this many answers
_MOST_TRIALS = 150_000
_HEAT = 0.2  # at first, a change that doubles two steps' cost is taken 2 ** (-1 / _HEAT) of the time


class Pairing:
    """Numbered factors: the given ones, and after them one for each pair that is joined."""

    def __init__(self, scopes: Sequence[Scope], sizes: Sequence[int]) -> None:
        self._sizes = sizes
        self.scopes: list[set[int]] = []
        self.cells: list[int] = []
        self._pairs: dict[int, tuple[int, int]] = {}
        self._costs: dict[int, float] = {}
        self._holders = [0] * len(sizes)  # how many factors hold each variable
        for scope in scopes:
            self.scopes.append(set(scope))
            self.cells.append(cells(scope, sizes))
            for variable in scope:
                self._holders[variable] += 1

    def join(self, one: int, other: int) -> int:
        """Their product. A variable is summed out when the last two factors that hold it meet."""
        scope = self.scopes[one] ^ self.scopes[other]
        for variable in self.scopes[one] & self.scopes[other]:
            self._holders[variable] -= 1
            if self._holders[variable] > 1:
                scope.add(variable)
        result = len(self.scopes)
        self.scopes.append(scope)
        self.cells.append(cells(scope, self._sizes))
        self._pairs[result] = one, other
        self._costs[result] = self._cost(one, other, scope, self.cells[result])
        return result

    def joins(self) -> Iterator[tuple[int, int, int]]:
        """Each result with its smaller and its larger operand, operands first."""
        results = list(self._pairs)[-1:]
        for result in results:
            results += [factor for factor in self._pairs[result] if factor in self._pairs]
        for result in reversed(results):
            one, other = self._pairs[result]
            yield (result, one, other) if self.cells[one] <= self.cells[other] else (result, other, one)

    def improve(self) -> None:
        """Simulated annealing of the costly steps, for a time in proportion to what they cost."""
        if max(self._costs.values()) < _WORTH_A_TRIAL:
            return
        rng = random.Random(0)
        least, trials = math.inf, 0
        while True:
            if (total := sum(self._costs.values())) < least:
                least = total
                best = self._pairs.copy(), self._costs.copy(), self.scopes.copy(), self.cells.copy()
            spent = trials / min(_MOST_TRIALS, least * _ANSWERS_SPENT / _TRIAL_COST)
            if spent >= 1:
                break
            costly = [result for result, cost in self._costs.items() if cost >= _WORTH_A_TRIAL]
            for result in costly:
                self._try_rotation(result, rng, _HEAT * (1 - spent))
            trials += len(costly) + 1 + len(self._costs) // 100  # looking through the steps takes time too
        self._pairs, self._costs, self.scopes, self.cells = best

    def _try_rotation(self, result: int, rng: random.Random, heat: float) -> None:
        """Swap one operand with a part of the other, unless that costs more than the heat allows."""
        choice = rng.getrandbits(2)
        middle, inward = self._pairs[result][:: 1 if choice & 1 else -1]
        if middle not in self._pairs:
            middle, inward = inward, middle
        if middle not in self._pairs:
            return
        staying, outward = self._pairs[middle][:: 1 if choice & 2 else -1]
        scopes = self.scopes
        scope = (scopes[staying] | scopes[inward]) & (scopes[outward] | scopes[result])
        count = cells(scope, self._sizes)
        below = self._cost(staying, inward, scope, count)
        above = self._cost(outward, result, scope, count)
        if below + above <= (self._costs[middle] + self._costs[result]) * rng.random() ** -heat:
            scopes[middle], self.cells[middle] = scope, count
            self._pairs[middle], self._costs[middle] = (staying, inward), below
            self._pairs[result], self._costs[result] = (middle, outward), above

    def _cost(self, one: int, other: int, third: set[int], third_cells: int) -> float:
        """Of a product between three factors. Each variable is in two of them, or in all and stacked."""
        matrices = cells(self.scopes[one] & self.scopes[other] & third, self._sizes)
        products = math.sqrt(self.cells[one] * self.cells[other] * third_cells / matrices)
        moved = (self.cells[one] + self.cells[other] + third_cells) / 2
        return moved + products * _PRODUCT_COST + matrices * _MATRIX_COST
