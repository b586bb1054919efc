"""Multiplying two factors and summing variables out, as one matrix product."""

from collections.abc import Container, Sequence

from bayes.table import Array

Scope = tuple[int, ...]


class Arrangement:
    """Lays a factor out as a stack of matrices, and back."""

    __slots__ = ("_axes", "_inverse", "_moved", "_shape", "order", "stack")

    def __init__(self, scope: Scope, order: Scope, stack: tuple[int, ...], sizes: Sequence[int]) -> None:
        self.order, self.stack = order, stack
        self._axes: list[int] = []
        if order != scope:
            self._shape: list[int] = []
            self._moved, axis_of = [], {}
            for variable in scope:
                if sizes[variable] > 1:  # one state needs no axis, and numpy allows only 64
                    axis_of[variable] = len(self._shape)
                    self._shape.append(sizes[variable])
            self._inverse = [0] * len(axis_of)
            for variable in order:
                if variable in axis_of:
                    self._inverse[axis_of[variable]] = len(self._axes)
                    self._axes.append(axis_of[variable])
                    self._moved.append(sizes[variable])

    def apply(self, values: Array) -> Array:
        if self._axes:
            values = values.reshape(self._shape).transpose(self._axes)
        return values.reshape(self.stack)

    def undo(self, stack: Array) -> Array:
        return stack.reshape(self._moved).transpose(self._inverse) if self._axes else stack


class Contraction:
    """The plan for `left × right`, with every shared variable that is not in `keep` summed out.

    `matmul(plan.left.apply(a), plan.right.apply(b))` is the result, over `plan.scope`.
    The product before summing is never stored.
    """

    __slots__ = ("left", "products", "right", "scope", "shape")

    def __init__(self, left: Scope, right: Scope, keep: Container[int], sizes: Sequence[int]) -> None:
        stacked, rows, summed, columns = [], [], [], []
        depth = height = inner = width = 1
        for variable in left:
            if variable not in right:
                rows.append(variable)
                height *= sizes[variable]
            elif variable in keep:
                stacked.append(variable)
                depth *= sizes[variable]
            else:
                summed.append(variable)
                inner *= sizes[variable]
        for variable in right:
            if variable not in left:
                columns.append(variable)
                width *= sizes[variable]
        stack = (depth,) if stacked else ()
        self.left = Arrangement(left, (*stacked, *rows, *summed), (*stack, height, inner), sizes)
        self.right = Arrangement(right, (*stacked, *summed, *columns), (*stack, inner, width), sizes)
        self.scope = (*stacked, *rows, *columns)
        self.shape = (*stack, height, width)
        self.products = depth * height * inner * width
