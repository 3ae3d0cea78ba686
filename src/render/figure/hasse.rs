//! The Hasse diagram of a list of games.

use super::Picture;
use super::network::Network;
use crate::base::error::Result;
use crate::base::table::OrderedSet;
use crate::form::{Game, Term};
use crate::render::backend::canvas::Canvas;
use crate::render::backend::scene::{Ink, Stroke, label_width};
use crate::render::{Figure, Pen};

const MAX_GAMES: usize = 200;
const LABEL_BYTES: usize = 48;
const ROW_HEIGHT: f64 = 42.0;
const SWEEPS: usize = 12;

pub(crate) fn hasse(pen: Pen, games: &[Game]) -> Result<Figure> {
    let engine = pen.engine;
    let values: OrderedSet<Game> = games
        .iter()
        .map(|game| Ok(engine.budget().spend(8).map(|()| engine.best_form(game))??.0))
        .collect::<Result<_>>()?;
    let count = values.len().min(MAX_GAMES);
    let below = |g: usize, h: usize| {
        Ok(engine.any_at_most(&values[h], &values[g])? && !engine.any_at_most(&values[g], &values[h])?)
    };
    let above: Vec<Vec<bool>> = (0..count).map(|g| (0..count).map(|h| below(g, h)).collect()).collect::<Result<_>>()?;
    let covers = |g: usize, h: usize| above[g][h] && !(0..count).any(|between| above[g][between] && above[between][h]);
    let pairs = (0..count).flat_map(|g| (0..count).map(move |h| (g, h)));
    let links: Vec<(usize, usize)> = pairs.filter(|&(g, h)| covers(g, h)).collect();
    let mut depths = vec![0; count];
    while let Some(&(g, h)) = links.iter().find(|&&(g, h)| depths[h] <= depths[g]) {
        engine.budget().spend(links.len())?;
        depths[h] = depths[g] + 1;
    }
    let mut rows = vec![Vec::new(); depths.iter().max().map_or(0, |deepest| deepest + 1)];
    (0..count).for_each(|game| rows[depths[game]].push(game));
    let label = |game: usize| {
        Ok(((0.0, ROW_HEIGHT * depths[game] as f64), pen.term_within(&Term::Form(values[game].clone()), LABEL_BYTES)?))
    };
    let mut nodes = (0..count).map(label).collect::<Result<Vec<_>>>()?;
    let step = nodes.iter().map(|node| label_width(&node.1)).fold(0.0, f64::max) + 14.0;
    // Each game moves towards the middle of its neighbours, which undoes most crossings.
    for sweep in 0..SWEEPS {
        for row in &mut rows {
            let pull = |game: usize| {
                let near = links
                    .iter()
                    .filter(|&&(g, h)| h == game || g == game && sweep > 0)
                    .map(|&(g, h)| nodes[g + h - game].0.0);
                near.clone().sum::<f64>() / near.count().max(1) as f64
            };
            row.sort_by_cached_key(|&game| (pull(game) * 16.0) as i64);
            for (rank, &game) in row.iter().enumerate() {
                nodes[game].0.0 = step * (rank as f64 - (row.len() - 1) as f64 / 2.0);
            }
        }
    }
    let mut canvas = Canvas::default();
    let width = nodes.iter().map(|node| node.1.plain.chars().count()).max().unwrap_or(0);
    for (depth, row) in rows.iter().enumerate() {
        for (rank, &game) in row.iter().enumerate() {
            let lower: Vec<&str> =
                links.iter().filter(|link| link.0 == game).map(|link| &nodes[link.1].1.plain[..]).collect();
            let level = if rank == 0 { (rows.len() - 1 - depth).to_string() } else { String::new() };
            canvas.line(&format!("{level:>3} │ {:width$}", nodes[game].1.plain));
            canvas
                .append(&if lower.is_empty() { String::new() } else { format!("  > {}", lower.join(", ")) }, Ink::Grey);
        }
    }
    let network = Network { nodes, links: links.iter().map(|&(g, h)| (g, h, Ink::Black, Stroke::Solid)).collect() };
    let mut picture = Picture { canvas, scene: network.scene(), dot: Some(network.dot()) };
    if values.len() > count {
        picture.note(&format!("Only the first {count} of {} games are drawn.", values.len()));
    }
    Ok(Figure::Picture(picture))
}
