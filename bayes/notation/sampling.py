"""One sentence on each draw of a sampler."""

from fractions import Fraction

from bayes.inference.single_samples import Draw, Method, blanket_terms
from bayes.notation.expansion import bracketed
from bayes.notation.normalising import vector
from bayes.notation.pieces import Group, Math, Number, Prose, Ref, elided, equation, joined
from bayes.notation.vocabulary import Wording
from bayes.structure.separation import blanket

_DIGITS, _MOST_STATES, _MOST_TERMS = 4, 4, 4


def rough(words: Wording, value: Fraction, ref: Ref) -> Number:
    return Number(*words.figure(value, _DIGITS), ref)


def draw_sentence(words: Wording, method: Method, draw: Draw, ref: Ref) -> Math:
    network, variable = words.network, draw.variable
    others = {v: state for v, state in draw.states.items() if v != variable}
    if draw.number is None:
        entry = equation(
            words.table_term(variable, draw.states), [rough(words, draw.chances[draw.state], ref)]
        )
        lead = f"{network.names[variable]} is observed, so it is not drawn. Multiply the weight by "
        return [Prose(lead), *entry, Prose(".")]
    sides = [words.table_term(variable, others)]
    if method is Method.GIBBS:
        sides = [words.probability([variable], sorted(blanket(network, variable)), others)]
        terms = blanket_terms(network, variable, draw.states)
        if len(terms) <= 2 and len(terms[0]) <= _MOST_TERMS:
            products = [[p for t in own for p in bracketed(words.entry(t.variable, t.cell))] for own in terms]
            sides.append(["α ⟨", *joined(elided(products, _MOST_STATES), ", "), "⟩"])
    chances = vector([rough(words, chance, ref) for chance in draw.chances], _MOST_STATES)
    low, high = (rough(words, end, ref) for end in draw.interval)
    wanted = words.query.evidence.get(variable, draw.state)
    rejected = method is Method.REJECTION and wanted != draw.state
    return [
        *equation(*sides, chances),
        Prose(". The number "),
        words.worked(draw.number, ref),
        Prose(" lies in "),
        Group(["[", low, ", ", high, ")"]),
        Prose(", which picks "),
        words.symbol(variable, draw.state),
        Prose(". That denies the evidence, so the sample is rejected." if rejected else "."),
    ]
