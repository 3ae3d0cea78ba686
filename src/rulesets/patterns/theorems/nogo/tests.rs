//! Endings against the definition of NoGo, played cell by cell.

use super::*;
use crate::rulesets::support::bits::Bits64;
use crate::value::{Sign, Value};
use fastrand::Rng;
use std::collections::HashMap;

const WALL: u16 = 0;
const EMPTY: u16 = 3;
type Board = [u16; 64];

fn neighbours(cell: usize) -> impl Iterator<Item = usize> {
    let steps = [(cell >= 8, -8), (cell < 56, 8), (cell % 8 >= 1, -1), (cell % 8 < 7, 1)];
    steps.into_iter().filter(|step| step.0).map(move |step| cell.wrapping_add_signed(step.1))
}

fn breathes(board: &Board, stone: usize, seen: &mut [bool; 64]) -> bool {
    seen[stone] = true;
    neighbours(stone)
        .any(|next| board[next] == EMPTY || board[next] == board[stone] && !seen[next] && breathes(board, next, seen))
}

fn options(board: &Board, player: Player) -> Vec<Board> {
    let after = |cell: usize| {
        let mut next = *board;
        next[cell] = player.pick(1, 2);
        let mut stones = neighbours(cell).chain([cell]).filter(|&near| ![WALL, EMPTY].contains(&next[near]));
        stones.all(|stone| breathes(&next, stone, &mut [false; 64])).then_some(next)
    };
    (0..64).filter(|&cell| board[cell] == EMPTY).filter_map(after).collect()
}

fn value_of(values: &Values, board: &Board, known: &mut HashMap<Board, Value>) -> Value {
    if let Some(&value) = known.get(board) {
        return value;
    }
    let sides = ByPlayer::new(|player| options(board, player).iter().map(|it| value_of(values, it, known)).collect());
    let value = values.simplify(sides).unwrap();
    known.insert(*board, value);
    value
}

/// A board with a few walls, after random play has left so many empty cells or has come to an end.
fn random_board(random: &mut Rng, most_empty: usize) -> Board {
    let (rows, columns) = random.choice([(1, 8), (2, 5), (3, 3), (3, 5), (4, 5), (5, 5)]).unwrap();
    let is_open = |cell: usize| cell / 8 < rows && cell % 8 < columns;
    let mut board = std::array::from_fn(|cell| if is_open(cell) && random.usize(..12) > 0 { EMPTY } else { WALL });
    while board.iter().filter(|&&code| code == EMPTY).count() > most_empty {
        let player = random.choice(Player::BOTH).unwrap();
        let Some(next) = random.choice(options(&board, player)) else { break };
        board = next;
    }
    board
}

#[test]
fn an_ending_has_the_winner_that_its_value_shows() {
    let (values, mut random) = (Values::new(), Rng::with_seed(5));
    let (plug_in, mut answers) = (NoGo::<Bits64> { frame: Frame::new(8, 8) }, [0; 2]);
    let numbers = [(1, 0), (-2, 0), (1, 1), (-3, 2)].map(|(count, exponent)| values.fraction(count, exponent).unwrap());
    let mut small = [&numbers[..], &[Value::ZERO, Value::STAR, values.nimber(2).unwrap()]].concat();
    for _ in 0..24 {
        small.push(values.simplify(ByPlayer::new(|_| random.choice(&small).into_iter().copied().collect())).unwrap());
    }
    for _ in 0..1200 {
        let mut total = if random.bool() { Value::ZERO } else { *random.choice(&small).unwrap() };
        let mut sum = State::<[Bits64; 2]>::zero(4);
        sum.add_value(&values, Sign::Plus, total.into()).unwrap();
        let boards = random.choice([&[8][..], &[7], &[9], &[6], &[4, 4], &[3, 5], &[3, 3, 2]]).unwrap();
        let boards = Vec::from_iter(boards.iter().map(|&most_empty| random_board(&mut random, most_empty)));
        for board in &boards {
            let sign = random.choice([Sign::Plus, Sign::Minus]).unwrap();
            let value = values.signed(sign, value_of(&values, board, &mut HashMap::new())).unwrap();
            total = values.sum(total, value).unwrap();
            sum.terms.large.push((Planes::from_codes(2, &Vec::from_iter(board.iter().copied().enumerate())), sign));
        }
        if let Some(wins) = plug_in.left_wins(&sum, &values).unwrap() {
            assert_eq!(wins, values.wins_first(Player::Left, total), "{boards:?}");
            answers[usize::from(wins)] += 1;
        }
    }
    assert!(answers.iter().all(|&count| count > 300), "{answers:?}");
}
