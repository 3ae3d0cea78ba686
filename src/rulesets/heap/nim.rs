//! Nim: take any number from one heap.
//!
//! By Bouton's theorem the Grundy value is the nim-sum of the heaps. To change it by `d`, one heap `h` must become
//! `h ⊕ d`, which is a move if that is smaller. So winning moves are found without listing the options. Heaps of 3, 4
//! and 5 have the value 2, and the only winning move takes the 3 down to 1.

use crate::base::error::Result;
use crate::base::number::Integer;
use crate::engine::Engine;
use crate::form::{Diagram, Game, Impartiality, Moves, Site, State, Term, Theorems, moves};
use crate::value::{PackedValue, Player};

#[derive(Clone, PartialEq, Eq, Hash)]
pub(crate) struct Nim(pub Vec<Integer>);

impl Nim {
    fn with(&self, heap: usize, size: Integer) -> Nim {
        let mut heaps = self.clone();
        heaps.0[heap] = size;
        heaps
    }

    /// Bouton's theorem: the Grundy value is the nim-sum of the heaps.
    fn grundy(&self) -> Integer {
        self.0.iter().fold(Integer::ZERO, |total, heap| &total ^ heap)
    }
}

impl State for Nim {
    fn term(&self, _: &Engine) -> Result<Term> {
        Ok(Term::call("nim", self.0.iter().cloned().map(Term::number)))
    }

    fn moves(&self, engine: &Engine, _: Player, moves: &mut Moves) -> Result<()> {
        let mut count = 0_usize;
        for (heap, size) in self.0.iter().enumerate() {
            let size = size.to_usize().unwrap_or(usize::MAX);
            count = count.saturating_add(size);
            moves::allow_options(engine, count)?;
            for smaller in 0..size {
                engine.budget().reserve_list::<Integer>(self.0.len())?;
                moves.add(self.with(heap, smaller.into()), [Site::Counter(heap, smaller)])?;
            }
        }
        Ok(())
    }

    fn always_ends(&self) -> bool {
        true
    }

    fn impartiality(&self, _: &Engine) -> Result<Impartiality> {
        Ok(Impartiality::Proved)
    }

    fn diagram(&self, _: &Engine) -> Result<Option<Diagram>> {
        Ok(Some(Diagram::Heaps(self.0.clone())))
    }

    fn theorems(&self) -> Option<&dyn Theorems> {
        Some(self)
    }
}

impl Theorems for Nim {
    fn value(&self, engine: &Engine) -> Result<Option<PackedValue>> {
        Ok(Some(engine.values.pack_nimber(self.grundy())?))
    }

    fn options_with_nim_value(&self, engine: &Engine, grundy: &Integer) -> Result<Option<Vec<Game>>> {
        let change = &self.grundy() ^ grundy;
        let reducible = self.0.iter().enumerate().filter(|(_, size)| &(*size ^ &change) < size);
        let reduce = |(heap, size): (usize, &Integer)| {
            engine.budget().reserve_list::<Integer>(self.0.len())?;
            Ok(Some(Game::position(self.with(heap, size ^ &change))))
        };
        reducible.map(reduce).collect()
    }

    fn same_tree_as(&self, engine: &Engine) -> Result<Option<Vec<Game>>> {
        self.0.iter().map(|size| Ok(Some(engine.values.nimber(size.clone())?.to_game(engine)))).collect()
    }
}
