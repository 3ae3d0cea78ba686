import os
import signal
import threading
import time
from contextlib import suppress
from fractions import Fraction
from pathlib import Path

import dask.config
import pandas
import pytest
from distributed import Client, LocalCluster

import cgt_lang
import cgt_lang.dask
from cgt_lang import CgtError, Session


def hotness(graph):
    return cgt_lang.temperature(cgt_lang.snort(graph))


def test_pandas_reads_a_journal():
    graphs = cgt_lang.trees(6)
    results = cgt_lang.survey(graphs, hotness, Path("j.jsonl"))
    assert results == [hotness(graph) for graph in graphs] == cgt_lang.survey(graphs, hotness, "j.jsonl")
    frame = pandas.read_json("j.jsonl", lines=True, dtype=False).iloc[1:]
    assert sorted(map(Fraction, frame["result"])) == sorted(results)


def test_the_time_limit_of_an_item_reaches_through_python():
    assert cgt_lang.survey([2, 9], lambda n: cgt_lang.mean(cgt_lang.domineering(n, n)), seconds=1) == [0, None]


def test_an_exception_names_its_item():
    with pytest.raises(ZeroDivisionError) as caught:
        cgt_lang.survey([1, 0, 0], lambda n: Fraction(1, n))
    assert caught.value.__notes__ == ["in a survey, for the item 0 at index 1"]


def test_a_journal_knows_all_that_a_python_function_reads(python):
    def run(scale, word, padding=""):
        return python(f"""{padding}
import functools, cgt_lang
WORDS = {{"a", "b", "c", "{word}"}}
class Scale:
    def of(self, n): return {scale} * n
@functools.cache
def helper(n): return Scale().of(n) + len(WORDS)
try: print(cgt_lang.survey([1], lambda n: helper(n), "j.jsonl"))
except cgt_lang.CgtError as error: print("another function" in error.message)
""")

    assert [run(2, "d"), run(2, "d", "\n# moved\n"), run(3, "d"), run(2, "e")] == ["[6]", "[6]", "True", "True"]


def spin(n):
    while n:
        with suppress(Exception):
            sum(range(100))
    return n


def test_python_code_that_runs_out_of_time_is_stopped_and_tried_again():
    def careless(n):
        with suppress(CgtError):
            return cgt_lang.mean(cgt_lang.domineering(n, n))
        return "made up"

    assert cgt_lang.survey([9], careless, "j.jsonl", 0.1) == [None]
    assert '"timeout"' in Path("j.jsonl").read_text()
    assert cgt_lang.survey([1, 0, 1], spin, None, 0.5) == [None, 0, None]


def test_an_interrupt_stops_python_code_on_every_thread():
    threading.Timer(0.3, os.kill, (os.getpid(), signal.SIGINT)).start()
    with pytest.raises(KeyboardInterrupt):
        cgt_lang.survey([1, 1, 1], spin)
    assert cgt_lang.survey([0, 0], spin) == [0, 0]


def test_a_python_function_gets_its_items_as_they_are():
    items = [(1, 2), 0.5, {1: (2,)}, [1, (2,)], Fraction(2), cgt_lang.Game(1), range(3)]
    assert cgt_lang.survey(items, repr, "j.jsonl") == list(map(repr, items)) == cgt_lang.survey(items, repr, "j.jsonl")
    assert cgt_lang.survey([(1, 2)], "p -> sum(p)") == cgt_lang.survey([(1, 2)], cgt_lang.sum) == [3]


@pytest.fixture(scope="module")
def client():
    local = LocalCluster(n_workers=2, threads_per_worker=1, processes=True, host="127.0.0.1", dashboard_address=None)
    with local, Client(local) as client:
        yield client


def test_a_cluster_writes_the_same_journal(client):
    session = Session()
    session.run('game c = ruleset(rule("..", "##")); game h(n) = {h(k) for k in 0..<n}; def f(b) = [c(b), left(h(2))]')
    boards = cgt_lang.polyominoes(6)
    expected = cgt_lang.survey(boards, session["f"], "here.jsonl")
    cgt_lang.survey(boards[:5], session["f"], "there.jsonl")
    assert cgt_lang.dask.survey(client, boards, session["f"], "there.jsonl") == expected
    here, there = (sorted(Path(name).read_text().splitlines()) for name in ("here.jsonl", "there.jsonl"))
    assert here == there


def test_a_worker_keeps_its_tables_between_batches(client):
    class Counted(cgt_lang.ImpartialRuleset):
        calls = 0

        def moves(self, heap):
            self.calls += 1
            return range(heap)

    heap = Counted()

    def cost(_):
        before = heap.calls
        cgt_lang.grundy(heap(10))
        return heap.calls - before

    assert 1 <= sum(map(bool, cgt_lang.dask.survey(client, range(12), cost, batch_size=1))) <= 2


def test_errors_and_time_limits_cross_the_cluster(client):
    assert cgt_lang.dask.survey(client, [2, 9], "n -> mean(domineering(n, n))", seconds=1) == [0, None]
    with pytest.raises(CgtError, match="for the item 0"):
        cgt_lang.dask.survey(client, [1, 0], "n -> 1 / n")


def test_a_failure_on_a_cluster_keeps_results_and_frees_the_workers(client):
    with pytest.raises(CgtError, match="for the item 9"):
        cgt_lang.dask.survey(client, range(10), "n -> 1 / (n - 9)", "j.jsonl", batch_size=10)
    assert len(Path("j.jsonl").read_text().splitlines()) == 10

    def fail(pair):
        time.sleep(pair[0])
        while pair[1]:
            pass
        raise ValueError(pair)

    with pytest.raises(ValueError, match="0.5"):
        cgt_lang.dask.survey(client, [(0.5, False), (0, False), (0, True)], fail, batch_size=1)
    workers = client.nthreads()
    assert [client.submit(abs, -1, workers=[name], pure=False).result(timeout=60) for name in workers] == [1, 1]


def test_a_worker_may_be_killed_midway(client):
    def slowly(n):
        time.sleep(0.05)
        return [n * n, os.getpid()]

    def kill():
        while not journal.exists() or str(victim) not in journal.read_text():
            time.sleep(0.01)
        os.kill(victim, signal.SIGKILL)
        held.append(len(journal.read_text().splitlines()))

    journal, victim, held = Path("j.jsonl").resolve(), min(client.run(os.getpid).values()), []
    killer = threading.Thread(target=kill, daemon=True)
    killer.start()
    results = cgt_lang.dask.survey(client, range(60), slowly, journal, batch_size=2)
    assert [square for square, _ in results] == [n * n for n in range(60)]
    assert held[0] < 61 == len(journal.read_text().splitlines())


def test_a_survey_keeps_within_a_workers_memory_limit():
    """Without that, its tables would grow until Dask paused the worker, which would then never free them."""
    with (
        LocalCluster(
            n_workers=1, threads_per_worker=1, host="127.0.0.1", dashboard_address=None, memory_limit="300MB"
        ) as local,
        Client(local) as client,
        # However long a restart takes, the cluster must not give the worker up.
        dask.config.set({"distributed.deploy.lost-worker-timeout": "1 ms"}),
    ):
        with pytest.raises(cgt_lang.MemoryLimitError):
            cgt_lang.dask.survey(client, [400], 'n -> len(["x" * 10^6 for k in 1..n])')
        # Each of these values takes its room for good, so the worker must be restarted.
        processes = client.run(os.getpid)
        hot = "n -> is_number(canonical({2^800000 + n | 0}))"
        assert cgt_lang.dask.survey(client, range(2000), hot) == [False] * 2000 and client.run(os.getpid) != processes
