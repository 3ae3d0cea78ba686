"""Proofs and checkpoints from Python, and the second checker against the first."""

import pathlib
import pickle
import random
import subprocess
import sys

import pytest

import cgt_lang
from cgt_lang import CgtError, Session

SECOND_CHECKER = pathlib.Path(__file__).parents[3] / "tests" / "second_checker.py"

THEOREMS = [
    "domineering(6, 6), Left",
    'clobber("xoxo|oxox|xoxo"), 0',
    "cram(4, 5), *2",
    "node_kayles(graph(18, [e for i in 0..<9 for e in [[i, (i + 1) % 9], [i, 9 + i], [9 + i, 9 + (i + 2) % 9]]])), *",
    'amazons("x..|..o") + toads_and_frogs("TT.FF"), {1|-1}',
    'torus(ruleset(spread(rule(".", "x"), ["." => "o"]), rule("o.", "##")))(2, 3), Right',
    "kayles(7) + grundys_game(9) + subtraction([1, 2], [2, 3])(6), nogo(1, 4)",
]


def first_checker_accepts(path):
    command = pathlib.Path(sys.executable).with_name("cgt")
    return subprocess.run([command, "verify", path], capture_output=True).returncode == 0


def second_checker_accepts(paths):
    lines = subprocess.run([sys.executable, SECOND_CHECKER, *paths], capture_output=True, text=True).stdout.splitlines()
    return [line.startswith("holds: ") for line in lines]


def test_the_two_checkers_agree(tmp_path):
    paths = [tmp_path / f"{number}.proof" for number in range(len(THEOREMS))]
    for theorem, path in zip(THEOREMS, paths, strict=True):
        Session().run(f'save(proof({theorem}), "{path.as_posix()}")')
    assert all(map(first_checker_accepts, paths))
    assert second_checker_accepts(paths) == [True] * len(paths)

    generator, mutants = random.Random(1), [tmp_path / f"mutant-{number}.proof" for number in range(40)]
    for mutant in mutants:
        words = generator.choice(paths[4:]).read_text("utf-8").split(" ")
        words[generator.randrange(3, len(words))] = generator.choice(words)
        mutant.write_text(" ".join(words), "utf-8")
    assert second_checker_accepts(mutants) == list(map(first_checker_accepts, mutants))


def test_a_proof_is_printed_pickled_and_saved(tmp_path):
    proof = cgt_lang.proof(cgt_lang.nim(1, 2), cgt_lang.Left)
    assert str(proof).startswith("A proof that Left wins nim(1, 2) if Left starts")
    cgt_lang.save(pickle.loads(pickle.dumps(proof)), str(tmp_path / "nim.proof"))
    assert first_checker_accepts(tmp_path / "nim.proof")


def test_a_checkpoint_is_a_setting(tmp_path):
    path = tmp_path / "work"
    assert Session(checkpoint=path).run("grundy(cram(3, 10))") == 2
    assert len(path.read_text().splitlines()) > 1
    path.write_text("something else")
    with pytest.raises(CgtError, match="not a checkpoint"):
        cgt_lang.configure(checkpoint=path)
