//! The command, as a script or another program sees it.

use crate::support::{Folder, command};
use std::io::{BufRead, BufReader, Read, Write};
use std::process::Stdio;

fn utf16(text: &str) -> Vec<u8> {
    format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect()
}

#[test]
fn exit_statuses_tell_what_happened() {
    let folder = Folder::new();
    let status = |arguments: &[&str]| folder.run(arguments).status;
    assert_eq!(folder.run(&["-e", "-1", "-e", "<1|0> + *"]).out, "-1\n{1*|*}\n");
    assert_eq!(
        [status(&["-e", "1"]), status(&["-e", "1/0"]), status(&["--nonsense"]), status(&["absent.cgt"])],
        [0, 1, 2, 2]
    );
    assert_eq!(status(&["--time-limit", "0.05", "-e", "while true; end"]), 3);
}

#[test]
fn a_script_gets_its_arguments_and_stops_at_its_first_error() {
    let folder = Folder::new();
    folder.write("lessons/main.cgt", "#!/usr/bin/env cgt\nimport \"parts/up.cgt\"\nargs\nG\n1/0\n2");
    folder.write("lessons/parts/up.cgt", "G = {0|*}");
    let run = folder.run(&["lessons/main.cgt", "a", "--b"]);
    assert_eq!((run.status, &run.out[..]), (1, "[\"a\", \"--b\"]\n↑\n"));
    assert!(run.err.contains("main.cgt:5:1"), "{}", run.err);
    assert_eq!(folder.pipe(&["-i", "lessons/parts/up.cgt"], "G + G").out, "⇑\n");
    folder.write("lessons/parts/up.cgt", "import \"../main.cgt\"");
    assert!(folder.run(&["lessons/main.cgt"]).err.contains("main.cgt → up.cgt → main.cgt"));
}

#[test]
fn piped_input_goes_on_after_an_error() {
    let run = Folder::new().pipe(&[], "1 +\n2\noops\nfor k in 1..2\nprint(k)\nend\nans + 1\n{1|");
    assert_eq!((run.status, &run.out[..]), (1, "3\n1\n2\n4\n"));
    assert!(run.err.contains("stdin:3:1") && run.err.contains("stdin:8:1"), "{}", run.err);
}

