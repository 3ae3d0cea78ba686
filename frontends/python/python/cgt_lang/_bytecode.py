"""What the code of a Python function mentions."""

import dis
import importlib.util
import sys
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from functools import lru_cache
from types import CodeType, ModuleType
from typing import Any


@dataclass(frozen=True)
class Mentions:
    """Those of a function, and of the functions and classes that are written inside it."""

    # The global variables that it reads, and those that it assigns.
    globals: tuple[str, ...]
    assigned: frozenset[str]
    # Of variables, attributes and modules.
    names: frozenset[str]
    strings: frozenset[str]
    # The level, the name and the members of each.
    imports: tuple[tuple[int, str, tuple[str, ...] | None], ...]

    def imported(self, package: str | None) -> Iterator[ModuleType]:
        """The modules that the code imports as it runs."""
        for level, relative, members in self.imports:
            with suppress(ImportError):
                name = importlib.util.resolve_name("." * level + relative, package)
                yield __import__(name, fromlist=members or ())
                yield sys.modules[name]


def _steps(code: CodeType) -> Iterator[dis.Instruction]:
    yield from dis.get_instructions(code)
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from _steps(constant)


@lru_cache(maxsize=4096)
def mentions(code: CodeType) -> Mentions:
    globals_, assigned, names, imports = set(), set(), set(), []
    constants: list[Any] = []
    for step in _steps(code):
        if step.opname in ("LOAD_CONST", "LOAD_SMALL_INT"):
            constants.append(step.argval)
        elif step.opname == "IMPORT_NAME":
            imports.append((constants[-2], step.argval, constants[-1]))
        elif step.opname in ("LOAD_GLOBAL", "LOAD_NAME", "LOAD_FROM_DICT_OR_GLOBALS"):
            globals_.add(step.argval)
        elif step.opname == "STORE_GLOBAL":
            assigned.add(step.argval)
        if step.opcode in dis.hasname:
            names.add(step.argval)
    members = (each for constant in constants for each in (constant if type(constant) is tuple else [constant]))
    strings = frozenset(member for member in members if type(member) is str)
    return Mentions(tuple(sorted(globals_)), frozenset(assigned), frozenset(names), strings, tuple(imports))
