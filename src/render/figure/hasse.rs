//! The Hasse diagram of a list of games.

use super::Picture;
use super::network::{Link, Network, Node};
use crate::base::error::Result;
use crate::base::table::OrderedSet;
use crate::form::{Game, Term};
use crate::render::Pen;
use crate::render::backend::canvas::Canvas;
use crate::render::backend::scene::{Ink, Stroke};
use crate::theory::choice;

const MAX_GAMES: usize = 200;
const LABEL_BYTES: usize = 48;

pub(crate) fn hasse(pen: Pen, games: &[Game]) -> Result<Picture> {
    let engine = pen.engine;
    let values: OrderedSet<Game> = games
        .iter()
        .map(|game| Ok(engine.budget().spend(8).map(|()| choice::best_form(engine, game))??.0))
        .collect::<Result<_>>()?;
    let count = values.len().min(MAX_GAMES);
    let below = |g: usize, h: usize| {
        Ok(choice::any_at_most(engine, &values[h], &values[g])?
            && !choice::any_at_most(engine, &values[g], &values[h])?)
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
    let node = |game: usize| {
        Ok(Node {
            row: depths[game],
            label: pen.term_within(&Term::Form(values[game].clone()), LABEL_BYTES)?,
            ..Node::default()
        })
    };
    let link =
        |&(from, to): &(usize, usize)| Link { from, to, via: Vec::new(), ink: Ink::Black, stroke: Stroke::Solid };
    let mut network = Network {
        nodes: (0..count).map(node).collect::<Result<_>>()?,
        links: links.iter().map(link).collect(),
        has_arrows: false,
    };
    engine.budget().spend(count * links.len())?;
    let (rows, nodes) = (network.arrange(), &network.nodes);
    let mut canvas = Canvas::default();
    let width = nodes.iter().map(|node| node.label.plain.chars().count()).max().unwrap_or(0);
    for (depth, row) in rows.iter().enumerate() {
        for (rank, &game) in row.iter().enumerate() {
            let lower: Vec<&str> =
                links.iter().filter(|link| link.0 == game).map(|link| &nodes[link.1].label.plain[..]).collect();
            let level = if rank == 0 { (rows.len() - 1 - depth).to_string() } else { String::new() };
            canvas.line(&format!("{level:>3} │ {:width$}", nodes[game].label.plain));
            canvas
                .append(&if lower.is_empty() { String::new() } else { format!("  > {}", lower.join(", ")) }, Ink::Grey);
        }
    }
    let mut picture = Picture {
        canvas,
        scene: network.scene(),
        dot: Some(network.dot(|node| nodes[node].label.plain.clone())),
        ..Picture::default()
    };
    if values.len() > count {
        picture.note(&format!("Only the first {count} of {} games are drawn.", values.len()));
    }
    Ok(picture)
}
