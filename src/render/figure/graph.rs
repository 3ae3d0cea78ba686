//! Pictures of graphs, free or standing on the ground.

use super::Picture;
use super::diagram::{ink_of, stone};
use super::ground::Standing;
use super::site::Spot;
use crate::base::table::Map;
use crate::form::Site;
use crate::render::backend::escape;
use crate::render::backend::scene::{Anchor, Ink, Point, Shape, Stroke};
use std::collections::VecDeque;

const MAX_VERTICES: usize = 250;
const MAX_EDGES: usize = 2000;
pub(super) const EDGE_LENGTH: f64 = 36.0;
pub(super) const RADIUS: f64 = 8.5;

/// Vertices go by their rank here.
pub(super) struct Drawn<'a> {
    pub vertices: &'a [(usize, Option<char>)],
    pub edges: Vec<(usize, usize, &'a str)>,
}

pub(super) fn look(label: &str) -> (Ink, Stroke) {
    match label.parse().map_or(Ink::Black, ink_of) {
        Ink::Red => (Ink::Red, Stroke::Dashed),
        Ink::Green => (Ink::Green, Stroke::Dotted),
        ink => (ink, Stroke::Solid),
    }
}

/// Whether a straight edge would seem to end at a vertex that it only passes.
fn is_in_the_way(vertex: Point, from: Point, to: Point) -> bool {
    let ((dx, dy), (x, y)) = ((to.0 - from.0, to.1 - from.1), (vertex.0 - from.0, vertex.1 - from.1));
    let share = (x * dx + y * dy) / (dx * dx + dy * dy);
    (0.0..1.0).contains(&share) && (x - share * dx).hypot(y - share * dy) < RADIUS / 2.0
}

/// A graph that stands on the ground comes with the points of its vertices, or with none.
pub(super) fn draw(
    vertices: &[(usize, Option<char>)],
    edges: &[(usize, usize, String)],
    ground: Option<&[Option<Point>]>,
    picture: &mut Picture,
) {
    let shown = &vertices[..vertices.len().min(MAX_VERTICES)];
    let rank = |name: usize| shown.binary_search_by_key(&name, |vertex| vertex.0).ok();
    let ranked = edges.iter().filter_map(|(a, b, label)| Some((rank(*a)?, rank(*b)?, &label[..])));
    let graph = Drawn { vertices: shown, edges: ranked.take(MAX_EDGES).collect() };
    let (grounded, layout) = match ground {
        None => (false, Standing { places: graph.relaxed(), has_one_foot: true }),
        Some([]) => (true, Standing::tidy(&graph)),
        Some(points) => (true, Standing::at(&graph, points)),
    };
    graph.paint(&layout, grounded, picture);
    if let Some(canvas) = ground.and_then(|_| layout.in_characters(&graph)) {
        picture.canvas = canvas;
    } else if !(grounded && graph.stalks(picture)) {
        graph.list(grounded, picture);
    }
    picture.dot = Some(graph.dot());
    if shown.is_empty() {
        picture.note("(no vertices)");
    } else if shown.len() < vertices.len() || graph.edges.len() < edges.len() {
        picture.note(&format!("This is part of a graph with {} vertices and {} edges.", vertices.len(), edges.len()));
    }
}

