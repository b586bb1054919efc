"""The answers that the Python interface gives. Names come in and go out here."""

from collections.abc import Iterable, Mapping, Sequence
from decimal import Decimal
from typing import TYPE_CHECKING, Any, overload

from bayes.errors import ImpossibleEvidence, QueryError, TooLarge
from bayes.export.shown import Marginals, Posterior
from bayes.inference import most_probable as maximising
from bayes.inference.conflict import conflicting, impossible
from bayes.inference.elimination import joint_probabilities
from bayes.inference.junction_tree import as_number, compiled
from bayes.network import Assignment, Network
from bayes.query import Query
from bayes.structure.separation import blanket, open_path
from bayes.table import cells

if TYPE_CHECKING:
    from bayes.export.working import Working

Evidence = Mapping[str, object] | None
Names = str | Iterable[str]


def marginals(network: Network, evidence: Evidence = None) -> dict[str, dict[str, float]]:
    """P(variable | evidence) for every variable."""
    shares = iter(_shares(network, _observed(network, evidence)))
    found = Marginals()
    for variable in network.variables:
        own = found[variable.name] = {}
        for state in variable.states:
            own[state] = next(shares)
    found.seen = dict(evidence or ())
    return found


@overload
def posterior(
    network: Network, query: str, evidence: Evidence = None, do: Evidence = None
) -> dict[str, float]: ...
@overload
def posterior(
    network: Network, query: list[str] | tuple[str, ...], evidence: Evidence = None, do: Evidence = None
) -> dict[tuple[str, ...], float]: ...
def posterior(
    network: Network, query: str | Sequence[str], evidence: Evidence = None, do: Evidence = None
) -> dict[str, float] | dict[tuple[str, ...], float]:
    """P(query | evidence), after forcing the states in `do`. A list of variables gives tuples as keys.

    >>> import bayes
    >>> calls = {"JohnCalls": "true", "MaryCalls": "true"}
    >>> round(posterior(bayes.load("burglary"), "Burglary", calls)["true"], 7)
    0.2841718
    """
    asked = network.indices(_listed(query))
    seen = _observed(network, evidence)
    network = _after(network, do, seen)
    question = Query(network, asked, seen)
    keys = [tuple(network.named(case).values()) for case in question.cases()]
    states = [key[0] for key in keys] if isinstance(query, str) else keys
    try:
        shares = _joint(network, asked, seen)
    except TooLarge:
        shares = _by_elimination(question)
    found: Posterior[Any] = Posterior(zip(states, shares, strict=True))
    found.asked = [network.names[variable] for variable in asked]
    found.seen, found.forced = dict(evidence or ()), dict(do or ())
    return found


def working(
    network: Network,
    query: Names,
    evidence: Evidence = None,
    do: Evidence = None,
    *,
    notation: str = "logic",
    precision: str | None = None,
    order: Names = (),
) -> "Working":
    """The derivation of P(query | evidence), to print, show in a notebook or export.

    >>> import bayes
    >>> print(working(bayes.load("burglary"), "Burglary", {"JohnCalls": "true"}).text().splitlines()[-1])
    answer              P(B | j) ≈ ⟨0.0163, 0.9837⟩
    """
    from bayes.export.working import Working  # the writers are slow to import

    seen = _observed(network, evidence)
    given = dict(sorted((seen | _observed(network, do)).items()))
    question = Query(_after(network, do, seen), network.indices(_listed(query)), given)
    return Working(question, notation, precision, network.indices(_listed(order)))


def evidence_probability(network: Network, evidence: Evidence = None, do: Evidence = None) -> float | Decimal:
    """P(evidence), which is 0 for impossible evidence. Below 1e-300 it is a Decimal."""
    seen = _observed(network, evidence)
    network = _after(network, do, seen)
    try:
        return compiled(network).evidence_probability(seen)
    except TooLarge:
        (total,) = joint_probabilities(network, [seen])
        return as_number(Decimal(total.numerator) / total.denominator)


def most_probable(network: Network, evidence: Evidence = None, over: Names | None = None) -> dict[str, str]:
    """The likeliest states of the variables `over`, taken together. By default, of all that are unobserved.

    >>> import bayes
    >>> most_probable(bayes.load("burglary"), {"Alarm": "true"}, over=["Burglary", "Earthquake"])
    {'Burglary': 'false', 'Earthquake': 'false'}
    """
    seen = _observed(network, evidence)
    unobserved = (variable for variable in range(len(network.variables)) if variable not in seen)
    wanted = dict.fromkeys(unobserved if over is None else network.indices(_listed(over)))
    if (best := maximising.most_probable(network, seen, wanted)) is None:
        raise _impossible(network, seen)
    return network.named(best.states)


def d_separated(network: Network, these: Names, those: Names, given: Names | None = ()) -> bool:
    """Whether the graph alone makes `these` independent of `those`, once `given` are known.

    >>> import bayes
    >>> network = bayes.load("burglary")
    >>> [d_separated(network, "Burglary", "Earthquake", given) for given in ([], ["JohnCalls"])]
    [True, False]
    """
    starts, ends, known = ({*map(network.index, _listed(names))} for names in (these, those, given or ()))
    network.indices(network.names[variable] for variable in (*starts, *ends, *known))  # they must differ
    return not open_path(network, starts, ends, known)


def markov_blanket(network: Network, name: str) -> set[str]:
    """The variable's parents, its children and their other parents."""
    return {network.names[variable] for variable in blanket(network, network.index(name))}


def _listed(names: Names) -> Iterable[str]:
    return [names] if isinstance(names, str) else names


def _observed(network: Network, evidence: Evidence) -> dict[int, int]:
    return network.assignment(evidence.items() if evidence else ())


def _after(network: Network, do: Evidence, seen: Assignment) -> Network:
    forced = _observed(network, do)
    for variable, state in forced.items():
        if seen.get(variable, state) != state:
            raise QueryError(f"{network.names[variable]} is forced to one state and observed in another.")
    return network.intervene(forced) if forced else network


def _joint(network: Network, asked: Sequence[int], evidence: Assignment) -> list[float]:
    """By the chain rule: P(X, Y | e) = P(X | e) P(Y | X, e)."""
    first, *others = asked
    start = compiled(network).offsets[first]
    shares = _shares(network, evidence)[start : start + network.sizes[first]]
    if not others:
        return shares
    nothing = [0.0] * cells(others, network.sizes)
    return [
        share * rest
        for state, share in enumerate(shares)
        for rest in (_joint(network, others, {**evidence, first: state}) if share else nothing)
    ]


def _by_elimination(question: Query) -> list[float]:
    """A network too large to compile whole may still be easy near the question."""
    network, evidence, cases = question.network, question.evidence, list(question.cases())
    joints = joint_probabilities(network, [{**evidence, **case} for case in cases])
    joints = [joint * question.allows(case) for case, joint in zip(cases, joints, strict=True)]
    if not (total := sum(joints)):
        raise _impossible(network, evidence)
    return [float(joint / total) for joint in joints]


def _shares(network: Network, evidence: Assignment) -> list[float]:
    shares = compiled(network).marginals(evidence)
    if shares is None:
        raise _impossible(network, evidence)
    return shares


def _impossible(network: Network, evidence: Assignment) -> ImpossibleEvidence:
    def is_possible(part: Assignment) -> bool:
        return evidence_probability(network, network.named(part)) > 0

    return impossible(network, conflicting(evidence, is_possible))
