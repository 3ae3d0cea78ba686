//! Journals lose nothing, and never answer another question.

use crate::support::{Cgt, Folder, command, in_project, settings};
use cgt_lang::{Caller, FileSystem, Foreign, ForeignError, MemoryFiles, Object, Session};
use serde_json::Value as Json;
use std::num::NonZeroUsize;
use std::path::Path;
use std::process::Stdio;
use std::sync::Arc;
use std::sync::atomic::{AtomicI64, AtomicUsize, Ordering::Relaxed};
use std::time::Duration;

const JOURNAL: &str = "j.jsonl";

fn records(folder: &Folder, name: &str) -> Vec<Json> {
    folder.read(name).lines().skip(1).map(|line| serde_json::from_str(line).unwrap()).collect()
}

fn squares(last: usize) -> String {
    format!("survey(1..{last}, n -> n * n, \"{JOURNAL}\")")
}

fn stored(name: &str) -> String {
    std::fs::read_to_string(in_project(&format!("tests/stored/{name}"))).unwrap()
}

/// Polls for up to a minute.
fn comes_true(condition: impl Fn() -> bool) -> bool {
    (0..6000).inspect(|_| std::thread::sleep(Duration::from_millis(10))).any(|_| condition())
}

fn line_count(folder: &Folder) -> usize {
    std::fs::read_to_string(folder.path().join(JOURNAL)).unwrap_or_default().matches('\n').count()
}

#[test]
fn a_journal_of_version_1_opens_whole_with_its_types() {
    let (fresh, resumed) = (Folder::new(), Folder::new());
    resumed.write(JOURNAL, stored("journal-1.jsonl"));
    let [fresh, again] =
        [&fresh, &resumed].map(|folder| folder.run(&["--format", "json", "-e", &stored("journal-1.cgt")]));
    assert_eq!((again.status, &again.err[..], &again.out), (0, "", &fresh.out));
    assert_eq!(resumed.read(JOURNAL), stored("journal-1.jsonl"), "an item was done again");
}

#[test]
fn what_the_first_release_stored_gives_the_right_snapshots() {
    let (folder, names) = (Folder::new(), ["journal-1.cgt", "journal-1.jsonl", "mended-1.jsonl"]);
    names.iter().for_each(|name| folder.write(name, stored(&format!("released/{name}"))));
    let mut contents = Vec::new();
    for _ in 0..2 {
        let run = folder.run(&["test", names[0]]);
        assert_eq!((run.status, &run.err[..]), (0, ""), "{}", run.out);
        contents.push(names.map(|name| folder.read(name)));
    }
    assert_eq!(contents[0], contents[1], "an item was done a second time");
    assert!(names.iter().all(|name| folder.read(name).starts_with(&stored(&format!("released/{name}")))));
}

/// Version 0.1.0 wrote each journal, with these definitions.
#[test]
fn results_that_a_mend_can_change_are_found_again_and_the_others_are_used() {
    const DEFINITIONS: &str = r#"pair = 1 + -1
wanted = [outcome(*), 2]
def strip(n) = toads_and_frogs("T" + "." * n + "F")
def verdict(G) = outcome(G)
game heap(n) = {heap(n - k) for k in [1, 2] if k <= n}
game halves(n) = {halves(k) for k in 0..<n} splits [n]"#;
    for case in stored("journals-before-mends.jsonl").lines() {
        let (case, folder): (Json, _) = (serde_json::from_str(case).unwrap(), Folder::new());
        let [items, function, journal] = ["items", "function", "journal"].map(|field| case[field].as_str().unwrap());
        folder.write(JOURNAL, journal);
        // In a list, an outcome prints as its letter does.
        let script = |path| format!("{DEFINITIONS}\nxs = survey({items}, {function}, {path}); xs; xs[0]");
        let [fresh, resumed] =
            ["none", "\"j.jsonl\""].map(|path| folder.run(&["--format", "json", "-e", &script(path)]));
        assert_eq!((resumed.status, &resumed.out, &resumed.err[..]), (0, &fresh.out, ""), "{function}");
        assert_eq!(folder.read(JOURNAL) == journal, case["kept"], "{function}");
    }
}

#[test]
fn a_working_from_before_its_mend_is_found_again() {
    let folder = Folder::new();
    let script = r#"survey(1..40, n -> min(len(str(explain(* + n))), 1), "j.jsonl") == [1] * 40"#;
    assert_eq!(folder.eval(script), "true");
    let journal = folder.read(JOURNAL);
    let mends = format!("\"mends\":{}", records(&folder, JOURNAL)[0]["mends"]);
    folder.write(JOURNAL, journal.replace(&mends, "\"mends\":16").replace("\"result\":1,", "\"result\":0,"));
    assert_eq!(folder.eval(script), "true");
}

