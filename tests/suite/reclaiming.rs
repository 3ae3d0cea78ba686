//! Values that nothing holds are freed, and those that anything holds are not.

use crate::support::{Folder, examples_without_files, settings};
use cgt_lang::{Calculator, GameValue, Params, Session, Settings};
use std::num::NonZeroUsize;
use std::sync::Arc;

/// A sweep takes place at every safe point that follows a new value.
const SWEEPING: Params = Params { reclaimed_share: 0.0, ..Params::DEFAULT };

/// `hot(n)` has a value of many nodes, which `hot` of no other number shares.
const DEFINITIONS: &str = "
def switch(n, k) = {(n * k) % 31 + k * k|{(n // 31) % 29|-(n // 899) - k}}
def hot(n) = sum(switch(n, k) for k in 1..6)
game chain(n, k) = if k == 0 then switch(n, 1) else {chain(n, k - 1) + k|chain(n, k - 1) + switch(n, k), -k}
memo def remembered(n) = canonical(hot(n))
";

fn session(threads: usize, params: Params) -> Session {
    let mut settings = settings();
    settings.threads = NonZeroUsize::new(threads);
    let mut session = Session::new(settings);
    session.tune(params);
    session.run("definitions", DEFINITIONS, &mut Vec::new()).unwrap();
    session
}

fn output(session: &mut Session, program: &str) -> Vec<String> {
    let mut lines = Vec::new();
    session.run("program", program, &mut lines).unwrap_or_else(|error| panic!("{program}: {error}"));
    lines
}

#[test]
fn whatever_a_built_in_gives_outlasts_sweeps() {
    let (mut root, mut kept) = (session(1, SWEEPING), Vec::new());
    for example in examples_without_files() {
        let mut fork = root.fork(settings()).unwrap();
        if let Ok(object) = fork.run_for_result("example", example, &mut Vec::new()) {
            kept.push((example, fork.show(&object).unwrap().text, object));
        }
    }
    assert!(kept.len() > 300);
    output(&mut root, "for n in 1..5\n  x = temperature(hot(n))\nend");
    for (example, text, object) in kept {
        assert_eq!(root.show(&object).unwrap().text, text, "{example}");
    }
}

#[test]
fn variables_keys_functions_and_loops_keep_their_values() {
    let program = "
        forms = []; keyed = []; functions = []; loops = []; positions = []
        def adding(G) = H -> G + H
        for n in 1..12
          G = hot(n); t = temperature(G); V = canonical(switch(n, 2) + switch(n, 3))
          forms += [G]; keyed += [[V => n]]; functions += [adding(V)]; loops += [{V|pass}]
          P = chain(n, 3); m = mean(P) + mean(remembered(n)); positions += [P]
        end
        for n in 1..12
          V = canonical(switch(n, 2) + switch(n, 3))
          print(forms[n - 1] == hot(n), remembered(n) == hot(n), keyed[n - 1][V], functions[n - 1](-V))
          print(loops[n - 1], positions[n - 1], chain(n, 2), [temperature(chain(m, 2)) for m in 1..n])
        end";
    let lines = output(&mut session(1, SWEEPING), program);
    assert_eq!(lines[0], "true true 1 0");
    assert_eq!(lines, output(&mut session(1, Params::DEFAULT), program));
}

#[test]
fn a_survey_gives_the_same_on_any_number_of_threads() {
    let program = "survey(1..40, n -> [chain(n % 7, 2), mean(hot(n)), remembered(n % 5) ? switch(n, 6)])";
    let expected = output(&mut session(1, Params::DEFAULT), program);
    for threads in [1, 2, 5] {
        assert_eq!(output(&mut session(threads, SWEEPING), program), expected);
        let faulty = "survey(1..40, n -> mean(hot(n)) / ((n - 17) * (n - 30)))";
        let error = session(threads, SWEEPING).run("faulty", faulty, &mut Vec::new()).unwrap_err();
        assert!(error.to_string().contains("for the item 17"), "{error}");
    }
}

#[test]
fn forks_on_several_threads_sweep_only_while_the_others_rest() {
    let question = |n: u32| format!("K = canonical(chain({n}, 2)); [mean(hot({n})), mean(hot({})), K]", n % 3);
    let (mut plain, root) = (session(1, Params::DEFAULT), session(1, SWEEPING));
    let expected = &Vec::from_iter((0..30).map(|n| output(&mut plain, &question(n))));
    std::thread::scope(|scope| {
        for seed in 0..3 {
            let (mut fork, mut random) = (root.fork(settings()).unwrap(), fastrand::Rng::with_seed(seed));
            scope.spawn(move || {
                output(&mut fork, DEFINITIONS);
                for n in (0..60).map(|_| random.u32(..30)) {
                    assert_eq!(output(&mut fork, &question(n)), expected[n as usize]);
                    std::thread::sleep(std::time::Duration::from_millis(u64::from(n) / 3));
                }
            });
        }
    });
}

#[test]
fn the_values_of_a_calculator_outlast_sweeps() {
    let mut crowded = Settings::default();
    crowded.memory_limit = Some(1000);
    crowded.memory_meter = Some(Arc::new(|| 999));
    let calculator = Calculator::with_settings(&crowded);
    let switch = |n: u32, k: u32| format!("{{{}|{{{}|-{k}}}}}", n * k % 31 + k * k, n % 7);
    let text = |n| Vec::from_iter((1..=6).map(|k| switch(n, k))).join(" + ");
    let values = Vec::from_iter((0..150).map(|n| calculator.parse(&text(n)).unwrap().evaluate().unwrap()));
    for (n, value) in (0..).zip(values).step_by(5) {
        let apart: GameValue = text(n).parse().unwrap();
        assert_eq!(value.negative().unwrap(), apart.negative().unwrap());
    }
}

/// Runs a script under a limit, and gives its output and the values that are left at its end.
fn run_within(limit: &str, threads: &str, script: &str) -> (String, u64) {
    let folder = Folder::new();
    folder.write("long.cgt", format!("{DEFINITIONS}{script}"));
    let run = folder.run(&["--threads", threads, "--stats", "--memory-limit", limit, "long.cgt"]);
    assert_eq!(run.status, 0, "{}", run.err);
    let values = run.err.rsplit_once(" values").unwrap().0.rsplit(' ').next().unwrap().replace(',', "");
    (run.out, values.parse().unwrap())
}

#[test]
fn a_long_loop_survey_or_script_stays_within_its_memory() {
    const COUNT: usize = 800;
    let (answer, all) = run_within("4G", "2", &format!("sum(survey(1..{COUNT}, n -> mean(canonical(hot(n)))))"));
    let statements = String::from_iter((1..=COUNT).map(|n| format!("total += mean(canonical(hot({n})))\n")));
    for script in [
        format!("sum(mean(canonical(hot(n))) for n in 1..{COUNT})"),
        format!("sum(survey(1..{COUNT}, n -> mean(canonical(hot(n)))))"),
        format!("attempt(() -> sum(mean(canonical(hot(n))) for n in 1..{COUNT}))"),
        format!("sum(survey(1..{COUNT}, n -> [mean(canonical(hot(n))), canonical(domineering(3, n % 5 + 1))][0]))"),
        format!("total = 0\n{statements}total"),
    ] {
        let (within, left) = run_within("48M", "2", &script);
        assert!(within == answer && 2 * left < all, "{left} of {all} values are left by {}", &script[..20]);
    }
}

#[cfg(target_os = "linux")]
#[test]
fn a_statement_that_fills_the_memory_with_values_leaves_it_free() {
    let input = "G = canonical(±1 + ±2)\nsum(switch(1000, k) for k in 1..40)\nlen([[k] for k in 1..250000])\nG\n";
    let run = Folder::new().pipe(&["--memory-limit", "56M"], format!("{DEFINITIONS}{input}"));
    assert_eq!((run.err.matches("memory limit").count(), &run.out[..]), (1, "250000\n±{3|1}\n"), "{}", run.err);
}
