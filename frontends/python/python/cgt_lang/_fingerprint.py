"""A fingerprint of a Python function and all that it reads, so that a journal is used only for the same question.

A pickle would not do. It holds a function by its name alone, or else with its file and its line, and the order of a set
changes from run to run. Here each variable and file that is read gets a digest of its own, so a change can be named.
"""

import copyreg
import dataclasses
import hashlib
import inspect
import os
import re
import site
import sys
import sysconfig
from collections import deque
from collections.abc import Hashable, Iterator, Mapping
from contextlib import suppress
from functools import cached_property, lru_cache, partial, partialmethod
from pathlib import Path
from types import CodeType, FunctionType, MappingProxyType, MethodType, ModuleType
from typing import Any

from ._bytecode import mentions
from ._errors import CgtError

_LIBRARY_FOLDERS = (sysconfig.get_path("stdlib"), site.getusersitepackages(), *site.getsitepackages())
# What Python and cloudpickle keep in a class beside what its author wrote.
_BOOKKEEPING = ("_abc_impl",)
_METHODS = (FunctionType, staticmethod, classmethod, property, partialmethod)
_KINDS_OF_CALL = inspect.CO_VARARGS | inspect.CO_VARKEYWORDS
# Code with one of these may read any member of a module.
_REFLECTING = {"getattr", "vars", "__dict__", "attrgetter", "getmembers", "eval", "exec"}
_READING = re.compile(r"open|read.*|load.*|.*fromtxt|fromfile")
_WRITING = re.compile(r"write.*|save.*|dump|to_(csv|json|pickle|parquet|file)|tofile")
_WRITING_MODE = re.compile(r"[wax][bt+]*|r[bt]?\+[bt]?")


def fingerprint(thing: object) -> str:
    describer = _Describer()
    return _digest((describer.describe(thing), sorted(describer.digests().items())))


def reads(thing: object) -> list[tuple[str, str]]:
    """The name and the digest of each thing that it reads. A helper's digest leaves out what that reads in turn."""
    describer = _Describer()
    own = _digest(describer.describe(thing))
    return list({getattr(thing, "__name__", type(thing).__name__): own, **describer.digests()}.items())


def _digest(description: object) -> str:
    return hashlib.sha256(repr(description).encode()).hexdigest()


@lru_cache(maxsize=1024)
def _is_in_library(file: str) -> bool:
    return any(Path(file).resolve().is_relative_to(Path(folder).resolve()) for folder in _LIBRARY_FOLDERS)


def _is_installed(namespace: Mapping[str, Any]) -> bool:
    """A library is known by its names alone. Its place tells it from the user's module of the same name."""
    name, file = namespace.get("__name__") or "", namespace.get("__file__")
    package = name.partition(".")[0]
    if name == "__main__" or package == __package__:
        return package == __package__
    return _is_in_library(file) if file else package in sys.stdlib_module_names


def _is_installed_class(class_: type) -> bool:
    module = sys.modules.get(class_.__module__)
    return _is_installed(vars(module) if module else {"__name__": class_.__module__})


def _cells(function: FunctionType) -> Iterator[tuple[str, int, object]]:
    """The name, the identity and the value of each that has a value."""
    for name, cell in zip(function.__code__.co_freevars, function.__closure__ or (), strict=True):
        with suppress(ValueError):
            yield name, id(cell), cell.cell_contents


