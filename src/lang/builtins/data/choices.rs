//! Every way to choose from lists.

use crate::base::budget::Budget;
use crate::base::error::Result;
use crate::engine::Engine;
use crate::lang::object::{Deep, Object};
use crate::lang::runtime::Call;
use std::sync::Arc;

pub(super) fn subsets(call: &mut Call) -> Result<Object> {
    let (budget, items) = (call.engine.budget(), call.list(0)?);
    let (total, wanted) = (items.len(), if call.has(1) { Some(call.size(1)?) } else { None });
    let sizes = wanted.map_or(0..=total, |size| size..=size.min(total));
    let choices = |size: usize| {
        (0..size.min(total - size).min(64))
            .try_fold(1, |count: usize, taken| Some(count.checked_mul(total - taken)? / (taken + 1)))
    };
    let count = sizes.clone().try_fold(0, |count: usize, size| count.checked_add(choices(size)?));
    reserve_lists(budget, count.unwrap_or(usize::MAX), wanted.unwrap_or(total / 2))?;
    let mut found = Vec::new();
    for size in sizes {
        let mut chosen: Vec<usize> = (0..size).collect();
        loop {
            budget.spend(size + 1)?;
            found.push(chosen.iter().map(|&index| items[index].clone()).collect());
            let Some(place) = (0..size).rfind(|&place| chosen[place] < total - size + place) else { break };
            let start = chosen[place] + 1;
            chosen.splice(place.., start..start + size - place);
        }
    }
    Ok(found.into())
}

pub(super) fn permutations(call: &mut Call) -> Result<Object> {
    let (budget, items) = (call.engine.budget(), call.list(0)?);
    reserve_lists(budget, (1..=items.len()).fold(1, usize::saturating_mul), items.len())?;
    let (mut order, mut found) = (Vec::from_iter(0..items.len()), Vec::new());
    loop {
        budget.spend(order.len() + 1)?;
        found.push(order.iter().map(|&index| items[index].clone()).collect());
        let Some(rise) = order.windows(2).rposition(|pair| pair[0] < pair[1]) else { return Ok(found.into()) };
        order[rise + 1..].reverse();
        let next = rise + 1 + order[rise + 1..].partition_point(|&index| index < order[rise]);
        order.swap(rise, next);
    }
}

/// The last place changes fastest.
pub(super) fn cartesian_product(engine: &Engine, lists: &[Arc<Deep<Vec<Object>>>]) -> Result<Object> {
    let count = lists.iter().map(|list| list.len()).fold(1, usize::saturating_mul);
    reserve_lists(engine.budget(), count, lists.len())?;
    let choice = |number: usize| {
        engine.budget().spend(lists.len() + 1)?;
        let mut stride = count;
        let element = |list: &Arc<Deep<Vec<Object>>>| {
            stride /= list.len();
            list[number / stride % list.len()].clone()
        };
        Ok(lists.iter().map(element).collect::<Object>())
    };
    (0..count).map(choice).collect()
}

/// Asks leave to build `count` lists of `length` elements each.
pub(super) fn reserve_lists(budget: &Budget, count: usize, length: usize) -> Result<()> {
    budget.reserve_list::<Object>(count)?;
    Ok(budget.reserve(count.saturating_mul((length + 6) * size_of::<Object>()))?)
}
