"""The most probable explanation: the tree with max in place of +. With `map`, of the query alone."""

from bayes.inference.enumeration import Branch, Derivation
from bayes.inference.maximising import Maximising, winners
from bayes.inference.most_probable import Best
from bayes.lazy import lazy
from bayes.notation import figures
from bayes.notation.document import Block, Paragraph, TreePicture
from bayes.notation.formula import BRIEF, nested_tables
from bayes.notation.pieces import ANSWER, Math, Number, Operator, Prose, Ratio, Ref, equation
from bayes.notation.steps import Step
from bayes.notation.vocabulary import Vocabulary, Wording
from bayes.web.screen import Screen
from bayes.web.views.base import Marks
from bayes.web.views.enumeration import Tree


class MostProbable(Tree):
    label = "Most probable"
    opening = "Which states, taken together, explain the evidence best? Guess, then reveal."
    normalises = False

    def __init__(self, words: Wording, screen: Screen) -> None:
        self._summing = Vocabulary(Derivation(words.query, screen.order), words.notation, words.precision)
        tree = self._summing.derivation if screen.map else Maximising(words.query, screen.order)
        super().__init__(words, screen, tree)
        self.states, self.tied = self._followed(tree.roots, 0)
        self.finding = self._finding()

    def formula(self) -> Math:
        words, asked = self.words, self.words.query.asked
        hidden = () if self.screen.map else self.derivation.nesting.order
        whole = Operator("max", words.sigma(*asked, *hidden).over)
        outer = Operator("max", words.sigma(*asked).over)
        return [whole, *words.with_evidence({}, hidden), " = ", outer, *nested_tables(words, {}, BRIEF)]

    def steps(self) -> list[Step]:
        root = next((best.path[0] for best in winners(self.derivation.roots)), None)
        return [*self.own_steps(), Step(ANSWER, self._conclusion, root)]

    def explain(self, ref: Ref) -> Math:
        return super().explain(ref) if ref.path else []

    def accent(self, branch: Branch) -> str:
        return "winner" if self.progress.shows(ANSWER) and branch in self._winning else ""

    def marks(self) -> Marks:
        return Marks(states=self.states if self.progress.shows(ANSWER) else {})

    def handout(self) -> list[Block]:
        verdict: list[Math] = [[Prose(f"{self.verdict()}. {self.ties()}")]] if self.states else []
        tree = TreePicture(self.words, self.unfolding, self._winning)
        return [Paragraph(self.formula()), tree, *map(Paragraph, [*verdict, self.finding])]

    def verdict(self) -> str:
        return ", ".join(f"{name} = {state}" for name, state in self.network.named(self.states).items())

    def ties(self) -> str:
        if not self.tied:
            return ""
        rival = self._followed(self.derivation.roots, -1).states
        if changes := {v: state for v, state in rival.items() if state != self.states[v]}:
            return f"It is a tie: with {self.network.describe(changes)} instead, it is just as probable."
        first = self.network.names[self.tied[0]]
        return f"It is a tie: another explanation, with {first} in another state, is just as probable."

    def _conclusion(self) -> Math:
        if not self.states:
            return self.finding
        tie = [Prose(f". {self.ties()}")] if self.tied else []
        return [Prose("Follow the largest product at each max, from the top. "), *self.finding, *tie]

    @lazy
    def _winning(self) -> set[Branch]:
        """Those in sight that lead to a best leaf, along every tie."""
        found = winners(self.derivation.roots)
        for branch in found:
            found += [] if self.screen.map else winners(self.unfolding.children(branch))
        return set(found)

    def _followed(self, branches: list[Branch], side: int) -> Best:
        """Down the winning branches. At a tie, `side` says which is taken."""
        if not (best := winners(branches)):
            return Best({}, [])
        taken, seen = best[side], self.words.query.evidence
        case, beneath = self.words.case(taken), None
        states = {v: state for v, state in case.items() if v not in seen or not taken.level}
        tied = [v for v, state in case.items() if any(other.states[v] != state for other in best)]
        if isinstance(self.derivation, Maximising) and (rest := taken.rest):
            is_small = self.derivation.is_small(rest.level)
            beneath = self._followed(rest.branches, side) if is_small else self.derivation.best_beneath(rest)
        return Best(states | beneath.states, tied + beneath.tied) if beneath else Best(states, tied)

    def _finding(self) -> Math:
        if not self.states:
            return [Prose("Every branch is 0, so nothing explains this evidence.")]
        words, summing = self.words, self._summing
        best = winners(self.derivation.roots)[0]
        share = figures.probability(best.product / summing.derivation.total, words.precision.digits.decimals)
        answer = Number(share.text, share.rounded or not summing.derivation.exact, ANSWER)
        term = words.probability(self.states, words.query.observed, {**words.query.evidence, **self.states})
        if not words.query.observed:
            return equation(term, [answer])
        joint = words.worked(best.product, ANSWER, self.derivation.exact)
        total = summing.worked(summing.derivation.total, ANSWER, summing.derivation.exact)
        return equation(term, [Ratio([joint], [total])], [answer])
