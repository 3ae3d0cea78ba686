//! Surveys, and the families that they go through.

use crate::base::budget::{Budget, MAX_LIST};
use crate::base::error::{Error, ErrorKind, Result};
use crate::base::signal::{Signal, Stop};
use crate::base::table::OrderedSet;
use crate::engine::Engine;
use crate::io::NoFiles;
use crate::lang::builtins::games::boards;
use crate::lang::object::Object;
use crate::lang::runtime::Call;
use crate::lang::runtime::instance::bound;
use crate::lang::survey::{Question, Survey};
use crate::rulesets::families::{self, Visit};
use crate::rulesets::support::board::{Board, Symmetry};
use crate::rulesets::support::graph::Graph;
use std::path::Path;
use std::time::Duration;

topic! { "Surveys";
    /// `[f(x) for x in xs]`, on all cores. Like the body of a `game`, `f` cannot print, read or save, and a game that it
    /// gives is evaluated there. With a `path`, each result is added to that journal as it arrives, and a later run
    /// skips what the journal holds. An item that takes longer than `seconds` gives `none`.
    "survey(xs, f, path?, seconds?)" [
        "survey(1..5, n -> domineering(2, n))",
        "survey(trees(5), g -> temperature(snort(g)), \"trees.jsonl\", 60)"
    ] => survey;
    /// Every tree on `n` vertices, once up to isomorphism.
    "trees(n)" ["trees(4)"] => |call| graphs(call, |order, _, visit| families::trees(order, visit));
    /// Every simple graph on `n` vertices, once up to isomorphism.
    "graphs(n)" ["[graph6(g) for g in graphs(3)]"] => |call| graphs(call, families::graphs);
    /// Every connected simple graph on `n` vertices, once up to isomorphism.
    "connected_graphs(n)" ["len(connected_graphs(6))"] => |call| graphs(call, families::connected_graphs);
    /// Every polyomino of `n` cells, once up to flips and turns, as a cropped board with `.` for its cells. In a game such
    /// as Domineering, the `transpose` of one is another position.
    "polyominoes(n)" ["polyominoes(4)"] => |call| {
        let (size, budget) = (call.size(0)?, call.engine.budget());
        listed(budget, |board: &Board| Ok(board.text().into()), |visit| families::polyominoes(size, budget, visit))
    };
    /// Every board of these `letters`, once up to the `symmetry`: `"none"`, the default, `"flips"`, or for a square,
    /// `"all"`, which transposes too.
    "boards(rows, columns, letters, symmetry?)" ["boards(2, 2, \"xo\", \"all\")"] => boards;
    /// Every list of positive integers in descending order whose sum is `n`.
    "partitions(n)" ["partitions(4)"] => |call| {
        let total = call.size(0)?;
        listed(call.engine.budget(), |parts: &[usize]| Ok(parts.iter().copied().collect()), |visit| families::partitions(total, visit))
    };
}

fn listed<T: ?Sized>(
    budget: &Budget,
    object: impl Fn(&T) -> Result<Object, Signal>,
    enumerate: impl FnOnce(Visit<T>) -> Result<(), Signal>,
) -> Result<Object> {
    let mut members = Vec::new();
    enumerate(&mut |member| {
        budget.spend(32)?;
        members.push(object(member)?);
        if members.len() > MAX_LIST { Err(Stop::ListTooLong.into()) } else { Ok(()) }
    })?;
    Ok(members.into())
}

type Family = fn(usize, &Budget, Visit<[(usize, usize)]>) -> Result<(), Signal>;

fn graphs(call: &Call, family: Family) -> Result<Object> {
    let (order, budget) = (call.size(0)?, call.engine.budget());
    let graph = |edges: &[(usize, usize)]| Ok(Graph::plain(order, edges.len(), edges.iter().copied(), budget)?.into());
    listed(budget, graph, |visit| family(order, budget, visit))
}

fn boards(call: &mut Call) -> Result<Object> {
    let (size, budget) = ([call.size(0)?, call.size(1)?], call.engine.budget());
    let letters = Vec::from_iter(OrderedSet::from_iter(boards::letters(call, 2)?));
    let symmetry = if call.has(3) { call.read(3, |text, _| Symmetry::named(text.to_text()?))? } else { Symmetry::None };
    if symmetry == Symmetry::All && size[0] != size[1] {
        return Err(Error::new("only a square board can be transposed").help("write \"flips\"").in_argument(3));
    }
    listed(
        budget,
        |board: &Board| Ok(board.text().into()),
        |visit| families::boards(size, &letters, symmetry, budget, visit),
    )
}

/// A survey of objects that are bound to their variables. Each error blames the argument of `survey` that it is about.
pub(crate) fn new_survey(engine: &Engine, items: &Object, function: &Object, seconds: &Object) -> Result<Survey> {
    let items = items.to_list(engine).map_err(|error| error.in_argument(0))?;
    if function.kind() != "a function" && function.named_ruleset(engine)?.is_none() {
        return Err(function.is_not("a function").help("give its name alone, or write `x -> …`").in_argument(1));
    }
    let time = |seconds: &Object| match seconds.to_number(engine)?.to_f64() {
        ..=0.0 => {
            Err(Error::new("the time for each item must be more than 0 seconds").help("for no limit, leave it out"))
        }
        seconds => Ok(Duration::try_from_secs_f64(seconds).ok()),
    };
    let time = if *seconds == Object::None { None } else { time(seconds).map_err(|error| error.in_argument(3))? };
    engine.budget().reserve_list::<Object>(items.len())?;
    Ok(Survey::new(Question { items, function: function.clone(), time }))
}

fn survey(call: &mut Call) -> Result<Object> {
    let engine = call.engine;
    let argument = |index: usize| {
        let object = call.arguments.get(index).cloned().unwrap_or(Object::None);
        Ok::<_, Error>(bound(engine, &object, call.frame.environment())?.unwrap_or(object))
    };
    let mut survey = new_survey(engine, &argument(0)?, &argument(1)?, &argument(3)?)?;
    if argument(2)? == Object::None {
        if call.host("").is_ok_and(|host| host.shard().is_some()) {
            let warning = Error::new("this survey has no journal, so every shard does all of it");
            call.warn(Some(warning.help("to share it out, give it a path, as in `survey(xs, f, \"results.jsonl\")`")));
        }
        survey.run(engine, &NoFiles)?;
        return survey.results(engine);
    }
    let help = "this is the path of the journal; for a time limit alone, write `survey(xs, f, none, 10)`";
    let name = call.text(2).map_err(|error| error.help(help))?;
    let (path, host) = (Path::new(&name[..]), call.host("keep a journal")?);
    if path.file_name().is_none() {
        return Err(Error::new("this path names no file").help("for no journal, write `none`").in_argument(2));
    }
    let mut survey = survey.with_keys(engine)?;
    let resumed = survey.resume(engine, host.files(), path, host.shard());
    let warning = resumed.map_err(|error| if error.0.culprit.is_some() { error } else { error.in_argument(2) })?;
    survey.run(engine, host.files())?;
    let shard = host.shard();
    call.warn(warning.map(|warning| warning.in_argument(2)));
    let Some(shard) = shard else { return survey.results(engine) };
    let message = format!("share {shard} is done, in `{}`", shard.journal(path).display());
    Err(Error::new(message).of_kind(ErrorKind::ShardDone))
}
