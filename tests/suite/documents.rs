//! The README and the manual say what the product does.

use crate::support::{Folder, files, in_project, settings};
use cgt_lang::Session;

#[test]
fn every_transcript_is_true() {
    // The examples of the reference stand alone, and are computed when it is written.
    let pages = [vec![in_project("README.md")], files("docs", "md")].concat();
    let pages = pages.iter().filter(|page| !page.ends_with("functions.md")).map(|page| page.to_str().unwrap());
    let run = Folder::new().run(&Vec::from_iter(["test"].into_iter().chain(pages)));
    assert_eq!(run.status, 0, "{}{}", run.out, run.err);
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
fn the_index_of_the_reference_leads_to_each_entry_on_github() {
    let page = std::fs::read_to_string(in_project("docs/functions.md")).unwrap();
    let headings = page.lines().filter_map(|line| line.strip_prefix("## ").or(line.strip_prefix("### ")));
    let headings = Vec::from_iter(headings);
    for name in cgt_lang::Builtin::all().map(|builtin| builtin.name) {
        let before = headings.iter().take_while(|&&heading| heading != name);
        let suffix = match before.filter(|heading| heading.eq_ignore_ascii_case(name)).count() {
            0 => String::new(),
            namesakes => format!("-{namesakes}"),
        };
        assert!(page.contains(&format!("[`{name}`](#{}{suffix})", name.to_lowercase())), "{name}");
    }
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
