"""Four samplers: a few samples with their working, then a long run beside the exact answer."""

import math
import re
from dataclasses import replace
from fractions import Fraction
from functools import partial
from itertools import islice

from bayes.errors import QueryError
from bayes.inference.enumeration import term_of
from bayes.inference.most_probable import completed
from bayes.inference.sampling import MOST_SAMPLES, Run, gibbs_reach, run
from bayes.inference.single_samples import Method, Sample, samples, seeded_numbers
from bayes.notation import figures
from bayes.notation.comparison import compared
from bayes.notation.document import Block, Grid, Paragraph
from bayes.notation.normalising import vector
from bayes.notation.pieces import Math, Number, Prose, Ref, relation
from bayes.notation.sampling import draw_sentence, rough
from bayes.notation.statements import counted
from bayes.notation.vocabulary import Wording
from bayes.web.parameters import read_probability
from bayes.web.plot import Curve, Plot, Point, plotted
from bayes.web.screen import Screen
from bayes.web.views.base import Marks, Narrated

_MOST_VARIABLES_SHOWN, _MOST_DRAWS, _SEEDED_SAMPLES, _MOST_STATES = 60, 240, 4, 6
_MOST_VARIABLES_FOR_A_LONGER_RUN = 10
_METHODS = {
    Method.PRIOR: ("Prior", "Draw each variable given its parents. The evidence is ignored."),
    Method.REJECTION: ("Rejection", "Draw each variable given its parents. Reject what denies the evidence."),
    Method.WEIGHTING: (
        "Likelihood weighting",
        "Fix the evidence, and weigh each sample by how likely that was.",
    ),
    Method.GIBBS: ("Gibbs", "Fix the evidence, and redraw each other variable given its Markov blanket."),
}