class _Describer:
    def __init__(self) -> None:
        # The identities of the things that are being described, outermost first.
        self.open: list[int] = []
        # The name of each variable that has been met, and those whose values are still to be described.
        self.labels: dict[Hashable, str] = {}
        self.waiting: deque[tuple[str, object]] = deque()
        # The user's own modules, and what the code that has been met mentions.
        self.modules: list[ModuleType] = []
        self.names: set[str] = set()
        self.paths: set[str] = set()
        self.may_write = False

    def digests(self) -> dict[str, str]:
        """Of all that the things described so far read, by name."""
        digests = self._work_off()
        # A module may be passed from hand to hand, so any of the code may read its members.
        while self._read_members(self.names):
            digests |= self._work_off()
        while self.names & _REFLECTING and self._read_members(None):
            digests |= self._work_off(is_lenient=True)
        return digests | self._files()

    def _work_off(self, is_lenient: bool = False) -> dict[str, str]:
        digests = {}
        while self.waiting:
            label, value = self.waiting.popleft()
            self.open = []
            try:
                digests[label] = _digest(self.describe(value))
            except CgtError:
                # Nothing shows that this lock or file, say, is read at all.
                if not is_lenient:
                    raise
        return digests

    def _read(self, place: Hashable, name: str, value: object) -> str:
        if place not in self.labels:
            label, taken = name, set(self.labels.values())
            while label in taken:
                label += "'"
            self.labels[place] = label
            self.waiting.append((label, value))
            if name != "__file__":
                self._note_path(value)
        return self.labels[place]

    def _read_members(self, names: set[str] | None) -> bool:
        """Those with these names, or all. It says whether any is new."""
        for module in self.modules:
            for name, value in sorted(vars(module).items()):
                if not name.startswith("__") and (names is None or name in names):
                    self._read((id(vars(module)), name), f"{module.__name__}.{name}", value)
        return bool(self.waiting)

    def _note_path(self, value: object) -> None:
        if isinstance(value, str | Path):
            self.paths.add(str(value))

    def _files(self) -> dict[str, str]:
        """Those that the code names. If it writes any, the text cannot show which, and a log must not count as data."""
        if self.may_write or any(map(_WRITING.fullmatch, self.names)) or not any(map(_READING.fullmatch, self.names)):
            return {}
        digests = {}
        for path in sorted(self.paths):
            with suppress(OSError, ValueError):
                if os.path.isfile(path) and os.path.getsize(path):
                    with open(path, "rb") as file:
                        digests[f"the file {path}"] = hashlib.file_digest(file, "sha256").hexdigest()
        return digests

    def describe(self, thing: Any) -> object:
        if thing is None or thing is ... or type(thing) in (bool, float, complex, str, bytes):
            return thing
        if type(thing) is int:
            return "int", hex(thing)
        if id(thing) in self.open:
            return "again", self.open.index(id(thing))
        self.open.append(id(thing))
        parts = self._parts(thing)
        description = type(thing).__name__, [self.describe(part) for part in parts]
        self.open.pop()
        return description

    def _parts(self, thing: Any) -> Any:
        if type(thing) in (list, tuple):
            return thing
        if type(thing) in (dict, MappingProxyType):
            return thing.items()
        if type(thing) in (set, frozenset):
            return sorted(repr(self.describe(member)) for member in thing)
        if isinstance(thing, ModuleType):
            if not _is_installed(vars(thing)) and thing not in self.modules:
                self.modules.append(thing)
            return [thing.__name__]
        if isinstance(thing, CodeType):
            counts = thing.co_posonlyargcount, thing.co_argcount, thing.co_flags & _KINDS_OF_CALL
            parameters = thing.co_varnames[: thing.co_argcount + thing.co_kwonlyargcount]
            return thing.co_code, thing.co_consts, thing.co_names, thing.co_exceptiontable, counts, parameters
        if isinstance(thing, MethodType):
            return thing.__func__, thing.__self__
        if isinstance(thing, property):
            return thing.fget, thing.fset
        if isinstance(thing, cached_property):
            return [thing.func]
        if isinstance(thing, FunctionType):
            return self._library_function(thing) if _is_installed(thing.__globals__) else self._function(thing)
        if isinstance(thing, type):
            return self._class(thing)
        # A library's wrapper, such as a cache, changes as it is used. A `partial` holds arguments.
        if hasattr(thing, "__wrapped__") and _is_installed_class(type(thing)) and not isinstance(thing, partial):
            return [thing.__wrapped__]
        return self._state(thing)

    def _library_function(self, function: FunctionType) -> Any:
        """A library's decorator may hold the user's functions, and its own arguments."""
        held = [getattr(function, name, None) for name in ("__wrapped__", "registry")]
        cells = [value for _, _, value in _cells(function) if type(value) in (FunctionType, bool, int, float, str)]
        return function.__module__, function.__qualname__, held, cells if held[1] is None else None

    def _function(self, function: FunctionType) -> Any:
        code, namespace = mentions(function.__code__), function.__globals__
        names = set(code.globals)
        if code.names & {"globals", "eval", "exec"}:
            names |= {word for string in code.strings for word in re.findall(r"\w+", string)}
        read = [self._read((id(namespace), name), name, namespace[name]) for name in sorted(names & namespace.keys())]
        shared = [self._read(cell, name, value) for name, cell, value in _cells(function)]
        self.names |= code.names
        self.may_write |= "open" in code.names and any(map(_WRITING_MODE.fullmatch, code.strings))
        for value in (*code.strings, *(function.__defaults__ or ()), *(function.__kwdefaults__ or {}).values()):
            self._note_path(value)
        imported = list(code.imported(namespace.get("__package__")))
        defaults = function.__defaults__, function.__kwdefaults__
        return function.__code__, defaults, vars(function), read, shared, imported

    def _class(self, class_: type) -> Any:
        if _is_installed_class(class_):
            return class_.__module__, class_.__qualname__

        def is_written(name: str, member: object) -> bool:
            if name.startswith("__"):
                return isinstance(member, _METHODS)
            return name not in _BOOKKEEPING and not type(member).__name__.endswith(("descriptor", "getter"))

        members = {name: member for name, member in sorted(vars(class_).items()) if is_written(name, member)}
        fields = dataclasses.fields(class_) if dataclasses.is_dataclass(class_) else ()
        factories = [field.default_factory for field in fields if field.default_factory is not dataclasses.MISSING]
        return class_.__name__, class_.__bases__, members, factories

    def _state(self, thing: Any) -> Any:
        try:
            reduce = copyreg.dispatch_table.get(type(thing))
            reduction = reduce(thing) if reduce else thing.__reduce_ex__(4)
        except TypeError as error:
            raise CgtError(
                f"a journal must know all that its function reads, and cannot look into a {type(thing).__name__}\n"
                "help: make it inside the function, or do without the journal"
            ) from error
        if isinstance(reduction, str):
            return getattr(thing, "__module__", None), reduction
        return [list(part) if isinstance(part, Iterator) else part for part in reduction]
