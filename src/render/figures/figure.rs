//! Something to look at, in whichever format is asked for.

use super::picture::{Draw, Picture};
use super::table::Table;
use crate::base::error::Result;
use crate::engine::Engine;
use crate::render::backend::canvas::Canvas;
use crate::render::backend::escape;
use crate::render::backend::scene::{Anchor, Scene};
use crate::render::{Line, Notation, Prose, Style};
use std::sync::Arc;

pub(crate) enum Figure {
    Prose(Prose),
    Table(Table),
    Picture(Picture),
}

/// Each line below the last, starting at its indent.
fn set_in_lines(prose: &Prose) -> Scene {
    let (mut scene, mut top) = (Scene::default(), 0.0);
    for line in &prose.0 {
        let indent = if let Line::Sentence { indent, .. } = line { *indent } else { 0 };
        let mut set = Scene::default();
        match line {
            Line::Sentence { words, .. } if words.has_drawing() => set = words.scene(),
            Line::Sentence { words, .. } => set.label((0.0, 0.0), Anchor::West, words),
            Line::Verbatim(text) => set.label((0.0, 0.0), Anchor::West, &text[..]),
        }
        let height = set.height();
        scene.place(set, (0.0, 0.0), (12.0 * indent as f64, top));
        top += height + 4.0;
    }
    scene
}

impl Figure {
    pub fn text(&self, engine: &Engine, style: Style) -> Result<String> {
        let text = match (self, style.notation) {
            (Figure::Prose(prose), Notation::Latex) => prose.latex(),
            (Figure::Table(table), Notation::Latex) => table.latex(),
            (Figure::Picture(picture), Notation::Latex) => picture.scene(engine)?.tikz(),
            (Figure::Prose(prose), _) => prose.text(),
            (Figure::Table(table), _) => table.text(style),
            (Figure::Picture(picture), _) => picture.canvas(engine)?.text(style),
        };
        Ok(if style.notation == Notation::Ascii { escape::ascii(&text) } else { text })
    }

    pub fn scene(&self, engine: &Engine) -> Result<Scene> {
        match self {
            Figure::Prose(prose) => Ok(set_in_lines(prose)),
            Figure::Table(table) => Ok(table.scene()),
            Figure::Picture(picture) => picture.scene(engine),
        }
    }

    pub fn svg(&self, engine: &Engine) -> Result<String> {
        let mut scene = self.scene(engine)?;
        if !self.is_prose() {
            return Ok(scene.svg());
        }
        // The columns of prose line up, and the room for its words is known, only in a font of fixed width.
        // An empty label leaves a margin on the right.
        scene.label((1.05 * scene.width(), 5.0), Anchor::West, "");
        Ok(scene.svg_in("monospace", 8.0))
    }

    /// As a part of a larger picture.
    pub fn picture(self: Arc<Figure>) -> Picture {
        match &*self {
            Figure::Picture(picture) => picture.clone(),
            Figure::Prose(_) | Figure::Table(_) => Picture::new(self),
        }
    }

    pub fn is_prose(&self) -> bool {
        matches!(self, Figure::Prose(_))
    }
}

impl Draw for Arc<Figure> {
    fn canvas(&self, engine: &Engine) -> Result<Canvas> {
        Ok(Canvas::of_lines(&self.text(engine, Style::default())?))
    }

    fn scene(&self, engine: &Engine) -> Result<Scene> {
        Figure::scene(self, engine)
    }
}
