//! Games that a front end shows, plays and edits by pointing.

use super::state::Session;
use crate::api::answers::Answer;
use crate::base::error::{Error, Result};
use crate::base::table::{Map, OrderedSet, Set};
use crate::engine::Engine;
use crate::form::{self, Diagram, Form, Game, Term, moves};
use crate::lang::builtins;
use crate::lang::object::Object;
use crate::render::{self, Printer, Sketch, Spot};
use crate::theory::convention::Convention;
use crate::value::{Player, Sign};
use sha2::{Digest, Sha256};
use std::sync::Arc;

/// A sum with more parts is shown as one.
const MAX_PARTS: usize = 24;
const MAX_MOVES: usize = 5000;
/// The text of a part or a move is cut after this many bytes.
const QUOTED: usize = 240;
/// The name of a move depends on so many bytes of its text.
const NAMED: usize = 1 << 14;

/// A game as it is written, in one session. It evaluates nothing until it is asked.
#[derive(Clone)]
pub struct Position {
    game: Game,
    session: Arc<()>,
}

/// What `play` or `misere_play` asks for. See [`Console::play`](crate::Console::play).
#[derive(Clone)]
#[non_exhaustive]
pub struct Match {
    /// Where play starts.
    pub position: Position,
    /// Who starts.
    pub first: Player,
    /// Whose side the user takes.
    pub user: Player,
    /// Whether the last to move wins or loses.
    pub convention: Convention,
}

/// One part of a sum, as it is shown.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Drawing {
    /// The part as it is written, which may be cut short.
    pub text: String,
    /// Whether the part is the negative of what is drawn, so that the players have each other's moves.
    pub is_negative: bool,
    /// An SVG document, if the part has a picture.
    pub svg: Option<String>,
    /// What can be pointed at in the picture.
    pub sites: Vec<Site>,
}

/// A cell, a counter, a vertex or an edge in a [`Drawing`].
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Site {
    /// Where it is and what it holds, in words.
    pub name: String,
    /// Its outline as SVG path data, in the coordinates of the picture.
    pub path: String,
    /// Whether the path is a line rather than an outline.
    pub is_edge: bool,
}

/// An option of a [`Position`].
#[derive(Clone)]
#[non_exhaustive]
pub struct Move {
    /// The whole position that it leaves.
    pub to: Position,
    /// That position as it is written, which may be cut short.
    pub text: String,
    /// Tells it from the other moves, whatever their order: the text, with a hash of all of it if that is cut short.
    pub name: String,
    /// The index of the [`Drawing`] in which it is made.
    pub part: usize,
    /// The ways to make it by pointing, each as indices of sites in their natural order. There may be none.
    pub gestures: Vec<Vec<usize>>,
}

fn parts(engine: &Engine, game: &Game) -> Result<Vec<Game>> {
    Ok(moves::few_summands(engine, game, MAX_PARTS)?
        .filter(|parts| !parts.is_empty())
        .unwrap_or_else(|| vec![game.clone()]))
}

/// Links hold these names, so they must not change.
fn name_of(engine: &Engine, game: &Game) -> Result<String> {
    let text = Object::Form(game.clone()).text(engine, Default::default(), Some(NAMED))?;
    if text.len() <= QUOTED {
        return Ok(text);
    }
    let hash = String::from_iter(Sha256::digest(&text)[..8].iter().map(|byte| format!("{byte:02x}")));
    Ok(format!("{}… {hash}", &text[..text.floor_char_boundary(QUOTED / 4)]))
}

/// A part without its minus sign, and that sign.
fn unsigned(part: &Game) -> (&Game, Sign) {
    if let Form::Negative(inner) = part.form() { (inner, Sign::Minus) } else { (part, Sign::Plus) }
}

fn spots(diagram: &Diagram) -> Vec<Spot> {
    Sketch::from(diagram.clone()).spots()
}

