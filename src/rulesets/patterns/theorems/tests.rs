//! Each plug-in against the bare rules, on random boards.

use super::{GAMES, plug_in};
use crate::engine::{Engine, Proof};
use crate::rulesets::patterns::analysis::derived::Derived;
use crate::rulesets::patterns::bitboards::planes::{Planes, Unbounded};
use crate::rulesets::patterns::meaning::moves::Topology;
use crate::rulesets::patterns::meaning::surface::Surface;
use crate::rulesets::patterns::solving::sum::Sum;
use crate::rulesets::patterns::spelling::library::rules_of;
use crate::rulesets::patterns::spelling::pattern::Pattern;
use crate::rulesets::patterns::spelling::rule::{Reading, Rule, Sides};
use crate::rulesets::support::bits::Bits64;
use crate::rulesets::support::board::Board;
use crate::value::{LowerBound, Player, Sign};
use fastrand::Rng;
use std::sync::Arc;

fn derived(engine: &Engine, sides: &Sides) -> Derived {
    Derived::new(sides, Topology::Plane, engine.budget()).unwrap()
}

/// A small patch of letters in the last corner of a board of walls. The sizes reach each width of bitboard, and both
/// ways in which a board can lie in its frame.
fn random_board(random: &mut Rng, letters: &str) -> Board {
    let (rows, columns) = match letters {
        "TF." => (1, random.choice([12, 64, 65, 128, 129]).unwrap()),
        _ => random.choice([(4, 4), (8, 8), (1, 12), (12, 1), (3, 10), (10, 3), (9, 10), (10, 9), (12, 12)]).unwrap(),
    };
    let height = rows.min(random.usize(2..5));
    let width = columns.min(if letters == "." { 18 } else { 10 } / height);
    let (letters, is_chequered) = (Vec::from_iter(letters.chars().chain("...#".chars())), random.bool());
    let mut cell = |row: usize, column: usize| match *random.choice(&letters).unwrap() {
        _ if row < rows - height || column < columns - width => '#',
        'x' | 'o' if is_chequered => ['x', 'o'][(row + column) % 2],
        letter => letter,
    };
    Board { rows, columns, cells: (0..rows * columns).map(|index| cell(index / columns, index % columns)).collect() }
}

/// Without its plug-in, a game would pass the next test by comparing the bare rules with themselves.
#[test]
fn every_game_gets_its_plug_in() {
    let surfaces = [(4, 4, false), (12, 1, true)].map(|(rows, columns, is_transposed)| Surface::Grid {
        rows,
        columns,
        stride: columns,
        wraps: [false; 2],
        is_transposed,
    });
    for &(name, letters) in GAMES {
        let attaches = |surface: &Surface| {
            let in_one_word = match letters.len() {
                1 => plug_in::<[Bits64; 1]>(name, surface).is_some(),
                _ => plug_in::<[Bits64; 2]>(name, surface).is_some(),
            };
            in_one_word && plug_in::<Unbounded>(name, surface).is_some()
        };
        assert!(surfaces.iter().any(attaches), "{name} is listed, but gets no plug-in");
    }
}

/// NoGo has no bare rules. The suite compares it with a plain list of its moves.
#[test]
fn a_plug_in_changes_no_value() {
    for &(name, letters) in GAMES.iter().filter(|game| game.0 != "nogo") {
        let (engine, sides) = (Engine::new(Some(1)), rules_of(name).unwrap().unwrap());
        let with_theorems = Arc::new(derived(&engine, &sides));
        let mut bare = derived(&engine, &sides);
        assert_eq!(bare.theorems.take(), Some(name));
        let bare = Arc::new(bare);
        for seed in 0..300 {
            let board = random_board(&mut Rng::with_seed(seed), letters);
            let [quick, plain] = [&with_theorems, &bare].map(|derived| {
                let sum = Sum::on_boards(derived, &[(derived.codes(&board), Sign::Plus)]);
                engine.values.unpack(sum.value(&engine, Proof::PlayEnds).unwrap()).unwrap()
            });
            assert!(quick == plain, "{name}({:?})", board.text());
        }
    }
}

#[test]
fn the_bounds_of_amazons_are_true() {
    let (engine, mut random) = (Engine::new(Some(1)), Rng::with_seed(3));
    let (values, mut bare) = (&engine.values, derived(&engine, &rules_of("amazons").unwrap().unwrap()));
    bare.theorems = None;
    let surface = Surface::Grid { rows: 8, columns: 8, stride: 8, wraps: [false; 2], is_transposed: false };
    let (bare, plug_in) = (Arc::new(bare), plug_in::<[Bits64; 2]>("amazons", &surface).unwrap());
    let mut territories = 0;
    for _ in 0..400 {
        let (rows, columns) = random.choice([(1, 8), (8, 1), (2, 5), (3, 3), (3, 4)]).unwrap();
        let cells = (0..rows * columns).map(|_| random.choice("xo.....###".chars().collect::<Vec<_>>()).unwrap());
        let board = Board { rows, columns, cells: cells.collect() };
        let sum = Sum::on_boards(&bare, &[(bare.codes(&board), Sign::Plus)]);
        let value = values.unpack(sum.value(&engine, Proof::PlayEnds).unwrap()).unwrap();
        let code = |index: usize| "#xo.".find(board.cells[index]).unwrap() as u16;
        let codes = Vec::from_iter((0..rows * columns).map(|at| (at / columns * 8 + at % columns, code(at))));
        let bounds = plug_in.guess(&Planes::from_codes(2, &codes)).unwrap().lower_bounds;
        for (player, moves) in Player::BOTH.into_iter().flat_map(|player| (-12..12).map(move |moves| (player, moves))) {
            let bound = bounds[player] + LowerBound::of_integer(moves.into());
            let sum = values.sum(value, values.fraction(player.sign() * moves, 0).unwrap()).unwrap();
            assert!(!bound.wins_first() || values.wins_first(player, sum), "{:?}", board.text());
            assert!(!bound.wins_second() || !values.wins_first(player.opponent(), sum), "{:?}", board.text());
        }
        territories += usize::from(bounds.left.floor().max(bounds.right.floor()) > 0);
    }
    assert!(territories > 50, "{territories}");
}

#[test]
fn a_plug_in_attaches_to_the_same_moves_in_other_letters_and_to_no_others() {
    let rule = |old, new, directions| {
        let pattern = Pattern::parse(old, new).unwrap();
        let reading = Reading::named(directions, &pattern).unwrap();
        Arc::new(Rule::new(pattern, reading))
    };
    let engine = Engine::new(Some(1));
    let theorems =
        |left, right| derived(&engine, &Sides { left, right, needs_liberties: false, is_hexagonal: false }).theorems;
    let frogs = vec![rule("_ab", "ba_", "E"), rule("b_", "_b", "W")];
    let toads = vec![rule("_a", "a_", "W"), rule("ab_", "_ba", "E")];
    assert_eq!(theorems(toads.clone(), Some(frogs.clone())), Some("toads_and_frogs"));
    assert_eq!(theorems(toads[..1].to_vec(), Some(frogs)), None);
    assert_eq!(theorems(vec![rule("oo", "xy", "NW")], None), Some("cram"));
    assert_eq!(theorems(vec![rule("..", "xx", "N")], Some(vec![rule("..", "oo", "W")])), Some("domineering"));
    assert_eq!(theorems(vec![rule("..", "#.", "S")], Some(vec![rule("..", "##", "E")])), None);
    assert_eq!(theorems(vec![rule("..", "##", "king")], None), None);
}
