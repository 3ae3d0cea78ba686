//! `cgt test --update` changes results, and nothing else.

use crate::support::{Folder, settings};
use cgt_lang::{MemoryFiles, Session};
use std::path::Path;
use std::sync::Arc;

/// What an update gives or fails with, and the file after it.
fn updated(name: &str, text: &str) -> (Result<usize, cgt_lang::Error>, String) {
    let (files, mut settings) = (Arc::new(MemoryFiles::default()), settings());
    files.insert(name, text);
    settings.files = Some(files.clone());
    let report = Session::new(settings).test_file(Path::new(name), true);
    (report.map(|report| report.mismatches.len()), String::from_utf8(files.get(name).unwrap()).unwrap())
}

#[track_caller]
fn becomes(name: &str, old: &str, new: &str) {
    let (result, text) = updated(name, old);
    assert_eq!((result.unwrap() > 0, &text[..]), (old != new, new));
    assert_eq!(updated(name, new).0.unwrap(), 0, "{new}");
}

#[track_caller]
fn is_refused(text: &str, line: usize, reason: &str) {
    let (result, after) = updated("notes.md", text);
    let error = result.expect_err(text);
    assert!(error.message().contains(reason) && error.line() == Some(line) && after == text, "{text}\n{error:?}");
}

/// Blocks of every kind: the opening line, a line inside, and the closing line.
const BLOCKS: [[&str; 3]; 8] = [
    ["```", "cgt> 1 + 1\n3", "```"],
    ["````", "cgt> 1 + 1\n3", "````"],
    ["~~~", "cgt> 1 + 1\n3", "~~~"],
    ["```cgt", "cgt> 1 + 1\n3", "```"],
    ["```cgt", "1 + 1  #=> 3", "```"],
    ["```", "plain", "```"],
    ["```sh", "ls", "```"],
    ["```math", "x", "```"],
];

#[test]
fn a_lost_fence_loses_no_text() {
    // A margin for the opening line, and one for the others.
    let margins = [["", ""], ["> ", "> "], ["- ", "  "]];
    let kinds = Vec::from_iter(BLOCKS.iter().flat_map(|block| margins.map(|margin| (block, margin))));
    let written = |([opening, body, closing], [first, margin]): (&[&str; 3], [&str; 2]), is_closed: bool| {
        let closing = if is_closed { format!("{margin}{closing}\n") } else { String::new() };
        format!("{first}{opening}\n{margin}{}\n{closing}", body.replace('\n', &format!("\n{margin}")))
    };
    for &first in kinds.iter().filter(|(block, _)| block[1].contains('3')) {
        for &second in &kinds {
            // A formula has no words by which it could be told from a result.
            for prose in ["\nSome prose.\n\n", "$x$\n"] {
                let notes = |is_closed| {
                    format!("Top.\n\n{}{prose}{}\nThe end.", written(first, is_closed), written(second, true))
                };
                is_refused_somewhere(&notes(false));
                let whole = notes(true);
                assert_eq!(updated("notes.md", &whole).1, whole.replace('3', "2"));
            }
        }
        is_refused(&format!("Top.\n\n{}", written(first, false)), 3, "never closed");
    }
}

#[track_caller]
fn is_refused_somewhere(text: &str) {
    let (result, after) = updated("notes.md", text);
    assert!(result.is_err_and(|error| error.message().contains("never closed")) && after == text, "{text}");
}

#[test]
fn the_error_points_at_the_fence_that_is_not_closed() {
    is_refused("```\ncgt> 1\n1\n\nProse.\n\n```\ncgt> 2\n2\n```\n", 1, "never closed");
    is_refused("```\ncgt> 1\n1\n```\n\n```\ncgt> 1\n1\n\nProse.\n\n```\nplain\n```\n", 6, "never closed");
    is_refused("````\ncgt> 1\n1\n```\n\nProse.\n\n````\n", 1, "never closed");
    is_refused("```sh\nls\n\n```cgt\n1  #=> 2\n```\n", 1, "never closed");
    is_refused("cgt> 1\n2\n```\n", 3, "never closed");
    // A longer fence may quote one, and a file with no cgt in it is none of our business.
    for text in ["````markdown\n```\ncgt> 1\n2\n```\n````\n", "```\nls\n", "```cgt\n1\n```"] {
        becomes("notes.md", text, text);
    }
}

#[test]
fn text_that_is_no_result_is_not_deleted() {
    // Two lost fences leave one that Markdown finds no fault with.
    is_refused("```\ncgt> 1\n1\n\n## Nim\n\nMy own words.\n\ncgt> 2\n2\n```\n", 7, "does not look like a result");
    is_refused("```\ncgt> 1\n1\n\nProse.\n\n```\ncgt> 2\n2\n\nMore.\n", 1, "never closed");
    is_refused("```\ncgt> 1\n1\nThis is my own remark.\n```\n", 4, "does not look like a result");
    is_refused("```\ncgt> 1\n2\nThis is my own remark.\n```\n", 4, "does not look like a result");
    for remark in ["Why?", "see Conway", "$G+H=0$", "这是一个很重要的例子"] {
        is_refused(&format!("```\ncgt> 1\n1\n{remark}\n```\n"), 4, "does not look like a result");
    }
    is_refused("```\ncgt> 1\n3   <- this is the point\n```\n", 3, "does not look like a result");
    is_refused("<details>\n<summary>Answer</summary>\n```cgt\n1  #=> 2\n```\n</details>\n", 1, "would not be run");
    is_refused("Try:\n\n    cgt> 1\n    2\n", 3, "would not be run");
    for input in [" cgt> 2", "cgt > 2", "CGT> 2", "... + 2"] {
        is_refused(&format!("```\ncgt> 1\n{input}\n2\n```\n"), 3, "looks like an input");
    }
    is_refused("```\ncgt> play(nim(1))\nYour move: 1\nYour move: 7\n```\n", 4, "never asked for");
    for result in ["```", "> ~~~", "cgt> 1"] {
        is_refused(&format!("```\ncgt> print(\"{result}\")\n```\n"), 2, "cannot be written here");
    }
    is_refused("```\ncgt> print(\"\\u{0}\")\n```\n", 2, "U+0000");
}

