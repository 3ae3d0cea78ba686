//! A survey gives what a comprehension gives, however many threads there are.

use crate::support::{Cgt, Folder, settings};
use cgt_lang::Stop;
use std::num::NonZeroUsize;
use std::time::Duration;

fn with_threads(threads: usize) -> Cgt {
    let mut settings = settings();
    settings.threads = NonZeroUsize::new(threads);
    Cgt::with(settings)
}

const DEFINITIONS: &str = r####"
game crm = ruleset(rule("..", "##"))
game dom(b) = {dom(x) for x in rewrite(b, "..", "##", "S") if true | dom(x) for x in rewrite(b, "..", "##", "E")} splits regions(b, "#", "flips")
game ring(n, k) = {ring(n, (k + 1) % n) | 0}
game chute(n) = {chute(n - 1) if n > 0}
"####;

#[test]
fn results_do_not_depend_on_the_threads() {
    let questions = [
        ("polyominoes(8)", "b -> [dom(b), domineering(transpose(b)), grundy(crm(b))]"),
        ("connected_graphs(6)", "g -> [\"snort\" => snort(g), \"col\" => outcome(col(g))]"),
        ("1..40", "n -> [winning_moves(kayles(n)), grundy(wythoff(n, 2 * n)), subtraction([1, 3], [2])(n)]"),
        // Threads meet on one long cycle, and on one long chain.
        ("range(0, 3000, 100)", "k -> outcome(ring(3000, k))"),
        ("range(40000, 40008)", "chute"),
    ];
    for (items, function) in questions {
        let expected = with_threads(1).ask(&format!("{DEFINITIONS} f = {function}; [f(x) for x in {items}]"));
        for threads in [1, 2, 7] {
            let found = with_threads(threads).ask(&format!("{DEFINITIONS} survey({items}, {function})"));
            assert_eq!(found, expected, "{function} on {threads}");
        }
    }
}

#[test]
fn the_earliest_item_that_fails_is_named() {
    for threads in [1, 5] {
        let text =
            "def f(n); if n == 2; x = canonical(domineering(4, 6)); end; while n > 5; end; 1 / (n - 2) / (n - 3); end";
        with_threads(threads).refuses(&format!("{text}; survey(1..9, f)"), "by zero, for the item 2 at index 1");
    }
}

#[test]
fn an_item_may_run_out_of_time_but_so_may_the_statement() {
    const ENDLESS: &str = "def f(n); while n == 2; end; n; end";
    for threads in [1, 3] {
        let results =
            with_threads(threads).ask(&format!("{ENDLESS}; survey([2, 2], f, none, 1/50) + survey([1], f, none, 60)"));
        assert_eq!(results, "[none, none, 1]");
        let mut settings = settings();
        (settings.threads, settings.time_limit) = (NonZeroUsize::new(threads), Some(Duration::from_millis(200)));
        let error = Cgt::with(settings).attempt(&format!("{ENDLESS}; survey(1..3, f, none, 60)")).unwrap_err();
        assert_eq!(error.stop(), Some(Stop::TimeLimit));
    }
}

#[test]
fn a_survey_may_run_inside_another_and_inside_a_game() {
    let cgt = with_threads(3);
    assert_eq!(cgt.ask("survey(1..3, n -> survey(1..n, k -> k * n))"), "[[1], [2, 4], [3, 6, 9]]");
    assert_eq!(cgt.ask("game g(n) = {g(k) for k in survey(0..<n, abs)}; g(5)"), "*5");
    cgt.refuses("survey([1], n -> survey([1], abs, \"inner.jsonl\"))", "cannot keep a journal");
}

#[test]
fn a_slip_in_the_function_ends_the_survey() {
    let run = Folder::new().run(&["-e", "survey(1..50, n -> at(\"xo\", 0, -1))[0]"]);
    assert_eq!((run.status, &run.out[..], run.err.matches("off the board").count()), (1, "", 1));
}