#[test]
fn another_program_can_drive_it_line_by_line() {
    let folder = Folder::new();
    let mut child =
        command(folder.path()).args(["--format", "json"]).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    let (mut input, mut output) = (child.stdin.take().unwrap(), BufReader::new(child.stdout.take().unwrap()).lines());
    let mut ask = |text: &str| {
        writeln!(input, "{text}").unwrap();
        output.next().unwrap().unwrap()
    };
    assert_eq!(ask("<1|0> + *"), r#"{"line": 1, "type": "game", "text": "{1*|*}"}"#);
    assert!(ask("1/0").starts_with(r#"{"line": 2, "error": "#));
    assert_eq!(ask("3"), r#"{"line": 3, "type": "number", "text": "3", "value": 3}"#);
    drop(input);
    assert_eq!(child.wait().unwrap().code(), Some(1));
}

#[test]
fn a_closed_pipe_ends_quietly() {
    let folder = Folder::new();
    let mut command = command(folder.path());
    let mut child = command
        .args(["-e", "while true; print(1); end"])
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    child.stdout.take().unwrap().read_exact(&mut [0; 2]).unwrap();
    let output = child.wait_with_output().unwrap();
    assert_eq!((output.status.code(), output.stderr), (Some(0), Vec::new()));
}

#[test]
fn output_is_the_same_for_any_number_of_threads() {
    let program = "domineering(4, 6); toads_and_frogs(\"TTTT...FFFF\"); cram(4, 7); winning_moves(domineering(5, 6), Left)
        game dom(b) = { dom(x) for x in rewrite(b, \"..\", \"##\", \"S\") if true | dom(x) for x in rewrite(b, \"..\", \"##\", \"E\") }
        followers(dom(board(3, 6))); snort(grid_graph(3, 5))";
    let runs = ["1", "2", "7"].map(|threads| Folder::new().run(&["--threads", threads, "-e", program]));
    assert!(runs.iter().all(|run| run.status == 0 && run.out == runs[0].out), "{runs:?}");
}

/// Each line of `--stats` about a method: its name, its positions, and whether it answered.
fn methods_of(report: &str) -> Vec<(&str, u64, bool)> {
    let lines = report.lines().filter_map(|line| line.strip_prefix("  ")?.split_once(": "));
    lines.map(|(name, cost)| (name, positions_in(cost), cost.contains("answered"))).collect()
}

fn positions_in(text: &str) -> u64 {
    let count = text.split_once(" positions").unwrap().0.rsplit(' ').next().unwrap();
    count.replace(',', "").parse().unwrap()
}

#[test]
fn statistics_name_the_method_that_answered_and_account_for_every_position() {
    for (question, expected) in [
        ("canonical(domineering(2, 3))", "evaluation"),
        ("winner(domineering(6, 6), Left)", "outcome search"),
        ("canonical(domineering(5, 5))", "number search"),
        ("canonical(domineering(3, 7))", "value search"),
        ("winner(cram(5, 5), Left)", "Grundy search"),
        ("winner(sprouts(6), Left)", "Grundy search"),
        ("winner(clobber(\"xo\" * 30) + 100, Right)", "margin"),
        ("winner(node_kayles(grid_graph(9, 9)), Left)", "mirror strategy"),
        ("misere_outcome(kayles(6))", "misère search"),
        ("outcome(on + over)", "loopy analysis"),
    ] {
        let report = Folder::new().run(&["--stats", "--threads", "1", "-e", question]).err;
        let methods = methods_of(&report);
        let answering = Vec::from_iter(methods.iter().filter(|method| method.2).map(|method| method.0));
        assert_eq!(answering, [expected], "{question}\n{report}");
        // Loopy games are first tried as short ones, and taken apart, which is no method's work.
        if expected != "loopy analysis" {
            assert_eq!(methods.iter().map(|method| method.1).sum::<u64>(), positions_in(&report), "{report}");
        }
    }
}

#[test]
fn statistics_count_the_work_of_every_thread_and_start_anew_with_each_statement() {
    let program = "survey([domineering(3, n) for n in 4..7], canonical); canonical(domineering(4, 6)); 1 + 1";
    let report = Folder::new().run(&["--stats", "--threads", "3", "-e", program]).err;
    let statements = Vec::from_iter(report.split("line 1:").skip(1));
    assert_eq!(statements.len(), 3);
    for (index, statement) in statements.into_iter().enumerate() {
        let methods = methods_of(statement);
        assert_eq!(methods.iter().map(|method| method.1).sum::<u64>(), positions_in(statement), "{report}");
        assert_eq!(methods.is_empty(), index == 2, "{report}");
    }
}

#[test]
fn statistics_go_to_stderr() {
    let run = Folder::new().run(&["--stats", "-e", "domineering(2, 2)"]);
    assert_eq!(run.out, "±1\n");
    assert!(
        ["line 1", " s,", "positions", "values", "peak memory"].iter().all(|part| run.err.contains(part)),
        "{}",
        run.err
    );
}

#[test]
fn scripts_run_however_they_were_saved() {
    let (folder, clean) = (Folder::new(), "# café\nG = {1|\n\t0}  \nG + ±1");
    for bytes in [
        format!("\u{feff}{clean}").into(),
        clean.replace('\n', "\r\n").into(),
        clean.replace('\n', "\r").into(),
        utf16(clean),
    ] {
        folder.write("script.cgt", bytes);
        assert_eq!(folder.run(&["script.cgt"]).out, "{{2|1}|{0|-1}}\n");
    }
    assert_eq!(folder.pipe(&[], utf16("↑\r\n*\r\n")).out, "↑\n*\n");
}

#[test]
fn an_update_rewrites_only_the_snapshots() {
    let folder = Folder::new();
    let script = |half: &str, lines: &str| {
        format!("x = \"#=> 3\"\t\r\n{{0|1}}  #=> {half}\r\nprint(\"a\\nb\")\r\n{lines}\r\n\r\n1 #=>1")
    };
    folder.write("lesson.cgt", utf16(&script("1/4", "#=>")));
    let run = folder.run(&["test", "."]);
    assert!(run.status == 1 && run.out.contains("- snapshot  1/4") && run.out.contains("+ result    1/2"), "{run:?}");
    assert_eq!(folder.run(&["test", "--update", "lesson.cgt"]).status, 0);
    assert_eq!(std::fs::read(folder.path().join("lesson.cgt")).unwrap(), utf16(&script("1/2", "#=> a\r\n#=> b")));
    assert_eq!(folder.run(&["test", "lesson.cgt"]).status, 0);
}

#[test]
fn a_wrong_snapshot_marks_only_the_lines_that_differ() {
    let folder = Folder::new();
    let marks = |snapshot: &str| {
        let comments: String = snapshot.chars().map(|letter| format!("#=> {letter}\n")).collect();
        folder.write("lesson.cgt", format!("print(\"a\\nb\\nc\\nd\")\n{comments}"));
        let output = folder.run(&["test", "lesson.cgt"]).out;
        let lines = output.lines().filter_map(|line| line.strip_prefix("    "));
        lines.map(|line| format!("{}{}", &line[..1], &line[12..])).collect::<String>()
    };
    assert_eq!(marks("xbyd"), "-x+a b-y+c d");
    assert_eq!(marks("ad"), " a+b+c d");
    assert_eq!(marks("abcdd"), " a b c d-d");
}

#[test]
fn a_script_that_fails_is_not_updated() {
    let folder = Folder::new();
    for script in ["1 #=> 2\nassert * > 0\n", "for k in 1..2\n  k #=> 1\nend\n"] {
        folder.write("lesson.cgt", script);
        assert_eq!(folder.run(&["test", "--update", "lesson.cgt"]).status, 1);
        assert_eq!(folder.read("lesson.cgt"), script);
    }
}

#[test]
fn it_describes_itself() {
    let folder = Folder::new();
    assert_eq!(folder.run(&["--version"]).out, format!("cgt {}\n", env!("CARGO_PKG_VERSION")));
    assert!(folder.run(&["man"]).out.contains(".TH cgt 1"));
    assert!(folder.run(&["man"]).out.contains("Rewrite the snapshots"));
    assert!(folder.run(&["completions", "bash"]).out.contains("--time-limit"));
    assert!(folder.eval("help(on)").contains("{pass|}") && folder.eval("help(\"skittle\")").starts_with("kayles(n)"));
}

#[test]
fn a_flag_after_a_script_is_an_error_unless_the_script_reads_args() {
    let folder = Folder::new();
    folder.write("hot.cgt", "# args\nprint(\"args\"); survey(1..4, abs, \"j.jsonl\")");
    for flag in [&["--shard", "1/4"][..], &["--shard=1/4"], &["9", "--threads", "1"], &["-i"]] {
        let run = folder.run(&[&["hot.cgt"], flag].concat());
        assert!(run.status == 2 && run.out.is_empty() && run.err.contains("before `hot.cgt`"), "{run:?}");
    }
    assert_eq!(folder.run(&["hot.cgt", "-3", "shard"]).status, 0);
    folder.write("lessons/main.cgt", "import \"words.cgt\"; words");
    folder.write("lessons/words.cgt", "words = args");
    assert_eq!(folder.run(&["lessons/main.cgt", "--shard", "1/4"]).out, "[\"--shard\", \"1/4\"]\n");
}
