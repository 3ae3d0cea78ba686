//! Moves as people say them: by cells, vertices or edges, or by the heaps that are left.

use crate::base::error::Result;
use crate::base::number::Integer;
use crate::base::table::{OrderedSet, Set};
use crate::engine::Engine;
use crate::form::{Diagram, Form, Game, Site, moves};
use crate::render::{self, Sketch};
use crate::value::Player;

/// Beyond these, a move goes only by its number or its text.
const MAX_PARTS: usize = 24;
const MAX_OPTIONS: usize = 20_000;

/// As `play` draws it.
fn diagram(engine: &Engine, part: &Game) -> Result<Option<Diagram>> {
    let unsigned = if let Form::Negative(inner) = part.form() { inner } else { part };
    Ok(Sketch::of(engine, unsigned)?.map(|sketch| sketch.diagram))
}

/// A way to say a move in this game, if there is one beside its number.
pub(super) fn example(engine: &Engine, game: &Game) -> Result<Option<&'static str>> {
    let drawn = parts(engine, game)?.iter().find_map(|part| diagram(engine, part).transpose()).transpose()?;
    Ok(drawn.map(|diagram| match diagram {
        Diagram::Board(_) => "its cells, as in `a1 a2`",
        Diagram::Heaps(_) => "the heaps that it leaves, as in `to 1 4`",
        Diagram::Graph { grounded: true, .. } => "its edge, as in `0-1`",
        Diagram::Graph { .. } => "its vertex, as in `v0`",
    }))
}

fn parts(engine: &Engine, game: &Game) -> Result<Vec<Game>> {
    Ok(moves::few_summands(engine, game, MAX_PARTS)?.unwrap_or_default())
}

/// The sites that a text names. Rows and columns count from 1, as they are labelled.
fn sites(text: &str, diagram: &Diagram) -> Option<Vec<Site>> {
    let numbers = |text: &str| {
        let digits = text.split(|letter: char| !letter.is_ascii_digit()).filter(|digits| !digits.is_empty());
        digits.map(|digits| digits.parse().ok()).collect::<Option<Vec<usize>>>()
    };
    let letters = Vec::from_iter(text.chars().filter(|letter| letter.is_alphabetic()));
    let numbers = numbers(text)?;
    match diagram {
        Diagram::Board(_) if letters.is_empty() && text.contains(',') && numbers.len() % 2 == 0 => {
            numbers.chunks(2).map(|cell| Some(Site::Cell(cell[0].checked_sub(1)?, cell[1].checked_sub(1)?))).collect()
        }
        Diagram::Board(_) if letters.len() == numbers.len() => {
            let cell = |(letter, row): (&char, &usize)| {
                Some(Site::Cell(row.checked_sub(1)?, ('a'..='z').position(|column| column == *letter)?))
            };
            letters.iter().zip(&numbers).map(cell).collect()
        }
        Diagram::Graph { edges, grounded: true, .. } if let ([], &[a, b]) = (&letters[..], &numbers[..]) => {
            Some(vec![Site::Edge(edges.iter().position(|edge| [(a, b), (b, a)].contains(&(edge.0, edge.1)))?)])
        }
        Diagram::Graph { grounded: false, .. }
            if letters.iter().all(|&letter| letter == 'v') && letters.len() + numbers.len() > 1 =>
        {
            Some(numbers.into_iter().map(Site::Vertex).collect())
        }
        _ => None,
    }
}

/// The sizes of all the heaps in a game, if it has nothing else.
fn heaps(engine: &Engine, game: &Game) -> Result<Option<Vec<Integer>>> {
    let mut all = Vec::new();
    for part in parts(engine, game)? {
        match (diagram(engine, &part)?, part.as_value().and_then(|value| engine.values.as_nimber(value))) {
            (Some(Diagram::Heaps(sizes)), _) => all.extend(sizes),
            (_, Some(size)) => all.push(size.clone()),
            _ => return Ok(None),
        }
    }
    Ok(Some(all))
}

/// The options with these heaps, in this order if there are any, and else in any order and but for empty heaps.
fn leaving(engine: &Engine, text: &str, options: &[Game]) -> Result<Vec<Game>> {
    let words = text.split([' ', ',', '+']).filter(|word| !word.is_empty());
    let Some(wanted) = words.map(|word| word.parse::<i64>().ok().map(Integer::from)).collect::<Option<Vec<_>>>() else {
        return Ok(Vec::new());
    };
    let sorted = |sizes: &[Integer]| {
        let mut sizes = Vec::from_iter(sizes.iter().filter(|size| !size.is_zero()).cloned());
        sizes.sort_unstable();
        sizes
    };
    let (mut exact, mut alike) = (OrderedSet::default(), OrderedSet::default());
    for option in options.iter().filter(|_| !wanted.is_empty()) {
        match heaps(engine, option)? {
            Some(sizes) if sizes == wanted => exact.insert(option.clone()),
            Some(sizes) if sorted(&sizes) == sorted(&wanted) => alike.insert(option.clone()),
            _ => false,
        };
    }
    Ok(Vec::from_iter(if exact.is_empty() { alike } else { exact }))
}

/// The positions that a text may mean. It may start with the number of a part, as in `2: a1 a2`.
pub(super) fn meant(engine: &Engine, text: &str, game: &Game, player: Player, options: &[Game]) -> Result<Vec<Game>> {
    if options.len() > MAX_OPTIONS {
        return Ok(Vec::new());
    }
    let (only, text) = text.split_once(':').map_or((None, text), |(part, text)| (Some(part.trim()), text));
    let text = text.trim().trim_start_matches("to ").replace(" to ", " ");
    // By how well they fit: exactly, in another order, or only with their first sites.
    let (parts, [mut whole, mut shuffled, mut begun]) = (parts(engine, game)?, [(); 3].map(|()| OrderedSet::default()));
    if only.is_none() {
        whole.extend(leaving(engine, &text, options)?);
    }
    for (index, part) in
        parts.iter().enumerate().filter(|(index, _)| only.is_none_or(|only| only == (index + 1).to_string()))
    {
        let Some(before) = diagram(engine, part)? else { continue };
        let options = moves::options(engine, part, player)?;
        let in_place =
            |option: &Game| Game::sum([&parts[..index], std::slice::from_ref(option), &parts[index + 1..]].concat());
        if only.is_some() {
            whole.extend(leaving(engine, &text, &options)?.iter().map(in_place));
        }
        let Some(said) = sites(&text, &before).filter(|said| !said.is_empty()) else { continue };
        for ((_, option), gestures) in &render::gestures(engine, part, player)? {
            if gestures.contains(&said) {
                whole.insert(in_place(option));
            } else if gestures.iter().any(|gesture| Set::from_iter(gesture) == Set::from_iter(&said)) {
                shuffled.insert(in_place(option));
            } else if gestures.iter().any(|gesture| gesture.starts_with(&said)) {
                begun.insert(in_place(option));
            }
        }
    }
    Ok(Vec::from_iter([whole, shuffled, begun].into_iter().find(|moves| !moves.is_empty()).unwrap_or_default()))
}
