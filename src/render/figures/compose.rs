//! Pictures made of pictures.

use super::picture::{Draw, Picture};
use crate::base::error::Result;
use crate::engine::Engine;
use crate::render::Words;
use crate::render::backend::canvas::Canvas;
use crate::render::backend::escape;
use crate::render::backend::scene::Scene;

const GAP: f64 = 9.0;
/// A caption is not broken into lines shorter than so many letters.
const NARROWEST_CAPTION: usize = 36;

/// A part of a row, and what is written under it.
pub(super) type Labelled = (Picture, Option<Picture>);

impl Picture {
    pub fn of_words(words: Words) -> Picture {
        Picture::new(words)
    }

    /// Centred, one below the other.
    pub fn of_lines(lines: impl Iterator<Item = impl AsRef<str>>) -> Picture {
        let parts = lines.map(|line| Picture::of_words(line.as_ref().into())).collect();
        Picture::new(Stack { parts, spacing: Spacing::Lines })
    }

    /// Side by side, on a common centre line. If all have captions, they stand on those.
    pub fn row(engine: &Engine, parts: Vec<Picture>) -> Result<Picture> {
        Picture::labelled_row(engine, parts.into_iter().map(|part| (part, None)).collect())
    }

    fn labelled_row(engine: &Engine, parts: Vec<Labelled>) -> Result<Picture> {
        Picture::composite(engine, Picture::depth_over(parts.iter().map(|(part, _)| part)), Row(parts))
    }

    /// One below the other, on a common centre line.
    pub fn column(engine: &Engine, parts: Vec<Picture>) -> Result<Picture> {
        Picture::composite(engine, Picture::depth_over(&parts), Stack { parts, spacing: Spacing::Column })
    }

    pub fn with_caption(self, engine: &Engine, caption: Picture) -> Result<Picture> {
        let parts = vec![self, caption];
        let depth = Picture::depth_over(&parts);
        let mut whole = Picture::composite(engine, depth, Stack { parts, spacing: Spacing::Caption })?;
        whole.has_caption = true;
        Ok(whole)
    }

    /// The words are broken into lines about as wide as the picture.
    pub fn with_plain_caption(self, engine: &Engine, text: &str) -> Result<Picture> {
        let letters = NARROWEST_CAPTION.max(self.scene(engine)?.width() as usize / 5);
        self.with_caption(engine, Picture::of_lines(textwrap::wrap(text, letters).iter()))
    }

    pub fn scaled(self, engine: &Engine, factor: f64) -> Result<Picture> {
        let (depth, has_caption) = (Picture::depth_over([&self]), self.has_caption);
        let mut scaled = Picture::composite(engine, depth, Scaled(self, factor))?;
        scaled.has_caption = has_caption;
        Ok(scaled)
    }

    /// Says under the picture what it leaves out, if it leaves out anything.
    pub(super) fn with_note(self, note: Option<String>) -> Picture {
        match note {
            Some(note) => Picture::new(Noted(self, note)),
            None => self,
        }
    }
}

impl Draw for Words {
    fn canvas(&self, _: &Engine) -> Result<Canvas> {
        Ok(Canvas::of_lines(&self.plain))
    }

    fn scene(&self, _: &Engine) -> Result<Scene> {
        Ok(Words::scene(self))
    }
}

/// Whatever is written under its parts stands on one line.
struct Row(Vec<Labelled>);

impl Row {
    /// How far down each part the line is on which they all stand, from 0 to 1.
    fn baseline(&self) -> f64 {
        if self.0.iter().all(|(part, _)| part.has_caption) { 1.0 } else { 0.5 }
    }

    fn drawn<T: Default>(&self, draw: impl Fn(&Picture) -> Result<T>) -> Result<Vec<(T, T)>> {
        let both =
            |(part, under): &Labelled| Ok((draw(part)?, under.as_ref().map(&draw).transpose()?.unwrap_or_default()));
        self.0.iter().map(both).collect()
    }
}

impl Draw for Row {
    fn canvas(&self, engine: &Engine) -> Result<Canvas> {
        let (parts, baseline) = (self.drawn(|part| part.canvas(engine))?, self.baseline());
        let rows = parts.iter().map(|(part, _)| part.height()).max().unwrap_or(0);
        let (mut whole, mut left) = (Canvas::default(), 0);
        for (part, under) in parts {
            let width = part.width().max(under.width());
            let top = ((rows - part.height()) as f64 * baseline) as usize;
            whole.place(&part, top, left + (width - part.width()) / 2);
            if under.height() > 0 {
                whole.place(&under, rows, left + (width - under.width()) / 2);
            }
            left += width + 2;
        }
        Ok(whole)
    }

