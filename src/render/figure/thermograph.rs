//! Thermographs as the books draw them, with the positive side on the left.

use super::Picture;
use super::chart::{Axis, Chart, LOOKS, ROWS};
use crate::base::error::Result;
use crate::base::number::{Dyadic, Rational};
use crate::form::{Game, evaluate};
use crate::render::backend::scene::{Anchor, Ink, Point, Stroke};
use crate::render::words::words;
use crate::render::{Pen, Words};
use crate::value::Player;

const LARGEST: Point = (380.0, 170.0);

fn real(number: &Dyadic) -> f64 {
    Rational::from(number).to_f64()
}

pub(crate) fn thermographs(pen: Pen, games: &[Game]) -> Result<Picture> {
    Ok(chart(pen, games, &[])?.picture)
}

/// The scaffolds go on past the point where they meet, above which the mast takes their place.
pub(crate) fn thermograph_with_scaffolds(pen: Pen, game: &Game) -> Result<Picture> {
    let (values, value) = (&pen.engine.values, evaluate::value(pen.engine, game)?);
    if values.as_integer(value).is_some() {
        return thermographs(pen, std::slice::from_ref(game));
    }
    let (scaffolds, meeting) = (values.scaffolds(value)?, values.temperature(value)?);
    let end = &meeting + &(&meeting + &Dyadic::from(1)).half().half();
    let paths = scaffolds.map(|scaffold| {
        let bends = scaffold.corners().map(|(t, _)| t).filter(|&t| meeting < *t && *t < end);
        Vec::from_iter([&meeting].into_iter().chain(bends).chain([&end]).map(|t| (-real(&scaffold.at(t)), real(t))))
    });
    let mut chart = chart(pen, std::slice::from_ref(game), &[&paths.left[..], &paths.right[..]].concat())?;
    for player in Player::BOTH {
        let (path, ink) = (&paths[player], Ink::of(player));
        let points = Vec::from_iter(path.iter().map(|&point| chart.at(point)));
        let ((x, y), name) = (points[points.len() - 1], player.pick("L", "R"));
        chart.picture.scene.line(points, ink, Stroke::Dashed, 0.9);
        chart.picture.scene.label((x + player.pick(4.0, -4.0), y - 5.0), player.pick(Anchor::West, Anchor::East), name);
        for (from, to) in path.iter().zip(&path[1..]) {
            let along = |share: f64| (from.0 + share * (to.0 - from.0), from.1 + share * (to.1 - from.1));
            [0.5, 1.0].into_iter().for_each(|share| chart.mark(along(share), player.pick('L', 'R'), ink));
        }
    }
    chart.picture.note("L and R mark the scaffolds, which are the walls until they meet.");
    Ok(chart.picture)
}

