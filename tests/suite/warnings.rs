//! When a warning is given, and where it goes.

use crate::support::Folder;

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
