"""A journal notices a change to what its function reads, even one that alters none of the results that it holds."""

import shutil
from pathlib import Path

import pytest

import cgt_lang

PROGRAM = """
import sys
sys.dont_write_bytecode = True
import cgt_lang
from dataclasses import *
from functools import *
sys.path.insert(0, ".")
sys.modules.pop("statistics", None)
{definition}
try: print(cgt_lang.survey([0], f, "j.jsonl"))
except cgt_lang.CgtError as error: print(error.message)
"""
HELPER = "def g(n): return FACTOR * n"


@pytest.mark.parametrize(
    ("definition", "named"),
    [
        ("import own.part\ndef f(n): return own.part.g(n)", "`own.part.g`"),
        ("def f(n):\n  from own import part\n  return part.g(n)", "`own.part.g`"),
        ("def f(n):\n  import own.part as p\n  return p.g(n)", "`own.part.g`"),
        (
            "import types, own.part\nbox = types.SimpleNamespace(m=own.part)\ndef f(n): return box.m.g(n)",
            "`own.part.g`",
        ),
        ("from own import part\ndef h(m, n): return m.K * n\ndef f(n): return h(part, n)", "`own.part.K`"),
        ("from own import part\ndef f(n): return getattr(part, 'k'.upper()) * n", "`own.part.K`"),
        ("from own import part\npart.J = FACTOR\ndef f(n): return part.J * n", "`own.part.J`"),
        ("import statistics\ndef f(n): return statistics.g(n)", "`statistics.g`"),
        ("from statistics import g\ndef f(n): return g(n)", "`g`"),
        ("K = FACTOR\ndef f(n): return globals()['K'] * n", "`K`"),
        ("K = FACTOR\n@cache\ndef h(n): return K * n\ndef f(n): return h(n)", "`K`"),
        (f"{HELPER}\ndef h(n): return g(n)\ndef f(n): return h(n)", "`g`"),
        ("import re\nP = re.compile('FACTOR')\ndef f(n): return len(P.findall('x'))", "`P`"),
        ("def make(k): return lambda n: k * n\nf = make(FACTOR)", "`k`"),
        ("def h(k, n): return k * n\nf = update_wrapper(partial(h, FACTOR), h)", "`h`"),
        ("def h(ORDER): return FIRST\ndef f(n): return h(a=n, b=2 * n)", "`h`"),
        ("def f(n): return f.k * n\nf.k = FACTOR", "`f`"),
        ("@dataclass\nclass C:\n  k: int = field(default_factory=lambda: FACTOR)\ndef f(n): return C().k * n", "`C`"),
        ("class C:\n  @cached_property\n  def k(self): return FACTOR\ndef f(n): return C().k * n", "`C`"),
        ("@singledispatch\ndef f(n): pass\nf.register(int, lambda n: FACTOR * n)", "`f`"),
        ("def f(n): return int(open('k.txt').read()) * n", "`the file k.txt`"),
        ("import pathlib\nK = pathlib.Path('k.txt')\ndef f(n): return int(K.read_text()) * n", "`the file k.txt`"),
    ],
)
def test_a_change_is_named(python, definition, named):
    def run(factor, order):
        Path("own").mkdir(exist_ok=True)
        Path("own/__init__.py").touch()
        module = f"import threading\nlock = threading.Lock()\nK = FACTOR\n{HELPER}".replace("FACTOR", factor)
        for name, text in [("own/part.py", module), ("statistics.py", module), ("k.txt", factor)]:
            Path(name).write_text(text)
        text = definition.replace("FACTOR", factor).replace("ORDER", order).replace("FIRST", order[0])
        return python(PROGRAM.format(definition=text))

    assert run("1", "a, b") == run("1", "a, b") == "[0]"
    refusal = run("20", "b, a")
    assert "another function" in refusal and named in refusal


def test_what_the_function_does_not_read_may_change(python):
    def run(other):
        Path("own.py").write_text(f"K = 1\nunused = {other}\n")
        definition = f"""
import own
real = {other}
def f(n):
    with open("log.txt", "a") as log:
        print(n, file=log)
    return own.K + n.real
"""
        return python(PROGRAM.format(definition="\n" * other + definition))

    assert run(1) == run(2) == "[1]"


SCALE = 3


def hotness(size):
    return SCALE * cgt_lang.temperature(cgt_lang.domineering(*size))


def test_a_journal_of_version_1_is_taken_up(project):
    stored = project / "tests/stored/python-journal-1.jsonl"
    shutil.copy(stored, "j.jsonl")
    sizes = [(2, 2), (2, 3), (1, 2)]
    assert cgt_lang.survey(sizes, hotness, "j.jsonl") == [3, 3.75, -3]
    finished = Path("j.jsonl").read_text()
    assert finished.startswith(stored.read_text())
    assert cgt_lang.survey(sizes, hotness, "j.jsonl") == [3, 3.75, -3] and Path("j.jsonl").read_text() == finished
