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
    /// It is empty until something has been learnt.
    scores: Vec<i16>,
}

impl History {
    #[inline]
    pub fn score(&self, context: Context) -> i32 {
        context.iter().map(|&hash| self.scores.get(usize::from(hash)).map_or(0, |&score| i32::from(score))).sum()
    }

    #[inline]
    pub fn reward(&mut self, context: Context, reward: i32) {
        if self.scores.is_empty() {
            self.scores = vec![0; 1 << u16::BITS];
        }
        let reward = reward.clamp(-LIMIT, LIMIT);
        for hash in context {
            let score = &mut self.scores[usize::from(hash)];
            *score += (reward - i32::from(*score) * reward.abs() / LIMIT).clamp(-LIMIT, LIMIT) as i16;
        }
    }
}
