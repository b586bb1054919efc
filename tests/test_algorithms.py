"""Elimination, maximising, repeats, intervention and what-if, each against the brute-force joint."""

import random
import re
from collections import Counter
from dataclasses import replace
from fractions import Fraction
from itertools import permutations

import pytest

import bayes
from bayes.inference import factors, maximising
from bayes.inference.enumeration import Derivation
from bayes.inference.factors import Elimination, Heuristic, Plan
from bayes.inference.maximising import Maximising
from bayes.inference.most_probable import Maximiser
from bayes.inference.repeats import repeated_tail
from bayes.inference.sensitivity import sensitivity
from bayes.inference.unfolding import Unfolding
from bayes.network import Network, Variable
from bayes.query import Query
from tests.oracle import Joint, boolean, naive_bayes, random_case, random_network
from tests.pages import COURSE, after, evaluate, fetch, text, texts


def agrees(event, states):
    return all(event[variable] == state for variable, state in states.items())


@pytest.mark.parametrize("seed", range(60))
def test_elimination_in_every_order(seed, monkeypatch):
    query, _ = random_case(seed)
    if is_rough := seed % 3 == 0:
        monkeypatch.setattr(factors, "is_small_enough_for_exact", lambda *_: False)
    wanted = [
        (c, Joint(query.network).probability(c, query.evidence)) for c in query.cases() if query.allows(c)
    ]
    workings = [Elimination(query, order) for order in permutations(Plan(query).order)]
    for working in workings + [Elimination(query, (), heuristic) for heuristic in Heuristic]:
        for case, joint in wanted:
            assert working.value(working.last, case) == (pytest.approx(joint) if is_rough else joint)


def test_elimination_survives_evidence_too_unlikely_for_a_float():
    working = Elimination(Query(naive_bayes(2000), (0,), {n: int(n > 1000) for n in range(1, 2001)}))
    ratio = working.value(working.last, {0: 0}) / working.value(working.last, {0: 1})
    assert float(ratio) == pytest.approx(3 / 7)


@pytest.mark.parametrize("url", [COURSE, "/n/asia?query=Smoker&e.XRay=yes", "/n/student?query=Letter"])
def test_every_cell_on_the_page_is_made_of_the_cells_that_it_lights(url):
    url += "&view=elimination"
    picks = [button["value"] for button in fetch(url).select(".factor .is-f")]
    for pick in random.Random(url).sample(picks, 8):
        page = fetch(after(url, pick))
        *_, made, value = text(page.select_one(".explanation")).split(" = ")
        assert evaluate(made) == evaluate(value)
        assert sorted(texts(page, ".factor .feeds")) == sorted(made.split()[::2])


def test_elimination_says_what_it_drops_and_what_each_order_costs():
    page = fetch("/n/asia?query=Bronchitis&e.LungCancer=yes&e.Either=yes&view=elimination")
    said = text(page.select_one("#elimination"))
    assert "XRay and Dyspnoea are dropped: no ancestor" in said
    assert "Asia and Tuberculosis are set aside: independent of the query" in said
    page = fetch(after(COURSE + "&view=elimination", "postpone:0"))
    assert texts(page, ".costs.wide tbody tr")[0].split()[0] == "Yours"
    page = fetch("/n/alarm?query=HYPOVOLEMIA&e.BP=LOW&view=elimination&heuristic=causal")
    largest = [int(cell.replace(",", "")) for cell in texts(page, ".costs.wide td:first-of-type")[:4]]
    assert largest[3] < largest[1]


@pytest.mark.parametrize("seed", range(60))
def test_the_most_probable_states_have_the_largest_probability(seed):
    query, order = random_case(seed, most=8)
    network, joint = query.network, Joint(query.network)
    events = {event: p for event, p in joint.events.items() if agrees(event, query.evidence)}
    assert max(root.product for root in Maximising(query, order).roots) == max(events.values())
    evidence, asked = network.named(query.evidence), [network.names[v] for v in query.asked]
    if not any(events.values()):
        with pytest.raises(bayes.ImpossibleEvidence):
            bayes.most_probable(network, evidence)
        return
    best = network.assignment(bayes.most_probable(network, evidence).items())
    assert joint.probability(best, query.evidence) == max(events.values())
    best = network.assignment(bayes.most_probable(network, evidence, over=asked).items())
    assert joint.probability(best, query.evidence) == max(
        joint.probability(case, query.evidence) for case in query.cases()
    )


def test_present_mode_ends_on_the_winner_and_states_a_tie():
    page = fetch("/n/monty-hall?query=Car&e.Guess=1&view=best&present=1&step=999")
    assert [root["id"] for root in page.select(".root.winner")] == ["branch-1"]
    assert "It is a tie" in text(page.select_one("#narration"))


def test_a_max_tree_that_is_too_costly_offers_other_ways(monkeypatch):
    monkeypatch.setattr(maximising, "MOST_STEPS", 1)
    url = "/n/alarm?query=CVP&view=best"
    ways = [button["value"] for button in fetch(url).select("#notices button")]
    assert ways == ["map:1", "view:sampling"]
    assert fetch(after(url, ways[0])).select(".verdict h2")
    assert fetch(after(url, ways[1])).select(".plot")


@pytest.mark.parametrize("seed", range(30))
def test_one_maximiser_is_right_for_question_after_question(seed):
    rng = random.Random(seed)
    network = random_network(rng, 6)
    maximiser, joint = Maximiser(network), Joint(network)
    for _ in range(12):
        seen, *others = rng.sample(range(6), rng.randint(2, 6))
        fixed = {seen: rng.randrange(network.sizes[seen])}
        chances = Counter()
        for event, chance in joint.events.items():
            chances[tuple(event[v] for v in others)] += chance * agrees(event, fixed)
        best = maximiser.best(range(6), fixed, others)
        assert (chances[tuple(best.states[v] for v in others)] if best else 0) == max(chances.values())


