"""Notices that a ruleset has been changed, since what is known of its positions would then be wrong."""

import threading
import weakref
from collections.abc import Callable
from types import FunctionType
from typing import Any, TypeVar

from ._bytecode import mentions
from ._errors import refusal

Result = TypeVar("Result")

# A larger collection is known by its length, so that each move stays cheap.
LARGEST_COPIED = 64
_PLAIN = (bool, int, float, str, tuple, frozenset, list, set, dict)


def _copy(value: Any) -> object:
    if type(value) not in (list, set, dict):
        return value
    return value.copy() if len(value) <= LARGEST_COPIED else (id(value), len(value))


def _is_same(a: object, b: object) -> bool:
    try:
        return a is b or bool(a == b)
    except ValueError:
        # Arrays have no single answer.
        return False


def _variables(class_: type) -> list[tuple[dict[str, Any], str]]:
    """The global variables that hold data which the methods read and never assign."""
    members = (member for base in class_.__mro__ for member in vars(base).values())
    methods = [each for each in members if isinstance(each, FunctionType) and each.__name__ != "__init__"]
    assigned = {name for method in methods for name in mentions(method.__code__).assigned}
    read = ((method.__globals__, name) for method in methods for name in mentions(method.__code__).globals)
    return [(space, name) for space, name in read if name not in assigned and type(space.get(name)) in _PLAIN]


class Watch:
    """What one ruleset was like when its methods last ran. They may keep caches and counts of their own."""

    def __init__(self, rules: object) -> None:
        self.variables = _variables(type(rules))
        self.state = self._state(rules)
        self.started = self.ended = 0
        self.lock = threading.RLock()

    def _state(self, rules: object) -> dict[str, object]:
        state = {f"self.{name}": _copy(value) for name, value in vars(rules).copy().items()}
        # Other rulesets may share a global cache, so only an assignment counts there.
        return state | {name: space.get(name) for space, name in self.variables}

    def check(self, rules: object) -> None:
        started = self.started
        if started != self.ended:
            return
        before, now = self.state, self._state(rules)
        changed = [name for name in now if name in before and not _is_same(before[name], now[name])]
        # On another thread, a method may have begun meanwhile.
        if changed and started == self.started:
            message = f"`{changed[0]}` has changed since this {type(rules).__name__} was first used"
            advice = "what is known of its positions would be wrong now: make a new instance"
            raise refusal(message, advice)

    def run(self, rules: object, method: Callable[[], Result]) -> Result:
        self.check(rules)
        with self.lock:
            self.started += 1
        try:
            return method()
        finally:
            with self.lock:
                self.state = self._state(rules)
                self.ended += 1


# By identity, and outside the instance, whose own state goes into pickles and fingerprints.
_WATCHES: dict[int, Watch] = {}


def watch_of(rules: object) -> Watch:
    if id(rules) not in _WATCHES:
        _WATCHES.setdefault(id(rules), Watch(rules))
        weakref.finalize(rules, _WATCHES.pop, id(rules), None)
    return _WATCHES[id(rules)]
