"""Long runs of each sampler, with the estimate noted at points along the way."""

import math
from bisect import bisect_right
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import accumulate, pairwise
from operator import itemgetter

import numpy as np

from bayes.inference.arithmetic import LOGARITHMS
from bayes.inference.factor import multiplied, restricted
from bayes.inference.single_samples import Method
from bayes.network import Assignment
from bayes.query import Query
from bayes.table import Array, cells

MOST_SAMPLES = 1_000_000
_MOST_COMPARISONS = 60_000_000  # a draw compares its number with each state's running total
_MOST_GIBBS_UPDATES = 900_000
_UPDATES_PER_NEW_ENTRY = 6  # what looking an entry up costs, where a blanket's states are new
_BATCH_CELLS = 1 << 21
_POINTS = 90
_MOST_STATES_TO_SEARCH = 1 << 16

# Draws a batch: each sample's answer, as its place among the query's cases, and the logarithm of its weight.
_Sampler = Callable[[int], tuple[Array, Array]]


@dataclass(frozen=True)
class Run:
    count: int  # fewer than were wanted where the limit on work came first
    useful: int  # neither rejected nor of weight 0
    effective: float | None  # the effective sample size, where it can be told
    trace: list[
        tuple[int, list[float]]
    ]  # after so many samples, each answer's estimate; empty if none survives


