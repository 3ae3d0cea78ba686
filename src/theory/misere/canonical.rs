//! Misère canonical forms of impartial games.
//!
//! The misère mex rule has this general form. Let `G` have all the options of `H`, and let each of its other options
//! have `H` as an option. Then `G = H`, since the extra moves can be reversed. There is one proviso: if `H` is 0, the
//! first player must win `G`. By Conway's theorem nothing else simplifies a game whose options are canonical, and games
//! that do not simplify are equal only if they are the same form.
//!
//! Invariants:
//!
//! 1. Each form is canonical and has one id. Its options are sorted by id, with no repeats.
//! 2. A form's id is greater than those of its options. So if `G` simplifies to `H`, its newest option is one of the
//!    extra ones, and only the options of that one need be tried for `H`.
//!
//! For example, `{0, *, *3}` simplifies to `*2`. But `{*2}` does not simplify to 0: the first player loses it, so the
//! proviso fails.

use super::atoms::{AtomSum, Atoms};
use crate::base::error::Result;
use crate::base::number::Integer;
use crate::base::recursion::Memo;
use crate::base::sort::Arrange;
use crate::base::table::OrderedSet;
use crate::engine::Engine;
use crate::form::{Game, impartiality, moves};
use crate::value::Player;
use std::cmp::Ordering;
use std::rc::Rc;

/// A canonical form, as its index among the `CanonicalForms`.
pub(super) type Id = usize;
pub(super) const ZERO: Id = 0;

/// The canonical forms made so far. It keeps its work when a deadline stops it.
pub(super) struct CanonicalForms<'a> {
    engine: &'a Engine,
    /// Each form's options, by id.
    options: OrderedSet<Vec<Id>>,
    facts: Vec<Facts>,
    sums: Rc<Memo<(Id, Id), Id>>,
    of_atoms: Rc<Memo<u32, Id>>,
    /// The Nim heaps made so far.
    heaps: Vec<Id>,
}

struct Facts {
    birthday: usize,
    first_wins: bool,
    is_heap: bool,
    /// The options in the order of output.
    sorted: Vec<Id>,
}

impl<'a> CanonicalForms<'a> {
    pub fn new(engine: &'a Engine) -> Self {
        CanonicalForms {
            engine,
            options: OrderedSet::from_iter([Vec::new()]),
            facts: vec![Facts { birthday: 0, first_wins: true, is_heap: true, sorted: Vec::new() }],
            sums: Rc::default(),
            of_atoms: Rc::default(),
            heaps: vec![ZERO],
        }
    }

    /// Decides a sum of impartial games by its canonical form. The same `atoms` must be given each time.
    pub fn wins_first(&mut self, atoms: &Atoms, sum: &AtomSum) -> Result<bool> {
        self.of_sum(atoms, sum).map(|form| self.first_wins(form))
    }

    pub fn first_wins(&self, form: Id) -> bool {
        self.facts[form].first_wins
    }

    pub fn options(&self, form: Id) -> &[Id] {
        &self.options[form]
    }

    /// By Conway's theorem, a game equals a simpler `H` only if it has all of `H`'s options, and each of its others
    /// has `H` as an option. If `H` is 0, the first player must also win.
    fn simplify(&mut self, mut options: Vec<Id>) -> Result<Id> {
        options.sort_unstable();
        options.dedup();
        if let Some(known) = self.options.get_index_of(&options) {
            return Ok(known);
        }
        debug_assert!(options.last().is_none_or(|&newest| newest < self.options.len()), "options come first");
        let first_wins = options.is_empty() || options.iter().any(|&option| !self.facts[option].first_wins);
        let has = |form: Id, option: &Id| self.options[form].binary_search(option).is_ok();
        // Ids grow with time, so the newest option is no option of `H`, and must lead back to it.
        for &simpler in options.last().into_iter().flat_map(|&newest| &self.options[newest]) {
            self.engine.budget().spend(options.len())?;
            if (simpler != ZERO || first_wins)
                && options.iter().all(|option| has(*option, &simpler) || has(simpler, option))
                && self.options[simpler].iter().all(|option| options.binary_search(option).is_ok())
            {
                return Ok(simpler);
            }
        }
        let birthday = options.iter().map(|&option| self.facts[option].birthday + 1).max().unwrap_or(0);
        let is_heap = birthday == options.len() && options.iter().all(|&option| self.facts[option].is_heap);
        let mut sorted = options.clone();
        sorted.arrange_by(|&a, &b| self.order(a, b));
        self.facts.push(Facts { birthday, first_wins, is_heap, sorted });
        Ok(self.options.insert_full(options).0)
    }

