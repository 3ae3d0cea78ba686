//! The promise of `splits` is checked as it is used.

use crate::support::Cgt;

const DOMINEERING: &str =
    r###"{g(x) for x in rewrite(b, "..", "##", "S") | g(x) for x in rewrite(b, "..", "##", "E")}"###;
const CRAM: &str = r###"{g(x) for x in rewrite(b, "..", "##")}"###;
const CLOBBER: &str = r#"{g(x) for x in rewrite(b, "xo", ".x") | g(x) for x in rewrite(b, "ox", ".o")}"#;
const TOADS: &str = r#"{g(x) for x in rewrite(b, "T.", ".T", "E") | g(x) for x in rewrite(b, "F.", ".F", "W")}"#;
const SLIDING: &str = r#"{g(x) for x in rewrite(b, "x.", ".x") | g(x) for x in rewrite(b, "o.", ".o")}"#;
const NODE_KAYLES: &str = "{g(without(b, [u] + neighbors(b, u))) for u in vertices(b)}";
const REFUSAL: &str = "but `splits` gives";

#[test]
fn a_false_promise_is_refused_whatever_the_question() {
    for (body, parts, position) in [
        (DOMINEERING, r##"regions(b, "#", "all")"##, "board(3, 4)"),
        (DOMINEERING, r##"regions(b, "#", "all")"##, "board(7, 7)"),
        (DOMINEERING, r##"regions(b, "#")[..<1]"##, "board(6, 6)"),
        (DOMINEERING, r##"[p for p in regions(b, "#") if len(p) > 3]"##, "board(5, 6)"),
        // These go wrong at the first split, and all that turns up later is split rightly.
        (DOMINEERING, r##"regions(b, "#", "all")"##, "board(30, 1)"),
        (CRAM, r#"split(b, "|")"#, "board(7, 7)"),
        (SLIDING, r#"regions(b, ".")"#, r#""x..|...|.o.""#),
        (CRAM, r##"unique(regions(b, "#", "all"))"##, "board(5, 6)"),
        (CLOBBER, r#"regions(b, ".o")"#, r#""xoxo|oxox|xoxo""#),
        (TOADS, r##"regions(b, "#", "flips")"##, r#""TT...F.""#),
        (SLIDING, r#"regions(b, ".")"#, r#""x.#xo""#),
        (NODE_KAYLES, "[without(b, vertices(b)[1..]), without(b, vertices(b)[..<1])]", "grid_graph(3, 4)"),
        ("{g(k) + g(b - 2 - k) for k in 0..b - 2}", "if b == 9 then [4, 5] else [b]", "40"),
    ] {
        for question in ["canonical(G)", "outcome(G)", "G > 1/2", "winning_moves(G, Left)", "outcome(G + {1|*})"] {
            Cgt::new().refuses(&format!("game g(b) = {body} splits {parts}; G = g({position}); {question}"), REFUSAL);
        }
    }
}

#[test]
fn a_true_promise_changes_no_answer() {
    for (body, parts, position) in [
        (DOMINEERING, r##"regions(b, "#", "flips")"##, "board(3, 4)"),
        (CRAM, r##"regions(b, "#", "all")"##, "board(3, 4)"),
        (CLOBBER, r#"regions(b, ".", "all")"#, r#""xoxo|oxox""#),
        (SLIDING, r##"regions(b, "#", "all")"##, r#""x.#.o#xo.""#),
        (NODE_KAYLES, "components(b)", "grid_graph(3, 3)"),
        // The parts need only have the right value, and may be larger than the position.
        ("{g(b - k) for k in [1, 2] if k <= b}", "[b % 3]", "50"),
        ("{g(b - 1) if b > 0}", "if b < 2 then [b] else [b % 2, 0, 0]", "9"),
        // A body may ask about its own followers.
        ("{g(k) for k in 0..<b if outcome(g(k)) == \"P\" or k == b - 1}", "[b]", "30"),
    ] {
        let answers = format!("G = g({position}); [canonical(G), outcome(G), outcome(G + {{1|*}})]");
        let plain = Cgt::new().ask(&format!("game g(b) = {body}; {answers}"));
        assert_eq!(Cgt::new().ask(&format!("game g(b) = {body} splits {parts}; {answers}")), plain, "{body}");
    }
}

#[test]
fn plain_play_that_cannot_finish_refuses_nothing() {
    let cgt = Cgt::new();
    cgt.holds("game g(n) = {g(n - k) for k in [1, 2] if k <= n} splits [n % 3]; g(10 ^ 30) == *");
    cgt.holds("game h(n) = {h(n - 1) if n > 0 and 1 / (n - 7) != 0} splits [n % 2]; h(9) == *");
}

#[test]
fn misere_play_takes_no_promise() {
    let question = "[misere_outcome(g(board(2, n))) for n in 1..4]";
    assert_eq!(
        Cgt::new().ask(&format!("game g(b) = {DOMINEERING} splits regions(b, \"#\", \"all\"); {question}")),
        Cgt::new().ask(&format!("g = b -> domineering(b); {question}"))
    );
}

#[test]
fn nothing_that_rests_on_a_false_promise_is_kept() {
    let cgt = Cgt::new();
    cgt.ask(&format!("game g(b) = {DOMINEERING} splits regions(b, \"#\", \"all\")"));
    cgt.ask("game outer(n) = {outer(n - 1) if n > 0 | g(board(2, 1)) if n == 0}; inner = {g(board(2, 1))|}");
    cgt.ask("game far(n) = {far(n - 1) if n > 0 | inner}; memo def mean_of(n) = mean(outer(n)); held = outer(200)");
    for _ in 0..2 {
        for question in ["held", "outer(100)", "far(300)", "inner", "mean_of(3)", "g(board(2, 1))", "g(\"..\")"] {
            cgt.refuses(&format!("canonical({question})"), REFUSAL);
        }
    }
    cgt.ask(&format!("game g(b) = {DOMINEERING} splits regions(b, \"#\", \"flips\")"));
    cgt.holds("g(board(3, 4)) == domineering(3, 4) and outer(0) == {|1}");
}

/// A condition keeps a body from being solved as a ruleset, so the second game is played by the interpreter.
#[test]
fn a_body_of_rewrites_is_worth_the_same_as_its_rules() {
    let random = &mut fastrand::Rng::with_seed(25);
    let word = |random: &mut fastrand::Rng, letters: &str, length| {
        String::from_iter((0..length).map(|_| random.choice(Vec::from_iter(letters.chars())).unwrap()))
    };
    for _ in 0..150 {
        let mut side = || {
            let length = random.usize(2..4);
            let (old, new) = (word(random, "..xo", length), word(random, "##xo", length - 1) + "#");
            let directions = random.choice(["NSEW", "E", "NS", "SE"]).unwrap();
            format!("g(x) for x in rewrite(b, {old:?}, {new:?}, {directions:?}) IF")
        };
        let (left, right) = (side(), side());
        let body = if random.bool() { format!("{{{left} | {right}}}") } else { format!("{{{left}}}") };
        let splits = random.choice(["", " splits regions(b, \"#\")"]).unwrap();
        let board = [(); 3].map(|()| word(random, "....xo#", 3)).join("|");
        let answer = |condition| {
            let body = body.replace(" IF", condition);
            Cgt::new().ask(&format!("game g(b) = {body}{splits}; G = g({board:?}); [outcome(G + *), canonical(G)]"))
        };
        assert_eq!(answer(""), answer(" if len(x) > 0"), "{body}{splits} on {board}");
    }
}
