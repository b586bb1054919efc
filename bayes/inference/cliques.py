"""A junction tree's cliques, found from an elimination order."""

from collections.abc import Sequence
from dataclasses import dataclass

from bayes.inference.contraction import Scope
from bayes.inference.ordering import choose_order
from bayes.table import cells

_MOST_AXES = 32


@dataclass(eq=False, slots=True)
class Clique:
    own: list[int]  # the variables summed out here
    own_cells: int
    separator_cells: int
    tables: list[int]
    children: list["Clique"]

    @property
    def cells(self) -> int:
        return self.own_cells * self.separator_cells


def find_cliques(families: Sequence[Scope], sizes: Sequence[int], small: int) -> list[Clique]:
    """Children before parents, under one root that joins unconnected parts, merged up to `small` cells."""
    everything = list(range(len(sizes)))
    if len(sizes) <= _MOST_AXES and (joint := cells(everything, sizes)) <= small:
        return [Clique(everything, joint, 1, everything, [])]  # any order would be merged into this
    neighbours = choose_order(families, sizes).neighbours
    turn = {variable: place for place, variable in enumerate(neighbours)}.__getitem__
    cliques = {v: Clique([v], sizes[v], cells(linked, sizes), [], []) for v, linked in neighbours.items()}
    for table, family in enumerate(families):
        cliques[min(family, key=turn)].tables.append(table)
    root = Clique([], 1, 1, [], [])
    ordered = []
    for variable, separator in neighbours.items():
        ordered += _absorb_children(cliques[variable], small, _MOST_AXES - len(separator))
        parent = cliques[min(separator, key=turn)] if separator else root
        parent.children.append(cliques[variable])
    return [*ordered, *_absorb_children(root, small, _MOST_AXES), root]


def _absorb_children(clique: Clique, most_cells: int, most_own: int) -> list[Clique]:
    """Merge in the children that leave the clique small. Return the others."""
    kept: list[Clique] = []
    inherited: list[Clique] = []
    for child in sorted(clique.children, key=lambda child: child.own_cells):
        if clique.cells * child.own_cells <= most_cells and len(clique.own) + len(child.own) <= most_own:
            clique.own += child.own
            clique.own_cells *= child.own_cells
            clique.tables += child.tables
            inherited += child.children
        else:
            kept.append(child)
    clique.children = kept + inherited
    return kept
