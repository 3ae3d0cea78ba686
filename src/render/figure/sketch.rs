//! All that is needed to draw one position.

use super::site::Spot;
use super::{Picture, diagram, graph};
use crate::base::error::{Result, unless_mistaken};
use crate::engine::Engine;
use crate::form::{Diagram, Form, Game, Look, Negation};
use crate::render::Scene;
use crate::value::Player;

/// The most that a position may have, to be drawn inside a sentence or a tree.
const SMALL_BOARD: (usize, usize) = (8, 14);
const SMALL_PICTURE: usize = 16;
const SMALL_GRAPH: usize = 9;

pub(crate) struct Sketch {
    pub diagram: Diagram,
    pub look: Look,
}

fn other_colour(letter: char) -> char {
    let pair = ["xo", "TF", "LR"].into_iter().find(|pair| pair.contains(letter));
    pair.and_then(|pair| pair.chars().find(|&other| other != letter)).unwrap_or(letter)
}

impl From<Diagram> for Sketch {
    fn from(diagram: Diagram) -> Sketch {
        Sketch { diagram, look: Look::default() }
    }
}

impl Sketch {
    /// Of a position, or of its negative where that is a position of the same game.
    pub fn of(engine: &Engine, game: &Game) -> Result<Option<Sketch>> {
        match game.form() {
            Form::Position(position) => {
                Ok(position.state().diagram(engine)?.map(|diagram| Sketch { diagram, look: position.look() }))
            }
            Form::Negative(inner) if inner.any_position().is_some() => {
                Ok(Sketch::of(engine, inner)?.and_then(Sketch::negative))
            }
            _ => Ok(None),
        }
    }

    /// Of a position that is better drawn than written, even in a sentence. A minus sign there stays a sign.
    pub fn small(engine: &Engine, game: &Game) -> Result<Option<Sketch>> {
        let is_small = |sketch: &Sketch| match &sketch.diagram {
            Diagram::Board(rows) => {
                rows.len() <= SMALL_BOARD.0 && rows.first().is_some_and(|row| (1..=SMALL_BOARD.1).contains(&row.len()))
            }
            Diagram::Heaps(_) => false,
            Diagram::Graph { edges, grounded: true, .. } => edges.len() <= SMALL_PICTURE,
            Diagram::Graph { vertices, .. } => (1..=SMALL_GRAPH).contains(&vertices.len()),
        };
        let sketch = game.any_position().map(|_| unless_mistaken(Sketch::of(engine, game))).transpose()?;
        Ok(sketch.flatten().flatten().filter(is_small))
    }

    fn negative(mut self) -> Option<Sketch> {
        match (&mut self.diagram, self.look.negation?) {
            (Diagram::Board(rows), Negation::Transpose) => {
                let columns = 0..rows.first().map_or(0, Vec::len);
                *rows = columns.map(|column| rows.iter().map(|row| row[column]).collect()).collect();
                let turned = |&(cells, owner): &([(usize, usize); 2], Option<Player>)| {
                    (cells.map(|(row, column)| (column, row)), owner.map(Player::opponent))
                };
                self.look.dominoes = self.look.dominoes.iter().map(turned).collect();
            }
            (Diagram::Board(rows), negation) => {
                rows.iter_mut().flatten().for_each(|letter| *letter = other_colour(*letter));
                rows.iter_mut().filter(|_| negation == Negation::SwapColoursAndEnds).for_each(|row| row.reverse());
            }
            (Diagram::Graph { edges, grounded: true, .. }, _) => {
                for (_, _, colour) in edges.iter_mut().filter(|edge| edge.2 != "G") {
                    *colour = if colour == "B" { "R" } else { "B" }.into();
                }
            }
            (Diagram::Graph { vertices, .. }, _) => {
                vertices.iter_mut().for_each(|(_, letter)| *letter = letter.map(other_colour))
            }
            (Diagram::Heaps(_), _) => return None,
        }
        Some(self)
    }

    pub fn picture(&self) -> Picture {
        let mut picture = Picture::default();
        match &self.diagram {
            Diagram::Board(rows) => diagram::board(rows, &self.look, &mut picture),
            Diagram::Heaps(sizes) => diagram::heaps(sizes, &mut picture),
            Diagram::Graph { vertices, edges, grounded } => {
                graph::draw(vertices, edges, grounded.then_some(&self.look.points[..]), &mut picture)
            }
        }
        picture
    }

    pub fn miniature(&self) -> Scene {
        let has_letters = match &self.diagram {
            Diagram::Board(rows) => rows.iter().flatten().any(|letter| !".#".contains(*letter)),
            Diagram::Graph { grounded, .. } => !grounded,
            Diagram::Heaps(_) => true,
        };
        self.picture().scene.scaled(if has_letters { 0.6 } else { 0.45 })
    }

    /// As SVG, and the parts of it that can be pointed at.
    pub fn with_spots(&self) -> (String, Vec<Spot>) {
        let picture = self.picture();
        (picture.scene.svg(), picture.spots)
    }
}
