//! Answers under contention, after interrupts and with tiny tables equal those of evaluation alone on one thread.

use cgt_lang::{Params, Session, Settings, Stop};
use fastrand::Rng;
use std::num::NonZeroUsize;
use std::time::Duration;

const DEFINITIONS: &str = r####"
game dom(b) = {dom(x) for x in rewrite(b, "..", "##", "S") if true | dom(x) for x in rewrite(b, "..", "##", "E")} splits regions(b, "#", "flips")
game crammed(b) = {crammed(x) for x in rewrite(b, "..", "##", "SE") if true} splits regions(b, "#", "all")
game clob(b) = {clob(x) for x in rewrite(b, "xo", ".x", "NESW") if true | clob(x) for x in rewrite(b, "ox", ".o", "NESW")}
game cake(r, c) = {cake(r, j) + cake(r, c - j) for j in 1..<c | cake(i, c) - cake(c, r - i) for i in 1..<r}
game pins(n) = {pins(a) + pins(n - 1 - a) for a in 0..<n, pins(a) + pins(n - 2 - a) for a in 0..<n - 1}
game ring(n, k) = {ring(n, (k + 1) % n), ring(n - 1, 0) if n > 1 | 0, ring(n, (k + 2) % n) if k % 3 == 0}
game maze(n, k) = {maze(n, (3 * k + 1) % n) if k > 0, maze(n, k // 2) if k > 0}
game bars = ruleset(rule("...", "###", "S"), rule("..", "##", "E"))
game hops = ruleset(rule("x(o.)*o.", ".(..)*.x"), rule("o(x.)*x.", ".(..)*.o"))
game burn = ruleset(chain(rule("x(.)*.", ".(.)*x"), rule("x.", "x#")), chain(rule("o(.)*.", ".(.)*o"), rule("o.", "o#")))
game ells = cylinder(ruleset([rule("..|.?", "##|#?"), spread(rule("x", "#"), ["." => "x"])]))
game back = ruleset([rule("x.", ".x"), rule("xo", ".x", "E")], rule("o.", ".o", "NW"))
"####;

/// No search ever gets a slice of time.
const EVALUATION_ALONE: Params = Params { solo_steps: u64::MAX, first_slice: u64::MAX / 4, ..Params::DEFAULT };
/// Searches and threads begin at once.
const EAGER: Params =
    Params { solo_steps: 0, first_slice: 1, least_shared_work: 0.0, positions_per_look: 1, ..EVALUATION_ALONE };

fn board(random: &mut Rng, letters: &str, rows: usize, columns: usize) -> String {
    let mut row = || (0..columns).map(|_| char::from(*random.choice(letters.as_bytes()).unwrap())).collect::<String>();
    format!("\"{}\"", (0..rows).map(|_| row()).collect::<Vec<_>>().join("|"))
}

fn position(random: &mut Rng) -> String {
    match random.usize(..22) {
        0 => format!("domineering({})", board(random, ".......#", 4, 6)),
        1 => format!("domineering({})", board(random, ".........#", 2, 13)),
        2 => format!("cram({})", board(random, ".......#", 4, 5)),
        3 => format!("clobber({})", board(random, "xoxoxoxo.", 3, 4)),
        4 => format!("konane({})", board(random, "xoxo.", 4, 6)),
        5 => format!("amazons({})", board(random, "xo.......#", 3, 3)),
        6 => format!("nogo({}, {})", random.usize(1..=2), random.usize(4..=5)),
        7 => format!("toads_and_frogs({})", board(random, "TTF..", 1, 14)),
        8 => {
            format!("{}(grid_graph(3, {}))", random.choice(["snort", "col", "node_kayles"]).unwrap(), random.u8(3..=4))
        }
        9 => format!("chomp({}, {})", random.usize(3..=4), random.usize(4..=7)),
        10 => format!("dom({})", board(random, ".......#", 4, 5)),
        11 => format!("crammed({})", board(random, ".......#", 4, 5)),
        12 => format!("clob({})", board(random, "xoxoxoxo.", 2, 5)),
        13 => format!("cake({}, {})", random.usize(5..30), random.usize(5..30)),
        14 => format!("pins({})", random.usize(20..200)),
        15 => format!("ring({}, 0)", random.usize(2..5)),
        16 => format!("bars({})", board(random, ".......#", 5, 5)),
        17 => format!("hops({})", board(random, "xoxo.", 4, 6)),
        18 => format!("burn({})", board(random, "xo.......#", 3, 4)),
        19 => format!("ells({})", board(random, "......x#", 3, 5)),
        20 => format!("back({})", board(random, "xo..", 1, 4)),
        _ => format!("maze({}, 5)", random.usize(6..60)),
    }
}

/// Who wins comes before the value, which would make the search needless.
fn questions(seed: u64) -> Vec<String> {
    let random = &mut Rng::with_seed(seed);
    let (g, h) = (position(random), position(random));
    let rival = random.choice(["*", "↑", "1/2", "-1", "{1|-1}", "*2", "{0|{0|-1}}"]).unwrap();
    vec![
        format!("outcome({g})"),
        format!("{g} ? {rival}"),
        format!("outcome({g} - {h})"),
        format!("winner({{{h}, {g} + {rival}|0}}, Left)"),
        format!("canonical({h})"),
        format!("canonical({g})"),
    ]
}

fn settings(threads: usize, time_limit: Option<Duration>) -> Settings {
    let mut settings = Settings::default();
    (settings.threads, settings.time_limit) = (NonZeroUsize::new(threads), time_limit);
    settings
}

fn session(threads: usize, params: Params) -> Session {
    let mut session = Session::new(settings(threads, None));
    session.tune(params);
    session.run("definitions", DEFINITIONS, &mut Vec::new()).unwrap();
    session
}

fn ask(session: &mut Session, question: &str) -> Result<Vec<String>, Option<Stop>> {
    let mut lines = Vec::new();
    session.run("question", question, &mut lines).map(|()| lines).map_err(|error| {
        assert!(!error.is_internal(), "{question}: {error}");
        error.stop()
    })
}

fn agrees(
    seeds: std::ops::Range<u64>,
    (threads, params): (usize, Params),
    mut ask_under_strain: impl FnMut(&mut Session, &str) -> Result<Vec<String>, Option<Stop>>,
) {
    let effort: u64 = std::env::var("CGT_TEST_EFFORT").map_or(1, |effort| effort.parse().unwrap());
    for seed in seeds.start * effort..seeds.end * effort {
        let (mut plain, mut strained) = (session(1, EVALUATION_ALONE), session(threads, params));
        for question in questions(seed) {
            assert_eq!(ask_under_strain(&mut strained, &question), ask(&mut plain, &question), "{question}");
        }
    }
}

#[test]
fn searches_that_begin_at_once() {
    agrees(0..40, (1, EAGER), ask);
}

#[test]
fn contention() {
    agrees(40..80, (6, EAGER), ask);
}

#[test]
fn tiny_tables() {
    agrees(80..100, (1, Params { cache_limit: 4, ..EAGER }), ask);
    agrees(100..120, (3, Params { cache_limit: 64, ..EAGER }), ask);
}

#[test]
fn values_reclaimed_between_questions() {
    agrees(160..180, (3, Params { reclaimed_share: 0.0, ..EAGER }), ask);
}

/// This search would like more than 12,000 buckets.
#[test]
fn a_search_with_a_third_of_its_table_takes_at_most_three_times_the_steps() {
    let steps = |cache_limit| {
        let mut session = session(1, Params { cache_limit, ..Params::DEFAULT });
        assert_eq!(ask(&mut session, r###"winner(nogo("##...|.....|.....|....."), Left)"###).unwrap(), ["Left"]);
        session.steps()
    };
    let (ample, short) = (steps(Params::DEFAULT.cache_limit), steps(1 << 12));
    assert!(ample < short && short <= 3 * ample, "{short} steps against {ample}");
}

/// With a `rarity` of 0 the moves in a nimber go last, and with a huge one they go first.
#[test]
fn the_grundy_search_is_right_whichever_moves_go_first() {
    let random = &mut Rng::with_seed(27);
    for round in 0..60 {
        let position = match round % 4 {
            0 => format!("cram({})", board(random, ".........#", 4, 6)),
            1 => format!("ruleset(rule(\"...\", \"###\"))({})", board(random, "...........#", 5, 6)),
            2 => format!("node_kayles(grid_graph(3, {}))", random.u8(5..=12)),
            _ => format!("crammed({})", board(random, ".......#", 4, 5)),
        };
        let value = ask(&mut session(1, EVALUATION_ALONE), &format!("grundy({position})")).unwrap().remove(0);
        for (threads, rarity, cache_limit) in [(1, 0.0, 1 << 20), (1, 1e9, 1 << 20), (3, 1e9, 64)] {
            let mut searching = session(threads, Params { rarity, cache_limit, first_small_size: 0, ..EAGER });
            for size in [random.u32(..8), value.parse().unwrap(), 100] {
                let question = format!("outcome({position} + *{size})");
                let expected = if size.to_string() == value { "P" } else { "N" };
                assert_eq!(ask(&mut searching, &question).unwrap(), [expected], "{question}");
            }
        }
    }
}

#[test]
fn a_rare_grundy_value_is_not_sought_in_every_follower() {
    let steps = |rarity| {
        let mut session = session(1, Params { rarity, ..Params::DEFAULT });
        assert_eq!(ask(&mut session, "grundy(node_kayles(grid_graph(3, 22)))").unwrap(), ["0"]);
        session.steps()
    };
    let (usual, never_rare) = (steps(Params::DEFAULT.rarity), steps(0.0));
    assert!(3 * usual < never_rare, "{usual} steps against {never_rare}");
}

/// Play in Cram is known to end. In `heaps` it is not, so there the value is still searched for.
#[test]
fn a_huge_nimber_costs_a_search_no_more_than_a_large_one() {
    let steps = |question: &str| {
        let mut session = session(1, EAGER);
        ask(&mut session, "game heaps(a, b) = {x for x in [heaps(k, b) for k in 0..<a] + [heaps(a - k, b - k) for k in 1..min(a, b)]}").unwrap();
        assert_eq!(ask(&mut session, question).unwrap(), ["N"], "{question}");
        session.steps()
    };
    assert!(steps("outcome(cram(7, 9) + *1000000)") < 1_000_000);
    assert_eq!(steps("outcome(heaps(20, 25) + *1000000000)"), steps("outcome(heaps(20, 25) + *1000)"));
}

/// A key has room for only so many parts, and an entry serves only the numbers near one another.
#[test]
fn sums_with_many_parts_or_a_large_number() {
    let (mut plain, mut searching) =
        (session(1, EVALUATION_ALONE), session(1, Params { first_small_size: 0, ..EAGER }));
    let random = &mut Rng::with_seed(26);
    for _ in 0..40 {
        let strips = Vec::from_iter((0..random.usize(5..10)).map(|_| board(random, "xo", 1, 3).replace('"', "")));
        let hops = format!("hops({})", board(random, "xoxo.", 4, 5));
        let number = random.choice([31, 32, 33, 64, 96, 1000]).unwrap();
        for question in [
            format!("outcome(clobber({:?}))", strips.join(".")),
            format!("outcome({hops} + {number} + {{{}|{}}})", 1 - number, -2 * number),
            format!("outcome({hops} - {number} + {{{}|{}}})", 2 * number, number - 1),
        ] {
            assert_eq!(ask(&mut searching, &question), ask(&mut plain, &question), "{question}");
        }
    }
}

/// A deadline stops work by the same path as Ctrl-C, and can be set far finer.
#[test]
fn interrupts() {
    let mut stops = 0;
    agrees(120..160, (3, EAGER), |session, question| {
        let mut limit = Duration::from_micros(100);
        loop {
            session.configure(settings(3, Some(limit)));
            match ask(session, question) {
                Err(Some(Stop::TimeLimit)) => (stops, limit) = (stops + 1, limit.mul_f64(1.3)),
                answer => return answer,
            }
        }
    });
    assert!(stops > 100);
}

#[test]
fn a_preview_that_runs_out_of_time_leaves_a_function_as_fast() {
    let mut session = session(1, Params::DEFAULT);
    ask(&mut session, "def f(n) = if n < 2 then n else f(n - 1) + f(n - 2)").unwrap();
    let steps = |session: &mut Session| ask(session, "f(20)").map(|_| session.steps());
    let before = steps(&mut session);
    assert_eq!(session.preview("f(90)", Duration::from_millis(20), 80), None);
    assert_eq!(steps(&mut session), before);
}
