"""The most probable states of some variables, by elimination: sum the others out, then maximise."""

from collections.abc import Collection, Hashable, Iterable
from typing import NamedTuple

import numpy as np

from bayes.errors import TooLarge
from bayes.inference.factor import Factor, joint_scope, multiplied, restricted
from bayes.inference.ordering import check_cost, choose_order
from bayes.network import Assignment, Network
from bayes.table import Table, cells

MOST_CELLS_IN_ALL = 50_000_000
_MOST_CELLS_TO_KEEP = 256
_TIE = 1e-12  # logarithms nearer than this differ only by rounding


class Best(NamedTuple):
    states: dict[int, int]
    tied: list[int]  # variables for which another state does as well, perhaps with other changes


def most_probable(network: Network, evidence: Assignment, over: Collection[int]) -> Best | None:
    """None where the evidence is impossible."""
    return Maximiser(network).best(sorted(network.with_ancestors([*over, *evidence])), evidence, over)


def completed(network: Network, evidence: Assignment) -> dict[int, int]:
    """An atomic event that agrees with the evidence: the most probable, where that can be had."""
    everything = range(len(network.variables))
    try:
        best = most_probable(network, evidence, everything)
    except TooLarge:
        best = None
    if best:
        return best.states
    event = dict(evidence)
    for variable in (v for v in network.causal_order if v not in evidence):  # each as its parents suggest
        table = network.tables[variable]
        row = table.cell([event.get(v, 0) for v in table.scope]) // table.shape[-1]
        event[variable] = int(table.floats[row].argmax())
    return dict(sorted(event.items()))


class Maximiser:
    """Maximises products of a network's tables. Small factors that two products share are made once."""

    def __init__(self, network: Network) -> None:
        self._tables, self._sizes = network.tables, network.sizes
        self._parts: dict[Hashable, Factor] = {}
        self._steps: dict[Hashable, tuple[Factor, Factor]] = {}  # a product, and it without the variable

    def best(self, tables: Iterable[int], fixed: Assignment, over: Collection[int]) -> Best | None:
        """What makes the product of these tables largest, summed over any other variables. None if 0."""
        best = {**{variable: 0 for variable, size in enumerate(self._sizes) if size == 1}, **fixed}
        factors = [self._restricted(self._tables[table], best) for table in tables]
        if summed := {variable for factor in factors for variable in factor.scope}.difference(over):
            factors, _ = self._eliminate(factors, summed, maximise=False)
        factors, products = self._eliminate(factors, over, maximise=True)
        if any(factor.values == -np.inf for factor in factors):
            return None
        tied = []
        for variable, product in reversed(products.items()):
            options = product.values[tuple([best.get(v, slice(None)) for v in product.scope])].tolist()
            least = max(options) - _TIE
            best[variable], *others = [state for state, option in enumerate(options) if option >= least]
            tied += [variable] if others else []
        return Best({variable: best[variable] for variable in over}, tied)

    def _restricted(self, table: Table, states: Assignment) -> Factor:
        key = table, *map(states.get, table.scope)
        part = self._parts.get(key) or restricted(table, states)
        if part.values.size <= _MOST_CELLS_TO_KEEP:
            self._parts[key] = part
        return part

    def _eliminate(
        self, factors: list[Factor], variables: Collection[int], maximise: bool
    ) -> tuple[list[Factor], dict[int, Factor]]:
        """The factors that are left and, when maximising, the product from which each variable went."""
        order = choose_order([factor.scope for factor in factors], self._sizes)
        check_cost(order.products, MOST_CELLS_IN_ALL, "numbers in its factors")
        turn = {v: place for place, v in enumerate(v for v in order.neighbours if v in variables)}
        buckets: list[list[Factor]] = [[] for _ in range(len(turn) + 1)]

        def file(factor: Factor) -> None:
            buckets[min([turn[v] for v in factor.scope if v in turn], default=-1)].append(factor)

        for factor in factors:
            file(factor)
        products, spent = {}, 0
        for variable, bucket in zip(turn, buckets, strict=False):
            if (key := (maximise, variable, *bucket)) in self._steps:
                product, without = self._steps[key]
            else:
                spent += cells(joint_scope([factor.scope for factor in bucket]), self._sizes)
                check_cost(spent, MOST_CELLS_IN_ALL, "numbers in its factors")
                product = multiplied(bucket)
                without = product.maximised(variable) if maximise else product.summed(variable)
                if product.values.size <= _MOST_CELLS_TO_KEEP:
                    self._steps[key] = product, without
            if maximise:
                products[variable] = product
            file(without)
        return buckets[-1], products
