"""How results show in a notebook, without depending on the code that draws them."""

from collections.abc import Callable
from typing import Any, ClassVar


class Displayable:
    """A result that notebooks show as HTML. The package sets `draw` when it is imported."""

    draw: ClassVar[Callable[[Any], str]]

    def _repr_html_(self) -> str:
        return Displayable.draw(self)
