//! The README and the manual say what the product does.

use crate::support::{Folder, files, in_project, settings};
use cgt_lang::Session;
use serde_json::Value as Json;

/// Each input of a page's transcripts, with the output that follows it.
fn exchanges(page: &str) -> Vec<(String, String)> {
    let mut found: Vec<(String, String)> = Vec::new();
    for block in page.split("```").skip(1).step_by(2).filter_map(|block| block.split_once('\n')).map(|(_, body)| body) {
        for line in block.lines().filter(|_| block.starts_with("cgt> ")) {
            match (line.strip_prefix("cgt> "), line.strip_prefix("...  "), found.last_mut()) {
                (Some(input), ..) => found.push((format!("{input}\n"), String::new())),
                (_, Some(more), Some((input, _))) => *input += &format!("{more}\n"),
                (_, _, last) => last.unwrap().1 += &format!("{}\n", line.trim_end()),
            }
        }
    }
    found
}

#[test]
fn every_transcript_is_true() {
    let pages = [vec![in_project("README.md")], files("docs", "md")].concat();
    for page in pages.iter().filter(|page| !page.ends_with("functions.md")) {
        let exchanges = exchanges(&std::fs::read_to_string(page).unwrap());
        // `play` takes the next line as a move.
        let typed =
            |input: &String| format!("{input}{}print(\"⏹\")\n", if input.contains("play(") { "quit\n" } else { "" });
        let run = Folder::new()
            .pipe(&["--format", "json"], exchanges.iter().map(|(input, _)| typed(input)).collect::<String>());
        let text = |line: &str| match serde_json::from_str::<Json>(line).unwrap() {
            answer if answer["error"].is_string() => format!("error: {}\n", answer["error"].as_str().unwrap()),
            answer => {
                answer["text"].as_str().unwrap().split('\n').map(|line| format!("{}\n", line.trim_end())).collect()
            }
        };
        let output: String = run.out.lines().map(text).collect();
        assert_eq!(output.matches('⏹').count(), exchanges.len(), "{}", page.display());
        for ((input, expected), actual) in exchanges.iter().zip(output.split("⏹\n")) {
            assert_eq!(actual, expected, "{}: {input}", page.display());
        }
    }
}

#[test]
fn the_function_reference_is_up_to_date() {
    let page = std::fs::read_to_string(in_project("docs/functions.md")).unwrap();
    assert!(
        Session::new(settings()).reference().unwrap() == page,
        "run `cargo run -- reference > docs/functions.md`, and read the change"
    );
}

#[test]
fn every_link_leads_somewhere() {
    for page in [vec![in_project("README.md")], files("docs", "md"), files("examples", "md")].concat() {
        let text = std::fs::read_to_string(&page).unwrap();
        let prose: String = text.split('`').step_by(2).collect();
        for target in prose.split("](").skip(1).filter_map(|rest| rest.split([')', '#']).next()) {
            assert!(
                target.starts_with("http") || page.parent().unwrap().join(target).exists(),
                "{}: {target}",
                page.display()
            );
        }
    }
}

#[test]
fn the_picture_in_the_readme_is_the_programs_own() {
    let folder = Folder::new();
    folder.eval("save(thermograph({{5|3}, 4|{0|-4}}), \"thermograph.svg\")");
    assert_eq!(folder.read("thermograph.svg"), std::fs::read_to_string(in_project("docs/thermograph.svg")).unwrap());
}
