"""From tree to factors: the work that the tree repeats, and the tree with each repeat looked up instead."""

from bayes.inference.enumeration import Branch
from bayes.inference.repeats import Tail, repeated_tail
from bayes.inference.unfolding import Unfolding
from bayes.notation.document import Block, Lines, Paragraph, Repeat
from bayes.notation.explanation import multiplication
from bayes.notation.factors import factor_term
from bayes.notation.figures import count
from bayes.notation.pieces import FACTOR, Line, Math, Prose, Ref, equation, joined
from bayes.notation.steps import Step
from bayes.notation.vocabulary import Wording
from bayes.table import cells
from bayes.web.screen import Screen
from bayes.web.views.enumeration import Tree


class Repeats(Tree):
    label = "Repeats"

    def __init__(self, words: Wording, screen: Screen) -> None:
        super().__init__(words, screen)
        levels = range(1, max(branch.level for branch in self.unfolding.shown) + 1)
        found = {level: repeated_tail(self.derivation, level) for level in reversed(levels)}
        self.tails: dict[int, Tail] = {level: tail for level, tail in found.items() if tail}
        self._numbers = {level: number for number, level in enumerate(self.tails, 1)}
        self._first: dict[Ref, Branch] = {}
        for branch in self.unfolding.shown:
            if branch.level in self.tails:
                self._first.setdefault(self._ref(branch), branch)
        if screen.collapse and self.tails:
            hidden = [branch.path for branch in self.unfolding.shown if branch.level in self.tails]
            self.unfolding = Unfolding(self.derivation, screen.open, [*screen.fold, *hidden])

    def tail(self, branch: Branch) -> Repeat | None:
        if (tail := self.tails.get(branch.level)) is None:
            return None
        name = factor_term(self.words, self._numbers[branch.level], tail.scope, branch.states)
        value = self.words.worked(tail.value(branch), ref := self._ref(branch), self.derivation.exact)
        return Repeat(tail.start, name, value, self._first[ref] is branch, self.screen.collapse)

    def can_open(self, branch: Branch) -> bool:
        return super().can_open(branch) and not (self.screen.collapse and branch.level in self.tails)

    def own_steps(self) -> list[Step]:
        sentences: list[Math] = [[*whole, Prose(f". {said}")] for whole, said, _ in self.factors()]
        made = [Step(Ref(FACTOR, (number,)), said.copy) for number, said in enumerate(sentences, 1)]
        return made + super().own_steps()

    def explain(self, ref: Ref) -> Math:
        if ref.kind != FACTOR:
            return super().explain(ref)
        return [Prose("Worked out once: "), *self._cell(self._first[ref])] if ref in self._first else []

    def factors(self) -> list[tuple[Math, str, list[Math]]]:
        """Each factor's definition, how often the tree repeats it, and the cells of it that are in sight."""
        found = []
        for level, tail in self.tails.items():
            whole = [
                *factor_term(self.words, self._numbers[level], tail.scope, {}),
                " = ",
                *self._symbols(level),
            ]
            size = cells(tail.scope, self.network.sizes)
            what = f"each of its {count(size)} values" if size > 1 else "it"
            said = f"The tree works {what} out {count(tail.times)} times."
            found.append((whole, said, [self._cell(b) for b in self._first.values() if b.level == level]))
        return found

    def handout(self) -> list[Block]:
        blocks: list[Block] = []
        for whole, said, values in self.factors():
            blocks += [Lines([], [Line(math, "") for math in (whole, *values)]), Paragraph([Prose(said)])]
        return blocks + super().handout()

    def _ref(self, branch: Branch) -> Ref:
        return Ref(
            FACTOR, (self._numbers[branch.level], *(branch.states[v] for v in self.tails[branch.level].scope))
        )

    def _symbols(self, level: int) -> Math:
        nesting, fixed = self.derivation.nesting, self.words.query.fixed
        terms = [
            self.words.table_term(table, fixed) for table in nesting.tables[level][self.tails[level].start :]
        ]
        if level < len(nesting.order) and not nesting.is_one(level + 1):
            terms.append([self.words.sigma(nesting.order[level]), "⋯"])
        return joined(terms, " ")

    def _cell(self, branch: Branch) -> Math:
        repeat = self.tail(branch)
        assert repeat
        operands = self.words.factors(branch)[repeat.start :]
        return equation(repeat.name, *([multiplication(operands)] if operands[1:] else []), [repeat.value])
