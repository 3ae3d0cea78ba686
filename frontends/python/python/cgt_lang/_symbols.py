"""Outcomes, relations, genera and Smith values. Each is a `str`, so that it prints, joins and hashes as its text."""

from numbers import Integral
from typing import Any, ClassVar, Self

from . import _native
from ._errors import refusal


class Symbol(str):
    """It can be compared with its own kind, with a string that spells one, and with `None`."""

    __slots__ = ()
    _kind: ClassVar[str]
    _description: ClassVar[str]

    def __new__(cls, text: str) -> Any:
        return _native.symbol(cls._kind, text)

    def _of_kind(self, other: object) -> Self:
        """What it is compared with, as one of its own kind."""
        if isinstance(other, type(self)):
            return other
        if isinstance(other, str) and not isinstance(other, Symbol):
            return type(self)(other)
        message, advice = f"cannot compare {self._description} with {_described(other)}", self._advice()
        raise refusal(message, advice)

    def _advice(self) -> str:
        return f'compare it with another, or with a string such as `"{self}"`'

    def __eq__(self, other: object) -> bool:
        # An array compares its elements. `None` is what a survey gives for an item that ran out of time.
        if other is None or not isinstance(other, str) and hasattr(other, "__array__"):
            return NotImplemented
        return str.__eq__(self, other) is True or str(self) == str(self._of_kind(other))

    def __ne__(self, other: object) -> bool:
        is_equal = self.__eq__(other)
        return is_equal if is_equal is NotImplemented else not is_equal

    __hash__ = str.__hash__

    def __le__(self, other: str) -> bool:
        """By text, where the theory has no order, so that they can be sorted and grouped."""
        return str(self) <= str(self._of_kind(other))

    def __ge__(self, other: str) -> bool:
        return self._of_kind(other).__le__(self)

    def __lt__(self, other: str) -> bool:
        return self <= other and self != other

    def __gt__(self, other: str) -> bool:
        return self >= other and self != other

    def __reduce__(self) -> tuple[type, tuple[str]]:
        return type(self), (str(self),)


def _described(thing: object) -> str:
    return thing._description if isinstance(thing, Symbol) else f"a value of the type {type(thing).__name__}"


class Outcome(Symbol):
    """Who wins: `"L"`, `"R"`, `"N"` or `"P"`. The order is partial, and is Left's: L > P > R and L > N > R."""

    __slots__ = ()
    _kind, _description = "outcome", "an outcome"

    def _advice(self) -> str:
        return 'write `"L"`, `"R"`, `"N"` or `"P"`; for a player, ask `winner(G, first)`'

    def __le__(self, other: str) -> bool:
        return _native.is_at_most(self, self._of_kind(other))


class Relation(Symbol):
    """How two games compare: `"<"`, `">"`, `"="` or `"‖"`."""

    __slots__ = ()
    _kind, _description = "relation", "a relation"


class Genus(Symbol):
    """The genus of an impartial game, such as `"4^146"`."""

    __slots__ = ()
    _kind, _description = "genus", "a genus"


class SmithValue(Symbol):
    """An infinite Grundy value of a loopy game. It is unequal to every finite one."""

    __slots__ = ()
    _kind, _description = "smith", "a Smith value"

    def __eq__(self, other: object) -> bool:
        if isinstance(other, str) and not isinstance(other, Symbol):
            other = SmithValue(other)
        return not isinstance(other, Integral | _native.Value) and super().__eq__(other)

    __hash__ = str.__hash__


_CLASSES = {class_._kind: class_ for class_ in (Outcome, Relation, Genus, SmithValue)}
for _class in _CLASSES.values():
    _class.__module__ = "cgt_lang"


def made(kind: str, text: str) -> Symbol:
    """From the engine's own text, which needs no check."""
    return str.__new__(_CLASSES[kind], text)
