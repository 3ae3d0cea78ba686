//! Clobber, and backsliding Toads and Frogs. They need no theorems, so they are only rules with a style.

use crate::base::error::Result;
use crate::engine::Engine;
use crate::form::{Game, Move, Negation, Position, Site, Style};
use crate::rulesets::patterns::{PatternPosition, library};
use crate::rulesets::support::board::{Board, SIDES};
use crate::rulesets::support::fit::Fit;
use crate::value::Player;

pub(crate) static CLOBBER: Style = Style {
    negation: Some(Negation::SwapColours),
    order: Some(|position, _, moves| along_the_board(position, moves, 1)),
    regions: Some(clobber_regions),
    ..Style::named("clobber")
};

/// A toad tries forwards first.
pub(crate) static BACKSLIDING: Style = Style {
    negation: Some(Negation::SwapColoursAndEnds),
    order: Some(|position, player, moves| {
        along_the_board(position, moves, if player == Player::Left { -1 } else { 1 })
    }),
    ..Style::named("backsliding_toads_and_frogs")
};

pub(crate) fn position(engine: &Engine, style: &'static Style, board: Board) -> Result<Game> {
    let rules = library::built_in_rules(engine, style.name)?.expect("the library has it");
    let game = rules.on_board(engine, board)?;
    Ok(game.any_position().expect("rules give positions").with_style(style).into())
}

fn board(position: &Position) -> Board {
    position.state_of::<PatternPosition>().expect("it was made by rules").board()
}

/// Sorts moves by the piece that moves, along the length of the board, and then by where it goes, in this direction.
fn along_the_board(position: &Position, moves: &mut [Move], direction: i64) {
    let Board { rows, columns, .. } = board(position);
    let fit = Fit::new(rows, columns);
    let place = |site| match site {
        Site::Cell(row, column) => fit.bit(columns, row * columns + column) as i64,
        _ => 0,
    };
    moves.sort_by_key(|Move { sites, .. }| (place(sites[0]), direction * place(sites[1])));
}

/// In Clobber no stone ever enters an empty cell.
fn clobber_regions(engine: &Engine, position: &Position) -> Result<Vec<Game>> {
    let regions = board(position).regions(|letter| ".#".contains(letter), &SIDES, '.', engine.budget())?;
    regions.into_iter().map(|region| self::position(engine, &CLOBBER, region)).collect()
}
