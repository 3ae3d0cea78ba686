//! The order of a misère universe. `G >= H` exactly if two conditions hold.
//!
//! - *Maintenance*: each `G^R` is answered by some `H^R <= G^R` or `G^RL >= H`, and each `H^L` by some `G^L >= H^L` or
//!   `H^LR <= G`. This is the whole test of normal play.
//! - *The proviso*: if Left has no move in `H`, then `G` is *strong* for her, and if Right has none in `G`, then `H` is
//!   strong for him. Strong means that she wins by starting in `G + X`, for every end `X` of hers in the universe.
//!
//! Among all games only her own ends are strong. Among dicots the only `X` is 0. Among dead-ending games, `X` is 0 or a
//! run of moves for Right alone, and the worst run is the one that he may prolong or finish as he likes.
//!
//! For example, `* + *` and 0 pass maintenance both ways, and the first player wins `* + *`. So they are equal as dicots.
//! But `* + *` is no end, so among all games they are confused.

use super::membership::{Kind, Universe};
use crate::base::error::Result;
use crate::base::recursion::Memo;
use crate::base::table::OrderedSet;
use crate::engine::Engine;
use crate::form::Game;
use crate::theory::misere::atoms::Atoms;
use crate::value::{ByPlayer, Player, Relation};
use std::rc::Rc;

/// A form, as its index among the [`Forms`].
pub(super) type Id = usize;
/// Each side is sorted, with no repeats.
pub(super) type Options = ByPlayer<Vec<Id>>;

pub(super) const ZERO: Id = 0;

pub(super) struct Facts {
    pub kind: Kind,
    pub birthday: usize,
    wins_first: ByPlayer<bool>,
    /// Whether the player wins by starting, beside a run of moves for the opponent that ends when he likes.
    outlasts_waiting: ByPlayer<bool>,
}

/// The forms of one universe that have been met, each once.
pub(crate) struct Forms<'a> {
    pub(super) atoms: Atoms<'a>,
    pub(super) universe: Universe,
    pub(super) options: OrderedSet<Options>,
    pub(super) facts: Vec<Facts>,
    at_least: Rc<Memo<(Id, Id), bool>>,
    /// These two hold simplest forms.
    pub(super) sums: Rc<Memo<(Id, Id), Id>>,
    pub(super) of_atoms: Rc<Memo<u32, Id>>,
}

impl<'a> Forms<'a> {
    pub fn new(engine: &'a Engine, universe: Universe) -> Self {
        let (options, facts, at_least, sums, of_atoms) = Default::default();
        let mut forms = Forms { atoms: Atoms::new(engine), universe, options, facts, at_least, sums, of_atoms };
        forms.intern(Options::default());
        forms
    }

    pub(super) fn intern(&mut self, mut options: Options) -> Id {
        for player in Player::BOTH {
            options[player].sort_unstable();
            options[player].dedup();
        }
        let (id, is_new) = self.options.insert_full(options);
        if is_new {
            self.facts.push(self.facts_of(&self.options[id]));
        }
        id
    }

    fn facts_of(&self, options: &Options) -> Facts {
        let wins_by = |player: Player, is_good: &dyn Fn(Id) -> bool| {
            options[player].is_empty() || options[player].iter().any(|&option| is_good(option))
        };
        // The opponent may end the run, wait, or move.
        let withstands = |player: Player, option: Id| {
            let mut replies = self.options[option][player.opponent()].iter().chain([&option]);
            self.facts[option].wins_first[player] && replies.all(|&reply| self.facts[reply].outlasts_waiting[player])
        };
        let kinds = ByPlayer::new(|player| options[player].iter().map(|&id| self.facts[id].kind.clone()).collect());
        Facts {
            kind: Kind::with_options(&kinds),
            birthday: options.both().into_iter().flatten().map(|&id| self.facts[id].birthday + 1).max().unwrap_or(0),
            wins_first: ByPlayer::new(|player| wins_by(player, &|id| !self.facts[id].wins_first[player.opponent()])),
            outlasts_waiting: ByPlayer::new(|player| wins_by(player, &|id| withstands(player, id))),
        }
    }

    pub(super) fn is_strong(&self, form: Id, player: Player) -> bool {
        let facts = &self.facts[form];
        match self.universe {
            Universe::All => self.options[form][player].is_empty(),
            Universe::DeadEnding => facts.wins_first[player] && facts.outlasts_waiting[player],
            Universe::Dicot => facts.wins_first[player],
        }
    }

    /// Whether `g` is at least as good as `h` for `player`.
    pub(super) fn as_good(&mut self, player: Player, g: Id, h: Id) -> Result<bool> {
        if g == h {
            return Ok(true);
        }
        Rc::clone(&self.at_least).solve(&player.pick((g, h), (h, g)), |&(greater, lesser)| {
            Ok(self.keeps_up(Player::Left, greater, lesser)? && self.keeps_up(Player::Right, lesser, greater)?)
        })
    }

    /// The half of the test that is about the moves of `player` in `h`, or their having none.
    fn keeps_up(&mut self, player: Player, g: Id, h: Id) -> Result<bool> {
        if self.options[h][player].is_empty() {
            return Ok(self.is_strong(g, player));
        }
        'moves: for option in self.options[h][player].clone() {
            let matches = self.options[g][player].iter().map(|&own| (own, option));
            let pairs =
                Vec::from_iter(matches.chain(self.options[option][player.opponent()].iter().map(|&reply| (g, reply))));
            self.atoms.engine.budget().spend(8 + pairs.len())?;
            for (better, worse) in pairs {
                if self.as_good(player, better, worse)? {
                    continue 'moves;
                }
            }
            return Ok(false);
        }
        Ok(true)
    }

    /// Both games must be in the universe, here and below.
    pub fn relation(&mut self, g: &Game, h: &Game) -> Result<Relation> {
        let (g, h) = (self.of_game(g)?, self.of_game(h)?);
        Ok(Relation::new(self.as_good(Player::Right, g, h)?, self.as_good(Player::Left, g, h)?))
    }

    pub fn is_game_strong(&mut self, game: &Game, player: Player) -> Result<bool> {
        self.of_game(game).map(|form| self.is_strong(form, player))
    }
}
