//! The Hasse diagram of a list of games.

use super::network::{Link, Network, Node};
use crate::base::error::Result;
use crate::base::table::OrderedSet;
use crate::engine::Engine;
use crate::form::{Game, Term};
use crate::render::Pen;
use crate::render::backend::canvas::Canvas;
use crate::render::backend::scene::{Ink, Scene, Stroke};
use crate::render::figures::picture::{Draw, Picture};
use crate::theory::choice;

const MAX_GAMES: usize = 200;
const LABEL_BYTES: usize = 48;

/// Each link leads down from a game to one that it covers.
struct Hasse {
    network: Network,
    /// The nodes of each row, from left to right.
    rows: Vec<Vec<usize>>,
}

/// The pairs `(g, h)` in which `g` covers `h`: it is greater, and none of the games lies between the two.
fn covering_pairs(engine: &Engine, games: &[&Game]) -> Result<Vec<(usize, usize)>> {
    let count = games.len();
    let pairs = || (0..count).flat_map(|g| (0..count).map(move |h| (g, h)));
    let mut is_greater = vec![vec![false; count]; count];
    for (g, h) in pairs() {
        is_greater[g][h] =
            choice::any_at_most(engine, games[h], games[g])? && !choice::any_at_most(engine, games[g], games[h])?;
    }
    let has_one_between = |g: usize, h: usize| (0..count).any(|other| is_greater[g][other] && is_greater[other][h]);
    Ok(pairs().filter(|&(g, h)| is_greater[g][h] && !has_one_between(g, h)).collect())
}

pub(crate) fn hasse(pen: Pen, games: &[Game]) -> Result<Picture> {
    let (engine, mut values) = (pen.engine, OrderedSet::default());
    for game in games {
        engine.budget().spend(8)?;
        values.insert(choice::best_form(engine, game)?.0);
    }
    let count = values.len().min(MAX_GAMES);
    let links = covering_pairs(engine, &Vec::from_iter(values.iter().take(count)))?;
    // Each game sinks until it lies below all that cover it.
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
    let rows = network.arrange();
    let note = (values.len() > count).then(|| format!("Only the first {count} of {} games are drawn.", values.len()));
    Ok(Picture::new(Hasse { network, rows }).with_note(note))
}

impl Draw for Hasse {
    /// A line for each game, with those that it covers.
    fn canvas(&self, _: &Engine) -> Result<Canvas> {
        let Network { nodes, links, .. } = &self.network;
        let name = |game: usize| &nodes[game].label.plain[..];
        let width = (0..nodes.len()).map(|game| name(game).chars().count()).max().unwrap_or(0);
        let mut canvas = Canvas::default();
        for (depth, row) in self.rows.iter().enumerate() {
            for (rank, &game) in row.iter().enumerate() {
                let level = if rank == 0 { (self.rows.len() - 1 - depth).to_string() } else { String::new() };
                canvas.line(&format!("{level:>3} │ {:width$}", name(game)));
                let covered = Vec::from_iter(links.iter().filter(|link| link.from == game).map(|link| name(link.to)));
                if !covered.is_empty() {
                    canvas.append(&format!("  > {}", covered.join(", ")), Ink::Grey);
                }
            }
        }
        Ok(canvas)
    }

    fn scene(&self, _: &Engine) -> Result<Scene> {
        Ok(self.network.scene())
    }

    fn dot(&self, _: &Engine) -> Result<Option<String>> {
        Ok(Some(self.network.dot(|node| self.network.nodes[node].label.plain.clone())))
    }
}
