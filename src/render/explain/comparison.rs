//! Why a relation holds, as play in the difference.

use super::infinite_nim;
use super::reasons::summary_of_loopy;
use super::symmetry::{mirroring, once_each, ways};
use crate::base::error::{Error, Result, unless_loopy};
use crate::engine::Engine;
use crate::form::{Form, Game, evaluate, impartiality, moves, questions};
use crate::render::words::{LISTED, math, words};
use crate::render::{Line, Pen, Prose, Words};
use crate::theory::{choice, loopy};
use crate::value::{ByPlayer, Player, Relation, Value};

/// The first game minus the second.
type Difference = [Game; 2];

pub(crate) fn comparison(pen: Pen, g: &Game, h: &Game) -> Result<Prose> {
    let (pair, difference) = ([g.clone(), h.clone()], moves::difference(pen.engine, g, h)?);
    if infinite_nim::applies(pen, &difference)? {
        let (mut prose, engine) = (infinite_nim::explain(pen, &difference)?, pen.engine);
        let relation = Relation::new(choice::any_at_most(engine, g, h)?, choice::any_at_most(engine, h, g)?);
        let plan = words!("To compare ", pen.form(g)?, " with ", pen.form(h)?, ", play their difference.");
        prose.0.insert(0, Line::Sentence { indent: 0, words: plan });
        prose.say(0, words!(winner(relation), ", so ", verdict(pen, &pair, relation)?, "."));
        return Ok(prose);
    }
    match unless_loopy(questions::relation(pen.engine, g, h))? {
        Some(relation) => of_short_games(pen, &pair, relation),
        None => of_loopy_games(pen, &pair),
    }
}

/// The same, for the question whether the games stand in the relation `sign`.
pub(crate) fn claim(pen: Pen, [g, h]: &Difference, sign: &str, holds: bool) -> Result<Prose> {
    let mut prose = comparison(pen, g, h)?;
    if !holds || !"<=>‖".contains(sign) {
        let claim = words!(pen.form(g)?, math(&format!(" {sign} ")), pen.form(h)?);
        prose.say(0, words!(format!("It is therefore {holds} that "), claim, "."));
    }
    Ok(prose)
}

pub(crate) fn outcome(pen: Pen, game: &Game) -> Result<Prose> {
    let mut prose = Prose::default();
    let Some(relation) = unless_loopy(questions::relation(pen.engine, game, &Game::zero()))? else {
        prose = summary_of_loopy(pen, game)?;
        prose.say(0, format!("Its outcome is {}.", choice::any_outcome(pen.engine, game)?.class()));
        return Ok(prose);
    };
    prose.say(0, words!("Play ", pen.form(game)?, "."));
    play(pen, game, &mut prose)?;
    prose.say(0, format!("{}, so the outcome is {}.", winner(relation), questions::outcome(pen.engine, game)?.class()));
    Ok(prose)
}

fn winner(relation: Relation) -> &'static str {
    match relation {
        Relation::Less => "Right wins whoever starts",
        Relation::Equal => "The second player wins",
        Relation::Greater => "Left wins whoever starts",
        Relation::Confused => "The first player wins",
    }
}

/// How each player fares going first.
fn play(pen: Pen, game: &Game, prose: &mut Prose) -> Result<()> {
    if let Some(strategy) = mirroring(pen, game)? {
        prose.say(1, strategy);
        return Ok(());
    }
    if impartiality::is_impartial(pen.engine, game)? {
        prose.say(1, "The game is impartial, so the same holds whoever starts. Let it be Left.");
        return going_first(pen, game, Player::Left, prose);
    }
    Player::BOTH.into_iter().try_for_each(|player| going_first(pen, game, player, prose))
}

fn verdict(pen: Pen, [g, h]: &Difference, relation: Relation) -> Result<Words> {
    Ok(words!(pen.form(g)?, math(&format!(" {} ", relation.symbol())), pen.form(h)?))
}

/// With its minus sign, even where the second game is its own negative.
fn as_written(pen: Pen, [g, h]: &Difference) -> Result<Words> {
    pen.form(&Game::sum([g.clone(), Game::new(Form::Negative(h.clone()))]))
}

fn of_short_games(pen: Pen, pair @ [g, h]: &Difference, relation: Relation) -> Result<Prose> {
    let (mut prose, is_with_zero) = (Prose::default(), h.as_value() == Some(Value::ZERO));
    let played = if is_with_zero { g.clone() } else { moves::difference(pen.engine, g, h)? };
    let plan = match (as_written(pen, pair)?, pen.form(&played)?) {
        _ if is_with_zero => words!("see who wins it"),
        (written, played) if written.plain == played.plain => words!("play their difference, ", played),
        (written, played) => words!("play their difference, ", written, math(" = "), played),
    };
    prose.say(0, words!("To compare ", pen.form(g)?, " with ", pen.form(h)?, ", ", plan, "."));
    play(pen, &played, &mut prose)?;
    prose.say(0, words!(winner(relation), ", so ", verdict(pen, pair, relation)?, "."));
    Ok(prose)
}

/// The value of a larger position is not quoted, since it may be far dearer to find than the winner.
const LARGEST_VALUED: usize = 12;

