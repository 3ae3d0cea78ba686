//! The tuned numbers. Each decides only how fast an answer comes, and never what it is.
//!
//! Work is measured in *steps* of the budget, which are some tens of nanoseconds each and are counted alike on every run.

/// Declares the struct and its defaults together, so that each number stands beside what it does.
macro_rules! params {
    ($($(#[doc = $doc:literal])+ $name:ident: $type:ty = $default:expr,)+) => {
        /// The numbers by which the engine shares out its time and memory. No answer depends on them.
        #[derive(Clone, Copy)]
        pub struct Params {
            $($(#[doc = $doc])+ pub $name: $type,)+
        }

        impl Params {
            /// The numbers that every engine starts with.
            pub const DEFAULT: Params = Params { $($name: $default,)+ };

            /// The name of each number, with its value.
            pub fn numbers(&self) -> Vec<(&'static str, f64)> {
                vec![$((stringify!($name), self.$name as f64)),+]
            }

            /// The same numbers with one of them changed, if there is one of this name.
            pub fn with(mut self, name: &str, value: f64) -> Option<Params> {
                match name {
                    $(stringify!($name) => self.$name = value as $type,)+
                    _ => return None,
                }
                Some(self)
            }
        }
    };
}

params! {
    // Races between methods.

    /// The steps in the first slice of evaluation, before any search has had one.
    first_slice: u64 = 1 << 12,
    /// The same for a question about loopy games, before their summands are simplified.
    first_loopy_slice: u64 = 1 << 16,
    /// The same for the search in misère play, before a quotient is tried.
    first_misere_slice: u64 = 1 << 20,
    /// The steps that the quotient gets for each step of that search. It is above 1 because the search starts first.
    quotient_share: f32 = 1.125,
    /// The steps after which the evaluation of a `game` first stops to see whether the game has proved partizan.
    first_impartiality_slice: u64 = 1 << 20,
    /// A method that resumes its work gets a slice this many times as long as its last.
    slice_growth: f64 = 1.25,
    /// The same for a method that must start again from nothing, and so wastes every slice but the last.
    restart_growth: f64 = 4.0,
    /// The share of the outcome search is multiplied by this, since who wins is mostly far easier than the value.
    outcome_share: f32 = 2.0,
    /// That share is divided by the square of the number of parts in the sum, counting no more parts than this.
    most_counted_parts: usize = 4,
    /// A value in the sum counts as a part if its breadth is above this, which is that of a switch.
    uncounted_breadth: usize = 2,

    // Threads.

    /// The steps that a question runs alone before other threads are started to help.
    solo_steps: u64 = 1 << 17,
    /// In a pool the cores are seldom idle, so a question runs alone for this many times as long.
    pool_patience: u64 = 32,
    /// Helpers turn back at this depth: a very deep game is a chain, on which they would only double the memory.
    most_helper_depth: usize = 30_000,

    /// A search that is expected to take fewer positions than this is not marked for other threads to see.
    least_shared_work: f32 = 8.0,
    /// The positions between two looks at whether another thread has settled what this one is searching.
    positions_per_look: u64 = 64,

    // Memory.

    /// The most entries in any table that may forget, or for a search the most buckets. By default only the memory limit
    /// holds them. It is a power of two, as are the next three.
    cache_limit: usize = 1 << (usize::BITS - 1),
    /// The entries in each thread's caches of values and of estimates, which should stay in a core's own cache.
    recent_parts: usize = 1 << 12,
    /// The entries in each thread's cache of the bounds of bands, for each player.
    recent_bands: usize = 1 << 15,
    /// The lists of options that each thread keeps for a `game`, since a search meets a part again in each new sum.
    recent_listings: usize = 1 << 15,
    /// A ruleset's tables are dropped once they have lain unused for this many times the work that went into them.
    idle_factor: u64 = 64,
    /// The steps between two looks for such tables, for each table that is held.
    steps_per_sweep: u64 = 1 << 9,
    /// A question that runs short of memory more often than this does not fit, and stops forgetting its sums.
    most_shortages: u32 = 16,
    /// When memory is short, values are reclaimed if the new ones take this share of it. With 0, it need not be short.
    reclaimed_share: f64 = 1.0 / 32.0,
    /// A statement that is over in a moment never reads the memory. So it is read between statements, after so many steps.
    steps_per_reading: u64 = 1 << 20,

    // Checkpoints.

    /// A result that took fewer steps than this is never kept.
    least_kept_steps: u64 = 1 << 16,
    /// One that took so many always is. An interruption loses a hundred or so that took less.
    surely_kept_steps: u64 = 1 << 22,
    /// Between those, a result is kept if it took one in this many of all the steps so far.
    kept_share: u64 = 1 << 12,

    // Evaluation.

    /// With more unknown parts among the options than this, evaluation sorts them to keep its stack short.
    many_unknowns: usize = 32,
    /// A cycle of parts that other threads have marked is followed to this depth before it is noticed.
    unwatched_depth: usize = 256,

    // The searches.

    /// A line of play that is longer than this is a chain or a cycle, and a search leaves those to evaluation.
    most_plies: usize = 1000,
    /// The steps of the score search in one part, for each step that goes to finding the value of one of Milnor's games.
    score_share: f32 = 2.0,
    /// The outcome search adds up two values if the product of their breadths is at most this.
    merged_breadth: u8 = 4,
    /// The same for the value search, which carries its guess beside each position. Sums with that would be many.
    merged_breadth_for_values: u8 = 1,
    /// Estimates say little of a part beside a guess. So there proof numbers shrink by this factor for each move that they
    /// are passed back, and the search seldom turns from a line.
    discount_for_values: f64 = 0.01,
    /// The same in the Grundy search, where the ruleset has no proof numbers of its own.
    nim_discount: f64 = 0.01,
    /// The most guesses that the value search makes before it learns from any option.
    blind_guesses: usize = 8,
    /// The Grundy search lists this many options ahead of the one that it looks up, so that prefetching has time.
    look_ahead: usize = 2,
    /// It tries the moves in a nimber first if options have that value less than this share as often as a smaller one.
    rarity: f32 = 0.5,
    /// The effort that it takes off a part's estimate for each nimber that the part is known not to be.
    effort_saved: i64 = 10,
    /// How many times the work of a proof doubles for each unit of that effort.
    doublings_per_effort: f64 = 0.3,
    /// The share that this work grows by for each counter in the nimber beside the part.
    work_per_nimber: f64 = 0.5,

    // The order of moves.

    /// How much dearer than its nearest rival an option may grow before a search turns from it.
    patience: f64 = 2.0,
    /// How many times the work of a proof doubles for each move of advantage that it goes against.
    doublings_per_move: f64 = 1.6,
    /// Close bounds say little of the effort. So with those, proof numbers shrink by this factor for each move that they
    /// are passed back.
    sure_discount: f64 = 0.2,
    /// A loss must be proved after every move, so it is guessed to take so many more doublings than a win.
    doublings_for_a_loss: f64 = 2.5,

    /// The outcome search first makes only this many of its moves, the best by their scores. Each later stage makes twice as many as the last.
    first_stage: usize = 1,
    /// A search that is expected to take fewer positions than this is hasty: it does not make all its moves before it chooses.
    hasty_work: f32 = 10.0,
    /// The same with close bounds, which put the moves in a good order before they are made.
    sure_hasty_work: f32 = 2000.0,
    /// A hasty search chooses once so many of the moves that it has made are open.
    hasty_choices: usize = 2,
    /// What a move's score gains for each move of advantage that it promises.
    promise_score: i32 = 2048,
    /// What a move's score loses each time that it was put before a winner, and what the winner's gains.
    history_reward: i32 = 32,
    /// A move counts as put before the winner unless its score was lower by this much.
    history_tolerance: i32 = 256,
    /// The score that a move gains for having won the same terms with another number.
    best_move_score: i32 = 1 << 14,

    // The parts that a search replaces by their values.

    /// Parts up to this size count as small when the first search of a ruleset begins.
    first_small_size: usize = 6,
    /// No larger part ever counts as small.
    most_small_size: usize = 1 << 14,
    /// The same in the value search, which is quick because it finds few values and adds up only simple ones.
    most_small_size_for_values: usize = 8,
    /// The limit falls if small parts take more than one step in this many.
    small_share_to_fall: u64 = 24,
    /// The limit rises if they take less than one step in this many.
    small_share_to_rise: u64 = 128,
    /// It does not rise while they have taken more than one in this many of all the steps so far.
    small_share_in_all: u64 = 12,
    /// The fewest steps between two reviews of the limit.
    least_review_window: u64 = 1 << 13,
    /// The most steps between two such reviews.
    most_review_window: u64 = 1 << 20,

    // Forms.

    /// Most forms that people write are evaluated in this many steps, so that no search need be set up.
    quick_steps: u64 = 1 << 15,
    /// A form that takes no more steps than this to evaluate is not played out in a search.
    small_form_steps: u64 = 1 << 12,
    /// More copies of a part than this are multiplied as a value, and not played.
    most_played_copies: usize = 7,
    /// A sum with more parts than this is evaluated, which takes shared parts once, and is not taken apart.
    most_tallied_parts: usize = 4096,
    /// A longer sum is not searched for a part and its negative, since that takes quadratic time.
    most_cancelled_parts: usize = 32,
    /// So many sums inside a sum are opened at once. The rest stay parts, since their own parts may be shared.
    most_opened_sums: usize = 32,
    /// A smaller position is solved sooner than it is searched for a mirror strategy.
    least_mirrored_size: usize = 16,
    /// The steps that may go into looking for a move that leaves a mirror strategy.
    mirror_steps: u64 = 1 << 27,

    // Loopy games.

    /// The steps that may go into pruning the form of a loopy game. After those it stays as it is.
    pruning_steps: u64 = 1 << 25,
    /// The steps, for each node of a large graph, that may go into fusing the nodes that have the same future.
    fusing_steps: u64 = 1 << 10,

    // What work costs in steps. These prices decide how the methods share the time.

    /// Setting up the tables of a ruleset.
    steps_per_table: u64 = 1 << 10,
    /// Making a sum in the outcome search and probing it, beyond listing the move.
    steps_per_state: usize = 12,
    /// Setting a guess of the value search beside an option.
    steps_per_guess: usize = 8,
    /// Looking at an option in the Grundy search, beyond listing the move.
    steps_per_nim_option: usize = 2,
    /// Guessing the proof numbers of an option in the Grundy search.
    steps_per_proof_option: usize = 4,
    /// Listing the options of a form, or taking an ordinal sum apart.
    steps_per_form: usize = 8,
    /// Handing one summand of a form to the solver.
    steps_per_summand: usize = 16,
}
