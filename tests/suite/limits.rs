//! Large inputs work, and those past a limit are refused.

use crate::support::{Cgt, Folder, files, settings};
use std::time::Duration;

#[test]
fn each_limit_has_its_message() {
    let cgt = Cgt::new();
    for text in [
        "9 ^ 9 ^ 9 ^ 9",
        "\"x\" * 10 ^ 14",
        "left(*(10 ^ 12))",
        "born_by(5)",
        "[0] * 10 ^ 9",
        "subsets(1..100)",
        "def f(n) = f(n + 1); f(0)",
    ] {
        cgt.refuses(text, "the limit is");
    }
    cgt.refuses(&"(".repeat(5000), "the limit is");
    cgt.refuses(&" ".repeat(17 << 20), "16 MiB");
}

#[test]
fn deep_brackets_of_every_kind_parse() {
    let cgt = Cgt::new();
    for (open, close) in [("{", "|}"), ("<", "|>"), ("⟨", "|⟩")] {
        assert_eq!(cgt.ask(&format!("{}0{}", open.repeat(1900), close.repeat(1900))), "1900");
    }
    assert_eq!(
        cgt.ask(&format!("len({}{}1{}{})", "[".repeat(900), "(".repeat(900), ")".repeat(900), "]".repeat(900))),
        "1"
    );
}

#[test]
fn long_sums_and_wide_games_work() {
    let cgt = Cgt::new();
    assert_eq!(cgt.ask(&vec!["↑"; 50_000].join(" + ")), "↑50000");
    assert_eq!(cgt.ask(&vec!["1"; 5000].join(":")), "5000");
    cgt.holds(&format!("({}) == hackenbush(\"BR\" * 20)", ["1:(-1)"; 20].join(":")));
    assert_eq!(cgt.ask("{k for k in 1..200000 | 0}"), "{200000|0}");
    assert_eq!(cgt.ask("*(10 ^ 30) + 10 ^ 30 * ↑ > 0"), "true");
}

#[test]
fn limits_apply_to_reading_a_script() {
    let folder = Folder::new();
    folder.write("sum.cgt", vec!["{1|0}"; 500_000].join(" + "));
    assert_eq!(folder.run(&["--time-limit", "0.1", "sum.cgt"]).status, 3);
    folder.write("text.cgt", format!("len(\"{}\")", "a".repeat(1_000_000)));
    assert_eq!(folder.run(&["--memory-limit", "60M", "text.cgt"]).out, "1000000\n");
}

#[test]
fn an_error_in_a_huge_line_has_a_short_report() {
    let error = Cgt::new().attempt(&format!("x = [\"{}\", oops]", "é".repeat(500_000))).unwrap_err();
    let report = error.report(Default::default());
    assert!(report.len() < 1000 && report.contains("oops") && report.contains(":1:500010"), "{report}");
}

#[test]
fn the_time_limit_stops_every_kind_of_work() {
    let mut settings = settings();
    settings.time_limit = Some(Duration::from_millis(150));
    let cgt = Cgt::with(settings);
    let endless = [
        "while true; end",
        "canonical(domineering(9, 9))",
        "outcome(domineering(14, 14))",
        "cram(9, 9)",
        "grundys_game(10 ^ 8)",
        "for k in 1..10 ^ 9; x = 7 ^ 900000; end",
        "misere_quotient(octal(\"0.6\"), 200)",
        "misere_outcome(cram(7, 7))",
        "X = ↑; for i in 1..40; X = X : X; end; X",
        "outcome(nogo(250, 250))",
        "canonical(torus(clobber)([\"xo\" * 120, \"ox\" * 120] * 120))",
        "for k in 1..99; x = outcome(wythoff(10 ^ 99999, 10 ^ 199999 + k)); end",
        "def f(n) = if n < 2 then n else f(n - 1) + f(n - 2); f(80)",
        "attempt(() -> canonical(domineering(9, 9)), 1000)",
    ];
    for text in endless {
        assert_eq!(cgt.attempt(text).unwrap_err().stop(), Some(cgt_lang::Stop::TimeLimit), "{text}");
    }
}

