//! Exact thermographs, from temperature -1 upwards.
//!
//! The walls of a thermograph are the Left and Right stops of `G` cooled by `t`, as functions of `t`. An integer has a
//! bare mast, and temperature -1. For any other canonical form, the Left *scaffold* is the greatest Right wall of a
//! Left option, less `t`. The Right scaffold is the least Left wall of a Right option, plus `t`. The temperature is the
//! least `t` at which the scaffolds meet, and the mean is where they meet. The walls follow the scaffolds up to there,
//! and the mast from there on.
//!
//! Invariants:
//!
//! 1. A wall is continuous and starts at -1. Its segments are in order, and neighbours differ in slope.
//! 2. A Left wall or scaffold has slopes 0 and -1, and a Right one 0 and 1. So every crossing is dyadic, and nothing is
//!    rounded.
//! 3. A wall ends in a mast. So the scaffolds end with slopes -1 and 1, and must meet. They do so above -1.
//!
//! For example, `{2|0}` has mean 1 and temperature 1, and its Left wall is `2 - t` below that. So from `t = 0` up,
//! `{4||2|0}` has the Left scaffold `4 - t`. Its Right scaffold is 2 up to `t = 1`, and then `1 + t`. They meet at
//! temperature `3/2` and mean `5/2`.

use crate::base::number::{Dyadic, Integer};
use crate::base::signal::Signal;
use crate::value::{ByPlayer, NumberUpStar, Player, Value, Values};
use std::sync::Arc;

/// From temperature `from` until the next segment, the line `intercept + slope * t`.
#[derive(Clone, Debug, PartialEq, Eq)]
struct Segment {
    from: Dyadic,
    intercept: Dyadic,
    slope: i32,
}

impl Segment {
    fn at(&self, t: &Dyadic) -> Dyadic {
        match self.slope {
            0 => self.intercept.clone(),
            1 => &self.intercept + t,
            _ => &self.intercept - t,
        }
    }

    /// Where two lines cross. Their slopes differ by 1 or 2, so the answer is dyadic.
    fn crossing(&self, other: &Segment) -> Option<Dyadic> {
        let closing = other.slope - self.slope;
        let gap = match closing {
            0 => return None,
            1.. => &self.intercept - &other.intercept,
            _ => &other.intercept - &self.intercept,
        };
        Some(if closing.abs() == 2 { gap.half() } else { gap })
    }
}

/// A continuous, piecewise linear function of the temperature. The first segment starts at -1.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Wall(Vec<Segment>);

impl Wall {
    fn mast(value: Dyadic) -> Wall {
        Wall(vec![Segment { from: (-1).into(), intercept: value, slope: 0 }])
    }

    fn push(&mut self, segment: Segment) {
        self.0.pop_if(|last| last.from == segment.from);
        debug_assert!(match self.0.last() {
            Some(last) => last.from < segment.from && last.at(&segment.from) == segment.at(&segment.from),
            None => segment.from == (-1).into(),
        });
        if self.0.last().is_none_or(|last| last.slope != segment.slope) {
            self.0.push(segment);
        }
    }

    fn segment_at(&self, t: &Dyadic) -> &Segment {
        &self.0[self.0.partition_point(|segment| segment.from <= *t).max(1) - 1]
    }

    pub fn at(&self, t: &Dyadic) -> Dyadic {
        self.segment_at(t).at(t)
    }

    /// The temperature and value at the foot and at each bend, with the slope from there on.
    pub fn segments(&self) -> impl Iterator<Item = (&Dyadic, Dyadic, i32)> {
        self.0.iter().map(|segment| (&segment.from, segment.at(&segment.from), segment.slope))
    }

    /// The wall after `player` has paid the tax `t` to move.
    fn taxed(mut self, player: Player) -> Wall {
        self.0.iter_mut().for_each(|segment| segment.slope -= player.sign());
        self
    }

    fn negated(&self) -> Wall {
        let negated = |it: &Segment| Segment { from: it.from.clone(), intercept: -&it.intercept, slope: -it.slope };
        Wall(self.0.iter().map(negated).collect())
    }

    /// The stretches of temperature in which neither of two walls bends, in order.
    fn stretches<'w>(&'w self, other: &'w Wall) -> impl Iterator<Item = Stretch<'w>> {
        let (mut rests, mut next) = ([&self.0[..], &other.0[..]], Some(&self.0[0].from));
        std::iter::from_fn(move || {
            let (from, segments) = (next?, rests.map(|rest| &rest[0]));
            let bends = rests.map(|rest| rest.get(1).map(|segment| &segment.from));
            next = bends.into_iter().flatten().min();
            for (rest, bend) in rests.iter_mut().zip(bends) {
                *rest = &rest[usize::from(bend.is_some() && bend == next)..];
            }
            Some(Stretch { from, until: next, segments })
        })
    }

