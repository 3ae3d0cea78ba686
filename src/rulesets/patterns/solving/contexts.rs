//! The contexts of moves, by which a search learns their order.

use crate::engine::{Context, RawMove};
use crate::rulesets::patterns::bitboards::planes::Planes;
use crate::rulesets::support::bits::Bits;
use crate::rulesets::support::frame::Frame;
use crate::value::Player;

/// A quick hash, whose high bits are the good ones.
#[inline(always)]
fn mixed(hash: u64, word: u64) -> u64 {
    (hash.rotate_left(29) ^ word).wrapping_mul(0x9E37_79B9_7F4A_7C15)
}

/// A move is known by the cells that it changes and those within one or two steps, wherever on the board those lie.
#[inline(never)]
pub(super) fn on_board<P: Planes>(frame: &Frame<P::Bits>, before: &P, player: Player, moves: &mut [RawMove<P>]) {
    frame.specialised(
        #[inline(always)]
        |frame| {
            for RawMove { position, context, .. } in moves {
                *context = in_frame(frame, before, player, position);
            }
        },
    );
}

#[inline(always)]
fn in_frame<P: Planes>(frame: &Frame<P::Bits>, before: &P, player: Player, after: &P) -> Context {
    let changed = before.differences(after);
    let is_strip = frame.stride == 1;
    let near = if is_strip { frame.around(&frame.around(&changed)) } else { frame.beside(&changed) | &changed };
    let far = if is_strip { frame.around(&frame.around(&near)) } else { frame.beside(&near) | &near };
    let offset = 4 * frame.stride.min(8) as i32 - changed.first() as i32;
    let centred = |sites: P::Bits| sites.shifted(offset).word();
    let change = mixed(mixed(player as u64, centred(changed.clone())), centred(after.as_ref()[0].and(&changed)));
    let within = |window: &P::Bits| {
        let hash = before.as_ref().iter().fold(change, |hash, plane| mixed(hash, centred(plane.and(window))));
        (hash >> 48) as u16
    };
    [within(&near), within(&far)]
}

/// A part of a graph stays where it is, so a move is known by the vertices that it changes, and by how many those are.
#[inline(never)]
pub(super) fn on_graph<P: Planes>(before: &P, player: Player, moves: &mut [RawMove<P>]) {
    for RawMove { position: after, context, .. } in moves {
        let changed = before.differences(after);
        let kept = after.occupied().and(&changed);
        let by_count = mixed(mixed(player as u64, changed.count() as u64), kept.count() as u64);
        let by_place = mixed(mixed(by_count, changed.word()), changed.down(64).word());
        *context = [by_count, by_place].map(|hash| (hash >> 48) as u16);
    }
}
