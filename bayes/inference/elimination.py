"""Variable elimination, which gives a folded sum its value without listing its branches."""

import math
from collections.abc import Hashable, Iterable, Sequence
from dataclasses import dataclass
from decimal import Decimal
from fractions import Fraction

from bayes.inference.arithmetic import INTEGERS, LOGARITHMS, PLAIN, SAFE, Arithmetic
from bayes.inference.contraction import Contraction, Scope
from bayes.inference.ordering import MOST_PRODUCTS, check_cost, choose_order
from bayes.inference.schedule import MOST_CELLS
from bayes.network import Assignment, Network
from bayes.table import Array, cells

# Work is exact while it takes at most this many multiplications, and this many times their bits.
MOST_EXACT_PRODUCTS = 20_000
_MOST_EXACT_BITS = 100_000_000


@dataclass(frozen=True, eq=False)
class _Factor:
    scope: Scope
    values: Array


class Eliminator:
    """Sums products of some of a network's tables. Factors that two sums share are made once."""

    def __init__(self, network: Network, tables: Sequence[int], fixed: Iterable[int]) -> None:
        """Prepare for any of `tables`, with at least the `fixed` variables given."""
        self._tables, self._sizes = network.tables, network.sizes
        given = {*fixed, *(variable for variable, size in enumerate(self._sizes) if size == 1)}
        scopes = [tuple(v for v in self._tables[table].scope if v not in given) for table in tables]
        ordering = choose_order(scopes, self._sizes)
        self._turn = {variable: place for place, variable in enumerate(ordering.neighbours)}
        self._made: dict[Hashable, _Factor] = {}
        self._products = self._cells = 0
        self.cost = ordering.products + sum(self._tables[table].floats.size for table in tables)
        self.exact = is_small_enough_for_exact(network, tables, self.cost)

    def total(self, tables: Sequence[int], states: Assignment) -> Fraction:
        """The product of the tables, summed over every variable that `states` leaves open."""
        if self.exact:
            denominator = math.prod(self._tables[table].integers[1] for table in tables)
            return Fraction(self._total(INTEGERS, tables, states).item(), denominator)
        total = self._total(PLAIN, tables, states).item()
        return Fraction(
            total if total > SAFE else Decimal(self._total(LOGARITHMS, tables, states).item()).exp()
        )

    def _total(self, arithmetic: Arithmetic, tables: Sequence[int], states: Assignment) -> Array:
        buckets: list[list[_Factor]] = [[] for _ in range(len(self._turn) + 1)]

        def file(factor: _Factor) -> None:
            buckets[min(map(self._turn.__getitem__, factor.scope), default=-1)].append(factor)

        for table in tables:
            file(self._restricted(arithmetic, table, states))
        for variable, bucket in zip(self._turn, buckets, strict=False):
            if bucket:
                if (key := tuple(bucket)) not in self._made:
                    self._made[key] = self._sum_out(arithmetic, variable, bucket)
                file(self._made[key])
        total = arithmetic.one
        for factor in buckets[-1]:
            total = arithmetic.times(total, factor.values.reshape(1))
        return total

    def _restricted(self, arithmetic: Arithmetic, variable: int, states: Assignment) -> _Factor:
        table = self._tables[variable]
        chosen = tuple([states.get(other, None if self._sizes[other] > 1 else 0) for other in table.scope])
        if (key := (arithmetic, variable, chosen)) not in self._made:
            values = table.integers[0] if arithmetic is INTEGERS else table.floats
            cut = tuple(slice(None) if state is None else slice(state, state + 1) for state in chosen)
            scope = tuple(other for other, state in zip(table.scope, chosen, strict=True) if state is None)
            self._made[key] = _Factor(scope, arithmetic.encode(values.reshape(table.shape)[cut]))
        return self._made[key]

    def _sum_out(self, arithmetic: Arithmetic, variable: int, bucket: list[_Factor]) -> _Factor:
        factors = sorted(bucket, key=lambda factor: factor.values.size)
        if len(factors) == 1:
            factors.insert(0, _Factor((variable,), arithmetic.one.repeat(self._sizes[variable])))
        product = factors[0]
        for factor in factors[1:]:
            keep = set(factor.scope) - ({variable} if factor is factors[-1] else set())
            plan = Contraction(factor.scope, product.scope, keep, self._sizes)
            self._products += plan.products
            self._cells += cells(plan.scope, self._sizes)
            check_cost(self._products, MOST_PRODUCTS, "multiplications")
            check_cost(self._cells, MOST_CELLS, "numbers in memory")
            values = arithmetic.matmul(plan.left.apply(factor.values), plan.right.apply(product.values))
            product = _Factor(plan.scope, values)
        return product


def is_small_enough_for_exact(network: Network, tables: Sequence[int], cost: int) -> bool:
    bits = (network.tables[table].integers[1].bit_length() for table in tables)
    return cost <= MOST_EXACT_PRODUCTS and cost * sum(bits) <= _MOST_EXACT_BITS


def joint_probabilities(network: Network, cases: Sequence[Assignment]) -> list[Fraction]:
    """Of cases that all name the same variables. Only those and their ancestors matter."""
    causes = sorted(network.with_ancestors(cases[0]))
    eliminator = Eliminator(network, causes, cases[0])
    return [eliminator.total(causes, case) for case in cases]


def is_possible(network: Network, states: Assignment) -> bool:
    return joint_probabilities(network, [states])[0] > 0
