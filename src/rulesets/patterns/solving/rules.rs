//! How the solver sees a compiled ruleset, on one thread.

use super::compiled::Compiled;
use super::contexts::{on_board, on_graph};
use super::packing::{Cutters, Packing};
use crate::base::budget::Budget;
use crate::base::error::Result;
use crate::base::signal::Signal;
use crate::base::table::{Key, Lossy};
use crate::engine::{
    Engine, Estimate, Mover, Oracle, Oriented, Parts, PositionTable, RawMove, Rules, SearchMemory, Shares, Sieve,
    State, TakeOption, Wanted,
};
use crate::rulesets::patterns::analysis::derived::{Derived, FEW_CODES};
use crate::rulesets::patterns::bitboards::finder::{Options, Scratch};
use crate::rulesets::patterns::bitboards::planes::{Planes, code_at};
use crate::rulesets::patterns::meaning::surface::Surface;
use crate::rulesets::patterns::meaning::walk::Code;
use crate::rulesets::patterns::parts::back_off::BackOff;
use crate::rulesets::patterns::parts::geometry::Geometry;
use crate::rulesets::patterns::parts::on_board::OnBoard;
use crate::rulesets::patterns::theorems::PlugIn;
use crate::rulesets::support::bits::Bits;
use crate::rulesets::support::graph::certificate::Certifier;
use crate::value::{ByPlayer, LowerBound, PackedValue, Player, Values};
use std::cell::RefCell;
use std::sync::{Arc, OnceLock};

const RECENT_SHAPES: usize = 1 << 16;

/// What the parts and options of a position must have in common with it.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Keep {
    /// Its whole game tree, as misère play needs.
    Tree,
    /// Only its value in normal play, so that dominated moves may go, and parts may be replaced by their values.
    Value,
}

/// A compiled ruleset on one thread.
pub(crate) struct PatternRules<'a, P: Planes> {
    pub(super) budget: &'a Budget,
    values: &'a Values,
    derived: &'a Derived,
    pub(super) compiled: Arc<Compiled<P>>,
    pub(super) scratch: RefCell<Scratch<P::Bits>>,
    /// The sites of each class, for a packing game's bounds. Those evaluate bands, which uses the scratch.
    sites: RefCell<Vec<P::Bits>>,
    pub(super) back_off: BackOff,
    keep: Keep,
    /// Whether there is a plug-in that keeps that.
    has_theorems: bool,
    certifier: RefCell<Certifier>,
    recent_shapes: RefCell<Lossy<P, Oriented<P>>>,
    cutters: RefCell<Cutters<P>>,
}

impl<'a, P: Planes> PatternRules<'a, P> {
    pub fn new(engine: &'a Engine, derived: &'a Arc<Derived>, surface: &Surface, keep: Keep) -> Result<Self> {
        let memory = engine.memory::<_, OnceLock<Arc<Compiled<P>>>>(&(derived.clone(), surface.clone()));
        let compiled = match memory.get() {
            Some(compiled) => compiled,
            None => {
                let compiled = engine.budget().in_one_piece(|| Compiled::new(derived, surface, engine.budget()))?;
                memory.get_or_init(|| Arc::new(compiled))
            }
        };
        let known_bands = engine.params.recent_bands.min(engine.params.cache_limit);
        let cutters = compiled.packing.as_ref().map(|packing| packing.cutters(known_bands));
        Ok(PatternRules {
            budget: engine.budget(),
            values: &engine.values,
            derived,
            scratch: Scratch::new(&compiled.masks).into(),
            sites: vec![P::Bits::default(); compiled.masks.class_count()].into(),
            compiled: compiled.clone(),
            back_off: BackOff::default(),
            keep,
            has_theorems: compiled
                .theorems
                .as_ref()
                .is_some_and(|theorems| keep == Keep::Value || theorems.keeps_the_tree()),
            certifier: RefCell::default(),
            cutters: cutters.unwrap_or_default().into(),
            recent_shapes: Lossy::new(RECENT_SHAPES.min(engine.params.cache_limit)).into(),
        })
    }

