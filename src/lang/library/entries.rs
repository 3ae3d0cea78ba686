//! The files of the library, and how the positions of each are drawn.

use super::Layout;
use crate::form::Style;
use crate::value::Player;

pub(crate) struct Entry {
    pub name: &'static str,
    pub source: &'static str,
    /// For a game with a body.
    pub(super) layout: Layout,
    /// For a game that is made of rules.
    pub(super) style: Style,
}

macro_rules! entry {
    ($name:literal, $layout:expr) => {
        entry!($name, $layout, &[])
    };
    ($name:literal, $layout:expr, $owners:expr) => {
        Entry {
            name: $name,
            source: include_str!(concat!($name, ".cgt")),
            layout: $layout,
            style: Style { owners: $owners, ..Style::named($name) },
        }
    };
}

static ENTRIES: [Entry; 15] = [
    entry!("push", Layout::Own),
    entry!("shove", Layout::Own),
    entry!("elephants_and_rhinos", Layout::Own),
    entry!("fission", Layout::Own, &[('x', None)]),
    entry!("fox_and_geese", Layout::Own, &[('G', Some(Player::Left))]),
    entry!("arc_kayles", Layout::Own),
    entry!("geography", Layout::Token),
    entry!("erosion", Layout::Heaps),
    entry!("euclid", Layout::Heaps),
    entry!("fibonacci_nim", Layout::FirstHeap),
    entry!("partizan_endnim", Layout::HeapList),
    entry!("silver_dollar", Layout::Coins { first: 0 }),
    entry!("welter", Layout::Coins { first: 0 }),
    entry!("coin_turning", Layout::Coins { first: 1 }),
    entry!("tartan", Layout::CoinGrid),
];

pub(crate) fn entry(name: &str) -> Option<&'static Entry> {
    ENTRIES.iter().find(|entry| entry.name == name)
}