fn going_first(pen: Pen, game: &Game, player: Player, prose: &mut Prose) -> Result<()> {
    let (engine, other) = (pen.engine, player.opponent());
    let valued = |game: &Game| match questions::has_part_larger_than(engine, game, LARGEST_VALUED)? {
        true => pen.form(game),
        false => pen.equation(game, &evaluate::value(engine, game)?.to_game(engine)),
    };
    if let Some(best) = questions::winning_move(engine, game, player)? {
        let ending = format!(", where {other} must move and loses.");
        prose.say(1, words!(format!("{player} wins going first, by moving to "), valued(&best)?, ending));
        return Ok(());
    }
    let openings = once_each(engine, moves::options(engine, game, player)?, |opening| opening)?;
    let reason = if openings.is_empty() {
        "there is no move".into()
    } else {
        format!("{other} has a winning reply to each move")
    };
    prose.say(1, format!("{player} loses going first: {reason}."));
    replies(player, &openings, prose, |(opening, count)| {
        let reply = questions::winning_move(engine, opening, other)?.expect("a losing move has a winning reply");
        Ok([words!(pen.form(opening)?, ways(*count)), valued(&reply)?])
    })
}

/// Lists a player's openings, each with the reply to it.
fn replies<T>(
    player: Player,
    openings: &[T],
    prose: &mut Prose,
    exchange: impl Fn(&T) -> Result<[Words; 2]>,
) -> Result<()> {
    for opening in openings.iter().take(LISTED) {
        let ([opening, reply], other) = (exchange(opening)?, player.opponent());
        prose.say(2, words!(format!("If {player} moves to "), opening, format!(", {other} replies with "), reply, "."));
    }
    if openings.len() > LISTED {
        prose.say(2, format!("And so on, for {} more.", openings.len() - LISTED));
    }
    Ok(())
}

fn of_loopy_games(pen: Pen, pair @ [g, h]: &Difference) -> Result<Prose> {
    let (engine, mut prose) = (pen.engine, Prose::default());
    let conclusion = |pair @ [g, h]: &Difference| {
        verdict(pen, pair, Relation::new(choice::any_at_most(engine, g, h)?, choice::any_at_most(engine, h, g)?))
    };
    let sides = ByPlayer::try_new(|side| {
        Ok::<_, Error>(loopy::side(engine, g, side)?.zip(loopy::side(engine, h, side)?).map(Difference::from))
    })?;
    prose.say(0, "One stopper is at least another when Left, going second, survives in their difference: she is never left without a move.");
    if let Some(stoppers) = sides.left.as_ref().filter(|_| sides.left == sides.right) {
        prose.say(0, words!("Both games equal stoppers, so play ", as_written(pen, stoppers)?, "."));
        survival(pen, stoppers, &mut prose)?;
    } else {
        for side in Player::BOTH {
            let name = side.pick("onsides", "offsides");
            let Some(stoppers) = &sides[side] else {
                prose.say(0, format!("The {name} are not both stoppers, so they are compared on their graphs."));
                continue;
            };
            prose.say(0, words!("The ", name, " are stoppers, so play ", as_written(pen, stoppers)?, "."));
            survival(pen, stoppers, &mut prose)?;
            prose.say(1, words!("For the ", name, ", then, ", conclusion(stoppers)?, "."));
        }
    }
    prose.say(0, words!("So ", conclusion(pair)?, "."));
    Ok(prose)
}

fn moves(engine: &Engine, [g, h]: &Difference, player: Player) -> Result<Vec<Difference>> {
    let in_first = moves::options(engine, g, player)?.into_iter().map(|option| [option, h.clone()]);
    Ok(in_first
        .chain(moves::options(engine, h, player.opponent())?.into_iter().map(|option| [g.clone(), option]))
        .collect())
}

/// A move in a difference of stoppers after which `player` survives.
fn safe_move(engine: &Engine, pair: &Difference, player: Player) -> Result<Option<Difference>> {
    for [g, h] in moves(engine, pair, player)? {
        if choice::any_at_most(engine, player.pick(&h, &g), player.pick(&g, &h))? {
            return Ok(Some([g, h]));
        }
    }
    Ok(None)
}

/// How each player fares going second in a difference of stoppers.
fn survival(pen: Pen, pair: &Difference, prose: &mut Prose) -> Result<()> {
    for player in Player::BOTH {
        let (other, mut exchanges) = (player.opponent(), Vec::new());
        let mut fatal = None;
        for opening in moves(pen.engine, pair, other)? {
            let Some(reply) = safe_move(pen.engine, &opening, player)? else {
                fatal = Some(opening);
                break;
            };
            exchanges.push([opening, reply]);
        }
        if let Some(opening) = fatal {
            let start = format!("{player} does not survive going second: {other} wins by moving to ");
            prose.say(1, words!(start, as_written(pen, &opening)?, "."));
            continue;
        }
        let reason =
            if exchanges.is_empty() { format!("{other} has no move") } else { "each move has a safe reply".into() };
        prose.say(1, format!("{player} survives going second: {reason}."));
        replies(other, &exchanges, prose, |[opening, reply]| Ok([as_written(pen, opening)?, as_written(pen, reply)?]))?;
    }
    Ok(())
}