    #[inline(always)]
    pub(super) fn theorems(&self) -> Option<&dyn PlugIn<P>> {
        self.compiled.theorems.as_deref().filter(|_| self.has_theorems)
    }

    /// Who might ever move, as far as the letters on the board show.
    #[inline(always)]
    pub(super) fn movers(&self, part: &P) -> ByPlayer<bool> {
        let letters =
            part.codes(FEW_CODES).fold(0, |set, code| set | usize::from(!part.holding(code).is_empty()) << code);
        self.derived.movers.get(letters >> 1).copied().unwrap_or(ByPlayer { left: true, right: true })
    }

    /// The player who alone can move, if each of their moves uses something up.
    #[inline(always)]
    fn owner(&self, part: &P) -> Option<Player> {
        let movers = self.movers(part);
        Player::BOTH.into_iter().find(|&player| !movers[player.opponent()] && self.derived.fuel[player].is_some())
    }

    /// Gives each of a player's options to `take`.
    #[inline(always)]
    fn each_option(&self, part: &P, player: Player, mut take: impl FnMut(P)) -> Result<()> {
        let (Compiled { masks, finder, geometry, .. }, scratch) = (&*self.compiled, &mut *self.scratch.borrow_mut());
        let dominated = self.compiled.claims.as_ref().filter(|_| self.keep == Keep::Value);
        let sensible = dominated.map(|claims| part.within(&part.occupied().without(&claims.dominated(part, player))));
        masks.sort_sites(sensible.as_ref().unwrap_or(part), &mut scratch.sites);
        let (theorems, mut count) = (self.theorems(), 0_usize);
        let allowed = |written: &P| theorems?.starts(part, player, written);
        finder.list(part, player, allowed, masks, scratch, self.budget, |option| {
            count += 1;
            take(option);
        })?;
        let steps_per_move = match (geometry, P::Bits::WIDTH) {
            (Geometry::Board(_), Some(_)) => 3,
            _ => part.occupied().count().pow(2) / 1024 + 16,
        };
        Ok(self.budget.spend(count.saturating_mul(steps_per_move))?)
    }

    #[inline(never)]
    fn list(&self, part: &P, player: Player, options: &mut Options<P>) -> Result<()> {
        self.each_option(part, player, |option| options.push(option))
    }

    /// Adds the raw moves of a packing game that its bounds do not show to lose, each with its promise.
    #[inline(never)]
    fn sift(&self, part: &P, player: Player, sieve: Sieve<P>, moves: &mut Vec<RawMove<P>>) -> Result<()> {
        let (Compiled { masks, packing, .. }, first) = (&*self.compiled, moves.len());
        let (packing, mut options) = (packing.as_ref().expect("only a packing game has close bounds"), Options::new());
        self.list(part, player, &mut options)?;
        let sites = &mut *self.sites.borrow_mut();
        masks.sort_sites(part, sites);
        packing.sift((part, &options), player, sites, &mut self.cutters.borrow_mut(), sieve, moves)?;
        packing.promise_leads(part, player, sites, &mut moves[first..]);
        Ok(())
    }
}