/// It has room for some further points too.
fn chart(pen: Pen, games: &[Game], further: &[Point]) -> Result<Chart> {
    let values = games.iter().map(|game| evaluate::value(pen.engine, game)).collect::<Result<Vec<_>>>()?;
    let graphs = values.iter().map(|&value| pen.engine.values.thermograph(value)).collect::<Result<Vec<_>, _>>()?;
    // Masts first, then the stops, then the other corners: the order in which they get a label.
    let mut corners: Vec<(Dyadic, Dyadic)> =
        graphs.iter().map(|graph| (graph.mean.clone(), graph.temperature.clone())).collect();
    let walls = || graphs.iter().flat_map(|graph| graph.walls.both());
    corners.extend(walls().map(|wall| (wall.at(&Dyadic::ZERO), Dyadic::ZERO)));
    corners.extend(walls().flat_map(|wall| wall.corners().map(|(t, value)| (value, t.clone()))));
    let hottest = corners.iter().map(|corner| real(&corner.1)).fold(0.0, f64::max);
    let top = hottest + (hottest + 1.0) / 3.0;
    let (x, y) = (
        Axis::over(corners.iter().map(|corner| -real(&corner.0)).chain(further.iter().map(|point| point.0)))?,
        Axis::over([-1.0, top].into_iter())?,
    );
    // One scale for both axes puts the walls at 45 degrees.
    let unit = (LARGEST.0 / (x.1 - x.0)).min(LARGEST.1 / (y.1 - y.0));
    let size = (unit * (x.1 - x.0), unit * (y.1 - y.0));
    let ticks = |pick: &dyn Fn(&Corner) -> (&Dyadic, f64)| {
        let distinct: crate::base::table::OrderedMap<&Dyadic, f64> = corners.iter().map(pick).collect();
        distinct
            .into_iter()
            .map(|(number, sign)| Ok((sign * real(number), pen.number(number)?)))
            .collect::<Result<Vec<_>>>()
    };
    let mut chart = Chart::new(size, x, y, &ticks(&|corner| (&corner.0, -1.0))?, &ticks(&|corner| (&corner.1, 1.0))?);
    for (value, t) in &corners {
        let (across, height) = chart.at((-real(value), real(t)));
        chart.picture.scene.line(
            [(-8.0, height), (across, height), (across, size.1 + 8.0)],
            Ink::Pale,
            Stroke::Solid,
            0.3,
        );
    }
    let zero = chart.at((0.0, 0.0)).1;
    chart.picture.scene.line([(-8.0, zero), (size.0 + 8.0, zero)], Ink::Grey, Stroke::Solid, 0.5);
    chart.picture.scene.label((-8.0, -9.0), Anchor::Centre, Words::math("t", "t"));
    for (index, (graph, &value)) in graphs.iter().zip(&values).enumerate() {
        let (ink, stroke, letter) =
            if graphs.len() == 1 { (Ink::Black, Stroke::Solid, ' ') } else { LOOKS[index % LOOKS.len()] };
        let facts = words!(
            pen.value(value)?,
            ": temperature ",
            pen.number(&graph.temperature)?,
            ", mean ",
            pen.number(&graph.mean)?
        );
        chart.picture.canvas.line(format!("{letter} {}", facts.plain).trim_start());
        for player in Player::BOTH {
            let mut path: Vec<Point> =
                graph.walls[player].corners().map(|(t, value)| (-real(&value), real(t))).collect();
            // A wall that is upright already has no corner at the foot of the mast.
            let foot = (-real(&graph.mean), real(&graph.temperature));
            path.extend((path.last() != Some(&foot)).then_some(foot));
            path.push((foot.0, top));
            // The mast is drawn once, so that its dashes stay apart.
            let drawn = &path[..path.len() - player.pick(0, 1)];
            chart.picture.scene.line(drawn.iter().map(|&point| chart.at(point)).collect::<Vec<_>>(), ink, stroke, 1.3);
            for row in 0..ROWS {
                let t = y.0 + (y.1 - y.0) * row as f64 / (ROWS - 1) as f64;
                let piece = path.windows(2).find(|piece| t < piece[1].1).unwrap_or(&path[path.len() - 2..]);
                let slope = (piece[1].0 - piece[0].0) / (piece[1].1 - piece[0].1);
                let stroke = if slope == 0.0 { '│' } else { player.pick('/', '\\') };
                chart.mark(
                    (piece[0].0 + slope * (t - piece[0].1), t),
                    if letter == ' ' { stroke } else { letter },
                    ink,
                );
            }
            let corner = |(t, value): (&Dyadic, Dyadic)| format!("{value} at t = {t}");
            let corners: Vec<String> = graph.walls[player].corners().map(corner).collect();
            chart.picture.canvas.line(&format!("  {} wall: {}", player.pick("left", "right"), corners.join(", ")));
        }
        let height = size.1 + 52.0 + 15.0 * index as f64;
        chart.picture.scene.line([(-8.0, height), (16.0, height)], ink, stroke, 1.3);
        chart.picture.scene.label((22.0, height), Anchor::West, facts);
    }
    Ok(chart)
}

/// A value and a temperature.
type Corner = (Dyadic, Dyadic);
