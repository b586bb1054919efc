"""The samplers: published walks by hand, and seeded long runs against the brute-force joint."""

import math
from fractions import Fraction
from itertools import islice

import pytest

import bayes
from bayes.inference.most_probable import completed
from bayes.inference.sampling import gibbs_reach, run
from bayes.inference.single_samples import Method, samples, seeded_numbers
from bayes.query import Query
from tests.oracle import Joint, naive_bayes, random_case
from tests.pages import IMPOSSIBLE, fetch, text, texts

SPRINKLER = "/n/sprinkler?query=Rain&e.Cloudy=true&e.WetGrass=true&view=sampling"


def exact(query, method):
    p, evidence = Joint(query.network).probability, {} if method is Method.PRIOR else query.evidence
    return [float(p(case, evidence) / p(evidence)) for case in query.cases()] if p(evidence) > 0.01 else None


@pytest.mark.parametrize("method", Method)
def test_long_runs_land_within_five_standard_errors(method):
    checked = 0
    for seed in range(25):
        query, _ = random_case(seed, zeros=0 if method is Method.GIBBS else 0.15)
        start = completed(query.network, query.evidence)
        if (wanted := exact(query, method)) and (
            method is not Method.GIBBS or gibbs_reach(query, start) == 1
        ):
            done = run(query, method, 8_000, seed, start)
            error = 5 * 0.5 / math.sqrt(done.effective or done.count)
            assert done.trace[-1][1] == pytest.approx(wanted, abs=error)
            assert all(found == 0 for found, p in zip(done.trace[-1][1], wanted, strict=True) if p == 0)
            checked += 1
    assert checked > 15


@pytest.mark.parametrize("method", Method)
def test_single_samples_follow_the_same_distribution(method):
    query = Query(bayes.load("sprinkler"), (2,), {3: 0})
    drawn = list(islice(samples(query, method, seeded_numbers(1), {0: 0, 1: 0, 2: 0, 3: 0}), 1500))
    share = sum(each.weight for each in drawn if each.states.get(2) == 0) / sum(each.weight for each in drawn)
    assert float(share) == pytest.approx(exact(query, method)[0], abs=0.06)


def test_rejection_keeps_samples_as_often_as_the_evidence_happens():
    query = Query(bayes.load("burglary"), (0,), {3: 0, 4: 1})
    done = run(query, Method.REJECTION, 1_000_000, 1, {})
    assert done.count == 1_000_000
    assert done.useful == pytest.approx(done.effective) == pytest.approx(50_055, abs=1_100)


def test_weights_below_the_smallest_float_still_estimate():
    query = Query(naive_bayes(800), (0,), {n: n % 2 for n in range(1, 801)})
    assert run(query, Method.WEIGHTING, 4_000, 1, {}).trace[-1][1][0] == pytest.approx(0.3, abs=0.04)


@pytest.mark.parametrize("numbers", ["0.5 0.3", "0,5; 0,3", "[0.5,0.3]", "50%25 3/10"])
def test_typed_numbers_give_the_books_weight(numbers):
    """Russell and Norvig's walk through likelihood weighting ends in ¬s, r with weight 0.45."""
    page = fetch(f"{SPRINKLER}&method=weighting&numbers={numbers}")
    assert texts(page, ".draws tbody td") == ["×0.5 c", "0.5 ¬s", "0.3 r", "×0.9 w", "w = 0.45"]


def test_a_number_on_a_boundary_belongs_to_the_later_state():
    query = Query(bayes.load("sprinkler"), (2,), {0: 0})
    (sample,) = samples(query, Method.REJECTION, [Fraction(1, 2)], {})
    assert (sample.states, sample.weight) == ({0: 1}, 0)


@pytest.mark.parametrize(
    ("url", "said"),
    [
        ("/n/asia?query=LungCancer&e.Dyspnoea=yes&view=sampling&method=gibbs", "Zeros trap this chain"),
        (IMPOSSIBLE + "&view=sampling", "None of 100,000 samples survives"),
        (IMPOSSIBLE + "&view=sampling&method=gibbs", "The chain cannot start"),
        (SPRINKLER + "&numbers=0.1 2", "“2” is not a number from 0 to 1"),
        (SPRINKLER + "&numbers=0.1 0.2", "2 numbers at the end went unused"),
        ("/n/alarm?view=sampling&method=gibbs&samples=1000000", "fit the time allowed"),
    ],
)
def test_trouble_is_said(url, said):
    assert said in text(fetch(url).select_one("#sampling"))


def test_the_trapped_share_is_that_of_the_healthy_states():
    query = Query(network := bayes.load("asia"), network.indices(["LungCancer"]), {})
    healthy = bayes.posterior(network, "Either")["no"]
    assert gibbs_reach(query, completed(network, {})) == pytest.approx(healthy)


def test_a_large_network_offers_no_single_samples_and_says_why():
    page = fetch("/n/wide?query=Cause&view=sampling", wide=naive_bayes(60))
    assert "networks of up to 60 variables" in text(page.select_one("#sampling"))
    assert not page.select("#numbers, .draws")
