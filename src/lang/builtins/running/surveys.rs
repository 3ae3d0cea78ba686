//! Surveys, and the families that they go through.

use crate::base::budget::Budget;
use crate::base::error::{Error, ErrorKind, Result};
use crate::base::signal::Signal;
use crate::base::table::OrderedSet;
use crate::engine::Engine;
use crate::io::NoFiles;
use crate::lang::builtins::games::{boards, graphs::graph};
use crate::lang::object::Object;
use crate::lang::runtime::Call;
use crate::lang::runtime::instance::bound;
use crate::lang::survey::{Items, Question, Survey};
use crate::rulesets::families::{self, Family, Member, Visit};
use crate::rulesets::support::board::{Board, Symmetry};
use crate::rulesets::support::graph::{Edge, Graph, Label};
use std::path::Path;
use std::time::Duration;

topic! { "Surveys";
    /// `[f(x) for x in xs]`, on all cores. Like the body of a `game`, `f` cannot print, read or save, and a game that it
    /// gives is evaluated there. With a `path`, each result is added to that journal as it arrives, and a later run
    /// skips what the journal holds. An item that takes longer than `seconds` gives `none`.
    "survey(xs, f, path?, seconds?)" [
        "survey(1..5, n -> domineering(2, n))",
        "survey(trees(5), g -> temperature(snort(g)), \"trees.jsonl\", 60)"
    ] .taking_ranges() => survey;
    /// Every tree on `n` vertices, once up to isomorphism.
    "trees(n)" ["trees(4)"] => |call| graphs(call, false, |order, _, visit| families::trees(order, visit));
    /// Every simple graph on `n` vertices, once up to isomorphism.
    "graphs(n)" ["[graph6(g) for g in graphs(3)]"] => |call| graphs(call, false, families::graphs);
    /// Every connected simple graph on `n` vertices, once up to isomorphism.
    "connected_graphs(n)" ["len(connected_graphs(6))"] => |call| graphs(call, false, families::connected_graphs);
    /// Every digraph on `n` vertices with no loop and no repeated arc, once up to isomorphism. Two arcs may be opposite.
    "digraphs(n)" ["digraphs(2)"] => |call| graphs(call, true, families::digraphs);
    /// The graph `g` with each vertex labelled by one of the `letters`, in every way, once up to the automorphisms of `g`.
    "labelings(g, letters)" ["[labels(h) for h in labelings(path_graph(2), \"xo\")]"] => |call| {
        let graph = graph(call)?;
        if graph.has_labels() {
            return Err(Error::new("this graph has labels already").help("give it without them").in_argument(0));
        }
        let letters = OrderedSet::from_iter(boards::letters(call, 1)?);
        let labels = Vec::from_iter(letters.into_iter().map(|letter| Label::Text(letter.to_string().into())));
        Ok(families::labellings(&graph, &labels, call.engine.budget())?.into_iter().collect())
    };
    /// Every polyomino of `n` cells, once up to flips and turns, as a cropped board with `.` for its cells. In a game such
    /// as Domineering, the `transpose` of one is another position.
    "polyominoes(n)" ["polyominoes(4)"] => |call| {
        let (size, budget) = (call.size(0)?, call.engine.budget());
        listed(budget, Member::Text, |board: &Board| Ok(board.text()), |visit| families::polyominoes(size, budget, visit))
    };
    /// Every board of these `letters`, once up to the `symmetry`: `"none"`, the default, `"flips"`, or for a square,
    /// `"all"`, which transposes too.
    "boards(rows, columns, letters, symmetry?)" ["boards(2, 2, \"xo\", \"all\")"] => boards;
    /// Every list of positive integers in descending order whose sum is `n`.
    "partitions(n)" ["partitions(4)"] => |call| {
        let total = call.size(0)?;
        let letters = |parts: &[usize]| Ok(parts.iter().filter_map(|&part| char::from_u32(part as u32)).collect());
        listed(call.engine.budget(), Member::Integers, letters, |visit| families::partitions(total, visit))
    };
}

fn listed<T: ?Sized>(
    budget: &Budget,
    kind: Member,
    spell: impl Fn(&T) -> Result<String, Signal>,
    enumerate: impl FnOnce(Visit<T>) -> Result<(), Signal>,
) -> Result<Object> {
    let mut family = Family::new(kind);
    enumerate(&mut |member| family.push(&spell(member)?, budget))?;
    Ok(family.into())
}

type EdgeLists = fn(usize, &Budget, Visit<[(usize, usize)]>) -> Result<(), Signal>;

fn graphs(call: &Call, is_directed: bool, family: EdgeLists) -> Result<Object> {
    let (order, budget) = (call.size(0)?, call.engine.budget());
    let spell = |edges: &[(usize, usize)]| {
        let edges = edges.iter().map(|&(a, b)| Edge::new(a, b, Label::None));
        Graph::new(order, edges.collect(), is_directed).to_graph6(budget)
    };
    listed(budget, Member::Graph, spell, |visit| family(order, budget, visit))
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
        Member::Text,
        |board: &Board| Ok(board.text()),
        |visit| families::boards(size, &letters, symmetry, budget, visit),
    )
}

/// A survey of objects that are bound to their variables. Each error blames the argument of `survey` that it is about.
pub(crate) fn new_survey(engine: &Engine, items: &Object, function: &Object, seconds: &Object) -> Result<Survey> {
    let items = Items::of(engine, items).map_err(|error| error.in_argument(0))?;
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
    engine.budget().reserve_list::<Object>(items.count())?;
    Ok(Survey::new(Question { items, function: function.clone(), time }))
}

fn survey(call: &mut Call) -> Result<Object> {
    let engine = call.engine;
    let argument = |index: usize| {
        let object = call.arguments.get(index).cloned().unwrap_or(Object::None);
        Ok::<_, Error>(bound(engine, &object, call.frame.environment())?.unwrap_or(object))
    };
    let mut survey = new_survey(engine, &argument(0)?, &argument(1)?, &argument(3)?)?;
    survey.is_at_safe_point = call.caller.is_outermost();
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
