"""Work that the tree does again and again: the end of a branch that ignores some choice above it."""

from dataclasses import dataclass
from fractions import Fraction

from bayes.inference.contraction import Scope
from bayes.inference.enumeration import Branch, Derivation, weight_of
from bayes.table import cells


@dataclass(frozen=True)
class Tail:
    """At one level, the terms from `start` on and the sum beneath them: a factor over `scope`."""

    start: int
    scope: Scope
    times: int  # how often the whole tree works out each of its values

    def value(self, branch: Branch) -> Fraction:
        beneath = branch.rest.value if branch.rest else Fraction(1)
        return weight_of(branch.terms[self.start :]) * beneath


def repeated_tail(derivation: Derivation, level: int) -> Tail | None:
    """The longest tail at this level that is real work, and that the tree meets more than once."""
    nesting, network, query = derivation.nesting, derivation.network, derivation.query
    chosen = [v for v in (*query.asked, *nesting.order[:level]) if v not in query.evidence]
    has_sum = level < len(nesting.order) and not nesting.is_one(level + 1)
    beneath = nesting.tables_that_matter(level + 1) if has_sum else []
    own = nesting.tables[level]
    for start in range(len(own) + 1 if has_sum else len(own) - 1):
        mentioned = {variable for table in own[start:] + beneath for variable in network.tables[table].scope}
        if (times := cells((v for v in chosen if v not in mentioned), network.sizes)) > 1:
            return Tail(start, tuple(variable for variable in chosen if variable in mentioned), times)
    return None