class Sampling(Narrated):
    label = "Sampling"
    also, intervenes = "also", True
    methods = {method: label for method, (label, _) in _METHODS.items()}  # noqa: RUF012
    sizes = {10**power: f"{10**power:,}" for power in range(2, 7)}  # noqa: RUF012

    def __init__(self, words: Wording, screen: Screen) -> None:
        super().__init__(words, screen)
        self.method, query = screen.method, words.query
        self.opening = self.rule = _METHODS[self.method][1]
        self._query = replace(query, evidence=query.forced) if self.method is Method.PRIOR else query
        self.start: dict[int, int] = {}
        self.warnings: list[str] = []
        is_gibbs = self.method is Method.GIBBS
        is_quick = not (is_gibbs or self.network.names[_MOST_VARIABLES_FOR_A_LONGER_RUN:])
        self.wanted = min(screen.samples or (100_000 if is_quick else 10_000), MOST_SAMPLES)
        self.columns = [v for v in self.network.causal_order if not (is_gibbs and v in query.evidence)]
        if is_gibbs:
            self._start_the_chain()
        self.unshown = ""  # why there are no single samples
        if self.network.names[_MOST_VARIABLES_SHOWN:]:
            self.unshown = f"Single samples are shown on networks of up to {_MOST_VARIABLES_SHOWN} variables."
        self.samples = self._single_samples()
        for row, sample in enumerate(self.samples):
            for draw in sample.draws:
                key = row, draw.variable
                self.tell(key, partial(draw_sentence, words, self.method, draw, self.ref(key)))
        if self.samples:
            self.tally = self._tally(self.ref("tally"))
            self.tell("tally", self.tally)
        self._run_long()

    def outcome(self, row: int) -> Math:
        sample = self.samples[row]
        if self.method is Method.WEIGHTING:
            weight = rough(self.words, sample.weight, self.ref((row, sample.draws[-1].variable)))
            return [f"w {relation([weight])} ", weight]
        return [Prose("kept" if sample.weight else "rejected")] if self.method is Method.REJECTION else []

    def cell(self, row: int, variable: int) -> tuple[Math, Math] | None:
        """The state drawn, and the number that drew it or the factor that it gave the weight."""
        draw = next((draw for draw in self.samples[row].draws if draw.variable == variable), None)
        if draw is None:
            return None
        ref, state = self.ref((row, variable)), self.words.state_label(variable, draw.state)
        if draw.number is None:
            return [state], ["×", rough(self.words, draw.chances[draw.state], ref)]
        return [state], [self.words.worked(draw.number, ref)]

    def marks(self) -> Marks:
        for row, sample in enumerate(self.samples):
            for draw in sample.draws:
                if self.progress.is_at(self.ref((row, draw.variable))):
                    return Marks(nodes={draw.variable: "lit"}, states=draw.states)
        return Marks(states=self.start if self.progress.step == 0 else {})

    def handout(self) -> list[Block]:
        blocks: list[Block] = [Paragraph([Prose(f"{self.methods[self.method]} sampling. {self.rule}")])]
        for row, sample in enumerate(self.samples):
            lines: list[list[Math]] = [
                [[self.words.symbol(draw.variable)], *(self.cell(row, draw.variable) or ())[::-1]]
                for draw in sample.draws
            ]
            caption = [Prose(f"Sample {row + 1} "), *self.outcome(row)]
            blocks.append(
                Grid(caption, [[Prose(word)] for word in ("Variable", "Number", "State")], lines, labels=1)
            )
        ends: list[Math] = [
            *([self.tally] if self.samples else []),
            self.parts["run"].sentence(),
            [Prose(self.account)],
        ]
        return [*blocks, *map(Paragraph, ends), *(Paragraph([Prose(said)]) for said in self.warnings)]

    def _start_the_chain(self) -> None:
        network, evidence = self.network, self._query.evidence
        self.start = {**completed(network, evidence), **self.screen.start, **evidence}
        if not all(term_of(network, variable, self.start).value for variable in self.start):
            self.warnings.append(
                "The chain cannot start: its first state, with this evidence, has probability 0."
            )
            self.start = {}
        elif (reach := gibbs_reach(self._query, self.start)) is None:
            self.warnings.append(
                "The tables hold zeros. They can trap Gibbs in a part of the states, for ever."
            )
        elif reach < 1:
            share = figures.probability(Fraction(reach), 4).text
            self.warnings.append(
                f"Zeros trap this chain. Changing one variable at a time, it can reach only states that "
                f"hold {share} of the posterior, so more samples will not mend its estimate."
            )

    def _single_samples(self) -> list[Sample]:
        if not self._can_run() or not self.columns or self.unshown:
            return []
        most = _MOST_DRAWS // len(self.columns)
        try:
            typed = list(map(_random_number, _split(self.screen.numbers)))
        except QueryError as error:
            self.warnings.append(f"Among your numbers, {error}")
            return []
        numbers = typed or seeded_numbers(self.screen.seed)
        found = list(
            islice(
                samples(self._query, self.method, numbers, self.start),
                most if typed else min(most, _SEEDED_SAMPLES),
            )
        )
        used = sum(draw.number is not None for sample in found for draw in sample.draws)
        if typed and not used:
            del found[1:]
        if typed[used:]:
            reason = "no more samples fit here" if len(found) == most else "they do not finish a sample"
            self.warnings.append(f"{counted(len(typed) - used, 'number')} at the end went unused: {reason}.")
        return found

    def _can_run(self) -> bool:
        return self.method is not Method.GIBBS or bool(self.start)

    def _tally(self, ref: Ref) -> Math:
        weights = [
            sum(
                (each.weight for each in self.samples if each.weight and case.items() <= each.states.items()),
                Fraction(),
            )
            for case in self._query.cases()
        ]
        if not (total := sum(weights)):
            return [Prose("None of these samples survives, so they give no estimate.")]
        shares = vector([rough(self.words, weight / total, ref) for weight in weights], _MOST_STATES)
        how = "Adding their weights" if self.method is Method.WEIGHTING else "Counting"
        return [Prose(f"{how} gives the estimate "), *shares]

    def _run_long(self) -> None:
        ref, wanted = self.ref("run"), self.wanted
        (self.exact,) = compared(self.words, [self._query], ref)
        done = (
            run(self._query, self.method, wanted, self.screen.seed, self.start) if self._can_run() else None
        )
        self.plot, self.estimate = None, []
        if not (done and done.trace):
            self.account = (
                f"None of {counted(done.count, 'sample')} survives, so there is no estimate."
                if done
                else "No samples."
            )
            self.tell("run", [Prose(self.account)])
            return
        shown = figures.distribution(done.trace[-1][1], self.words.precision.digits.decimals)
        self.estimate = vector([Number(text, True, ref) for text in shown], _MOST_STATES)
        self.tell("run", [Prose(f"{counted(done.count, 'sample')} give the estimate "), *self.estimate])

        said = [f"Only {done.count:,} fit the time allowed."] if done.count < wanted else []
        if done.useful < done.count:
            lost = "rejected" if self.method is Method.REJECTION else "of weight 0"
            said.append(f"{done.count - done.useful:,} of {done.count:,} were {lost}.")
        said += [f"Effective sample size: {done.effective:,.0f}."] if done.effective else []
        self.account = " ".join(said)

        self.plot = self._plot(done)

    def _plot(self, done: Run) -> Plot:
        span, cases = math.log10(max(done.count, 10)), list(self._query.cases())
        own = Wording(self._query, self.words.notation, self.words.precision)
        exact, curves = list(map(float, self.exact.shares)), []
        has_band = len(exact) == 2 and self.method in (Method.PRIOR, Method.REJECTION)
        for answer in plotted(exact or done.trace[-1][1]):
            points = [(math.log10(count) / span, shares[answer]) for count, shares in done.trace]
            band = _band(exact[answer], done.useful / done.count, span) if has_band else []
            curves.append(Curve(own.question(cases[answer]), points, exact[answer] if exact else None, band))
        ticks = [(power / span, figures.power_of_ten(power)) for power in range(int(span) + 1)]
        highest = max(max(curve.target or 0, curve.points[-1][1]) for curve in curves)
        return Plot(curves, ticks, 1.5 * highest, len(cases))


def _band(exact: float, kept: float, span: float) -> list[Point]:
    """Two standard errors on each side of a counted share, where the part `kept` of all samples count."""
    places = [step / 40 for step in range(41)]
    errors = [(at, 2 * math.sqrt(exact * (1 - exact) / (kept * 10 ** (at * span)))) for at in places]
    return [(at, min(exact + e, 1)) for at, e in errors] + [(at, max(exact - e, 0)) for at, e in errors[::-1]]


def _split(text: str) -> list[str]:
    """At spaces and semicolons, and at commas that are not decimal commas.

    >>> _split("0.3,0.5, .7"), _split("0,3; 0,5 0,7")
    (['0.3', '0.5', '.7'], ['0,3', '0,5', '0,7'])
    """
    return list(filter(None, re.split(r"[\s;,]+" if "." in text else r",?[\s;]+|,$", text.strip("[]()"))))


def _random_number(text: str) -> Fraction:
    if (number := read_probability(text)) == 1:
        raise QueryError("1 cannot be used: each must be below 1.")
    return number