/// A call that ignored its limit would run for minutes, or fill the memory. The watchdog is far above both.
#[test]
fn every_built_in_heeds_a_small_budget_on_huge_arguments() {
    let huge = [
        "10 ^ 30000",
        "5 * 10 ^ 7",
        "250",
        "\"ß\" * 10 ^ 6",
        "\".\" * 60000",
        "1..10 ^ 6",
        "domineering(20, 20)",
        "*900000",
        "grid_graph(99, 99)",
    ];
    let mut script = String::from_iter(huge.iter().enumerate().map(|(index, text)| format!("huge{index} = {text}\n")));
    let reference = Folder::new().run(&["reference"]).out;
    let signatures = reference.lines().filter_map(|line| line.strip_prefix('`')?.split_once(")`:")?.0.split_once('('));
    let mut count = 0;
    for (name, parameters) in signatures.filter(|(name, _)| !["print", "save", "play", "misere_play"].contains(name)) {
        for index in 0..huge.len() {
            let needed = parameters.split(',').filter(|parameter| !parameter.ends_with('?')).count().max(1);
            let arguments = vec![format!("huge{index}"); needed].join(", ");
            script += &format!("result = attempt(() -> len(str({name}({arguments}))), 1/200)\n");
        }
        count += 1;
    }
    assert!(count > 150, "only {count} signatures were read");
    let folder = Folder::new();
    folder.write("huge.cgt", script + "true");
    let run = folder.run(&["--time-limit", "20", "--memory-limit", "1G", "huge.cgt"]);
    assert_eq!((run.status, &run.out[..]), (0, "true\n"), "{}", run.err);
}

#[test]
fn the_memory_limit_ends_only_the_statement() {
    let run = Folder::new().pipe(&["--memory-limit", "60M"], "G = *\nxs = [[k] for k in 1..10 ^ 7]\nG\n");
    assert_eq!((run.status, &run.out[..]), (3, "*\n"));
    assert!(run.err.contains("memory limit"));
}

#[test]
fn many_small_definitions_take_little_memory() {
    let define = |n| format!("game g{n}(n) = {{g{n}(n - k) for k in [1, 3, 4] if k <= n}}; x = grundy(g{n}(60))\n");
    let folder = Folder::new();
    folder.write("many.cgt", (0..3000).map(define).collect::<String>() + "x");
    assert_eq!(folder.run(&["--memory-limit", "150M", "many.cgt"]).out, "2\n");
}

#[test]
fn inputs_that_fuzzing_found_read_back_or_meet_a_limit() {
    for path in files("tests/fuzz/found", "cgt") {
        let text = std::fs::read_to_string(&path).unwrap();
        let cgt = Cgt::new();
        match cgt.attempt(&format!("G = {text}\nform(G)\nG")) {
            Ok(printed) => printed.lines().for_each(|game| cgt.holds(&format!("({game}) == G"))),
            Err(error) => assert!(error.to_string().contains("the limit is"), "{}: {error}", path.display()),
        }
    }
}

#[cfg(target_os = "linux")]
#[test]
fn the_default_memory_limit_heeds_ulimit_and_slurm() {
    let settings = [
        "ulimit -v 400000",
        "ulimit -d 200000",
        "export SLURM_MEM_PER_NODE=100",
        "export SLURM_MEM_PER_CPU=50 SLURM_CPUS_PER_TASK=2",
    ];
    for setting in settings {
        let script = format!("{setting}; exec \"$0\" -e 'len([0] * 10 ^ 6)' -e 'len([[k] for k in 1..5 * 10 ^ 6])'");
        let output =
            std::process::Command::new("sh").args(["-c", &script, env!("CARGO_BIN_EXE_cgt")]).output().unwrap();
        assert_eq!((output.status.code(), &output.stdout[..]), (Some(3), &b"1000000\n"[..]), "{setting}");
    }
}

/// Each of these builds far more than its argument takes.
#[cfg(target_os = "linux")]
#[test]
fn built_ins_that_make_much_at_once_keep_to_the_memory_limit() {
    use std::io::{Read, Write};
    use std::process::Stdio;

    for text in [
        "edges(complete_graph(1000))",
        "hackenbush(path_graph(600000))",
        "components(path_graph(600000))",
        "components(graph(1000000, []))",
        "regions(\".#\" * 600000, \"#\")",
        "reverse([1] * 2600000)",
        "unique(1..1000000)",
        "mex(1..1200000)",
        "show(complete_graph(1500))",
        "save([[1] * 1000] * 1000, \"a.json\")",
        "table(1..2400000)",
        "row(1..2400000)",
        "row(\".#\" * 2000000)",
        "components(complete_graph(1000))",
        "nogo(\".\" * 7000000)",
        "survey(1..700000, abs, \"j.jsonl\")",
    ] {
        let folder = Folder::new();
        let mut command = crate::support::command(folder.path());
        command.args(["--memory-limit", "70M"]).stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::null());
        let mut child = command.spawn().unwrap();
        writeln!(child.stdin.as_mut().unwrap(), "x = {text}\n1").unwrap();
        child.stdout.as_mut().unwrap().read_exact(&mut [0; 2]).unwrap();
        // The peak that `wait` reports would include that of this process.
        let status = std::fs::read_to_string(format!("/proc/{}/status", child.id())).unwrap();
        let kibibytes = status.lines().find_map(|line| line.strip_prefix("VmHWM:")?.split_whitespace().next());
        let peak = kibibytes.unwrap().parse::<usize>().unwrap() << 10;
        child.wait().unwrap();
        assert!(peak < 80 << 20, "{text} took {} MiB", peak >> 20);
    }
}
