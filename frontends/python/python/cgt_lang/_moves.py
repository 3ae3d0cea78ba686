"""Lists of games that are searched as the language searches them."""

import sys
from fractions import Fraction
from typing import Any, SupportsIndex

from ._convert import compiled
from ._native import Game


class Games(list[Any]):
    """In a list of moves, a ruleset's position is sought by position, as an illegal move may equal a legal one."""

    __slots__ = ()

    def _of_cgt(self, sought: object) -> bool:
        return isinstance(sought, Game) and all(isinstance(item, Game | int | Fraction) for item in self)

    def __contains__(self, sought: object) -> bool:
        if not self._of_cgt(sought):
            return super().__contains__(sought)
        return compiled("index")(self, sought) is not None

    def count(self, sought: object) -> int:
        return int(compiled("count")(self, sought)) if self._of_cgt(sought) else super().count(sought)

    def index(self, sought: object, start: SupportsIndex = 0, stop: SupportsIndex = sys.maxsize) -> int:
        if not self._of_cgt(sought):
            return super().index(sought, start, stop)
        place: int | None = compiled("index")(self[start:stop], sought)
        if place is None:
            raise ValueError("this game is not in the list")
        return range(len(self))[start:stop][place]

    def remove(self, sought: object) -> None:
        del self[self.index(sought)]

    def __getitem__(self, place: Any) -> Any:
        found = super().__getitem__(place)
        return Games(found) if isinstance(place, slice) else found

    def __add__(self, other: list[Any]) -> "Games":
        return Games([*self, *other]) if isinstance(other, list) else NotImplemented

    def copy(self) -> "Games":
        return Games(self)