#[test]
fn comments_stay_with_their_results() {
    for (input, old, new) in [
        ("1 + 1", "2  # mine", "2  # mine"),
        ("1 + 1", "3  # mine  ", "2  # mine  "),
        ("1 + 1", "3 # = 1+1", "2 # = 1+1"),
        ("1 + 1", "3\t#why", "2\t#why"),
        ("1 + 1", "3# why # not", "2# why # not"),
        ("1 + 1", "# before\n3\n#2\n## after", "# before\n2\n#2\n## after"),
        ("1 + 1", "# only a comment", "2\n# only a comment"),
        ("x = 1", "3  # mine", "# mine"),
        ("1 / 0", "error:  # on purpose", "error: this divides by zero  # on purpose"),
        ("outcome(1)", "R  # Right wins, whoever starts", "L  # Left wins, whoever starts"),
        ("outcome(1)", "L  # the first player wins", "L  # Left wins, whoever starts"),
        ("1 + 1", "3  # the first player wins", "2  # the first player wins"),
        ("1 + 1", "Let G = 1 + 1.\nSo the value of the sum is 2.", "2"),
        ("outcome(1)", "R  # as we saw", "L  # as we saw"),
        ("1", "‖  # confused: the first player wins the difference", "1"),
        ("[\"c\"]", "[\"a #b c\"]  # mine", "[\"c\"]  # mine"),
        (r#"print("a\nb\nc")"#, "b  # bee\n# between\nc\nd  # dee", "a\nb  # bee\n# between\nc\n# dee"),
        (r#"print("a\nb")"#, "a\n\nb\nc", "a\nb"),
        (r##"print("# .\n. #")"##, "# #  # top\n. .\n# .", "# .  # top\n. #"),
        (r##"print(". .")"##, ". # .\n# # .", ". ."),
        (r##"print(". #")"##, ". .  # G\n# ...\n#\n# more", ". #  # G\n# ...\n#\n# more"),
        (r##"print(". .")"##, ". . #", ". ."),
        (r##"print("# title")"##, "# title  # mine", "# title  # mine"),
    ] {
        becomes("notes.md", &format!("```\ncgt> {input}\n{old}\n```\n"), &format!("```\ncgt> {input}\n{new}\n```\n"));
        if !input.contains('/') && !new.starts_with("# mine") {
            let script = |answer: &str| {
                format!("{input}\n#=> {}\n", answer.trim_end().replace('\n', "\n#=> ").replace("> \n", ">\n"))
            };
            becomes("s.cgt", &script(old), &script(new));
        }
    }
    let (_, game) = updated("notes.md", "```\ncgt> play(nim(1, 2))\nYour move: 1 1  # the only way\n```\n");
    assert!(game.contains("quit): 1 1  # the only way\n"), "{game}");
}

#[test]
fn a_stale_gloss_is_known_for_one() {
    for input in [
        "* ? 0",
        "1 ? 0",
        "0 ? 1",
        "0 ? 0",
        "outcome(1)",
        "outcome(-1)",
        "outcome(*)",
        "outcome(0)",
        "outcome(dud)",
        "* > 0",
    ] {
        let notes = |input: &str, answer: &str| format!("```\ncgt> {input}\n{answer}\n```\n");
        let (_, glossed) = updated("notes.md", &notes(input, "?  # the first player wins"));
        let answer = glossed.lines().nth(2).unwrap();
        assert!(answer.contains("  # "), "{glossed}");
        becomes("notes.md", &notes("7", answer), &notes("7", "7"));
    }
}

#[cfg(unix)]
#[test]
fn a_write_that_fails_or_is_killed_leaves_the_file_whole() {
    let (folder, padding) = (Folder::new(), "# words\n".repeat(2000));
    for (name, text) in [("s.cgt", format!("1  #=> 2\n{padding}")), ("s.md", format!("```\ncgt> 1\n2\n```\n{padding}"))]
    {
        // A limit on the size of files kills the writer, or acts as a full disk if its signal is ignored.
        for trap in ["", "trap '' XFSZ;"] {
            folder.write(name, &text);
            let script = format!("{trap} ulimit -c 0; ulimit -f 4; exec \"$0\" test --update {name}");
            let mut shell = std::process::Command::new("sh");
            let output = shell.args(["-c", &script, env!("CARGO_BIN_EXE_cgt")]).current_dir(folder.path()).output();
            assert!(!output.unwrap().status.success() && folder.read(name) == text);
        }
    }
}

#[test]
fn a_file_that_changes_while_it_runs_is_left_alone() {
    let (result, text) = updated("s.cgt", "save(\"mine\", \"s.cgt\")\n1  #=> 2\n");
    assert!(result.unwrap_err().message().contains("changed while it ran") && text == "mine\n");
}
