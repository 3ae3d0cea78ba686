import pickle

import pytest
from test_rulesets import Queen

import cgt_lang
from cgt_lang import CgtError, Game, Session


def stored():
    """What tests/stored/pickle-1.pickle holds."""
    session = Session()
    session.run('k = 2; game h(n) = {h(n - j) for j in 1..k if j <= n}; game d = ruleset(rule("..", "##"))')
    things = session.run("[h(4) + d(2, 2), h, d, {0, 1|*}, tiny(on), cycle_graph(3), misere(*2), thermograph(±1)]")
    return [*things, Game(1), Queen()(1, 4), cgt_lang.Left, cgt_lang.mean]


def assert_whole(things):
    game, heap, dominoes, written, *others = things
    assert str(cgt_lang.form(game)) == "h(4) + d(2, 2)" and game == Game("*")
    assert [str(move) for move in cgt_lang.left(heap(2))] == ["h(1)", "h(0)"]
    assert dominoes(1, 4) == Game("*2") and str(cgt_lang.form(written)) == "{0, 1|*}"
    assert [(type(thing), thing) for thing in others] == [(type(thing), thing) for thing in stored()[4:]]


def test_a_pickle_keeps_the_form():
    assert_whole(pickle.loads(pickle.dumps(stored())))


def test_a_pickle_of_version_1_opens_whole(project):
    assert_whole(pickle.loads((project / "tests/stored/pickle-1.pickle").read_bytes()))


def test_the_games_that_version_0_1_pickled_open_whole(project):
    games = pickle.loads((project / "tests/stored/pickle-1-games.pickle").read_bytes())
    assert [str(game) for game in games] == ["{1|0}", "{2*|-1/2*}", "*3", "↑", "±{2|1}"]


def test_a_later_version_is_refused():
    with pytest.raises(CgtError, match="newer than this cgt"):
        pickle.loads(pickle.dumps(Game("*")).replace(b'"version":2', b'"version":9'))


def test_pickling_evaluates_nothing():
    assert str(cgt_lang.form(pickle.loads(pickle.dumps(cgt_lang.domineering(30, 30))))) == "domineering(30, 30)"


def test_an_exception_keeps_its_help():
    with pytest.raises(CgtError) as caught:
        cgt_lang.mean("*")
    assert pickle.loads(pickle.dumps(caught.value)).help == caught.value.help is not None
