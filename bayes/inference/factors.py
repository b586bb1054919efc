"""Variable elimination, keeping its working: every factor, and what made it.

This is ELIMINATION-ASK of Russell and Norvig. A `Plan` knows the scopes and the cost, and holds no numbers.

>>> import bayes
>>> network = bayes.load("burglary")
>>> evidence = network.assignment([("JohnCalls", "true"), ("MaryCalls", "false")])
>>> working = Elimination(Query(network, network.indices(["Burglary"]), evidence))
>>> float(working.value(working.last, {0: 0})), working.cost
(0.00025677441, Cost(multiplications=16, additions=6))
"""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum
from fractions import Fraction

from bayes.errors import TooLarge
from bayes.inference.contraction import Scope
from bayes.inference.elimination import Eliminator, is_small_enough_for_exact
from bayes.inference.factor import Factor, constant, joint_scope, multiplied, restricted
from bayes.inference.nesting import Cost, Nesting
from bayes.inference.ordering import check_cost
from bayes.lazy import lazy
from bayes.network import Assignment
from bayes.query import Query
from bayes.table import cells

MOST_ELIMINATED = 400
MOST_CELLS_IN_ALL = 5_000_000
_MOST_FOR_THE_TREES_ORDER = 6


class Heuristic(StrEnum):
    TREE = "tree"  # the tree's sums, innermost first
    CAUSAL = "causal"  # causes first
    SIZE = "min-size"  # next, the variable whose product is smallest
    FILL = "min-fill"  # next, the variable that links fewest pairs not yet linked


@dataclass(frozen=True, eq=False)
class Operation:
    """What makes one factor: a table restricted, factors multiplied, or a variable summed out of one."""

    number: int  # from 1
    scope: Scope
    table: int | None = None
    inputs: tuple["Operation", ...] = ()
    summed: int | None = None


@dataclass(frozen=True)
class Bucket:
    """The operations that remove one variable. The last bucket has none, and multiplies what is left."""

    variable: int | None
    inputs: list[Operation]
    operations: list[Operation]


class Relevance:
    """Which hidden variables must be eliminated, and why the others need not be."""

    def __init__(self, query: Query) -> None:
        network, nesting = query.network, Nesting(query)
        ancestors = network.with_ancestors([*query.asked, *query.evidence])
        tables = [table for level in nesting.tables for table in level if table in ancestors]
        self.fixed = query.fixed
        self.scopes = {t: tuple(v for v in network.tables[t].scope if v not in self.fixed) for t in tables}
        linked, queue = set(query.asked), list(query.asked)
        for variable in queue:
            for table in (variable, *network.children[variable]):
                queue += (new := set(self.scopes.get(table, ())) - linked)
                linked |= new
        self.barren = [variable for variable in nesting.order if variable not in ancestors]
        self.cut_off = [
            variable for variable in nesting.order if variable in ancestors and variable not in linked
        ]
        self.hidden = [variable for variable in nesting.order if variable in linked]
        self.tables = [table for table in tables if linked.issuperset(self.scopes[table])]
        self.cut_off_tables = [table for table in tables if not linked.issuperset(self.scopes[table])]
        if len(self.hidden) > MOST_ELIMINATED:
            raise TooLarge(
                f"This question eliminates {len(self.hidden):,} variables; the limit is {MOST_ELIMINATED}."
            )


