//! The reasons for which work ends early, which are no mistakes in the user's program.

/// Control flow that passes up through running work. Only the code that waits for a signal may catch it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Signal {
    /// A limit or an interrupt, which ends the statement.
    Stop(Stop),
    /// A method has used up its slice of time. Caught by [`Budget::run_slice`](super::budget::Budget::run_slice).
    SliceOver,
    /// A method cannot answer this question, and leaves it to the leader of the race that it is in.
    Unsuited,
    /// A recursion is too deep for the stack. Caught by its [`Recursion`](super::recursion::Recursion), which goes on.
    Postponed,
    /// A helper thread is no longer needed. Caught where that thread began.
    Dismissed,
    /// Another thread has settled a position that this one is searching. Caught by the search of that position.
    CutOff,
    /// The theory of short games has met a cycle. Caught by whoever can turn to the loopy theory, or say why not.
    Loopy,
}

impl From<Stop> for Signal {
    fn from(stop: Stop) -> Signal {
        Signal::Stop(stop)
    }
}

/// Why a computation ended before it had an answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Stop {
    /// The user asked for it, usually with Ctrl-C.
    #[error("interrupted")]
    Interrupted,
    /// The time limit ran out.
    #[error("the time limit was reached")]
    TimeLimit,
    /// The memory limit was reached.
    #[error("the memory limit was reached")]
    MemoryLimit,
    /// A number would have more than a million digits.
    #[error("this number is too large: the limit is a million digits")]
    NumberTooLarge,
    /// A game would have to list more than a million options.
    #[error("this game has too many options to list: the limit is a million")]
    TooManyOptions,
    /// Play goes on for more than three million moves.
    #[error("this game is too deep: the limit is 3,000,000 moves")]
    TooDeep,
    /// Only in WebAssembly, where the stack cannot grow: something is nested more deeply than it has room for.
    #[error("this is nested too deep: the limit is the browser's stack")]
    StackFull,
    /// A text would be longer than 256 MiB.
    #[error("this text is too long: the limit is 256 MiB")]
    TextTooLong,
    /// A list would have more than a hundred million elements.
    #[error("this list is too long: the limit is 100,000,000 elements")]
    ListTooLong,
    /// A board that is written out would have more than a hundred million cells.
    #[error("this board is too large to write out: the limit is 100,000,000 cells")]
    BoardTooLarge,
    /// A graph would have more than two million vertices or edges.
    #[error("this graph is too large: the limit is 2,000,000 vertices or edges")]
    GraphTooLarge,
}