    /// At each temperature, whichever wall is better for `player`.
    fn best(&self, player: Player, other: &Wall) -> Wall {
        let mut best = Wall(Vec::with_capacity(self.0.len() + other.0.len()));
        let mut follow =
            |segment: &Segment, from: &Dyadic| best.push(Segment { from: from.clone(), ..segment.clone() });
        for Stretch { from, until, segments: [a, b] } in self.stretches(other) {
            let is_better = |order| Player::favoured_by(order) == Some(player);
            let Some(crossing) = a.crossing(b) else {
                follow(if is_better(a.intercept.cmp(&b.intercept)) { a } else { b }, from);
                continue;
            };
            // The line with the better slope is ahead above the crossing.
            let (below, above) = if is_better(a.slope.cmp(&b.slope)) { (b, a) } else { (a, b) };
            if crossing > *from {
                follow(below, from);
            }
            if until.is_none_or(|until| crossing < *until) {
                follow(above, from.max(&crossing));
            }
        }
        best
    }
}

/// Where each of two walls keeps to one segment. The last stretch has no end.
struct Stretch<'w> {
    from: &'w Dyadic,
    until: Option<&'w Dyadic>,
    segments: [&'w Segment; 2],
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Thermograph {
    pub walls: ByPlayer<Wall>,
    pub temperature: Dyadic,
    pub mean: Dyadic,
}

impl Thermograph {
    /// The walls follow the scaffolds until those meet, and the mast rises from there.
    fn from_scaffolds(scaffolds: ByPlayer<Wall>) -> Thermograph {
        debug_assert!(
            Player::BOTH.into_iter().all(|player| {
                scaffolds[player].0.iter().all(|segment| [0, -player.sign()].contains(&segment.slope))
            })
        );
        let meeting =
            scaffolds.left.stretches(&scaffolds.right).find_map(|Stretch { until, segments: [a, b], .. }| {
                let crossing = a.crossing(b).filter(|crossing| until.is_none_or(|until| crossing <= until))?;
                Some((a.at(&crossing), crossing))
            });
        let (mean, temperature) = meeting.expect("scaffolds lean together in the end");
        debug_assert!(temperature > (-1).into() && scaffolds.right.at(&temperature) == mean);
        let walls = scaffolds.map(|mut wall| {
            wall.0.retain(|segment| segment.from < temperature);
            wall.push(Segment { from: temperature.clone(), intercept: mean.clone(), slope: 0 });
            wall
        });
        Thermograph { walls, temperature, mean }
    }
}

impl Values {
    pub fn thermograph(&self, value: Value) -> Result<Arc<Thermograph>, Signal> {
        if let Some(known) = self.shared.thermographs.get(&value) {
            return Ok(known);
        }
        let thermograph = self.recursions.thermograph.solve(&value, |&value| {
            self.budget.spend(64)?;
            Ok::<_, Signal>(Arc::new(match self.as_integer(value) {
                Some(integer) => {
                    let mean = Dyadic::from(integer.clone());
                    Thermograph { walls: ByPlayer::new(|_| Wall::mast(mean.clone())), temperature: (-1).into(), mean }
                }
                None => Thermograph::from_scaffolds(self.scaffolds(value)?),
            }))
        })?;
        self.shared.thermographs.insert(&value, thermograph.clone());
        Ok(thermograph)
    }

    /// For a game that is no integer: what each player gets by moving first and paying the tax.
    pub fn scaffolds(&self, value: Value) -> Result<ByPlayer<Wall>, Signal> {
        // Past a few arrows and stars the picture no longer changes.
        let few = |n: &Integer| n.clone().clamp((-4).into(), 4.into());
        let shortened = |closed_form: &NumberUpStar| {
            self.closed_form(&closed_form.with(few(&closed_form.ups), few(&closed_form.star)))
        };
        let options = self.options(self.as_number_up_star(value).map_or(Ok(value), shortened)?)?;
        ByPlayer::try_new(|player| {
            let mut best: Option<Wall> = None;
            for option in options[player] {
                let wall = self.wall(option, player.opponent())?;
                best = Some(match best {
                    Some(best) => best.best(player, &wall),
                    None => wall,
                });
            }
            Ok(best.expect("only an integer lacks options").taxed(player))
        })
    }

    /// A value shares the work with its negative, since an empty board has the negative of each of its followers too.
    fn wall(&self, value: Value, player: Player) -> Result<Wall, Signal> {
        Ok(match self.shared.store.node(value).negative().filter(|&negative| negative < value) {
            Some(negative) => self.thermograph(negative)?.walls[player.opponent()].negated(),
            None => self.thermograph(value)?.walls[player].clone(),
        })
    }

    pub fn temperature(&self, value: Value) -> Result<Dyadic, Signal> {
        Ok(match self.as_number_up_star(value).map(NumberUpStar::as_number) {
            Some(Some(number)) => Dyadic::new((-1).into(), number.exponent()),
            Some(None) => Dyadic::ZERO,
            None => self.thermograph(value)?.temperature.clone(),
        })
    }

    pub fn mean(&self, value: Value) -> Result<Dyadic, Signal> {
        Ok(match self.as_number_up_star(value) {
            Some(closed_form) => closed_form.number.clone(),
            None => self.thermograph(value)?.mean.clone(),
        })
    }
}