impl Drawn<'_> {
    pub fn around(&self, vertex: usize) -> impl Iterator<Item = (usize, &str)> {
        self.edges
            .iter()
            .filter(move |edge| edge.0 == vertex || edge.1 == vertex)
            .map(move |edge| (edge.0 + edge.1 - vertex, edge.2))
    }

    /// For each vertex that `root` reaches, its distance and the vertex before it.
    pub fn paths(&self, root: usize) -> Vec<Option<(usize, usize)>> {
        let (mut found, mut queue) = (vec![None; self.vertices.len()], VecDeque::from([(root, 0, root)]));
        while let Some((vertex, distance, before)) = queue.pop_front() {
            if found[vertex].is_none() {
                found[vertex] = Some((distance, before));
                queue.extend(self.around(vertex).map(|(next, _)| (next, distance + 1, vertex)));
            }
        }
        found
    }

    /// The direction from a vertex that keeps furthest from its edges, and upwards if that is as good as any.
    fn open_side(&self, layout: &Standing, vertex: usize) -> Point {
        let closeness = |(x, y): &Point| {
            let cosine = |other: usize| {
                let [mut from, mut to] = layout.ends(vertex, other);
                if vertex > other {
                    std::mem::swap(&mut from, &mut to);
                }
                (x * (to.0 - from.0) + y * (to.1 - from.1)) / (to.0 - from.0).hypot(to.1 - from.1)
            };
            self.around(vertex).filter(|edge| edge.0 != vertex).map(|edge| cosine(edge.0)).fold(0.0, f64::max)
        };
        let sides = [(0.0, -1.0), (1.0, 0.0), (-1.0, 0.0), (0.0, 1.0)];
        sides.into_iter().min_by(|a, b| closeness(a).total_cmp(&closeness(b))).expect("there are four")
    }

    fn paint(&self, layout: &Standing, grounded: bool, Picture { scene, spots, .. }: &mut Picture) {
        let places = &layout.places;
        let foot_of_loops = places.iter().map(|place| place.0).fold(0.0, f64::min) - EDGE_LENGTH / 3.0;
        let (mut repeats, mut labels) = (Map::<(usize, usize), usize>::default(), Vec::new());
        let vertex_name = |rank: usize| match self.vertices[rank] {
            (0, _) if grounded => "the ground".into(),
            (name, letter) => format!("vertex {name}{}", letter.map_or(String::new(), |letter| format!(": {letter}"))),
        };
        for (rank, &(a, b, label)) in self.edges.iter().enumerate() {
            let (a, b) = (a.min(b), a.max(b));
            let repeat = *repeats.entry((a, b)).and_modify(|count| *count += 1).or_default();
            let [mut from, to] = layout.ends(a, b);
            let mut heading = if a == b { self.open_side(layout, a) } else { (0.0, -1.0) };
            if grounded && b == 0 {
                // A loop on the ground lies clear of all else.
                (from, heading) = ((foot_of_loops, 0.0), (0.0, -1.0));
            }
            let is_hidden = (0..places.len())
                .skip(usize::from(grounded))
                .any(|other| other != a && other != b && is_in_the_way(places[other], from, to));
            let is_arched = is_hidden || grounded && from.1 == 0.0 && to.1 == 0.0;
            let bulge = (repeat.div_ceil(2) as f64 * if repeat % 2 == 0 { 0.3 } else { -0.3 })
                + if is_arched { 0.22 } else { 0.0 };
            let point = |step: u8| {
                let (share, (dx, dy)) = (f64::from(step) / 16.0, (to.0 - from.0, to.1 - from.1));
                let (arch, radius) = (4.0 * share * (1.0 - share) * bulge, 7.0 + 3.0 * repeat as f64);
                let (sin, cos) = (share * std::f64::consts::TAU).sin_cos();
                match a == b {
                    true => (
                        from.0 + radius * (heading.0 * (1.0 - cos) - heading.1 * sin),
                        from.1 + radius * (heading.1 * (1.0 - cos) + heading.0 * sin),
                    ),
                    false => (from.0 + share * dx + arch * dy * dx.signum(), from.1 + share * dy - arch * dx.abs()),
                }
            };
            let (ink, stroke) = look(label);
            let steps = (0..=16).step_by(if a != b && bulge == 0.0 { 16 } else { 1 });
            let points = Vec::from_iter(steps.map(point));
            let name = format!("edge {label} from {} to {}", vertex_name(a), vertex_name(b));
            spots.extend(grounded.then(|| Spot::line(Site::Edge(rank), name, &points)));
            scene.line(points, ink, stroke, if ink == Ink::Black { 0.8 } else { 1.8 });
            if ink == Ink::Black && !label.is_empty() {
                let ((x, y), is_flat) = (point(8), (to.1 - from.1).abs() < RADIUS);
                labels.push(if is_flat {
                    ((x, y - 7.0), Anchor::Centre, label)
                } else {
                    ((x + 4.0, y), Anchor::West, label)
                });
            }
        }
        for (&(name, letter), &centre) in self.vertices.iter().zip(places).skip(usize::from(grounded)) {
            let outline = letter.map_or(Ink::Black, ink_of);
            let (fill, ink) = match letter {
                None => (Ink::White, Ink::Black),
                Some('#') => (Ink::Grey, Ink::White),
                Some(_) => stone(outline),
            };
            scene.0.push(Shape::Disc { centre, radius: if grounded { 2.2 } else { RADIUS }, fill, outline });
            let text = letter.map_or(name.to_string(), String::from);
            scene.0.extend((!grounded).then(|| Shape::Label {
                at: centre,
                anchor: Anchor::Centre,
                words: text.into(),
                ink,
                scale: 1.0,
            }));
        }
        let reach = |pick: fn(f64, f64) -> f64| {
            places
                .iter()
                .skip(usize::from(!layout.has_one_foot && places.len() > 1))
                .map(|place| place.0)
                .reduce(pick)
                .unwrap_or(0.0)
        };
        let has_ground_loop = grounded && self.edges.iter().any(|edge| (edge.0, edge.1) == (0, 0));
        let first = if has_ground_loop { foot_of_loops } else { reach(f64::min) };
        let (start, end) = (first - EDGE_LENGTH / 2.0, reach(f64::max) + EDGE_LENGTH / 2.0);
        for (rank, (&(name, _), &centre)) in self.vertices.iter().zip(places).enumerate() {
            let centre = if grounded && rank == 0 { (start, 0.0) } else { centre };
            spots.push(Spot::disc(
                Site::Vertex(name),
                vertex_name(rank),
                centre,
                if grounded { 4.5 } else { RADIUS + 2.0 },
            ));
        }
        labels.into_iter().for_each(|(at, anchor, label)| scene.label(at, anchor, label));
        if grounded {
            scene.line([(start, 0.0), (end, 0.0)], Ink::Black, Stroke::Solid, 1.0);
        }
    }

    /// Draws columns of letters, if the picture is nothing but stalks.
    fn stalks(&self, Picture { canvas, .. }: &mut Picture) -> bool {
        if self.edges.len() + 1 != self.vertices.len()
            || (1..self.vertices.len()).any(|vertex| self.around(vertex).count() > 2)
        {
            return false;
        }
        let climb = |(first, label)| {
            let next = |&(below, vertex, _): &(usize, usize, &str)| {
                self.around(vertex).find(|edge| edge.0 != below).map(|(above, label)| (vertex, above, label))
            };
            std::iter::successors(Some((0, first, label)), next).map(|step| step.2).take(self.edges.len()).collect()
        };
        let stalks: Vec<Vec<&str>> = self.around(0).map(climb).collect();
        for height in (0..stalks.iter().map(Vec::len).max().unwrap_or(0)).rev() {
            canvas.line("");
            for label in stalks.iter().map(|stalk| stalk.get(height).copied().unwrap_or(" ")) {
                canvas.append(&format!(" {label} "), look(label).0);
            }
        }
        canvas.line(&"───".repeat(stalks.len().max(1)));
        true
    }

    fn list(&self, grounded: bool, Picture { canvas, .. }: &mut Picture) {
        let name = |vertex: usize| match self.vertices[vertex] {
            (0, _) if grounded => "ground".to_string(),
            (name, Some(digit)) if digit.is_numeric() => format!("{name}:{digit}"),
            (name, letter) => format!("{name}{}", String::from_iter(letter)),
        };
        let width = (0..self.vertices.len()).map(|vertex| name(vertex).chars().count()).max().unwrap_or(0);
        for vertex in 0..self.vertices.len() {
            canvas.line("");
            canvas.append(&format!("{:>width$}", name(vertex)), self.vertices[vertex].1.map_or(Ink::Black, ink_of));
            canvas.append(" │", Ink::Grey);
            for (other, label) in self.around(vertex) {
                let line = if label.is_empty() { String::new() } else { format!("─{label}─") };
                canvas.append(&format!(" {line}{}", name(other)), look(label).0);
            }
        }
    }

    fn dot(&self) -> String {
        let vertex = |&(name, letter): &(usize, Option<char>)| {
            let (mark, ink) =
                letter.map_or((String::new(), Ink::Black), |letter| (format!(" {letter}"), ink_of(letter)));
            format!("  {name} [label=\"{name}{}\", color=\"{}\"];\n", escape::dot(&mark), ink.hex())
        };
        let edge = |&(a, b, label): &(usize, usize, &str)| {
            let (a, b, colour) = (self.vertices[a].0, self.vertices[b].0, look(label).0.hex());
            format!("  {a} -- {b} [label=\"{}\", color=\"{colour}\"];\n", escape::dot(label))
        };
        format!(
            "graph {{\n{}}}",
            self.vertices.iter().map(vertex).chain(self.edges.iter().map(edge)).collect::<String>()
        )
    }
}
