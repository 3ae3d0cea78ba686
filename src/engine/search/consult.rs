//! What a prover asks of the searches. It asks about one sum after another, and most are in the tables already.

use super::best_first::Opinion;
use super::grundy;
use super::outcome::{Minimax, PlayOut};
use super::searcher::Searcher;
use crate::base::error::Result;
use crate::engine::{Part, Parts};
use crate::value::{PackedValue, Player, Sign, Value};
use smallvec::SmallVec;

fn evaluated<P: Part>(searcher: &Searcher<P>, part: &P) -> Result<Option<PackedValue>> {
    let (standard, sign) = searcher.rules.normalise(part);
    let value = searcher.found_value(&standard, searcher.table.get(&standard));
    Ok(value.map(|value| searcher.engine.values.packed_signed(sign, value)).transpose()?)
}

/// The value of a part, if it is small or has been found.
pub(in crate::engine) fn value_at_hand<P: Part>(searcher: &mut Searcher<P>, part: &P) -> Result<Option<PackedValue>> {
    searcher.search(searcher.small_size(), |searcher| {
        let searched = searcher.rules.looks_impartial(part).then(|| grundy::searched_value(searcher, part)).flatten();
        Ok(searcher.small_value(part)?.or(searched).or(evaluated(searcher, part)?))
    })
}

/// Whether `first` wins by starting in some parts and some values. Without `may_search` it says only what is at hand.
pub(in crate::engine) fn opinion<P: Part>(
    searcher: &mut Searcher<P>,
    sum: &Parts<P>,
    beside: &[Value],
    first: Player,
    may_search: bool,
) -> Result<Opinion> {
    let (values, rules) = (&searcher.engine.values, searcher.rules);
    let (mut open, mut known) = (Parts::new(), SmallVec::<[Value; 8]>::from_slice(beside));
    known.push(values.unpack(sum.settled(values)?)?);
    for (part, sign) in &sum.open {
        let is_small = rules.size(part)? <= searcher.small_size();
        match if is_small { None } else { evaluated(searcher, part)? } {
            Some(value) => known.push(values.signed(*sign, values.unpack(value)?)?),
            None => open.open.push((part.clone(), *sign)),
        }
    }
    let is_impartial = sum.open.iter().all(|(part, _)| rules.looks_impartial(part));
    let nimber = known.iter().try_fold(0, |total, &value| Some(total ^ values.nim_value(value.into())?));
    searcher.search(searcher.small_size(), |searcher| {
        if let Some(nimber) = nimber.filter(|_| is_impartial) {
            open.add_nimber(nimber);
            return grundy::opinion(searcher, &open, may_search);
        }
        let (minimax, sign) = (Minimax(&PlayOut), Sign::favouring(first));
        let mut state = minimax.state_of(searcher, &open, sign)?;
        for value in known {
            state.add_value(values, sign, value.into())?;
        }
        match may_search {
            true => Ok(Opinion { wins: Some(minimax.left_wins(searcher, &state)?), is_plain: false, cost: 0.0 }),
            false => minimax.glance(searcher, state),
        }
    })
}
