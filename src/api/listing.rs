//! A canonical form written out apart from any engine.
//!
//! A value's id means nothing outside its store, so a listing numbers the followers afresh, in the order in which a walk
//! through sorted options finishes them. That order depends on the value alone. A loopy game is listed as its onside
//! and its offside, whose canonical stoppers are unique in the same way.
//!
//! Invariant: two games are equal exactly if their listings are. For example, `{2|*}` is always `[2, *, {#0|#1}]`.

use crate::base::error::{Error, Result};
use crate::base::table::{Map, OrderedSet};
use crate::engine::Engine;
use crate::form::{Game, moves};
use crate::theory::choice;
use crate::theory::loopy::{self, Link, Sided, Vertex};
use crate::theory::transfinite::infinite_value;
use crate::value::{ByPlayer, NumberUpStar, Value};

#[derive(PartialEq, Eq, Hash)]
pub(super) struct Listing {
    /// Each comes after its options.
    followers: Vec<Follower>,
    /// For a loopy game, the onside and the offside. A short game is the last of its followers.
    sides: Option<ByPlayer<Stopper>>,
}

/// A short game in canonical form.
#[derive(PartialEq, Eq, Hash)]
enum Follower {
    ClosedForm(NumberUpStar),
    Options(ByPlayer<Box<[usize]>>),
}

#[derive(PartialEq, Eq, Hash)]
enum Stopper {
    Short(usize),
    /// The options of each vertex. Play starts at the first.
    Graph(Vec<ByPlayer<Vec<Target>>>),
}

#[derive(PartialEq, Eq, Hash)]
enum Target {
    Follower(usize),
    Vertex(usize),
}

fn no_canonical_form() -> Error {
    Error::new("this loopy game has no canonical form: sidling finds no stopper for one of its sides")
        .help("its outcome and its comparisons can be asked of the game as written")
}

impl Listing {
    /// The listing of a game's value, and that value as a form in `engine`.
    pub fn of(engine: &Engine, game: &Game) -> Result<(Listing, Game)> {
        let (canonical, true) = choice::best_form(engine, game)? else { return Err(no_canonical_form()) };
        let mut lister = Lister { engine, followers: Vec::new(), places: Map::default() };
        let sides = match canonical.as_value() {
            Some(value) => lister.follower(value).map(|_| None)?,
            // A `GameValue` holds no infinite heap, and this says so.
            None if canonical.always_ends() => return Err(infinite_value()),
            None => Some(ByPlayer::try_new(|favoured| {
                lister.stopper(loopy::side(engine, game, favoured)?.ok_or_else(no_canonical_form)?)
            })?),
        };
        Ok((Listing { followers: lister.followers, sides }, canonical))
    }

    pub fn is_short(&self) -> bool {
        self.sides.is_none()
    }

    pub fn as_closed_form(&self) -> Option<&NumberUpStar> {
        match (&self.followers[..], &self.sides) {
            ([Follower::ClosedForm(closed_form)], None) => Some(closed_form),
            _ => None,
        }
    }

    /// The canonical form, in any engine.
    pub fn form(&self, engine: &Engine) -> Result<Game> {
        engine.budget().reserve_list::<Value>(self.followers.len())?;
        let mut values = Vec::with_capacity(self.followers.len());
        for follower in &self.followers {
            engine.budget().spend(8)?;
            values.push(match follower {
                Follower::ClosedForm(closed_form) => engine.values.closed_form(closed_form)?,
                Follower::Options(options) => engine
                    .values
                    .simplify(ByPlayer::new(|player| options[player].iter().map(|&place| values[place]).collect()))?,
            });
        }
        let Some(sides) = &self.sides else { return Ok(values[values.len() - 1].into()) };
        let [onside, offside] = sides.both().map(|side| side.form(&values));
        if onside == offside {
            Ok(onside)
        } else if onside == loopy::constant("on") && offside == loopy::constant("off") {
            Ok(loopy::constant("dud"))
        } else {
            Sided::join(engine, onside, offside)
        }
    }
}

impl Stopper {
    fn form(&self, followers: &[Value]) -> Game {
        let link = |target: &Target| match *target {
            Target::Follower(place) => Link::Exit(followers[place].into()),
            Target::Vertex(index) => Link::Vertex(index),
        };
        let links =
            |options: &ByPlayer<Vec<Target>>| ByPlayer::new(|player| options[player].iter().map(link).collect());
        match self {
            Stopper::Short(place) => followers[*place].into(),
            Stopper::Graph(vertices) => Vertex::first_of(vertices.iter().map(links).collect()),
        }
    }
}

struct Lister<'a> {
    engine: &'a Engine,
    followers: Vec<Follower>,
    places: Map<Value, usize>,
}

impl Lister<'_> {
    /// Lists a short game after all that lies under it, and gives its place.
    fn follower(&mut self, root: Value) -> Result<usize> {
        let (values, mut pending) = (&self.engine.values, vec![root]);
        while let Some(value) = pending.pop() {
            self.engine.budget().spend(8)?;
            if self.places.contains_key(&value) {
                continue;
            }
            if let Some(closed_form) = values.as_number_up_star(value) {
                self.add(value, Follower::ClosedForm(closed_form.clone()));
                continue;
            }
            let options = values.sorted_options(value)?;
            let all = options.left.iter().chain(&options.right);
            if all.clone().all(|option| self.places.contains_key(option)) {
                let places = ByPlayer::new(|player| options[player].iter().map(|option| self.places[option]).collect());
                self.add(value, Follower::Options(places));
            } else {
                pending.push(value);
                pending.extend(all.rev());
            }
        }
        Ok(self.places[&root])
    }

    fn add(&mut self, value: Value, follower: Follower) {
        self.places.insert(value, self.followers.len());
        self.followers.push(follower);
    }

    fn stopper(&mut self, root: Game) -> Result<Stopper> {
        if let Some(value) = root.as_value() {
            return self.follower(value).map(Stopper::Short);
        }
        let (engine, mut found, mut vertices) = (self.engine, OrderedSet::from_iter([root]), Vec::new());
        while let Some(vertex) = found.get_index(vertices.len()).cloned() {
            let mut target = |option: Game| match option.as_value() {
                Some(value) => self.follower(value).map(Target::Follower),
                None => Ok(Target::Vertex(found.insert_full(option).0)),
            };
            vertices.push(ByPlayer::try_new(|player| {
                moves::options(engine, &vertex, player)?.into_iter().map(&mut target).collect()
            })?);
        }
        Ok(Stopper::Graph(vertices))
    }
}
