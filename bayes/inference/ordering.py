"""Choosing the order in which to sum variables out, and knowing its cost first."""

import heapq
import math
from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

from bayes.errors import TooLarge
from bayes.inference.contraction import Scope
from bayes.table import cells

MOST_PRODUCTS = 2_000_000_000
_PRODUCTS_PER_RETRY = 20_000  # for each variable: below this, a better order would not repay its search

_Graph = dict[int, set[int]]
_Score = Callable[[int, int], tuple[float, float]]
# Each ranks a variable by the edges that removing it would add and the cells of its clique.
_SCORES: tuple[_Score, ...] = (
    lambda fill, size: (fill, size),
    lambda fill, size: (fill > 0, size),
    lambda fill, size: (fill * size**0.25, size),
)


class Ordering(NamedTuple):
    """Each variable in the order of its removal, with its neighbours at that time."""

    neighbours: dict[int, set[int]]
    products: int


def choose_order(scopes: Iterable[Scope], sizes: Sequence[int]) -> Ordering:
    """The cheapest of a few greedy orders for the variables of these factors."""
    graph: _Graph = defaultdict(set)  # each variable is among its own neighbours
    for scope in scopes:
        for variable in scope:
            graph[variable].update(scope)
    worth_a_retry = _PRODUCTS_PER_RETRY * len(graph)
    free = _take_free(graph, sizes)
    best = _greedy(graph, sizes, _SCORES[0])
    for score in _SCORES[1:]:
        if best.products > worth_a_retry:
            best = min(best, _greedy(graph, sizes, score), key=lambda ordering: ordering.products)
    products, is_whole = free.products + best.products, len(best.neighbours) == len(graph)
    check_cost(
        products, MOST_PRODUCTS, "multiplications" if is_whole else "multiplications to get part of the way"
    )
    return Ordering(free.neighbours | best.neighbours, products)


def check_cost(cost: int, limit: int, unit: str) -> None:
    if cost > limit:
        raise TooLarge(
            f"Exact inference here needs at least {min(cost, 10**30):,} {unit}; the limit is {limit:,}."
        )


def _take_free(graph: _Graph, sizes: Sequence[int]) -> Ordering:
    """Remove the variables whose neighbours are all linked already. No order can do better with those."""
    removed: _Graph = {}
    products = 0
    changed = set(graph)
    while changed:
        for variable in sorted(changed, reverse=True):
            changed.remove(variable)
            linked = graph[variable]
            if all(map(linked.issubset, map(graph.__getitem__, linked))):
                products += cells(linked, sizes)
                linked.remove(variable)
                for other in linked:
                    graph[other].remove(variable)
                removed[variable] = graph.pop(variable)
                changed |= linked
    return Ordering(removed, products)


def _greedy(original: _Graph, sizes: Sequence[int], score: _Score) -> Ordering:
    graph = {variable: linked - {variable} for variable, linked in original.items()}
    # Both are kept up to date edge by edge, which is several times faster than counting again.
    size = {variable: cells(linked, sizes) for variable, linked in original.items()}
    fill = {
        variable: (len(linked) * (len(linked) - 1) - sum([len(linked & graph[v]) for v in linked])) // 2
        for variable, linked in graph.items()
    }

    def rank(variable: int) -> tuple[float, float, int]:
        if size[variable] > MOST_PRODUCTS:
            return math.inf, size[variable], variable
        return *score(fill[variable], size[variable]), variable

    def link(one: int, other: int) -> set[int]:
        common = graph[one] & graph[other]
        for variable in common:
            fill[variable] -= 1
        for variable, new in (one, other), (other, one):
            fill[variable] += len(graph[variable]) - len(common)
            size[variable] *= sizes[new]
            graph[variable].add(new)
        return common

    ranks = {variable: rank(variable) for variable in graph}
    heap = sorted(ranks.values())
    removed: _Graph = {}
    products = 0
    while ranks and products <= MOST_PRODUCTS:
        entry = heapq.heappop(heap)
        if ranks.get(variable := entry[2]) is not entry:
            continue
        del ranks[variable]
        linked = removed[variable] = graph[variable]
        products += size[variable]
        changed = set(linked)
        for other in linked:
            if fill[variable] and products <= MOST_PRODUCTS:
                for new in linked - graph[other] - {other}:
                    changed |= link(other, new)
        for other in linked:
            fill[other] -= len(graph[other]) - len(linked)
            size[other] //= sizes[variable]
            graph[other].remove(variable)
        for other in changed - {variable}:
            ranks[other] = rank(other)
            heapq.heappush(heap, ranks[other])
    return Ordering(removed, products)
