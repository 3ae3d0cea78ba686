//! The tables under `tests/data`, and every example and mistake.

use crate::support::{Cgt, Folder, files, in_project, settings};
use cgt_lang::{Session, Style};

fn check_row(kind: &str, input: &str, expected: &str, flags: &str) -> Result<(), String> {
    let run = |text: &str| match flags {
        "" => Cgt::new().attempt(text).map_err(|error| error.report(Style::default())),
        _ => match Folder::new().run(&[flags.split(' ').collect(), vec!["-e", text]].concat()) {
            run if run.status == 0 => Ok(run.out.trim_end().into()),
            run => Err(run.err),
        },
    };
    let is_right = match (kind, run(input)) {
        ("fails", Err(report)) => expected
            .split(" ; ")
            .all(|part| report.matches(part).count() > input.matches(part).count() || part.is_empty()),
        ("prints", output) => output? == expected,
        ("same", Ok(output)) => output == run(expected)? && output == run(&output)?,
        _ => false,
    };
    if is_right { Ok(()) } else { Err(format!("{input}\n  gives {:?}\n  expected {expected}", run(input))) }
}

#[test]
fn every_row_of_the_tables_holds() {
    let mut faults = Vec::new();
    for table in files("tests/data", "tsv") {
        for row in
            std::fs::read_to_string(table).unwrap().lines().filter(|row| !row.starts_with('#') && !row.is_empty())
        {
            let row = row.replace('⏎', "\n");
            let fields: Vec<_> = row.split('\t').chain(["", ""]).collect();
            faults.extend(check_row(fields[0], fields[1], fields[2], fields[3]).err());
        }
    }
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}

#[test]
fn every_example_keeps_its_snapshots_and_its_output() {
    insta::glob!(in_project("examples"), "**/*.cgt", |path| {
        let report = Session::new(settings())
            .test_file(path, false)
            .unwrap_or_else(|error| panic!("{}", error.report(Style::default())));
        assert!(report.mismatches.is_empty(), "{:#?}", report.mismatches);
        let mut lines = Vec::new();
        Session::new(settings()).run_file(path, &mut lines).unwrap();
        insta::assert_snapshot!("example", lines.join("\n"));
    });
}

#[test]
fn every_mistake_has_its_report() {
    insta::glob!(in_project("tests/errors"), "*.cgt", |path| {
        let output = crate::support::command(path.parent().unwrap()).arg(path.file_name().unwrap()).output().unwrap();
        assert_eq!(output.status.code(), Some(1));
        insta::assert_snapshot!("mistake", String::from_utf8(output.stderr).unwrap());
    });
}

#[test]
fn no_snapshot_outlives_its_script() {
    let scripts = [files("examples", "cgt"), files("tests/errors", "cgt")].concat();
    let of_scripts =
        files("tests/suite/snapshots", "snap").into_iter().filter(|path| path.to_string_lossy().contains(".cgt."));
    assert_eq!(of_scripts.count(), scripts.len());
}
