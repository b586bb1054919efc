"""Where each table term stands once the sums are pushed inward, and what that saves."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import accumulate

from bayes.errors import QueryError
from bayes.query import Query, Role
from bayes.table import cells


@dataclass(frozen=True)
class Cost:
    multiplications: int
    additions: int


class Nesting:
    """The shape of P(X, e) = (terms) Σ (terms) Σ (terms) …

    Level 0 lies outside every sum, and level k inside the sum over `order[k - 1]`. A table, named by
    its variable, stands at the outermost level at which all of its variables have a state.
    """

    def __init__(self, query: Query, first: Sequence[int] = ()) -> None:
        """Sum over `first` outermost. The rest go causes first, with those that cannot matter last."""
        self.query, network = query, query.network
        for variable in first:
            if query.role(variable) is not Role.HIDDEN:
                raise QueryError(f"{network.names[variable]} is not hidden, so it is not summed over.")
        given = [*query.asked, *query.evidence]
        relevant = network.with_ancestors(given)
        hidden = [variable for variable in network.causal_order if query.role(variable) is Role.HIDDEN]
        usual = sorted(hidden, key=lambda variable: variable not in relevant)
        self.order = tuple(dict.fromkeys([*first, *usual]))
        self.level_of = dict.fromkeys(given, 0) | {v: level for level, v in enumerate(self.order, 1)}

        self.tables: list[list[int]] = [[] for _ in range(len(self.order) + 1)]
        changes = [0] * (len(self.order) + 2)
        stranded = []  # variables whose table stands inside a later sum than their own
        for variable in query.tables:
            own = self.level_of[variable]
            level = max(self.level_of[other] for other in network.tables[variable].scope)
            self.tables[level].insert(0 if own == level > 0 else len(self.tables[level]), variable)
            if level > own:
                stranded.append(variable)
                changes[own + 1] += 1
                changes[level + 1] -= 1
        self._stranded_across = list(accumulate(changes))
        self._mattering = network.with_ancestors(given + stranded)

    def is_one(self, level: int) -> bool:
        """Whether the sum at this level holds only its own variables' tables, and so is always 1."""
        return not self._stranded_across[level]

    def tables_that_matter(self, level: int) -> list[int]:
        """The tables at or inside a level, less those that sum to 1 on their own."""
        return [
            variable for tables in self.tables[level:] for variable in tables if variable in self._mattering
        ]

    def working_depth(self) -> int:
        """How many sums there are before the first that is always 1."""
        levels = range(1, len(self.order) + 1)
        return next((level - 1 for level in levels if self.is_one(level)), len(self.order))

    def nested_cost(self, depth: int) -> Cost:
        """The operations in the tree, opened to this depth and with any sums beyond it taken as 1."""
        branches, multiplications, additions = self._answers(), 0, 0
        for level, tables in enumerate(self.tables[: depth + 1]):
            multiplications += branches * max(len(tables) + (level < depth) - 1, 0)
            if level < depth:
                size = self.query.network.sizes[self.order[level]]
                additions += branches * (size - 1)
                branches *= size
        return Cost(multiplications, additions)

    def flat_cost(self) -> Cost:
        """The operations in multiplying out every atomic event and adding them."""
        events = self.atomic_events()
        return Cost(events * max(len(self.query.tables) - 1, 0), events - self._answers())

    def atomic_events(self) -> int:
        """How many atomic events agree with the evidence."""
        return self._answers() * cells(self.order, self.query.network.sizes)

    def _answers(self) -> int:
        return sum(map(self.query.allows, self.query.cases()))
