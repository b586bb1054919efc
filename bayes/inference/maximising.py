"""The tree of enumeration with max in place of +. Its best leaf is the most probable explanation."""

from collections.abc import Iterable, Sequence
from fractions import Fraction

from bayes.inference.enumeration import Branch, Derivation, Sum, product_of
from bayes.inference.most_probable import Best, Maximiser
from bayes.inference.nesting import Nesting
from bayes.inference.ordering import check_cost
from bayes.lazy import lazy
from bayes.query import Query

MOST_STEPS = 800_000_000
_CELLS_PER_TABLE = 2_000  # the fixed cost of handling a table, in cells


class _NothingIsOne(Nesting):
    """A row of a table adds to 1, but its largest entry need not be 1."""

    def is_one(self, level: int) -> bool:
        return False

    def tables_that_matter(self, level: int) -> list[int]:
        return [variable for tables in self.tables[level:] for variable in tables]


class Maximising(Derivation):
    maximises = True
    _nesting = _NothingIsOne

    def __init__(self, query: Query, first: Sequence[int] = ()) -> None:
        super().__init__(query, first)
        self._maximiser = Maximiser(self.network)
        self._best: dict[Sum, Best | None] = {}
        self._needed = sum(root.allowed for root in self.roots)  # known now, so a refusal comes at once

    @lazy
    def exact(self) -> bool:
        """A folded max is one product of table entries."""
        return True

    @lazy
    def cost_of_folding(self) -> int:
        return 4 * (self.eliminator.cost + _CELLS_PER_TABLE * len(self.network.variables))

    def combined(self, products: Iterable[Fraction]) -> Fraction:
        return max(products)

    def folded_value(self, rest: Sum) -> Fraction:
        if (best := self.best_beneath(rest)) is None:
            return Fraction()
        states, tables = {**rest.parent.states, **best.states}, self.nesting.tables_that_matter(rest.level)
        return product_of(self.network, tables, states)

    def best_beneath(self, rest: Sum) -> Best | None:
        if rest not in self._best:
            folded = max(len(self._best), self._needed)
            check_cost(folded * self.cost_of_folding, MOST_STEPS, "steps for its folded branches")
            tables, over = self.nesting.tables_that_matter(rest.level), self.nesting.order[rest.level - 1 :]
            self._best[rest] = self._maximiser.best(tables, rest.parent.states, dict.fromkeys(over))
        return self._best[rest]


def winners(branches: Sequence[Branch]) -> list[Branch]:
    """More than one where they tie, and none where all are 0."""
    most = max((branch.product for branch in branches), default=0)
    return [branch for branch in branches if branch.product == most > 0]
