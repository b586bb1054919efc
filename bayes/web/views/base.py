"""What every view has. A view's template is templates/views/<its name>.html."""

from collections.abc import Callable, Collection, Hashable, Mapping
from dataclasses import dataclass, field
from typing import ClassVar

from bayes.lazy import lazy
from bayes.network import Assignment
from bayes.notation.document import Block
from bayes.notation.pieces import LINE, Math, Ref
from bayes.notation.steps import Progress, Step
from bayes.notation.vocabulary import Wording
from bayes.web.screen import Screen


@dataclass(frozen=True)
class Marks:
    """What a view adds to the graph. A node's mark is its caption, and the stylesheet shades it."""

    asked: tuple[int, ...] | None = None  # in place of the query, for a view that asks something else
    nodes: Mapping[int, str] = field(default_factory=dict)
    ringed: frozenset[int] = frozenset()
    arrows: Mapping[tuple[int, int], str] = field(default_factory=dict)
    states: Assignment = field(default_factory=dict)
    centre: int | None = None  # what a large graph turns to, in place of the query


class View:
    """Its constructor does the work, and raises BayesError where that cannot be done."""

    label: ClassVar[str]
    hint: ClassVar[str] = "Click a value to observe it, a name to ask about it."
    opening: str = "The results are hidden. Guess the answer, then reveal one step at a time."
    also: ClassVar[str] = ""  # the action of the + on each node, if it has one
    setting: ClassVar[str] = "observe"  # the action of each value in the graph
    intervenes: ClassVar[bool] = False  # whether it heeds do(x)
    enumerates: ClassVar[bool] = False  # whether it has a derivation, with an order and folds
    normalises: ClassVar[bool] = False

    def __init__(self, words: Wording, screen: Screen) -> None:
        self.words, self.network, self.screen = words, words.network, screen

    def steps(self) -> list[Step]:
        raise NotImplementedError

    @lazy
    def progress(self) -> Progress:
        return Progress(self.steps(), self.screen.step)

    @lazy
    def conflict(self) -> dict[int, int]:
        """Observations that the working so far shows to be impossible together."""
        return {}

    def handout(self) -> list[Block]:
        """The view on paper."""
        raise NotImplementedError

    def marks(self) -> Marks:
        return Marks()

    def explain(self, ref: Ref) -> Math:
        """Where a picked number comes from."""
        return []

    def sources(self, ref: Ref) -> Collection[Ref]:
        """The numbers that a picked one was made from, where they lie apart from it."""
        return ()

    def summed_variable(self, ref: Ref) -> int | None:
        """The variable that a picked number is a sum over."""
        return None


class Narrated(View):
    """A view whose steps reveal its parts in turn, each with a sentence."""

    @lazy
    def parts(self) -> dict[Hashable, Step]:
        return {}

    def ref(self, key: Hashable) -> Ref:
        """The address of a part. For a new one, the address that `tell` is about to give it."""
        return self.parts[key].ref if key in self.parts else Ref(LINE, (0, len(self.parts)))

    def tell(self, key: Hashable, sentence: "Math | Callable[[], Math]") -> None:
        """A costly sentence comes as a function, as one at most is shown."""
        self.parts[key] = Step(self.ref(key), sentence if callable(sentence) else lambda: sentence)

    def shows(self, key: Hashable) -> bool:
        return key in self.parts and self.progress.shows(self.ref(key))

    def steps(self) -> list[Step]:
        return list(self.parts.values())