    fn order(&self, mut a: Id, mut b: Id) -> Ordering {
        loop {
            let key = |form: Id| (!self.facts[form].is_heap, self.facts[form].birthday, self.facts[form].sorted.len());
            match self.facts[a].sorted.iter().zip(&self.facts[b].sorted).find(|(a, b)| a != b) {
                Some((&first, &second)) if key(a) == key(b) => (a, b) = (first, second),
                _ => return key(a).cmp(&key(b)),
            }
        }
    }

    pub fn sum(&mut self, a: Id, b: Id) -> Result<Id> {
        if a == ZERO || b == ZERO {
            return Ok(a.max(b));
        }
        Rc::clone(&self.sums).solve(&(a.min(b), a.max(b)), |&(a, b)| {
            self.engine.budget().visit()?;
            let mut options = Vec::new();
            for (moving, resting) in [(a, b), (b, a)] {
                for option in self.options[moving].clone() {
                    options.push(self.sum(option, resting)?);
                }
            }
            self.simplify(options)
        })
    }

    pub fn of_sum(&mut self, atoms: &Atoms, sum: &AtomSum) -> Result<Id> {
        let known = Rc::clone(&self.of_atoms);
        sum.iter().try_fold(ZERO, |total, atom| {
            let form = known.explore(self.engine.budget(), atom, |atom| match atoms.nim_heap(*atom) {
                Some(size) => self.heap(size.to_usize().unwrap_or(usize::MAX)),
                None => {
                    let options = atoms.options(*atom, Player::Left)?;
                    let forms = options.iter().map(|option| self.of_sum(atoms, option)).collect::<Result<_>>()?;
                    self.simplify(forms)
                }
            })?;
            self.sum(total, form)
        })
    }

    fn heap(&mut self, size: usize) -> Result<Id> {
        moves::allow_options(self.engine, size)?;
        while self.heaps.len() <= size {
            let next = self.simplify(self.heaps.clone())?;
            self.heaps.push(next);
        }
        Ok(self.heaps[size])
    }

    fn game(&self, form: Id, made: &Memo<Id, Game>) -> Result<Game> {
        made.solve(&form, |&form| {
            let facts = &self.facts[form];
            if facts.is_heap {
                return Ok(self.engine.values.nimber(facts.birthday)?.to_game(self.engine));
            }
            Ok(Game::impartial(facts.sorted.iter().map(|&option| self.game(option, made)).collect::<Result<_>>()?))
        })
    }
}

/// The canonical form as a form, so that two games are equal in misère play exactly when these are one form.
pub(crate) fn canonical(engine: &Engine, game: &Game) -> Result<Game> {
    let (atoms, mut forms) = (Atoms::new(engine), CanonicalForms::new(engine));
    let sum = atoms.impartial_sum(game)?;
    if let [atom] = sum[..]
        && let Some(size) = atoms.nim_heap(atom)
    {
        return Ok(engine.values.nimber(size.clone())?.to_game(engine));
    }
    let form = forms.of_sum(&atoms, &sum)?;
    forms.game(form, &Memo::default())
}

/// The height of something that [`canonical`] gave.
pub(crate) fn birthday(engine: &Engine, form: &Game) -> Result<Integer> {
    fn height(engine: &Engine, known: &Memo<Game, Integer>, form: &Game) -> Result<Integer> {
        known.solve(form, |form| {
            engine.budget().visit()?;
            let Some(options) = form.written_options(Player::Left) else { return impartiality::grundy(engine, form) };
            options
                .iter()
                .try_fold(Integer::ZERO, |most, option| Ok(most.max(&height(engine, known, option)? + &Integer::ONE)))
        })
    }
    height(engine, &Memo::default(), form)
}
