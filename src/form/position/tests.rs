//! A ruleset with nothing but its moves and one theorem, which is the least that a built-in game needs.

use super::{Moves, Site, State, Term, Theorems};
use crate::base::error::Result;
use crate::engine::Engine;
use crate::form::{Game, evaluate, moves, questions};
use crate::value::{ByPlayer, PackedValue, Player};

/// A heap from which Left takes one counter, and Right takes two.
#[derive(PartialEq, Eq, Hash)]
struct OneOrTwo {
    size: usize,
    /// Whether it has the theorem that a heap of one counter is worth 1.
    has_theorem: bool,
}

impl State for OneOrTwo {
    fn term(&self, _: &Engine) -> Result<Term> {
        Ok(Term::call("one_or_two", [Term::number(self.size)]))
    }

    fn moves(&self, _: &Engine, player: Player, moves: &mut Moves) -> Result<()> {
        match self.size.checked_sub(player.pick(1, 2)) {
            Some(size) => moves.add(OneOrTwo { size, ..*self }, [Site::Counter(0, size)]),
            None => Ok(()),
        }
    }

    fn always_ends(&self) -> bool {
        true
    }

    fn theorems(&self) -> Option<&dyn Theorems> {
        if self.has_theorem { Some(self) } else { None }
    }
}

impl Theorems for OneOrTwo {
    fn value(&self, engine: &Engine) -> Result<Option<PackedValue>> {
        Ok(if self.size == 1 { Some(engine.values.number(1)?.into()) } else { None })
    }
}

/// The same game, written out in brackets.
fn in_brackets(size: usize) -> Game {
    let mut heaps = vec![Game::zero()];
    for size in 1..=size {
        let option = |player: Player| size.checked_sub(player.pick(1, 2)).map(|rest| heaps[rest].clone());
        heaps.push(Game::with_options(ByPlayer::new(|player| Vec::from_iter(option(player)))));
    }
    heaps.swap_remove(size)
}

#[test]
fn a_ruleset_with_no_solver_is_played_out() {
    let engine = Engine::new(Some(1));
    // Without a table of positions, the last of these would take for ever.
    for size in (0..12).chain([200]) {
        for has_theorem in [false, true] {
            let (heap, expected) = (Game::position(OneOrTwo { size, has_theorem }), in_brackets(size));
            let beside_star = |game: &Game| Game::sum([game.clone(), Game::star()]);
            let [outcome, expected_outcome] =
                [&heap, &expected].map(|game| questions::outcome(&engine, &beside_star(game)).unwrap());
            assert!(outcome == expected_outcome, "{size}");
            assert!(evaluate::value(&engine, &heap).unwrap() == evaluate::value(&engine, &expected).unwrap(), "{size}");
        }
    }
}

#[test]
fn a_move_in_a_sum_knows_its_summand_and_its_sites() {
    let engine = Engine::new(Some(1));
    let heap = |size| Game::position(OneOrTwo { size, has_theorem: false });
    let difference = |a, b| moves::difference(&engine, &heap(a), &heap(b)).unwrap();
    let listed = moves::legal_moves(&engine, &difference(3, 5), Player::Left).unwrap();
    let expected = [(0, vec![Site::Counter(0, 2)], difference(2, 5)), (1, vec![Site::Counter(0, 3)], difference(3, 3))];
    assert!(
        listed
            .into_iter()
            .map(|each| (each.summand, Vec::from_iter(each.picks.iter().map(|pick| pick.site)), each.to))
            .eq(expected)
    );
}
