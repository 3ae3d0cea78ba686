//! When a warning is given, and where it goes.

use crate::support::{Folder, files};

fn count(folder: &Folder, arguments: &[&str]) -> usize {
    let run = folder.run(arguments);
    assert_eq!(run.status, 0, "{}", run.err);
    run.err.matches("warning: ").count()
}

/// In a shard, this survey warns that it has no journal.
const UNSHARED: &str = "survey([1], n -> n)";

#[test]
fn each_place_warns_once_unless_warnings_are_hidden() {
    let (folder, program) = (Folder::new(), format!("for n in 1..3; {UNSHARED}; {UNSHARED}; end"));
    assert_eq!(count(&folder, &["--shard", "1/2", "-e", &program]), 2);
    assert_eq!(count(&folder, &["--shard", "1/2", "--no-warnings", "-e", &program]), 0);
}

#[test]
fn attempt_does_not_forgive_a_denied_warning() {
    let program = format!("attempt(() -> {UNSHARED})");
    assert_eq!(Folder::new().run(&["--shard", "1/2", "--deny-warnings", "-e", &program]).status, 1);
}

#[test]
fn ordinary_input_never_warns() {
    let folder = Folder::new();
    for program in [
        "[6 * ↑*, 3·↑*, 6·(↑*), 6·↑ + *, {*:*, *2}, {(0:1)}, {0/1|1}, ↑ * -1, (1 + 1)* -1, 2* - 1, -(1↑), ↑ > 0 || *, ↑ < 1 > *]",
        "n = 2; G = 1 + 1; G = {1|0}; [left(n + 1), left(G), left(canonical(1 + 1)), left(* + 1 + 1)]",
        "def outcome(G) = \"Left\"; outcome(1) == \"Left\"",
        "o = outcome(1); o = \"Left\"; [o == \"Left\", outcome(1) in [\"L\", \"N+\"], (* ? 0) == \"‖\"]",
        "[clobber(\"x o x o\"), clobber(\"xo | ox\"), toads_and_frogs(\"TT .. FF\"), domineering(\". .\n  . .\")]",
        "[attempt(() -> 1/0), attempt(() -> mean(dud)), [1, 2][-1], table([1..3]), rewrite(\"x?\", \"x?\", \"..\")]",
        "ruleset(rule(\"x?\", \"?x\"))(\"xB_\")",
    ] {
        assert_eq!(count(&folder, &["-e", program]), 0, "{program}");
    }
    for example in files("examples", "cgt") {
        assert_eq!(count(&folder, &[example.to_str().unwrap()]), 0, "{}", example.display());
    }
}
