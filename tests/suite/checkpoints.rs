//! A checkpoint saves work, and changes no answer.

use crate::support::{Folder, Run, in_project};
use cgt_lang::{Calculator, Checkpoint, MemoryFiles, Settings, Stop};
use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;

/// A search of each kind, on each kind of ruleset, with its answer.
const QUESTIONS: &[(&str, &str)] = &[
    ("winner(nogo(2, 8), Left)", "Left"),
    ("grundy(cram(4, 7))", "3"),
    ("grundy(node_kayles(grid_graph(6, 7)))", "3"),
    ("temperature(amazons(\"x...|....|...o\"))", "37/8"),
    ("winner(sprouts(10), Left)", "Left"),
    (
        "game bar(a) = {bar([min(a[i], if i >= r then c else 99) for i in 0..<len(a)]) for r in 0..<len(a) for c in 0..<a[r] if r + c > 0}\n\
         grundy(bar([9, 9, 9, 9]))",
        "26",
    ),
];

fn ask(folder: &Folder, file: &str, question: &str) -> (String, u64) {
    let Run { status, out, err } = folder.run(&["--threads", "1", "--stats", "--checkpoint", file, "-e", question]);
    assert_eq!(status, 0, "{question}: {err}");
    let steps = err
        .lines()
        .filter_map(|line| line.split_once(" steps")?.0.rsplit(' ').next()?.replace(',', "").parse::<u64>().ok());
    (out.trim_end().into(), steps.sum())
}

#[test]
fn a_second_run_and_a_run_on_a_stored_file_of_version_1_do_little_work() {
    let folder = Folder::new();
    folder.write("stored", std::fs::read(in_project("tests/stored/checkpoint-1.txt")).unwrap());
    for &(question, expected) in QUESTIONS {
        let (answer, steps) = ask(&folder, "new", question);
        assert_eq!(answer, expected, "{question}");
        for file in ["new", "stored"] {
            let (again, fewer_steps) = ask(&folder, file, question);
            assert!(
                again == expected && 2 * fewer_steps < steps,
                "{question}: {again} in {fewer_steps} of {steps} steps, from {file}"
            );
        }
    }
}

#[test]
fn a_search_that_is_cut_into_many_short_runs_ends() {
    const POSITIONS_PER_RUN: u64 = 60_000;
    let (files, mut runs) = (Arc::new(MemoryFiles::default()), 0);
    let outcome = loop {
        let mut settings = Settings::default();
        let interrupt = settings.interrupt.clone();
        settings.observer =
            Some(Arc::new(move |progress| interrupt.store(progress.positions > POSITIONS_PER_RUN, Relaxed)));
        settings.checkpoint = Some(Checkpoint::open(files.clone(), "work").unwrap());
        runs += 1;
        match Calculator::with_settings(&settings).parse("clobber(\"xoxoxoxo|oxoxoxox|xoxoxoxo\")").unwrap().outcome() {
            Err(error) => assert!(error.stop() == Some(Stop::Interrupted) && runs < 200, "{error} after {runs} runs"),
            Ok(outcome) => break outcome,
        }
    };
    assert!(outcome.class() == "P" && runs > 3, "{runs} runs");
}

#[test]
fn files_can_be_torn_damaged_and_joined() {
    let (folder, [first, second]) = (Folder::new(), [QUESTIONS[0], QUESTIONS[1]]);
    let steps = [ask(&folder, "a", first.0).1, ask(&folder, "b", second.0).1];
    let (a, b) = (folder.read("a"), folder.read("b"));
    folder.write("joined", format!("{a}0123 tr{b}").replace('\n', "\r\n"));
    for (question, steps) in [first, second].into_iter().zip(steps) {
        let (answer, fewer_steps) = ask(&folder, "joined", question.0);
        assert!(answer == question.1 && 2 * fewer_steps < steps);
    }
    let reversed = a.replace("true", "TRUE").replace("false", "true").replace("TRUE", "false");
    for text in [&reversed[..], &a[..a.len() / 2], &a[..7], "\0\0\0\0"] {
        folder.write("damaged", text);
        assert_eq!(ask(&folder, "damaged", first.0).0, first.1);
        assert!(folder.read("damaged").starts_with(text) && 2 * ask(&folder, "damaged", first.0).1 < steps[0]);
    }
}

#[test]
fn a_file_of_another_kind_is_left_as_it_is() {
    let folder = Folder::new();
    for (text, reason) in
        [("x = 1\n", "not a checkpoint"), ("\nnotes", "not a checkpoint"), ("cgt checkpoint 12\n", "later version")]
    {
        folder.write("other", text);
        let run = folder.run(&["--checkpoint", "other", "-e", "1"]);
        assert!(run.status == 1 && run.err.contains(reason), "{run:?}");
        assert_eq!(folder.read("other"), text);
    }
    assert!(folder.run(&["--checkpoint", "no/such/folder", "-e", "1"]).err.contains("cannot write"));
}

#[test]
fn a_changed_game_does_not_get_the_old_results() {
    let (folder, (question, _)) = (Folder::new(), QUESTIONS[5]);
    ask(&folder, "work", question);
    let changed = question.replace("r + c > 0", "r + c > 1");
    assert_eq!(ask(&folder, "work", &changed).0, folder.eval(&changed));
}

#[test]
fn a_false_promise_fails_in_every_run() {
    let folder = Folder::new();
    let script = r####"game g(b) = {g(x) for x in rewrite(b, "..", "##", "S") if true | g(x) for x in rewrite(b, "..", "##", "E")} splits regions(b, "#", "all")
        g("......|......|......|......")"####;
    for _ in 0..2 {
        assert_eq!(folder.run(&["--checkpoint", "work", "-e", script]).status, 1);
    }
    assert_eq!(folder.read("work"), "cgt checkpoint 1\n");
}

#[test]
fn an_item_of_a_survey_uses_it_too() {
    let folder = Folder::new();
    let survey = "survey([8, 2], n -> winner(nogo(2, n), Left))";
    assert_eq!(folder.run(&["--threads", "2", "--checkpoint", "work", "-e", survey]).status, 0);
    assert!(2 * ask(&folder, "work", QUESTIONS[0].0).1 < ask(&folder, "fresh", QUESTIONS[0].0).1);
}