/// The letters that a cell or a vertex may be given. A built-in game refuses those that are not its own.
fn letters(part: &Game, diagram: &Diagram) -> Vec<char> {
    let position = part.any_position();
    let own = match (position.and_then(|position| position.look().letters), diagram) {
        (Some(letters), _) => letters,
        (None, Diagram::Board(rows)) if position.is_some_and(|position| position.is_defined()) => {
            [vec!['x', 'o'], rows.concat()].concat()
        }
        _ => "xoTFLRE".chars().collect(),
    };
    let pieces = own.into_iter().filter(|&letter| letter != '#');
    OrderedSet::from_iter(['.'].into_iter().chain(pieces).chain(['#'])).into_iter().collect()
}

impl Match {
    pub(super) fn new(game: &Game, session: &Arc<()>, [first, user]: [Player; 2], convention: Convention) -> Match {
        Match { position: Position { game: game.clone(), session: session.clone() }, first, user, convention }
    }
}

impl Session {
    /// The game that one expression gives, as it is written. Like [`Self::evaluate`], this changes nothing.
    pub fn position(&mut self, expression: &str) -> Result<Position> {
        self.with_result_of(expression, |session, object| Ok(session.position_of(object.to_game(&session.engine)?)))
    }

    fn position_of(&self, game: Game) -> Position {
        Position { game, session: self.identity.clone() }
    }

    /// Asks something of a position, under limits of its own. A sum has been laid out as a plain list of its parts.
    fn examine<T>(&mut self, position: &Position, ask: impl FnOnce(&mut Self, Game) -> Result<T>) -> Result<T> {
        if !Arc::ptr_eq(&position.session, &self.identity) {
            return Err(Error::new("this position belongs to another session"));
        }
        self.guarded(|session| {
            let game = Game::sum(parts(&session.engine, &position.game)?);
            ask(session, game)
        })
    }

    fn quoted(&self, game: &Game) -> Result<String> {
        Object::Form(game.clone()).text(&self.engine, self.settings.style.plain(), Some(QUOTED))
    }

    /// What a built-in function of one argument, such as `canonical`, `outcome` or `thermograph`, gives for a position.
    pub fn ask_of(&mut self, position: &Position, function: &str) -> Result<Answer> {
        self.examine(position, |session, game| {
            let result = builtins::apply(&session.engine, function, Object::Game(game))?;
            session.answer_of_object(&result)
        })
    }

    /// Each part of a position.
    pub fn drawings(&mut self, position: &Position) -> Result<Vec<Drawing>> {
        self.examine(position, |session, game| {
            let draw = |part: &Game| {
                let (svg, spots) =
                    Sketch::of(&session.engine, unsigned(part).0)?.map(|sketch| (sketch.svg(), sketch.spots())).unzip();
                let site =
                    |Spot { site, name, path }| Site { name, path, is_edge: matches!(site, form::Site::Edge(_)) };
                let sites = spots.into_iter().flatten().map(site).collect();
                Ok(Drawing { text: session.quoted(part)?, is_negative: unsigned(part).1 == Sign::Minus, svg, sites })
            };
            parts(&session.engine, &game)?.iter().map(draw).collect()
        })
    }

    /// The moves of a player, in the order of `options`. More than 5,000 are an error.
    pub fn moves(&mut self, position: &Position, player: Player) -> Result<Vec<Move>> {
        self.examine(position, |session, game| {
            let (engine, mut moves) = (&session.engine, Vec::new());
            if moves::options(engine, &game, player)?.len() > MAX_MOVES {
                return Err(Error::new("this game has too many moves to show: the limit is 5,000"));
            }
            let parts = parts(engine, &game)?;
            let places = parts.iter().map(|part| places(engine, part)).collect::<Result<Vec<_>>>()?;
            for ((summand, to), gestures) in render::gestures(engine, &game, player)? {
                // A sum of many parts is shown as one, which has no picture.
                let part = if parts.len() == 1 { 0 } else { summand };
                let indices = |gesture: Vec<_>| gesture.iter().map(|site| places[part].get(site).copied()).collect();
                moves.push(Move {
                    text: session.quoted(&to)?,
                    name: name_of(engine, &to)?,
                    to: session.position_of(to),
                    part,
                    gestures: gestures.into_iter().filter_map(indices).collect(),
                });
            }
            Ok(moves)
        })
    }