impl<P: Planes> Rules<P> for PatternRules<'_, P> {
    fn table(&self) -> &dyn PositionTable<P> {
        &self.compiled.positions
    }

    fn search_memory(&self) -> &SearchMemory<P> {
        &self.compiled.searches
    }

    fn options(&self, part: &P, wanted: Wanted, take: &mut TakeOption<P>) -> Result<()> {
        let is_impartial = self.compiled.is_impartial;
        let players = match wanted {
            _ if is_impartial => &[Player::Left][..],
            Wanted::Value => &Player::BOTH,
            Wanted::MovesOf(ref player) => std::slice::from_ref(player),
            Wanted::SharedMoves => return Err(Signal::Unsuited.into()),
        };
        let mut options = Options::new();
        for &player in players {
            self.list(part, player, &mut options)?;
            let mover = if is_impartial { Mover::Either } else { Mover::Only(player) };
            for option in options.drain(..) {
                let mut parts = Parts::new();
                self.split_into(&option, &mut parts);
                if P::Bits::WIDTH.is_none() {
                    self.budget.check()?;
                }
                if take(mover, &mut parts)?.is_break() {
                    return Ok(());
                }
            }
        }
        Ok(())
    }

    fn raw_moves(
        &self,
        part: &P,
        player: Player,
        sieve: Option<Sieve<P>>,
        moves: &mut Vec<RawMove<P>>,
    ) -> Result<bool> {
        let first = moves.len();
        match sieve {
            Some(sieve) => self.sift(part, player, sieve, moves)?,
            None => self.each_option(part, player, |position| {
                moves.push(RawMove { position, context: [0; 2], place: (moves.len() - first) as u32, promise: 0 });
            })?,
        }
        match &self.compiled.geometry {
            // On bitboards of any length, contexts would cost more than they save.
            _ if P::Bits::WIDTH.is_none() => {}
            Geometry::Board(board) => on_board(&board.frame, part, player, &mut moves[first..]),
            Geometry::Graph(_) => on_graph(part, player, &mut moves[first..]),
        }
        Ok(true)
    }

    fn write_key(&self, part: &P, key: &mut Key) -> bool {
        let words = P::Bits::WIDTH.unwrap_or_else(|| self.compiled.surface.sites()).div_ceil(64);
        if words * part.as_ref().len() > Key::MOST_WORDS {
            return false;
        }
        for plane in part.as_ref() {
            (0..words).for_each(|word| key.push(plane.down(64 * word).word()));
        }
        true
    }

    /// The codes of a board row by row, or the shape of a part of a graph.
    fn spell(&self, part: &P) -> Result<Option<String>> {
        let Compiled { masks, geometry, surface, moves, name, .. } = &*self.compiled;
        let letter = |code: Code| {
            char::from_u32(0x100 + u32::from(code))
                .or(char::from_u32(0x10000 + u32::from(code)))
                .expect("one is a letter")
        };
        let name = name.get_or_init(|| {
            let seams = match *surface {
                Surface::Grid { rows, columns, wraps, .. } if !surface.is_flat() => {
                    format!("{rows} {columns} {wraps:?}")
                }
                Surface::Grid { .. } => "plane".into(),
                Surface::Graph(_) if surface.is_digraph() => "digraph".into(),
                Surface::Graph(_) => "graph".into(),
            };
            format!("{seams} {} {}{}\n", moves.codes, moves.needs_liberties, moves.text(letter))
        });
        let mut text = name.clone();
        match geometry {
            Geometry::Board(OnBoard { frame, .. }) => {
                let (height, width) = frame.extent(&part.occupied());
                for row in 0..height {
                    text.extend(
                        (0..width).map(|column| letter(code_at(part, row * frame.stride + column))).chain(['|']),
                    );
                }
            }
            Geometry::Graph(graph) => {
                let shape = graph.certificate(
                    part,
                    masks,
                    &mut self.scratch.borrow_mut().sites,
                    &mut self.certifier.borrow_mut(),
                );
                text.extend(shape.into_iter().map(|byte| letter(byte.into())));
            }
        }
        Ok(Some(text))
    }

    fn split(&self, position: P) -> Parts<P> {
        let mut parts = Parts::new();
        self.split_into(&position, &mut parts);
        parts
    }

    fn normalise(&self, part: &P) -> Oriented<P> {
        let Compiled { masks, geometry, .. } = &*self.compiled;
        let graph = match geometry {
            Geometry::Board(board) => return board.normalise(part),
            Geometry::Graph(graph) => graph,
        };
        let recent = &mut self.recent_shapes.borrow_mut();
        recent.get(part).unwrap_or_else(|| {
            let standard =
                graph.normalise(part, masks, &mut self.scratch.borrow_mut().sites, &mut self.certifier.borrow_mut());
            recent.insert(part.clone(), standard.clone());
            standard
        })
    }

    fn save_memory(&self, is_short: bool) {
        self.compiled.positions.save_memory(is_short);
        if let Geometry::Graph(graph) = &self.compiled.geometry {
            graph.save_memory(is_short);
        }
    }

    fn always_ends(&self, _: &P) -> bool {
        self.derived.always_ends
    }

    /// A part in which only one player can move is worth their longest play. If they can use up all their fuel, no play
    /// is longer. Mostly the first try does, as in a territory of Amazons.
    fn value_by_theorem(&self, part: &P, oracle: &mut Oracle<P>) -> Result<Option<PackedValue>> {
        if let Some(theorems) = self.theorems()
            && let Some(value) = theorems.value(part, oracle)?
        {
            return Ok(Some(value));
        }
        let Some((owner, Some(fuel))) = self.owner(part).map(|owner| (owner, &self.derived.fuel[owner])) else {
            return Ok(None);
        };
        let most = fuel.letters.iter().map(|&code| part.holding(code.into()).count()).sum::<usize>() / fuel.per_move;
        let lead = |moves: i32| oracle.engine.values.fraction(owner.sign() * moves, 0);
        let (full, after_a_move, mut options) = (lead(most as i32)?, lead(most as i32 - 1)?, Options::new());
        self.list(part, owner, &mut options)?;
        for option in options {
            if oracle.evaluate(option)? == after_a_move {
                return Ok(Some(full.into()));
            }
        }
        Ok(None)
    }

    fn wins_by_theorem(&self, sum: &State<P>) -> Result<Option<bool>> {
        // The impartial variant of a game has its plug-in, but other moves.
        let theorems = self.theorems().filter(|_| !self.compiled.is_impartial);
        theorems.map_or(Ok(None), |theorems| theorems.left_wins(sum, self.values))
    }

    fn looks_impartial(&self, _: &P) -> bool {
        self.compiled.is_impartial
    }

    fn size(&self, part: &P) -> Result<usize> {
        Ok(if self.compiled.has_territories && self.owner(part).is_some() { 0 } else { part.occupied().count() })
    }

    /// The player whose moves are more, and cover more cells, is ahead. A quiet position is quick to search.
    fn estimate(&self, part: &P, oracle: &mut Oracle<P>) -> Result<Estimate> {
        if let Some(guess) = self.theorems().and_then(|theorems| theorems.guess(part)) {
            // The impartial variant of a game has its plug-in, but not its bounds.
            return Ok(if self.compiled.is_impartial { Estimate::guess(0, guess.effort) } else { guess });
        }
        let Compiled { masks, finder, packing, captures, .. } = &*self.compiled;
        if let Some(captures) = captures {
            return Ok(captures.estimate(part));
        }
        if let Some(packing) = packing {
            let sites = &mut *self.sites.borrow_mut();
            masks.sort_sites(part, sites);
            return packing.estimate(part, sites, &mut self.cutters.borrow_mut(), oracle);
        }
        let (scratch, size) = (&mut *self.scratch.borrow_mut(), part.occupied().count() as i64);
        masks.sort_sites(part, &mut scratch.sites);
        let left = finder.activity(Player::Left, scratch);
        if self.compiled.is_impartial {
            return Ok(Estimate::guess(0, 12 * left.moves as i64 + 8 * size));
        }
        let right =
            if self.compiled.has_shared_activity { left.clone() } else { finder.activity(Player::Right, scratch) };
        let lead = left.moves as i64 - right.moves as i64 + left.covered.count() as i64 - right.covered.count() as i64;
        let mobility = (left.moves + right.moves) as i64 * LowerBound::MOVE;
        // A game in which the opponent has no move is at least 0.
        let against = |moves: usize| if moves == 0 { LowerBound::of_integer(0) } else { LowerBound::NONE };
        Ok(Estimate {
            lower_bounds: ByPlayer { left: against(right.moves), right: against(left.moves) },
            advantage: lead * LowerBound::MOVE / 4,
            effort: Estimate::effort_for(size) + mobility / 4,
        })
    }

    fn has_close_bounds(&self) -> bool {
        self.compiled.packing.as_ref().is_some_and(Packing::has_bands)
    }

    fn is_cheap(&self) -> bool {
        matches!(self.compiled.geometry, Geometry::Board(_)) && P::COUNT.is_some()
    }

    fn shares(&self, _: &P) -> Shares {
        self.compiled.shares
    }
}