#[test]
fn an_outdated_result_in_a_shard_is_not_merged() {
    let folder = Folder::new();
    folder.write("j.1-of-1.jsonl", stored("released/mended-1.jsonl").replace(":62,\"key", ":777,\"key"));
    let script = |items| format!("survey({items}, n -> toads_and_frogs(\"T\" + \".\" * n + \"F\"), \"j.jsonl\")");
    // This copies the record of an item that it knows nothing of.
    assert_eq!(folder.eval(&script("[1]")), "[*]");
    assert_ne!(folder.eval(&script("[62]")), "[777]");
    assert_ne!(folder.eval(&script("[62]")), "[777]");
}

#[test]
fn what_the_journal_holds_is_not_done_again_wherever_it_stands() {
    let folder = Folder::new();
    folder.eval(&squares(50));
    // Only a few items are checked, and this is none of them.
    folder.write(JOURNAL, folder.read(JOURNAL).replace("\"result\":4,", "\"result\":-4,"));
    let script = "survey([51, 1, 2, 2] + reverse(3..50), n -> n * n, \"j.jsonl\")[..<5]";
    assert_eq!(folder.eval(script), "[2601, 1, -4, -4, 2500]");
    assert_eq!(records(&folder, JOURNAL).len(), 51);
}

#[test]
fn a_journal_whose_results_the_function_no_longer_gives_is_refused() {
    let folder = Folder::new();
    let script = |last| format!("survey(1..{last}, n -> [\"half\" => n / 2, \"tag\" => \"old\"], \"j.jsonl\")");
    folder.eval(&script(40));
    let stale =
        folder.read(JOURNAL).replace("[\"data\",\"old\"]", "[\"data\",\"new\"]").replace(":\"old\"}", ":\"new\"}");
    for name in [JOURNAL, "j.2-of-2.jsonl"] {
        folder.write(name, &stale);
        let run = folder.run(&["-e", &script(41)]);
        assert!(run.status == 1 && run.err.contains("out of date") && run.err.contains("the item 1,"), "{run:?}");
        assert_eq!(folder.read(name), stale);
        std::fs::remove_file(folder.path().join(name)).unwrap();
        assert!(!folder.path().join(JOURNAL).exists());
    }
}

/// Gives a setting that its fingerprint does not show, and a count that differs on every call, as a timing would.
#[derive(Default)]
struct Unseen {
    setting: AtomicI64,
    calls: AtomicI64,
}

impl Foreign for Unseen {
    fn text(&self) -> String {
        "unseen".into()
    }

    fn hash(&self) -> u64 {
        0
    }

    fn equals(&self, _: &dyn Foreign) -> bool {
        true
    }

    fn fingerprint(&self) -> Result<String, ForeignError> {
        Ok(self.text())
    }

    fn call(&self, _: &[Object], _: &Caller) -> Result<Object, ForeignError> {
        Ok(Object::list(&[self.calls.fetch_add(1, Relaxed).into(), self.setting.load(Relaxed).into()])?)
    }
}

#[test]
fn a_function_of_another_language_is_checked_on_a_few_items() {
    let (files, function, mut settings) = (Arc::new(MemoryFiles::default()), Arc::new(Unseen::default()), settings());
    settings.files = Some(files.clone());
    let mut session = Session::new(settings);
    session.set("f", &Object::foreign(function.clone())).unwrap();
    let mut calls = || {
        let before = function.calls.load(Relaxed);
        let result = session.run("test", "xs = survey(1..100, f, \"j.jsonl\")", &mut Vec::new());
        result.map(|()| function.calls.load(Relaxed) - before).map_err(|error| error.to_string())
    };
    assert_eq!(calls(), Ok(100));
    assert!((1..=12).contains(&calls().unwrap()));
    function.setting.store(7, Relaxed);
    assert!(calls().unwrap_err().contains("out of date"));

    // Any mend may apply to it. So nothing of version 1 is used, whether or not its fingerprint is still the same.
    let journal = String::from_utf8(files.get(JOURNAL).unwrap()).unwrap();
    let older = journal.replace("\"version\":2", "\"version\":1").replace("\"mends\"", "\"unknown\"");
    for older in [older.replace("\"fingerprint\":\"", "\"fingerprint\":\"0"), older] {
        files.insert(JOURNAL, older);
        assert_eq!(calls(), Ok(100));
        assert!((1..=12).contains(&calls().unwrap()));
    }
}