def test_the_winning_path_is_lit_and_ties_are_stated():
    page = fetch(COURSE + "&view=best")
    assert text(page.select_one(".verdict h2")) == "Burglary = false, Earthquake = false, Alarm = false"
    assert [branch["id"] for branch in page.select(".winner")] == ["branch-1", "branch-1.1", "branch-1.1.1"]
    assert not fetch(COURSE + "&view=best&step=5").select(".winner, .verdict, .taken")
    coins = Network([boolean(f"C{n}", [], 0.5 if n == 8 else 0.9) for n in range(9)])
    assert re.search(
        r"tie: [^.]*C8[^.]*just as probable", text(fetch("/n/coins?query=C0&view=best", coins=coins))
    )
    assert "with Car = 3 and Host = 2 instead" in text(fetch("/n/monty-hall?query=Car&e.Guess=1&view=best"))
    page = fetch("/n/burglary?query=Burglary&query=Earthquake&e.Alarm=true&view=best&map=1")
    assert text(page.select_one(".verdict h2")) == "Burglary = false, Earthquake = false"


@pytest.mark.parametrize("seed", range(40))
def test_a_repeated_tail_has_one_value_for_each_cell_of_its_factor(seed):
    derivation = Derivation(*random_case(seed))
    values = {}
    for branch in Unfolding(derivation).shown:
        if branch.level and (tail := repeated_tail(derivation, branch.level)):
            key = branch.level, *(branch.states[variable] for variable in tail.scope)
            assert values.setdefault(key, tail.value(branch)) == tail.value(branch)


def test_the_courses_repeats_collapse_into_their_factor():
    assert texts(fetch(COURSE + "&view=repeats"), ".again small") == ["first"] * 2 + ["again"] * 6
    page = fetch(COURSE + "&view=repeats&collapse=1")
    assert texts(page, ".factor-note li") == ["f1(a) = 0.9 × 0.3 = 0.27", "f1(¬a) = 0.05 × 0.99 = 0.0495"]
    assert text(page.select_one(".leaf")) == "P(a | b, e) 0.95 × f1(a) 0.27 = 0.2565"


@pytest.mark.parametrize("seed", range(30))
def test_doing_is_the_truncated_product(seed):
    network = random_network(rng := random.Random(seed), 5, sizes=(2, 3), zeros=0)
    asked, forced, seen = rng.sample(range(5), 3)
    done, evidence = {forced: rng.randrange(2)}, {seen: 0}
    # A variable that is even and has no parents tells nothing about its old causes when it is seen.
    variables = list(network.variables)
    size = network.sizes[forced]
    variables[forced] = replace(variables[forced], parents=(), table=[[f"1/{size}"] * size])
    p = Joint(Network(variables)).probability
    if not p(done, evidence):
        return
    wanted = [p({asked: state}, done, evidence) / p(done, evidence) for state in range(network.sizes[asked])]
    assert Derivation(Query(network.intervene(done), (asked,), done | evidence)).posterior == wanted
    found = bayes.posterior(network, network.names[asked], network.named(evidence), do=network.named(done))
    assert list(found.values()) == pytest.approx(wanted)


def test_an_intervention_cuts_its_arrows_and_its_term_in_every_view():
    url = after("/n/sprinkler?query=Rain&view=doing", "do:1.0")
    page = fetch(url)
    assert texts(page, ".statement s") == ["dropped: P(s | C)"]
    assert texts(page, ".compared .asked") == ["P(R)", "P(R | s)", "P(R | do(s))"]
    assert len(page.select(".arrows .cut")) == 1
    page = fetch(after(url, "view:tree", "observe:3.0"))
    assert text(page.select_one("#formula")) == "P(R | do(s), w) = α P(w | s, R) ∑CP(C) P(R | C)"
    assert text(page.select_one(".total")).startswith("P(w | do(s)) =")
    assert after(url, "see:1.0").endswith("e.Sprinkler=true&view=doing")
    assert "both observed and forced" in text(fetch(url + "&e.Sprinkler=true", status=400))


@pytest.mark.parametrize("seed", range(20))
def test_the_what_if_curve_is_the_posterior_of_the_changed_network(seed):
    query, _ = random_case(seed, sizes=(2, 3))
    rng = random.Random(seed)
    variable, entry = rng.randrange(len(query.network.names)), Fraction(rng.randint(0, 10), 10)
    cell = rng.randrange(query.network.tables[variable].floats.size)
    changed = query.network.with_entries({(variable, cell): str(entry)})
    assert changed.tables[variable].entry(cell) == entry
    p = Joint(changed).probability
    wanted = [p(case, query.evidence) / p(query.evidence) for case in query.cases() if p(query.evidence)]
    assert sensitivity(query, variable, cell).posterior(entry) == wanted


def test_a_what_if_entry_changes_the_working_and_can_be_put_back():
    page = fetch(COURSE + "&set.0.0=50%25")
    assert "0.837" in text(page.select_one(".answer"))  # the course's answer with the prior left out
    assert after(COURSE + "&set.0.0=0,5&set.0.1=0.3", "apply") == COURSE + "&set.0.1=0.3"
    assert after(COURSE + "&set.0.0=0.5", "restore") == COURSE
    assert "“1.5” is not a number from 0 to 1" in text(fetch(COURSE + "&set.0.0=1.5", status=400))
    three = Network([Variable("X", "abc", [], [["0.5", "0.4", "0.1"]])])
    assert texts(fetch("/n/three?set.0.0=0&pick=t0", three=three), ".cpt .number") == ["0", "0.8", "0.2"]
