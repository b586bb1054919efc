"""The compiled engine's parts, and its routes for large cliques, against brute force."""

import math
import random
from collections import Counter
from itertools import combinations

import numpy as np
import pytest

import bayes
from bayes.inference import arithmetic, junction_tree, pairing, schedule
from bayes.inference.contraction import Contraction
from bayes.inference.junction_tree import JunctionTree
from bayes.inference.ordering import choose_order
from bayes.inference.schedule import Schedule
from bayes.network import Network, Variable
from bayes.table import cells
from tests.oracle import boolean, grid, random_network


def families(network):
    return [table.scope for table in network.tables]


def joint_with(network, evidence):
    """The whole joint, with zero wherever the evidence does not hold."""
    operands = [part for t in network.tables for part in (t.floats.reshape(t.shape), list(t.scope))]
    for variable, state in evidence.items():
        operands += [np.eye(network.sizes[variable])[state], [variable]]
    return np.einsum(*operands, list(range(len(network.sizes))))


@pytest.fixture
def eager_search(monkeypatch):
    """So that the steps of small networks are rearranged as costly ones are."""
    monkeypatch.setattr(pairing, "_WORTH_A_TRIAL", 0)
    monkeypatch.setattr(pairing, "_TRIAL_COST", 1e-3)
    monkeypatch.setattr(pairing, "_MOST_TRIALS", 300)


@pytest.mark.usefixtures("eager_search")
@pytest.mark.parametrize("in_logarithms", [False, True])
@pytest.mark.parametrize("seed", range(60))
def test_rearranged_steps_equal_brute_force(seed, in_logarithms, monkeypatch):
    rng = random.Random(seed)
    monkeypatch.setattr(schedule, "SMALL_CLIQUE", rng.choice([1, 12, 100]))
    if in_logarithms:
        monkeypatch.setattr(junction_tree, "SAFE", math.inf)
    network = random_network(rng, count := rng.randint(1, 10), sizes=(1, 2, 3, 4), most_parents=4, zeros=0.1)
    engine = JunctionTree(network)
    for _ in range(4):  # on one engine, so that kept messages are used again
        seen = rng.sample(range(count), rng.randint(0, min(count, 4)))
        evidence = {variable: rng.randrange(network.sizes[variable]) for variable in seen}
        joint = joint_with(network, evidence)
        assert engine.evidence_probability(evidence) == pytest.approx(joint.sum(), rel=1e-11, abs=0)
        if not joint.any():
            assert engine.marginals(evidence) is None
            continue
        wanted = [part.sum() / joint.sum() for v in range(count) for part in np.moveaxis(joint, v, 0)]
        assert engine.marginals(evidence) == pytest.approx(wanted, rel=1e-11, abs=0)


@pytest.mark.parametrize("seed", range(20))
def test_each_variable_removed_adds_the_fewest_edges(seed):
    network = random_network(random.Random(seed), 20)
    edges = {frozenset(pair) for family in families(network) for pair in combinations(family, 2)}

    def neighbours(variable):
        return {other for edge in edges if variable in edge for other in edge} - {variable}

    def fill(variable):
        return set(map(frozenset, combinations(neighbours(variable), 2))) - edges

    ordering = choose_order(families(network), network.sizes)
    waiting = set(range(20))
    for variable, linked in ordering.neighbours.items():
        assert linked == neighbours(variable)
        assert len(fill(variable)) == min(len(fill(other)) for other in waiting)
        edges = {edge for edge in edges | fill(variable) if variable not in edge}
        waiting.remove(variable)
    assert not waiting
    cliques = [{variable, *linked} for variable, linked in ordering.neighbours.items()]
    assert ordering.products == sum(cells(clique, network.sizes) for clique in cliques)


def test_the_search_shrinks_a_costly_schedule_the_same_way_each_time(monkeypatch):
    network = random_network(random.Random(1), 70, sizes=(2, 3), most_parents=4)
    first, second = (Schedule(families(network), network.sizes) for _ in range(2))
    assert [step[:3] for step in first.steps] == [step[:3] for step in second.steps]
    assert set(Counter(factor for step in first.steps for factor in step[1:3]).values()) == {1}
    monkeypatch.setattr(pairing, "_WORTH_A_TRIAL", math.inf)
    assert first.cells < Schedule(families(network), network.sizes).cells / 2


def test_memory_is_counted_before_it_is_spent(monkeypatch):
    network = grid(8)
    plan = Schedule(families(network), network.sizes)
    assert plan.cells == sum(math.prod(layout.stack) for layout in plan.layouts.values()) + 1
    monkeypatch.setattr(schedule, "MOST_CELLS", plan.cells - 1)
    with pytest.raises(bayes.TooLarge, match=f"{plan.cells:,} numbers in memory"):
        JunctionTree(network)


@pytest.mark.parametrize("seed", range(40))
def test_a_product_in_tiles_equals_the_whole(seed, monkeypatch):
    monkeypatch.setattr(arithmetic, "_TILE_PRODUCTS", 30)
    monkeypatch.setattr(arithmetic, "_LONGEST_DOT", 4)
    rng = np.random.default_rng(seed)
    *stack, height, inner, width = rng.choice([1, 2, 7, 19], 3 + seed % 2)
    left, right = (
        rng.integers(99, size=(*stack, height, inner)),
        rng.integers(99, size=(*stack, inner, width)),
    )
    for kind in float, object:
        product = arithmetic.PLAIN.matmul(left.astype(kind), right.astype(kind))
        assert product.dtype == kind
        assert np.array_equal(product, left @ right)


def test_variables_of_one_state_use_none_of_numpys_axes():
    sizes = [2, 3, *[1] * 100]
    plan = Contraction(tuple(range(102)), (0,), set(), sizes)
    values = np.arange(6).reshape(2, 3)
    assert np.array_equal(plan.left.apply(values), values.T)


def test_a_total_that_underflows_to_zero_is_told_from_an_impossible_one():
    rare = [Variable(f"Rare{n}", ("true", "false"), (), [("1e-70", "1")]) for n in range(6)]
    engine = JunctionTree(Network([*rare, boolean("Copy", ["Rare0"], 1, 0)]))
    evidence = dict.fromkeys(range(6), 0)
    assert float(engine.evidence_probability(evidence).log10()) == pytest.approx(-420)
    assert engine.marginals(evidence) == [1, 0] * 7
    assert engine.evidence_probability({**evidence, 6: 1}) == 0
    assert engine.marginals({**evidence, 6: 1}) is None
