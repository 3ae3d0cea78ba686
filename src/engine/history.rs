//! The order of moves, learnt as the search goes, so that a new ruleset gets one for nothing.
//!
//! This is the history heuristic, with one change. Parts are cropped and turned, so the place of a move says little.
//! A move is known instead by its *context*: what it changes, together with the cells around that. Each context has a
//! score, which rises when a move with it wins, and falls when one with it was put before the winner.

/// Two hashes of what a move changes and what lies around it. The first sees only the nearest cells, and so is learnt
/// sooner. The second sees further, and so tells more.
pub(crate) type Context = [u16; 2];

/// No score passes this in size. The nearer it is, the less it moves outwards.
const LIMIT: i32 = 1 << 14;

#[derive(Default)]
pub(super) struct History {
    /// There are none until something has been learnt.
    scores: Option<Box<[i16; 1 << u16::BITS]>>,
}

#[cold]
fn no_scores() -> Box<[i16; 1 << u16::BITS]> {
    vec![0; 1 << u16::BITS].try_into().expect("the length is right")
}

impl History {
    #[inline]
    pub fn score(&self, context: Context) -> i32 {
        self.scores.as_ref().map_or(0, |scores| context.iter().map(|&hash| i32::from(scores[usize::from(hash)])).sum())
    }

    #[inline]
    pub fn reward(&mut self, context: Context, reward: i32) {
        let scores = self.scores.get_or_insert_with(no_scores);
        let reward = reward.clamp(-LIMIT, LIMIT);
        for hash in context {
            let score = &mut scores[usize::from(hash)];
            *score += (reward - i32::from(*score) * reward.abs() / LIMIT).clamp(-LIMIT, LIMIT) as i16;
        }
    }
}
