"""Compiling a network's structure into a list of matrix products.

The tables of a small clique are multiplied out, since there the cost is the number of numpy calls.
A large clique is never multiplied out: its factors meet two at a time.
Nothing here allocates a table, so the cost is known before any memory is spent.
"""

from collections.abc import Sequence
from functools import reduce
from typing import NamedTuple

from bayes.inference.cliques import Clique, find_cliques
from bayes.inference.contraction import Arrangement, Contraction, Scope
from bayes.inference.ordering import check_cost
from bayes.inference.pairing import Pairing

MOST_CELLS = 50_000_000
SMALL_CLIQUE = 2048


class Step(NamedTuple):
    """Factor `result` is the contraction of factors `left` and `right`."""

    result: int
    left: int
    right: int
    plan: Contraction


class Schedule:
    """Numbered factors: products of tables, indicators that take evidence, and the results of steps.

    Every factor but the last is used by one step. The last is the probability of the evidence.
    """

    def __init__(self, families: Sequence[Scope], sizes: Sequence[int]) -> None:
        if 1 in sizes:  # a variable with one state needs no axis, except in its own table
            families = [(*[v for v in family[:-1] if sizes[v] > 1], family[-1]) for family in families]
        self.families = families
        self.tables: dict[int, list[int]] = {}
        self.indicators: list[int] = []
        self.steps: list[Step] = []
        self.layouts: dict[int, Arrangement] = {}  # of each factor, for the step that uses it
        self._scopes: dict[int, Scope] = {}

        cliques = find_cliques(self.families, sizes, SMALL_CLIQUE)
        in_large = {variable for clique in cliques if clique.cells > SMALL_CLIQUE for variable in clique.own}
        leaves = [self._add_leaves(clique, in_large) for clique in cliques]
        pairing = Pairing(list(self._scopes.values()), sizes)
        messages: dict[Clique, int] = {}
        for clique, factors in zip(cliques, leaves, strict=True):
            factors += [messages[child] for child in clique.children]
            messages[clique] = reduce(pairing.join, sorted(factors, key=pairing.cells.__getitem__))
        pairing.improve()
        self.cells = sum(pairing.cells)
        check_cost(self.cells, MOST_CELLS, "numbers in memory")

        for result, right, left in pairing.joins():
            plan = Contraction(self._scopes[left], self._scopes[right], pairing.scopes[result], sizes)
            self._scopes[result], self.layouts[left], self.layouts[right] = plan.scope, plan.left, plan.right
            self.steps.append(Step(result, left, right, plan))

    def _add_leaves(self, clique: Clique, in_large: set[int]) -> list[int]:
        """Evidence enters where it costs least: in the small clique that sums it out, or at its own table."""
        first = len(self._scopes)
        small = clique.cells <= SMALL_CLIQUE
        watched = (clique.own if small else []) + [v for v in clique.tables if v in in_large]
        for group in _grouped(clique.tables, small):
            self.tables[self._add(tuple({v: None for table in group for v in self.families[table]}))] = group
        for group in _grouped(watched, small):
            self.indicators.append(self._add(tuple(group)))
        return list(range(first, len(self._scopes)))

    def _add(self, scope: Scope) -> int:
        self._scopes[factor := len(self._scopes)] = scope
        return factor


def _grouped(items: list[int], together: bool) -> list[list[int]]:
    return [items] if together and items else [[item] for item in items]