#[test]
fn a_refusal_names_what_has_changed() {
    let script = "k = 1; def helper(n) = n + k; def other(n) = n
        def make(m) = n -> helper(other(n)) + m
        f = make(5); survey(1..2, f, \"j.jsonl\")";
    let folder = Folder::new();
    folder.eval(script);
    for (old, new, reason) in [
        ("n + k", "n - k", ": `helper` has changed"),
        ("k = 1", "k = 2", ": `k` has changed"),
        ("make(5)", "make(6)", "`m` has changed"),
        ("(n) = n + k; def other(n) = n", "(n) = k; def other(n) = 2", ": `helper` and `other` have changed"),
    ] {
        let run = folder.run(&["-e", &script.replace(old, new)]);
        assert!(run.status == 1 && run.err.contains(reason), "{run:?}");
    }
}

#[test]
fn joined_journals_are_read_only_if_they_are_of_one_function() {
    let folder = Folder::new();
    for shard in ["1/2", "2/2"] {
        folder.run(&["--shard", shard, "-e", &squares(6)]);
    }
    folder.eval("survey(4..6, n -> -n, \"other.jsonl\")");
    let [odd, even, other] = ["j.1-of-2.jsonl", "j.2-of-2.jsonl", "other.jsonl"].map(|name| folder.read(name));
    let folder = Folder::new();
    folder.write(JOURNAL, format!("{odd}{even}"));
    let run = folder.run(&["-e", &squares(6)]);
    assert_eq!((&run.out[..], &run.err[..], line_count(&folder)), ("[1, 4, 9, 16, 25, 36]\n", "", 8));
    // The first file may lack its last line break, or be torn anywhere.
    for cut in [0, 1, 9, odd.len() - 30] {
        let joined = format!("{}{other}", &odd[..odd.len() - cut]);
        folder.write(JOURNAL, &joined);
        let run = folder.run(&["-e", &squares(6)]);
        assert!(run.status == 1 && run.err.contains("another function, `n -> -n`"), "{run:?}");
        assert_eq!(folder.read(JOURNAL), joined);
        folder.write(JOURNAL, format!("{}{even}", &odd[..odd.len() - cut]));
        assert_eq!(folder.eval(&squares(6)), "[1, 4, 9, 16, 25, 36]");
    }
}

#[test]
fn a_shard_that_a_power_cut_has_zeroed_is_done_again() {
    const SHARD: &str = "j.1-of-2.jsonl";
    for (start, end) in [(0, usize::MAX), (0, 100), (0, 300), (30, 60), (30, usize::MAX), (250, 400), (250, usize::MAX)]
    {
        let folder = Folder::new();
        let shard = |shard| assert_eq!(folder.run(&["--shard", shard, "-e", &squares(20)]).status, 0, "{start} {end}");
        shard("1/2");
        let mut bytes = folder.read(SHARD).into_bytes();
        let end = end.min(bytes.len());
        bytes[start..end].fill(0);
        folder.write(SHARD, &bytes);
        ["2/2", "1/2"].into_iter().for_each(shard);
        let mended = folder.read(SHARD);
        assert!((1..20).step_by(2).all(|n| mended.contains(&format!("{{\"item\":{n},"))), "{mended}");
        shard("1/2");
        assert_eq!(folder.read(SHARD), mended);
        folder.write(SHARD, &bytes);
        assert_eq!(folder.eval(&format!("sum({})", squares(20))), "2870");
    }
    let (folder, film) = (Folder::new(), b"\0\0\0\x18ftypmp42\n");
    folder.write(JOURNAL, film);
    assert!(folder.run(&["-e", &squares(1)]).err.contains("not the journal"));
}

/// Replaces the journal once it holds a result.
struct Replacing {
    files: MemoryFiles,
    replacement: Option<Vec<u8>>,
    later_reads: AtomicUsize,
}

impl FileSystem for Replacing {
    fn read(&self, path: &Path, limit: usize) -> std::io::Result<Vec<u8>> {
        let has_result = self.files.get(path).is_some_and(|bytes| bytes.iter().filter(|&&b| b == b'\n').count() > 1);
        if has_result && self.later_reads.fetch_add(1, Relaxed) == 0 {
            self.files.insert(path, self.replacement.clone().ok_or(std::io::ErrorKind::NotFound)?);
        }
        self.files.read(path, limit)
    }

    fn write(&self, path: &Path, contents: &[u8]) -> std::io::Result<()> {
        self.files.write(path, contents)
    }
}

#[test]
fn a_survey_stops_if_its_journal_is_deleted_or_replaced() {
    let folder = Folder::new();
    // Its lines are as long as ours, and the first result is the same.
    folder.eval("survey([1], n -> n / n, \"same.jsonl\"); survey(1..9, n -> -n, \"longer.jsonl\")");
    for replacement in [None, Some(folder.read("same.jsonl")), Some(folder.read("longer.jsonl"))] {
        let bytes = replacement.map(String::into_bytes);
        let files = Replacing { files: Default::default(), replacement: bytes.clone(), later_reads: 0.into() };
        let (files, mut settings) = (Arc::new(files), settings());
        settings.files = Some(files.clone());
        settings.threads = NonZeroUsize::new(1);
        Cgt::with(settings).refuses(&squares(2000), "deleted or replaced");
        assert!(bytes.is_none() || files.files.get(JOURNAL) == bytes);
    }
}

#[test]
fn a_journal_that_is_cut_anywhere_is_completed() {
    let folder = Folder::new();
    folder.eval(&squares(2));
    let whole = folder.read(JOURNAL);
    for end in (0..whole.len()).filter(|&end| end % 7 == 0 || whole[end.saturating_sub(1)..=end].contains('\n')) {
        folder.write(JOURNAL, &whole[..end]);
        let run = folder.run(&["-e", &squares(3)]);
        assert_eq!((&run.out[..], &run.err[..]), ("[1, 4, 9]\n", ""), "{end}");
        assert_eq!(records(&folder, JOURNAL).len(), 3, "{end}");
    }
}

#[test]
fn a_damaged_line_gets_a_warning_and_its_item_is_done_again() {
    let folder = Folder::new();
    let script = "survey(1..3, n -> 1 / (n + 1), \"j.jsonl\")";
    folder.eval(script);
    folder.write(JOURNAL, folder.read(JOURNAL).replace("\"number\",\"1/3\"", "\"number\",\"1/0\"") + "\0\0\0\n");
    let run = folder.run(&["-e", script]);
    assert_eq!(run.out, "[1/2, 1/3, 1/4]\n");
    assert!(run.err.starts_with("warning") && run.err.contains("is damaged"), "{}", run.err);
}

#[test]
fn only_the_same_function_may_use_a_journal() {
    let script = |k: usize, body: &str| {
        format!("k = {k}\ngame h(n) = {{h(n - k) if n >= k}}\ndef f(n)\n{body}\nend\nsurvey(1..3, f, \"j.jsonl\")")
    };
    let folder = Folder::new();
    folder.eval(&script(1, "grundy(h(n))"));
    let before = folder.read(JOURNAL);
    assert_eq!(folder.eval(&format!("unread = 5; {}", script(1, "\n    grundy(h(n))  # a comment"))), "[1, 0, 1]");
    for other in [script(2, "grundy(h(n))"), script(1, "h(n)"), format!("grundy = abs; {}", script(1, "grundy(h(n))"))]
    {
        let run = folder.run(&["-e", &other]);
        assert!(run.status == 1 && run.err.contains("another function"), "{run:?}");
    }
    assert_eq!(folder.read(JOURNAL), before);
    for (contents, reason) in
        [("my notes", "not the journal"), (&before.replace("\"version\":2", "\"version\":3")[..], "newer")]
    {
        folder.write(JOURNAL, contents);
        assert!(folder.run(&["-e", &squares(1)]).err.contains(reason));
        assert_eq!(folder.read(JOURNAL), contents);
    }
}

#[test]
fn items_that_print_alike_are_told_apart() {
    let folder = Folder::new();
    for (step, expected) in [(1, "[0]"), (2, "[1]")] {
        let script = format!("game h(n) = {{h(n - {step}) if n >= {step}}}; survey([h(2)], grundy, \"j.jsonl\")");
        assert_eq!(folder.eval(&script), expected);
    }
    assert_eq!(folder.eval("survey([1/2, \"1/2\"], x -> x, \"k.jsonl\")"), "[1/2, \"1/2\"]");
    assert_eq!(folder.eval("survey([\"1/2\", 1/2], x -> x, \"k.jsonl\")"), "[\"1/2\", 1/2]");
}

#[test]
fn an_item_that_ran_out_of_time_is_tried_again_only_with_more() {
    let folder = Folder::new();
    for (seconds, tries) in [("1/50", 1), ("1/50", 1), ("1/100", 1), ("1/25", 2)] {
        assert_eq!(
            folder.eval(&format!("def f(n); while true; end; end; survey([1], f, \"j.jsonl\", {seconds})")),
            "[none]"
        );
        assert_eq!(records(&folder, JOURNAL).len(), tries);
    }
}

/// So many quick results come before the endless item that the last of them have to wait their turn.
#[test]
fn results_are_written_during_a_long_item() {
    for threads in ["1", "2"] {
        let folder = Folder::new();
        let script = |items| format!("def f(n); while n == 0; end; *n; end; survey({items}, f, \"j.jsonl\")");
        let mut child =
            command(folder.path()).args(["--threads", threads, "-e", &script("reverse(0..5000)")]).spawn().unwrap();
        let has_arrived = comes_true(|| line_count(&folder) == 5001);
        child.kill().and_then(|()| child.wait()).unwrap();
        assert!(has_arrived);
        assert_eq!((&folder.eval(&script("[2, 1]"))[..], line_count(&folder)), ("[*2, *]", 5001));
    }
}

#[cfg(unix)]
#[test]
fn sigterm_ends_a_survey_by_that_signal_with_whole_lines() {
    use rustix::process::{Pid, Signal, kill_process};
    use std::os::unix::process::ExitStatusExt;

    let folder = Folder::new();
    let script = "def f(n); while n == 0; end; n; end; survey(reverse(0..3000), f, \"j.jsonl\")";
    let child = command(folder.path()).args(["--threads", "1", "-e", script]).stderr(Stdio::piped()).spawn().unwrap();
    let has_begun = comes_true(|| line_count(&folder) > 1);
    kill_process(Pid::from_child(&child), Signal::TERM).unwrap();
    let output = child.wait_with_output().unwrap();
    assert_eq!((has_begun, output.status.signal(), output.stderr), (true, Some(15), Vec::new()));
    assert!(records(&folder, JOURNAL).iter().zip((1..=3000).rev()).all(|(record, n)| record["result"] == n));
}

/// A limit on the size of files fails a write part way, as a full disk does.
#[cfg(unix)]
#[test]
fn a_full_disk_leaves_whole_lines() {
    let folder = Folder::new();
    let script = format!("sum({})", squares(300));
    let mut limited = std::process::Command::new("sh");
    limited.args([
        "-c",
        "trap '' XFSZ; ulimit -f 4; exec \"$0\" --threads 1 -e \"$1\"",
        env!("CARGO_BIN_EXE_cgt"),
        &script,
    ]);
    let output = limited.current_dir(folder.path()).output().unwrap();
    assert!(String::from_utf8(output.stderr).unwrap().contains("cannot write `j.jsonl`"));
    assert!((1..300).contains(&records(&folder, JOURNAL).len()));
    assert_eq!((&folder.eval(&script)[..], records(&folder, JOURNAL).len()), ("9045050", 300));
}

#[test]
fn processes_that_share_a_journal_write_each_result_once() {
    let folder = Folder::new();
    let start = |_| {
        command(folder.path())
            .args(["--threads", "1", "-e", &format!("sum({})", squares(3000))])
            .stdout(Stdio::piped())
            .spawn()
            .unwrap()
    };
    for child in Vec::from_iter((0..4).map(start)) {
        assert_eq!(child.wait_with_output().unwrap().stdout, b"9004500500\n");
    }
    let mut items: Vec<_> = records(&folder, JOURNAL).iter().map(|record| record["item"].as_u64().unwrap()).collect();
    items.sort();
    assert_eq!(items, Vec::from_iter(1..=3000));
}

#[test]
fn shards_do_their_shares_and_a_plain_run_merges_them() {
    let (folder, script) = (Folder::new(), format!("print(\"before\"); {}", squares(7)));
    for shard in ["1/3", "3/3"] {
        let run = folder.run(&["--shard", shard, "-e", &script, "-e", "print(\"after\")"]);
        assert_eq!((run.status, &run.out[..]), (0, "before\n"));
    }
    assert_eq!(records(&folder, "j.3-of-3.jsonl").len(), 2);
    assert!(!folder.path().join(JOURNAL).exists());
    folder.write("j.1-of-3.jsonl", folder.read("j.1-of-3.jsonl").replace("\"item\":4", "\"item\":\"from a shard\""));
    assert_eq!(folder.eval(&squares(7)), "[1, 4, 9, 16, 25, 36, 49]");
    assert!(folder.read(JOURNAL).contains("from a shard"));
    assert_eq!(records(&folder, JOURNAL).len(), 7);
    for wrong in ["0/3", "4/3", "3", "1/0"] {
        assert_eq!(folder.run(&["--shard", wrong, "-e", "1"]).status, 2);
    }
}