def run(query: Query, method: Method, wanted: int, seed: int, start: Assignment) -> Run:
    rng, answers = np.random.default_rng(seed), cells(query.asked, query.network.sizes)
    sampler, most = _gibbs(query, rng, start) if method is Method.GIBBS else _forward(query, method, rng)
    count = max(1, min(wanted, MOST_SAMPLES, most))
    totals, squares, scale, useful = np.zeros(answers), 0.0, -math.inf, 0
    trace, chain = [], []
    for done, size in _batches(count, _BATCH_CELLS // len(query.network.variables)):
        cases, weights = sampler(size)
        chain.append(cases)
        if (heaviest := max(scale, weights.max())) > -math.inf:
            # Weights are kept relative to the heaviest so far, as they may lie below the smallest float.
            shrink, scale, relative = math.exp(scale - heaviest), heaviest, np.exp(weights - heaviest)
            totals = totals * shrink + np.bincount(cases, relative, answers)
            # Not a dot product: a long one waits for BLAS threads, which on busy cores takes tens of ms.
            squares = squares * shrink**2 + float(np.square(relative).sum())
            useful += int(np.isfinite(weights).sum())
            trace.append((done, (totals / totals.sum()).tolist()))
    if method is Method.GIBBS:
        return Run(count, useful, _by_batch_means(np.concatenate(chain) == totals.argmax()), trace)
    return Run(count, useful, totals.sum() ** 2 / squares if useful else None, trace)


def gibbs_reach(query: Query, start: Assignment) -> float | None:
    """The share of the posterior that Gibbs can reach from `start`. None if that is too costly to tell."""
    network = query.network
    free = [variable for variable in network.causal_order if variable not in query.evidence]
    tables = [t for t in network.tables if not set(t.scope) <= query.evidence.keys()]
    if all(table.floats.all() for table in tables):
        return 1.0
    if len(free) > 16 or cells(free, network.sizes) > _MOST_STATES_TO_SEARCH:
        return None
    joint = multiplied([restricted(table, query.evidence) for table in tables])
    possible = np.isfinite(joint.values)
    reached = np.zeros_like(possible)
    reached[tuple(start[variable] for variable in joint.scope)] = True
    before = 0
    while before != (before := int(reached.sum())):
        for axis in range(reached.ndim):
            reached = reached | (possible & reached.any(axis, keepdims=True))
    weights = np.exp(joint.values - joint.values.max())
    return 1.0 if reached[possible].all() else float(weights[reached].sum() / weights.sum())


def _batches(count: int, largest: int) -> Iterator[tuple[int, int]]:
    """Where each batch ends, and its size. The ends are evenly spread on a logarithmic scale."""
    ends = {*np.geomspace(1, count, _POINTS).round().astype(int).tolist(), *range(0, count, largest)}
    return ((end, end - start) for start, end in pairwise(sorted(ends)))


def _forward(query: Query, method: Method, rng: np.random.Generator) -> tuple[_Sampler, int]:
    """Causes first. A variable with no descendant that is asked or observed cannot matter, and is skipped."""
    network = query.network
    evidence = {} if method is Method.PRIOR else query.evidence
    needed = network.with_ancestors([*query.asked, *evidence])
    order = [variable for variable in network.causal_order if variable in needed]
    bounds = {variable: _bounds(network.tables[variable].floats) for variable in order}

    def draw(size: int) -> tuple[Array, Array]:
        states: dict[int, Array] = {}
        weights = np.zeros(size)
        for variable in order:
            row = np.zeros(size, np.intp)
            for parent in network.parents[variable]:
                row = row * network.sizes[parent] + states[parent]
            if method is Method.WEIGHTING and variable in evidence:
                states[variable] = np.full(size, evidence[variable])
                weights += LOGARITHMS.encode(network.tables[variable].floats[row, evidence[variable]])
                continue
            numbers, states[variable] = rng.random(size), np.zeros(size, np.intp)
            for bound in bounds[variable]:
                states[variable] += numbers >= bound[row]
            if variable in evidence:
                weights[states[variable] != evidence[variable]] = -np.inf
        shape = [network.sizes[variable] for variable in query.asked]
        return np.asarray(np.ravel_multi_index([states[v] for v in query.asked], shape)), weights

    return draw, _MOST_COMPARISONS // sum(network.sizes[v] + len(network.parents[v]) for v in order)


def _bounds(rows: Array) -> Array:
    """Where each state but the last ends. Rounding must leave no room for a last state of probability 0."""
    totals = rows.cumsum(axis=1)
    return np.ascontiguousarray((totals / totals[:, -1:])[:, :-1].T)


def _gibbs(query: Query, rng: np.random.Generator, start: Assignment) -> tuple[_Sampler, int]:
    """One chain, and a sample for each sweep. A variable's chances are worked out once for each blanket."""
    network = query.network
    states = [start[variable] for variable in range(len(network.variables))]
    free = [variable for variable in network.causal_order if variable not in query.evidence]
    families = {v: [network.tables[family] for family in (v, *network.children[v])] for v in free}
    blankets = {v: {other for table in families[v] for other in table.scope} - {v} for v in free}
    known: list[dict[object, list[float]]] = [{} for _ in states]
    turns = [(v, itemgetter(*blankets[v]) if blankets[v] else len, known[v]) for v in free]
    places = {tuple(case.values()): place for place, case in enumerate(query.cases())}

    def bounds(variable: int) -> list[float]:
        logarithms = sum(
            restricted(table, {v: states[v] for v in table.scope if v != variable}).values
            for table in families[variable]
        )
        totals = list(accumulate(np.exp(logarithms - np.max(logarithms)).tolist()))
        return [total / totals[-1] for total in totals]

    def draw(size: int) -> tuple[Array, Array]:
        numbers = iter(rng.random(size * len(free)).tolist())
        cases = []
        for _ in range(size):
            for (variable, blanket, cache), number in zip(turns, numbers, strict=False):
                if (found := cache.get(key := blanket(states))) is None:
                    found = cache[key] = bounds(variable)
                states[variable] = bisect_right(found, number)
            cases.append(places[tuple([states[variable] for variable in query.asked])])
        return np.array(cases), np.zeros(size)

    def work(sweeps: int) -> int:
        """At worst: a large blanket may be in new states at every sweep."""
        new = (min(sweeps, cells(blankets[v], network.sizes)) * len(families[v]) for v in free)
        return sweeps * (len(free) + 1) + _UPDATES_PER_NEW_ENTRY * sum(new)

    return draw, bisect_right(range(1, MOST_SAMPLES + 1), _MOST_GIBBS_UPDATES, key=work)


def _by_batch_means(hits: Array) -> float | None:
    """How many independent samples would estimate this frequency as well as the chain does."""
    length = math.isqrt(hits.size)
    means = hits[: length * length].reshape(length, length).mean(axis=1)
    if length < 10 or not means.var():
        return None
    return min(float(length * hits.var() / means.var(ddof=1)), float(hits.size))