    /// Who wins a position when `first` starts. `None` is a draw.
    pub fn winner(&mut self, position: &Position, first: Player, convention: Convention) -> Result<Option<Player>> {
        self.examine(position, |session, game| convention.winner(&session.engine, &game, first))
    }

    /// The indices among [`Self::moves`] of those with which a player wins.
    pub fn winning_moves(&mut self, position: &Position, player: Player, convention: Convention) -> Result<Vec<usize>> {
        let moves = self.moves(position, player)?;
        self.examine(position, |session, game| {
            indices(&session.engine, &moves, &convention.winning_moves(&session.engine, &game, player)?)
        })
    }

    /// The index among [`Self::moves`] of one that wins, or failing that, of one that draws.
    pub fn good_move(&mut self, position: &Position, player: Player, convention: Convention) -> Result<Option<usize>> {
        let moves = self.moves(position, player)?;
        self.examine(position, |session, game| {
            let good = Vec::from_iter(convention.good_move(&session.engine, &game, player)?.map(|(option, _)| option));
            let index = indices(&session.engine, &moves, &good)?.first().copied();
            assert_eq!(index.is_some(), !good.is_empty(), "a good move is among the moves");
            Ok(index)
        })
    }

    /// The position after one site of a part is changed to the next thing that it may hold, if there is any.
    ///
    /// A counter goes with those after it, and a vertex of Hackenbush grows an edge.
    pub fn edit(&mut self, position: &Position, part: usize, site: usize) -> Result<Option<Position>> {
        self.examine(position, |session, game| {
            let mut parts = parts(&session.engine, &game)?;
            let Some((old, sign)) = parts.get(part).map(unsigned) else { return Ok(None) };
            let Some(new) = session.edited(old, site)? else { return Ok(None) };
            parts[part] = moves::signed(&session.engine, sign, &new)?;
            Ok(Some(session.position_of(Game::sum(parts))))
        })
    }

    fn edited(&mut self, part: &Game, site: usize) -> Result<Option<Game>> {
        let Some(position) = part.any_position() else { return Ok(None) };
        let Some(diagram) = position.state().diagram(&self.engine)? else { return Ok(None) };
        let (Term::Call(function, arguments), Some(spot)) =
            (&position.term(&self.engine)?, spots(&diagram).get(site).cloned())
        else {
            return Ok(None);
        };
        for arguments in render::edits(&diagram, arguments, spot.site, &letters(part, &diagram)) {
            let call = (**function).clone().applied_to(arguments);
            let text = Printer::run(&self.engine, Default::default(), None, |printer| printer.term(&call))?;
            // A letter that the ruleset takes for another does not come back as it was written.
            match self.position(&text) {
                Ok(Position { game, .. }) if self.is_written_as(&game, &text, spot.site)? => return Ok(Some(game)),
                Err(error) if !error.is_about_the_program() => return Err(error),
                _ => {}
            }
        }
        Ok(None)
    }

    fn is_written_as(&self, game: &Game, text: &str, site: form::Site) -> Result<bool> {
        let has_letters = matches!(site, form::Site::Cell(..)) || text.ends_with("\")");
        let written = Object::Form(game.clone()).text(&self.engine, Default::default(), None)?;
        // A graph with no colours is written without its letters.
        Ok(!has_letters || written == text || !written.ends_with("\")"))
    }
}

/// Where some options of the whole come among its moves. They are matched by their parts, however those are grouped.
fn indices(engine: &Engine, moves: &[Move], options: &[Game]) -> Result<Vec<usize>> {
    let wanted = options.iter().map(|option| parts(engine, option)).collect::<Result<Set<_>>>()?;
    let is_wanted = |index: usize| Ok(wanted.contains(&parts(engine, &moves[index].to.game)?).then_some(index));
    (0..moves.len()).filter_map(|index| is_wanted(index).transpose()).collect()
}

/// The index of each site that is drawn for a part.
fn places(engine: &Engine, part: &Game) -> Result<Map<form::Site, usize>> {
    let sketch = Sketch::of(engine, unsigned(part).0)?;
    let spots = sketch.map(|sketch| spots(&sketch.diagram)).unwrap_or_default();
    Ok(spots.iter().enumerate().map(|(index, spot)| (spot.site, index)).collect())
}
