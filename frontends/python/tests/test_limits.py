import signal
import threading
import time
from concurrent.futures import ThreadPoolExecutor

import pytest

import cgt_lang
from cgt_lang import Session, TimeLimitError

ENDLESS = "def endless(n); while true; end; end"


@pytest.mark.parametrize("work", ["canonical(domineering(9, 9))", "survey(1..9, endless)", "survey(1..9, calls_back)"])
def test_ctrl_c_stops_long_work_and_keeps_the_variables(work):
    """The timer is a Python thread, so it fires only if the work has released the GIL."""
    session = Session(time_limit=60)
    session["calls_back"] = lambda n: cgt_lang.canonical(cgt_lang.domineering(9, 9))
    session.run(f"G = 1; {ENDLESS}")
    threading.Timer(0.3, signal.raise_signal, [signal.SIGINT]).start()
    with pytest.raises(KeyboardInterrupt):
        session.run(work)
    assert session.run("G + 1") == 2


def test_the_time_limit_is_named_as_in_python():
    cgt_lang.configure(time_limit=0.05)
    with pytest.raises(TimeLimitError, match="`time_limit`"):
        str(cgt_lang.domineering(9, 9))
    with pytest.raises(ValueError, match="positive"):
        cgt_lang.configure(time_limit=0)


def test_the_memory_limit_counts_our_memory_and_not_pythons(python):
    program = """
import cgt_lang
session = cgt_lang.Session(memory_limit=60 * 2**20)
session["hoard"] = lambda: globals().update(kept=b"x" * (300 * 2**20))
print(session.run("x = hoard(); len([[k] for k in 1..10 ^ 5])"))
try:
    session.run("len([[k] for k in 1..10 ^ 7])")
except cgt_lang.MemoryLimitError:
    print("refused")
"""
    assert python(program) == "100000\nrefused"


def test_values_that_python_has_dropped_are_freed_and_the_others_stay(python):
    """Together these values take several times the limit."""
    program = """
import cgt_lang
cgt_lang.configure(memory_limit=40 * 2**20)
def switch(n, k):
    return f"{{{n * k % 31 + k * k}|{{{n // 31 % 29}|{-k}}}}}"
def hot(n):
    return cgt_lang.canonical(cgt_lang.Game(" + ".join(switch(n, k) for k in range(1, 7))))
kept = [game for n in range(800) for game in [hot(n)] if n % 100 == 0]
print([game - hot(100 * n) == 0 for n, game in enumerate(kept)].count(True))
"""
    assert python(program) == "8"


def test_a_thread_does_not_wait_for_another():
    session, started, finished = Session(), threading.Event(), threading.Event()
    session["goes_on"] = lambda: started.set() or time.sleep(0.01) or not finished.is_set()
    with ThreadPoolExecutor(4) as pool:
        busy = pool.submit(session.run, "while goes_on(); end")
        started.wait()
        values = list(pool.map(lambda n: str(cgt_lang.domineering(2, n)), range(1, 6)))
        with pytest.raises(RuntimeError, match="busy"):
            session.run("1")
        finished.set()
        busy.result()
    assert values == ["1", "±1", "{2|-1/2}", "miny(2)", "1/2"]
