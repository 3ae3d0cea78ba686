//! Numbers as points on a line, and other games as the numbers that they are confused with.

use super::axes::{Axis, COLUMNS};
use crate::base::error::Result;
use crate::base::number::Rational;
use crate::engine::Engine;
use crate::form::Term;
use crate::render::backend::canvas::Canvas;
use crate::render::backend::scene::{Anchor, Ink, Point, Scene, Shape, Stroke};
use crate::render::figures::picture::{Draw, Picture};
use crate::render::{Pen, Words};
use crate::value::{Relation, Value};
use std::collections::BTreeSet;

const WIDTH: f64 = 320.0;
const ROW_HEIGHT: f64 = 15.0;
const LABEL_BYTES: usize = 32;

pub(crate) enum Mark {
    Number(Rational),
    /// One that is no number.
    Game(Value),
}

/// From the Right stop to the Left stop. Each end says whether the game is confused with that number too.
struct Interval {
    name: Words,
    ends: [(Rational, bool); 2],
    /// For a game that is confused with no number: how it stands to its stop.
    side: Option<Relation>,
}

impl Interval {
    fn side_in_words(&self) -> Option<&'static str> {
        self.side.map(|side| if side == Relation::Greater { "just above" } else { "just below" })
    }
}

/// A number that is named on the line.
struct Tick {
    at: f64,
    name: Words,
    /// Whether it was given as a number, and is not only the end of an interval.
    is_point: bool,
}

struct NumberLine {
    axis: Axis,
    intervals: Vec<Interval>,
    /// From left to right.
    ticks: Vec<Tick>,
}

fn interval(pen: Pen, value: Value) -> Result<Interval> {
    let values = &pen.engine.values;
    let stops = values.summary(value)?.stops;
    let [low, high] = [
        values.relation(value, values.number(stops.right.clone())?)?,
        values.relation(value, values.number(stops.left.clone())?)?,
    ];
    Ok(Interval {
        name: pen.term_within(&Term::Form(value.to_game(pen.engine)), LABEL_BYTES)?,
        ends: [((&stops.right).into(), low == Relation::Confused), ((&stops.left).into(), high == Relation::Confused)],
        side: Some(low).filter(|&low| stops.left == stops.right && low != Relation::Confused),
    })
}

pub(crate) fn number_line(pen: Pen, marks: &[Mark]) -> Result<Picture> {
    let (mut points, mut intervals) = (BTreeSet::new(), Vec::new());
    for mark in marks {
        pen.engine.budget().spend(256)?;
        match mark {
            Mark::Number(number) => drop(points.insert(number.clone())),
            Mark::Game(value) => intervals.push(interval(pen, *value)?),
        }
    }
    let stops = intervals.iter().flat_map(|interval| interval.ends.iter().map(|end| end.0.clone()));
    let numbers = BTreeSet::from_iter(stops.chain(points.iter().cloned()));
    let axis = Axis::over(numbers.iter().map(Rational::to_f64))?;
    let tick = |number: Rational| {
        let (at, is_point) = (number.to_f64(), points.contains(&number));
        Ok(Tick { at, is_point, name: pen.term_within(&Term::Number(number), LABEL_BYTES)? })
    };
    let ticks = numbers.into_iter().map(tick).collect::<Result<_>>()?;
    Ok(Picture::new(NumberLine { axis, intervals, ticks }))
}

fn dot(centre: Point, is_full: bool) -> Shape {
    Shape::Disc { centre, radius: 2.5, fill: if is_full { Ink::Black } else { Ink::White }, outline: Ink::Black }
}

impl Draw for NumberLine {
    fn canvas(&self, _: &Engine) -> Result<Canvas> {
        let margin = self.intervals.iter().map(|interval| interval.name.width()).max().unwrap_or(0) + 2;
        let column = |at: f64| margin + 1 + self.axis.cell(at, COLUMNS);
        let mut canvas = Canvas::default();
        for (row, interval) in self.intervals.iter().enumerate() {
            let [first, last] = interval.ends.each_ref().map(|(number, _)| column(number.to_f64()));
            canvas.put(row, 0, &interval.name.plain, Ink::Black);
            canvas.put(row, first, &"─".repeat(last - first), Ink::Black);
            for (column, (_, is_confused)) in [first, last].into_iter().zip(&interval.ends) {
                canvas.put(row, column, if *is_confused { "●" } else { "○" }, Ink::Black);
            }
            if let Some(side) = interval.side_in_words() {
                canvas.put(row, last + 2, side, Ink::Grey);
            }
        }
        let (line, mut levels) = (self.intervals.len(), Vec::new());
        canvas.put(line, margin - 1, &"─".repeat(COLUMNS + 4), Ink::Grey);
        for Tick { at, name, is_point } in &self.ticks {
            canvas.put(line, column(*at), if *is_point { "●" } else { "┬" }, Ink::Black);
            let start = column(*at).saturating_sub(name.width() / 2);
            let level = claim(&mut levels, start, start + name.width() + 1);
            canvas.put(line + 1 + level, start, &name.plain, Ink::Black);
        }
        Ok(canvas)
    }

    fn scene(&self, _: &Engine) -> Result<Scene> {
        let across = |at: f64| WIDTH * self.axis.share(at);
        let mut scene = Scene::default();
        for (row, interval) in self.intervals.iter().enumerate() {
            let y = -ROW_HEIGHT * (self.intervals.len() - row) as f64;
            let [from, to] = interval.ends.each_ref().map(|(number, _)| across(number.to_f64()));
            scene.label((-20.0, y), Anchor::East, &interval.name);
            scene.line([(from, y), (to, y)], Ink::Black, Stroke::Solid, 1.6);
            for (x, (_, is_confused)) in [from, to].into_iter().zip(&interval.ends) {
                // The line down to the axis lies under everything else.
                let points = vec![(x, y), (x, 0.0)];
                scene.0.insert(0, Shape::Path { points, ink: Ink::Pale, stroke: Stroke::Solid, width: 0.4 });
                scene.0.push(dot((x, y), *is_confused));
            }
            if let Some(side) = interval.side_in_words() {
                scene.label((to + 6.0, y), Anchor::West, side);
            }
        }
        scene.line([(-12.0, 0.0), (WIDTH + 12.0, 0.0)], Ink::Black, Stroke::Solid, 0.6);
        let mut levels = Vec::new();
        for Tick { at, name, is_point } in &self.ticks {
            let (x, half) = (across(*at), name.label_width() / 2.0);
            let level = claim(&mut levels, x - half, x + half + 3.0);
            let (drop, ink) = (ROW_HEIGHT * level as f64, if level == 0 { Ink::Black } else { Ink::Pale });
            scene.line([(x, 0.0), (x, 4.0 + drop)], ink, Stroke::Solid, 0.5);
            scene.label((x, 13.0 + drop), Anchor::Centre, name);
            if *is_point {
                scene.0.push(dot((x, 0.0), true));
            }
        }
        Ok(scene)
    }
}

/// `levels` says where the last label on each level ends. This gives the first level that is free from `start` on, and
/// takes it up to `end`.
fn claim<T: PartialOrd + Copy>(levels: &mut Vec<T>, start: T, end: T) -> usize {
    let level = levels.iter().position(|&reached| reached <= start).unwrap_or(levels.len());
    levels.resize(levels.len().max(level + 1), end);
    levels[level] = end;
    level
}