class Plan:
    def __init__(self, query: Query, first: Sequence[int] = (), heuristic: Heuristic | None = None) -> None:
        """Eliminate `first`, as far as they are relevant, and then the others by the heuristic."""
        self.query, self.network, self.relevance = query, query.network, Relevance(query)
        hidden = self.relevance.hidden
        self.heuristic = heuristic or (
            Heuristic.FILL if hidden[_MOST_FOR_THE_TREES_ORDER:] else Heuristic.TREE
        )
        self.usual = self._ordered(hidden)
        self.order = tuple(dict.fromkeys([*(v for v in first if v in hidden), *self.usual]))
        self.operations: list[Operation] = []
        waiting = [self._add(self.relevance.scopes[table], table=table) for table in self.relevance.tables]
        # Every variable that the evidence cuts off from the query goes into one number.
        self.constant = self._add(()) if self.relevance.cut_off else None
        waiting += filter(None, [self.constant])
        self.buckets: list[Bucket] = []
        for variable in (*self.order, None):
            inputs = [each for each in waiting if variable is None or variable in each.scope]
            start = len(self.operations)
            result = self._product(inputs) if inputs else self._add(())
            if variable is not None:
                rest = tuple(other for other in result.scope if other != variable)
                result = self._add(rest, inputs=(result,), summed=variable)
            self.buckets.append(Bucket(variable, inputs, self.operations[start:]))
            waiting = [*(each for each in waiting if variable not in each.scope), result]
        self.last = result

    def size(self, operation: Operation) -> int:
        return cells(operation.scope, self.network.sizes)

    @lazy
    def largest(self) -> Operation:
        return max(self.operations, key=self.size)

    @lazy
    def cost(self) -> Cost:
        products = [each for each in self.operations if each.inputs and each.summed is None]
        sums = [each for each in self.operations if each.summed is not None]
        return Cost(
            sum(self.size(each) * (len(each.inputs) - 1) for each in products),
            sum(self.size(each.inputs[0]) - self.size(each) for each in sums),
        )

    def _add(
        self,
        scope: Scope,
        table: int | None = None,
        inputs: Sequence[Operation] = (),
        summed: int | None = None,
    ) -> Operation:
        self.operations.append(Operation(len(self.operations) + 1, scope, table, tuple(inputs), summed))
        return self.operations[-1]

    def _product(self, inputs: list[Operation]) -> Operation:
        """The smallest factors first. Those over the same variables are multiplied at once."""
        groups: dict[frozenset[int], list[Operation]] = {}
        for each in sorted(inputs, key=self.size):
            groups.setdefault(frozenset(each.scope), []).append(each)
        so_far: list[Operation] = []
        for group in groups.values():
            so_far += group
            if so_far[1:]:
                so_far = [self._add(joint_scope([each.scope for each in so_far]), inputs=so_far)]
        return so_far[0]

    def _ordered(self, hidden: list[int]) -> tuple[int, ...]:
        if self.heuristic in (Heuristic.TREE, Heuristic.CAUSAL):
            return tuple(hidden if self.heuristic is Heuristic.CAUSAL else reversed(hidden))
        linked: dict[int, set[int]] = {}  # each variable with its neighbours
        for scope in map(self.relevance.scopes.__getitem__, self.relevance.tables):
            for variable in scope:
                linked.setdefault(variable, set()).update(scope)

        def score(variable: int) -> tuple[int, int]:
            own = linked[variable]
            fill = sum(len(own - linked[other]) for other in own) if self.heuristic is Heuristic.FILL else 0
            return fill, cells(own, self.network.sizes)

        order, scores = [], {variable: score(variable) for variable in reversed(hidden)}
        while scores:
            order.append(variable := min(scores, key=scores.__getitem__))
            del scores[variable]
            own = linked.pop(variable) - {variable}
            for other in own:
                linked[other] = (linked[other] | own) - {variable}
            scores |= {
                near: score(near) for near in scores.keys() & set().union(*map(linked.__getitem__, own))
            }
        return tuple(order)


class Elimination(Plan):
    """A plan with its numbers, which are worked out when one is first asked for."""

    @lazy
    def exact(self) -> bool:
        tables = self.relevance.tables
        cost = self._cells + sum(self.network.tables[table].floats.size for table in tables)
        return is_small_enough_for_exact(self.network, tables, cost) and self._constant[1]

    def value(self, operation: Operation, states: Assignment) -> Fraction:
        return self._factors[operation].at(states)

    @lazy
    def _cells(self) -> int:
        return sum(map(self.size, self.operations))

    @lazy
    def _constant(self) -> tuple[Fraction, bool]:
        tables, fixed = self.relevance.cut_off_tables, self.relevance.fixed
        eliminator = Eliminator(self.network, tables, fixed)
        return eliminator.total(tables, fixed), eliminator.exact

    @lazy
    def _factors(self) -> dict[Operation, Factor]:
        check_cost(self._cells, MOST_CELLS_IN_ALL, "numbers in its factors, in this order")
        made: dict[Operation, Factor] = {}
        for each in self.operations:
            if each.table is not None:
                made[each] = restricted(self.network.tables[each.table], self.relevance.fixed, self.exact)
            elif each.summed is not None:
                made[each] = made[each.inputs[0]].summed(each.summed)
            elif each.inputs:
                made[each] = multiplied([made[source] for source in each.inputs])
            else:
                made[each] = constant(self._constant[0], self.exact)
        return made
