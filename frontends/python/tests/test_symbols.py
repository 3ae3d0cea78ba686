import itertools
import json
import pickle
from collections import Counter

import pandas
import pytest

import cgt_lang
from cgt_lang import CgtError, Game, Genus, Outcome, Relation, Session, SmithValue

GAMES = {"L": 1, "R": -1, "N": Game("*"), "P": 0}


def symbols():
    smith = Session().run("game g(n) = {g(n), 0}; grundy(g(0))")
    return [cgt_lang.outcome(1), cgt_lang.compare(Game("*"), 0), cgt_lang.genus(cgt_lang.kayles(5)), smith]


def test_they_print_join_and_hash_as_their_text():
    assert list(map(type, symbols())) == [Outcome, Relation, Genus, SmithValue]
    assert repr(symbols()[:3]) == "['L', '‖', '4^146']" and json.dumps(symbols()[0]) == '"L"'
    outcomes = [cgt_lang.outcome(game) for game in cgt_lang.born_by(1)]
    assert Counter(outcomes)["N"] == cgt_lang.tally(outcomes)["N"] == 1 and sorted("".join(outcomes)) == list("LNPR")
    frame = pandas.DataFrame({"outcome": outcomes})
    assert (frame["outcome"] == "N").sum() == (outcomes[0] == frame["outcome"]).sum() == 1


def test_a_string_is_read_as_one_of_their_kind():
    outcome, relation, genus, smith = symbols()
    assert outcome == "L" == outcome != "R" and relation == "||" and genus == "4^{146}" and smith == str(smith)
    assert smith != 0 and [outcome, None].count(None) == 1


@pytest.mark.parametrize("other", [cgt_lang.Left, "Left", "l", 1, True, Game(1), Relation(">")], ids=repr)
def test_anything_else_is_an_error(other):
    outcome = cgt_lang.outcome(1)
    for ask in (lambda: outcome == other, lambda: other == outcome, lambda: outcome != other, lambda: outcome > other):
        with pytest.raises(CgtError):
            ask()


def test_outcomes_are_ordered_by_what_left_wins():
    def wins(letter):
        return {
            first for first in (cgt_lang.Left, cgt_lang.Right) if cgt_lang.winner(GAMES[letter], first) is cgt_lang.Left
        }

    for g, h in itertools.product(GAMES, repeat=2):
        a, b = cgt_lang.outcome(GAMES[g]), cgt_lang.outcome(GAMES[h])
        expected = [wins(g) < wins(h), wins(g) <= wins(h), wins(g) > wins(h), wins(g) >= wins(h)]
        assert [a < b, a <= b, a > b, a >= b] == [a < h, a <= h, g > b, g >= b] == expected


def test_the_others_can_be_sorted_and_grouped():
    genera = [cgt_lang.genus(cgt_lang.kayles(n)) for n in range(6)]
    assert pandas.DataFrame({"genus": genera}).groupby("genus").size().to_dict() == Counter(map(str, genera))
    with pytest.raises(CgtError):
        assert symbols()[3] > 2


def test_a_player_is_no_string():
    with pytest.raises(CgtError, match="without quotes"):
        assert cgt_lang.winner(1, cgt_lang.Right) == "Left"


def test_they_keep_their_types_in_pickles_sessions_and_journals():
    def typed(things):
        return [(type(thing), str(thing)) for thing in things]

    stored = [cgt_lang.survey(symbols(), lambda symbol: symbol, "j.jsonl") for _ in range(2)]
    for back in (pickle.loads(pickle.dumps(symbols())), cgt_lang.reverse(symbols()[::-1]), *stored):
        assert typed(back) == typed(symbols())