    fn scene(&self, engine: &Engine) -> Result<Scene> {
        let (parts, baseline) = (self.drawn(|part| part.scene(engine))?, self.baseline());
        let bottom = parts.iter().map(|(part, _)| part.height() / 2.0).fold(0.0, f64::max);
        let (mut whole, mut left) = (Scene::default(), 0.0);
        for (part, under) in parts {
            let width = part.width().max(under.width());
            let middle = left + width / 2.0;
            whole.place(part, (0.5, baseline), (middle, (2.0 * baseline - 1.0) * bottom));
            whole.place(under, (0.5, 0.0), (middle, bottom + 6.0));
            left = left + width + 2.0 * baseline * GAP;
        }
        Ok(whole)
    }
}

#[derive(Clone, Copy, PartialEq)]
enum Spacing {
    Lines,
    Column,
    /// There are two parts, of which the second is the caption of the first.
    Caption,
}

/// Pictures one below the other, centred.
struct Stack {
    parts: Vec<Picture>,
    spacing: Spacing,
}

impl Draw for Stack {
    fn canvas(&self, engine: &Engine) -> Result<Canvas> {
        let parts = self.parts.iter().map(|part| part.canvas(engine)).collect::<Result<Vec<_>>>()?;
        let width = parts.iter().map(Canvas::width).max().unwrap_or(0);
        let (mut whole, mut top) = (Canvas::default(), 0);
        for part in parts {
            whole.place(&part, top, (width - part.width()) / 2);
            top += part.height() + usize::from(self.spacing == Spacing::Column);
        }
        Ok(whole)
    }

    fn scene(&self, engine: &Engine) -> Result<Scene> {
        let gap = if self.spacing == Spacing::Lines { 2.0 } else { GAP };
        let (mut whole, mut top) = (Scene::default(), 0.0);
        for part in &self.parts {
            let part = part.scene(engine)?;
            let height = part.height();
            whole.place(part, (0.5, 0.0), (0.0, top));
            top += height + gap;
        }
        Ok(whole)
    }

    fn dot(&self, engine: &Engine) -> Result<Option<String>> {
        if self.spacing == Spacing::Caption { self.parts[0].dot(engine) } else { Ok(None) }
    }
}

struct Scaled(Picture, f64);

impl Draw for Scaled {
    /// A terminal has only one size.
    fn canvas(&self, engine: &Engine) -> Result<Canvas> {
        self.0.canvas(engine)
    }

    fn scene(&self, engine: &Engine) -> Result<Scene> {
        Ok(self.0.scene(engine)?.scaled(self.1))
    }

    fn dot(&self, engine: &Engine) -> Result<Option<String>> {
        self.0.dot(engine)
    }
}

struct Noted(Picture, String);

impl Draw for Noted {
    fn canvas(&self, engine: &Engine) -> Result<Canvas> {
        let mut canvas = self.0.canvas(engine)?;
        canvas.line(&self.1);
        Ok(canvas)
    }

    fn scene(&self, engine: &Engine) -> Result<Scene> {
        let mut scene = self.0.scene(engine)?;
        scene.caption(&self.1);
        Ok(scene)
    }

    fn dot(&self, engine: &Engine) -> Result<Option<String>> {
        Ok(self.0.dot(engine)?.map(|dot| escape::dot_with_note(dot, &self.1)))
    }
}

/// Rows of a formula, broken before a group that would make one wider than a page or a terminal.
///
/// The breaks are the same in both, so each group is drawn in both to measure it.
pub(super) fn flowed(engine: &Engine, groups: Vec<Vec<Labelled>>) -> Result<Picture> {
    const PAGE: f64 = 430.0;
    const TERMINAL: usize = 100;
    let (mut rows, mut points, mut columns) = (vec![Vec::new()], 0.0, 0);
    for group in groups {
        let alone = Row(group);
        let (own_points, own_columns) = (alone.scene(engine)?.width(), alone.canvas(engine)?.width());
        (points, columns) = (points + own_points + GAP, columns + own_columns + 2);
        if (points > PAGE || columns > TERMINAL) && rows.last().is_some_and(|row| !row.is_empty()) {
            rows.push(Vec::new());
            (points, columns) = (own_points, own_columns);
        }
        rows.last_mut().expect("there is a first row").extend(alone.0);
    }
    Picture::column(engine, rows.into_iter().map(|row| Picture::labelled_row(engine, row)).collect::<Result<_>>()?)
}
