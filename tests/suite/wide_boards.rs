//! Searches on regions that need 128 bits, or bitboards of any length, against plain play.

use crate::plain_rules::{Board, OnBoard, components};
use crate::support::for_all;
use cgt_lang::{Calculator, Parts, Player, Ruleset};
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;

/// The plain rules, with only one reduction: cells that do not touch are played apart.
#[derive(Clone, PartialEq, Eq, Hash)]
struct Apart(OnBoard, u8);

impl Ruleset for Apart {
    type Position = Board;

    fn moves(&self, board: &Board, player: Player) -> Vec<Board> {
        self.0.moves(board, player)
    }

    fn describe(&self, board: &Board) -> String {
        self.0.describe(board)
    }

    fn split(&self, board: Board, parts: &mut Parts<Board>) {
        components(&board, self.1).into_iter().for_each(|part| parts.push(part));
    }
}

/// A square board that is blank but for a random corner, and thin arms along the two edges that meet there.
fn hooks(side: usize, corner: &'static str, arm: u8, blank: u8) -> impl Strategy<Value = Board> {
    vec(vec(select(corner.as_bytes()), 3), 3).prop_map(move |corner| {
        let letter = |row: usize, column: usize| match (row, column) {
            (1..=3, 1..=3) => corner[row - 1][column - 1],
            (0, _) | (_, 0) => arm,
            _ => blank,
        };
        (0..side).map(|row| (0..side).map(|column| letter(row, column)).collect()).collect()
    })
}

fn search_agrees(name: &'static str, corner: &'static str, arm: u8, blank: u8) {
    let exact = Calculator::new();
    for side in [9, 12] {
        for_all(3, hooks(side, corner, arm, blank), |board| {
            let text = OnBoard(name).describe(&board);
            let value = exact.position(Apart(OnBoard(name), blank), board).value().unwrap();
            for rival in ["0", "*", "*2", &format!("mean({value})"), &format!("left_stop({value}) + *"), &value] {
                let searcher = Calculator::new();
                let compare = |game| searcher.parse(game).unwrap().compare(&searcher.parse(rival).unwrap()).unwrap();
                assert_eq!(compare(&text), compare(&value), "{text} ? {rival}");
            }
            assert_eq!(Calculator::new().parse(&text).unwrap().value().unwrap(), value, "{text}");
        });
    }
}

#[test]
fn domineering() {
    search_agrees("domineering", "..#", b'.', b'#');
}

#[test]
fn cram() {
    search_agrees("cram", ".#", b'.', b'#');
}

#[test]
fn clobber() {
    search_agrees("clobber", "xxo..", b'x', b'.');
}
