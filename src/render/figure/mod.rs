//! Something to look at, in whichever format is asked for.

pub(super) mod chart;
mod compose;
mod diagram;
pub(super) mod edit;
pub(super) mod game_graph;
pub(super) mod gesture;
mod graph;
mod ground;
pub(super) mod hasse;
pub(super) mod heat_map;
mod network;
pub(super) mod number_line;
pub(super) mod options;
pub(super) mod position;
mod relaxed;
pub(super) mod site;
pub(super) mod sketch;
pub(super) mod spreadsheet;
pub(super) mod table;
pub(super) mod thermograph;
pub(super) mod tree;

use super::backend::canvas::Canvas;
use super::backend::escape;
use super::backend::scene::{Anchor, Scene};
use super::{Line, Notation, Prose, Style, Table};

pub(crate) enum Figure {
    Prose(Prose),
    Table(Table),
    Picture(Picture),
}

#[derive(Clone, Default)]
pub(crate) struct Picture {
    pub canvas: Canvas,
    pub scene: Scene,
    pub dot: Option<String>,
    /// They are in their places only while the picture is of one diagram.
    pub spots: Vec<site::Spot>,
    pub has_caption: bool,
}

impl Picture {
    /// Says under the picture what it leaves out.
    pub fn note(&mut self, text: &str) {
        self.canvas.line(text);
        self.scene.caption(text);
        if let Some(dot) = &mut self.dot {
            dot.insert_str(dot.len() - 1, &format!("  label=\"{}\";\n", escape::dot(text)));
        }
    }
}

/// Each line below the last, starting at its indent.
fn set_in_lines(prose: &Prose) -> Scene {
    let (mut scene, mut top) = (Scene::default(), 0.0);
    for line in &prose.0 {
        let (indent, mut set) = (if let Line::Sentence { indent, .. } = line { *indent } else { 0 }, Scene::default());
        match line {
            Line::Sentence { words, .. } if words.has_drawing() => set = Scene::of_words(words),
            Line::Sentence { words, .. } => set.label((0.0, 0.0), Anchor::West, words),
            Line::Verbatim(text) => set.label((0.0, 0.0), Anchor::West, text),
        }
        let height = set.height();
        scene.place(set, (0.0, 0.0), (12.0 * indent as f64, top));
        top += height + 4.0;
    }
    scene
}

impl Figure {
    pub fn text(&self, style: Style) -> String {
        let text = match (self, style.notation) {
            (Figure::Prose(prose), Notation::Latex) => prose.latex(),
            (Figure::Table(table), Notation::Latex) => table.latex(),
            (Figure::Picture(picture), Notation::Latex) => picture.scene.tikz(),
            (Figure::Prose(prose), _) => prose.text(),
            (Figure::Table(table), _) => table.text(style),
            (Figure::Picture(picture), _) => picture.canvas.text(style),
        };
        if style.notation == Notation::Ascii { escape::ascii(&text) } else { text }
    }

    pub fn svg(&self) -> String {
        match self {
            Figure::Picture(picture) => picture.scene.svg(),
            Figure::Table(table) => table.scene().svg(),
            // Its columns line up, and the room for its words is known, only in a font of fixed width.
            Figure::Prose(prose) => {
                let mut scene = set_in_lines(prose);
                scene.label((1.05 * scene.width(), 5.0), Anchor::West, "");
                scene.svg_in("monospace", 8.0)
            }
        }
    }

    /// As a part of a larger picture.
    pub fn picture(&self) -> Picture {
        let scene = match self {
            Figure::Picture(picture) => return picture.clone(),
            Figure::Table(table) => table.scene(),
            Figure::Prose(prose) => set_in_lines(prose),
        };
        Picture { canvas: Canvas::of_lines(&self.text(Style::default())), scene, ..Picture::default() }
    }

    pub fn is_prose(&self) -> bool {
        matches!(self, Figure::Prose(_))
    }

    /// Pictures one below the other. `None` if any is something else.
    pub fn stacked<'f>(figures: impl IntoIterator<Item = &'f Figure>) -> Option<Figure> {
        let mut scene = Scene::default();
        for figure in figures {
            let Figure::Picture(picture) = figure else { return None };
            scene = scene.over(picture.scene.clone());
        }
        Some(Figure::Picture(Picture { scene, ..Picture::default() }))
    }

    pub fn dot(&self) -> Option<&str> {
        if let Figure::Picture(picture) = self { picture.dot.as_deref() } else { None }
    }
}
