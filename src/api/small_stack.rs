//! What a browser can do, tested without one. In a unit test the stack does not grow, and its levels are counted as
//! they are in WebAssembly.

use super::session::Session;
use super::settings::Settings;
use crate::base::error::Result;
use crate::base::signal::Stop;
use crate::render::Style;

/// About what a browser gives.
const BROWSER_STACK: usize = 1 << 20;
/// Room for all the levels that are allowed, since those are far larger in a build for tests.
const AMPLE_STACK: usize = 32 << 20;

fn run(program: &str, stack: usize) -> Result<String> {
    let work = || {
        let mut lines = Vec::new();
        let mut session = Session::new(Settings { threads: 1.try_into().ok(), ..Settings::default() });
        session.run("test", program, &mut lines).map(|()| lines.join("\n"))
    };
    let thread = std::thread::Builder::new().stack_size(stack);
    std::thread::scope(|scope| thread.spawn_scoped(scope, work).unwrap().join().unwrap())
}

#[test]
fn deep_work_needs_no_deep_stack() {
    let mut faults = Vec::new();
    for row in include_str!("../../tests/data/depth.tsv").lines().filter(|row| !row.starts_with('#')) {
        let [kind, program, expected] = row.split('\t').collect::<Vec<_>>()[..] else { panic!("{row}") };
        let result = run(program, BROWSER_STACK).map_err(|error| error.report(Style::default()));
        let is_right = match (kind, &result) {
            ("prints", Ok(output)) => output == expected,
            ("fails", Err(report)) => expected.split(" ; ").all(|part| report.contains(part)),
            _ => false,
        };
        faults.extend((!is_right).then(|| format!("{program}\n  gives {result:?}")));
    }
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}

#[test]
fn what_does_need_a_deep_stack_is_refused() {
    let programs = [
        "xs = []; for k in 1..100000; xs = [xs]; end; xs",
        "G = *2; for k in 1..100000; G = {G}; end; form(G)",
        "G = *; for k in 1..3000; G = G : *; end; canonical(G)",
        "def f(n) = if n == 0 then 0 else attempt(() -> f(n - 1) + 1); f(3000)",
        "game g(n) = if n == 0 then * else g(n - 1); left(g(3000))",
        "game h(n) = if n == 0 then 0 else *grundy(h(n - 1)); grundy(h(100000))",
    ];
    for program in programs {
        assert_eq!(run(program, AMPLE_STACK).map_err(|error| error.stop()), Err(Some(Stop::StackFull)), "{program}");
    }
}
