//! Reading CSV and JSON, and getting back what was saved.

use crate::support::{Cgt, Folder, for_all, in_project, settings};
use cgt_lang::MemoryFiles;
use proptest::collection::vec;
use proptest::prelude::*;
use std::sync::Arc;

/// A session in which the file `t` holds a text.
fn beside(text: impl AsRef<[u8]>) -> Cgt {
    let (mut settings, files) = (settings(), MemoryFiles::default());
    files.insert("t", text.as_ref());
    settings.files = Some(Arc::new(files));
    Cgt::with(settings)
}

#[track_caller]
fn reads(cases: &[(&str, &str)]) {
    for (text, rows) in cases {
        let read = beside(text).attempt("read_csv(\"t\")").unwrap_or_else(|error| error.to_string());
        assert_eq!(&read, rows, "{text}");
    }
}

#[track_caller]
fn refuses(cases: &[(&str, &str)]) {
    cases.iter().for_each(|(text, cause)| beside(text).refuses("read_csv(\"t\")", cause));
}

#[test]
fn a_table_is_the_same_however_it_was_saved() {
    let texts = [
        "n,G\n1,\"{0,*|1}\"",
        "\u{feff}n;G\r\n\r\n1;{0,*|1}\r\n;\r\n",
        "n\tG\r1\t{0,*|1} \r",
        "sep=;\nn;G\n1;{0,*|1}\n",
        "n, G\n1, \"{0,*|1}\" \n",
        "n|G\n1|\"{0,*|1}\"\n",
        "n,G,,\n,,,\n1,\"{0,*|1}\",,\n",
        "\"n\",\"G\",\"\"\n\"1\",\" {0,*|1}\",\"\"\n\"\",\"\",\"\"",
        "Results\nn,G\n1,\"{0,*|1}\"",
        "Results\nof\nMay\nn;G\n1;{0,*|1}",
        "Results;\n;\nn;G\n1;{0,*|1}",
        "\"Results\",\"\"\n\"n\",\"G\"\n\"1\",\"{0,*|1}\"",
        "# Saved: May 1, 2020\n# By: me\nn,G\n1,\"{0,*|1}\"",
    ];
    reads(&texts.map(|text| (text, r#"[["n", "G"], [1, "{0,*|1}"]]"#)));
}

#[test]
fn a_title_is_left_out_only_if_that_is_plain() {
    reads(&[
        ("Games,\n\nname,G\nup,↑", r#"[["name", "G"], ["up", "↑"]]"#),
        ("Ann,,\nBob,y,3", r#"[["Ann", "", ""], ["Bob", "y", 3]]"#),
        ("Ann,\"\"\nBob,y\nCy,z", r#"[["Ann", ""], ["Bob", "y"], ["Cy", "z"]]"#),
        ("# of moves,G\n1,*", r##"[["# of moves", "G"], [1, "*"]]"##),
        ("# remark\n1,2\n3,4", "[[1, 2], [3, 4]]"),
    ]);
    refuses(&[("K3,\nK4,none\nK5,2\nK6,3", "line 1 of the file has a single cell")]);
    refuses(&[("Ann,\nBob,y\nCy,z", "line 1 of the file has a single cell"), ("\nResults\n1,2\n3,4", "line 2 has 1")]);
}

#[test]
fn a_file_is_cut_only_between_its_cells() {
    reads(&[
        ("", "[]"),
        ("<1|0>\n<0,*|1>", r#"[["<1|0>"], ["<0,*|1>"]]"#),
        ("{0,*|0}\n{1,2|3}", r#"[["{0,*|0}"], ["{1,2|3}"]]"#),
        ("xo|ox\n..|.#", r#"[["xo|ox"], ["..|.#"]]"#),
        ("board\nxo|ox\nxx|oo", r#"[["board"], ["xo|ox"], ["xx|oo"]]"#),
        ("xo|ox,3\nxx|oo,4", r#"[["xo|ox", 3], ["xx|oo", 4]]"#),
        ("left|right\nfoo|bar", r#"[["left", "right"], ["foo", "bar"]]"#),
        ("roll|floor\nfoo|fox", r#"[["roll", "floor"], ["foo", "fox"]]"#),
        ("size\tn\n5\"\t1", r#"[["size", "n"], ["5\"", 1]]"#),
        ("5\" disk,\"x, \"\" y\"", r#"[["5\" disk", "x, \" y"]]"#),
        ("1,\"a;b\nc;d\ne;f\"", r#"[[1, "a;b\nc;d\ne;f"]]"#),
        ("\"{\",\"}\"", r#"[["{", "}"]]"#),
        ("a,b\n<5,>9", r#"[["a", "b"], ["<5", ">9"]]"#),
    ]);
}

#[test]
fn what_is_unclear_or_broken_is_named() {
    refuses(&[
        ("a,b;c\nd,e;f\n", r#"both "," and ";""#),
        ("Ann|1,5\nBob|2,5\n", r#"both "," and "|""#),
        ("root|foot\nfoo|bar", "or the rows of boards"),
        ("head|tail\nnim|sum", "or the rows of boards"),
        ("a,b\n1,\"5 inch\n2,3\n", "line 2 of the file has a quote that is never closed"),
        ("a,b\n1,\"5\" disk\n", "line 2 of the file has a quote"),
        ("a,b\r\n\r\n\r\n1,2,3\r\n", "line 4 of the file has 3 cells"),
        ("sep=;\na;b\n1;2;3\n", "line 3"),
        ("1,{0,*|0}\n2,{0,1|2}\n", "cut inside brackets"),
        ("n;x\n1;0,5\n", "decimal comma"),
        ("n;x\n1;1.234,5\n", "decimal comma"),
        ("1;1.234", "may group thousands"),
    ]);
    beside("a,b;c").holds(r#"read_csv("t", ";") == [["a,b", "c"]]"#);
    beside("xo|ox").holds(r#"[read_csv("t", s) for s in ["|", ","]] == [[["xo", "ox"]], [["xo|ox"]]]"#);
}

#[test]
fn the_numerals_of_a_column_are_all_numbers_or_all_strings() {
    reads(&[
        (".5,+3,-.25,1e3,-1/2", "[[1/2, 3, -1/4, 1000, -1/2]]"),
        ("1,1.234", "[[1, 617/500]]"),
        ("1;1.234\n2;0.5", "[[1, 617/500], [2, 1/2]]"),
        ("1/3,1/3\n2/4,1/2\n10/12,*", r#"[["1/3", 1/3], ["2/4", 1/2], ["10/12", "*"]]"#),
        ("123,1,1/0\n007,12e45678901,2", r#"[["123", "1", "1/0"], ["007", "12e45678901", "2"]]"#),
        ("year,01\n2020,5", r#"[["year", "01"], [2020, 5]]"#),
    ]);
}

#[test]
fn a_b_file_gives_rows_of_two_numbers() {
    reads(&[("# A000045, by n; see \"notes\n#more\n0 0\n1  1 \n\n2 -1\n# end\n", "[[0, 0], [1, 1], [2, -1]]")]);
    refuses(&[("0 0\n1 1\n2\n3 2", "line 3")]);
}

#[test]
fn any_strings_and_numbers_come_back_from_csv() {
    let string = prop_oneof![r##"[ 0-9.,;|"'=+a#{}\-\t\r\n↑]{0,4}"##, "[-+']?[0-4]{1,2}([./e][0-4]{1,2})?", ""];
    let number = (-9..9, 1..4).prop_map(|(above, below)| format!("{above}/{below}"));
    let cell = prop_oneof![3 => string.prop_map(|text| format!("{text:?}")), 1 => number];
    let cgt = beside("");
    for_all(400, (1..4_usize).prop_flat_map(move |width| vec(vec(cell.clone(), width), 1..4)), |rows| {
        let table = Vec::from_iter(rows.iter().map(|row| format!("[{}]", row.join(", ")))).join(", ");
        let saved = cgt.ask(&format!("T = [{table}]; save(T, \"t.csv\"); T"));
        assert_eq!(cgt.ask("read_csv(\"t.csv\")"), saved);
        cgt.holds(r#"read_csv("t.csv", none, "text") == [[str(x) for x in row] for row in T]"#);
    });
    cgt.refuses("save([[]], \"t.csv\")", "no cells");
}

#[test]
fn saved_symbols_come_with_the_mark_that_excel_needs() {
    let folder = Folder::new();
    folder.eval(r#"save([[↑]], "up.csv"); save([[*, "4.70"]], "star.csv")"#);
    assert_eq!([folder.read("up.csv"), folder.read("star.csv")], ["\u{feff}\"↑\"\n", "\"*\",\"=\"\"4.70\"\"\"\n"]);
}

#[test]
fn files_that_version_0_1_saved_are_read_whole() {
    let stored = |name: &str| beside(std::fs::read(in_project(&format!("tests/stored/{name}"))).unwrap());
    let table = r#"[["name", "game", "n", ""], ["'90", "{1|*}", -1/2, ""], ["", "", "", ""], [" pad ", "-1*", -3, ""],
        ["a;b\r\n\"c\"", "↑", 10^30, ""], ["=A1", "+3", 1/4, ""]]"#;
    stored("table-1.csv").holds(&format!("read_csv(\"t\") == {table}"));
    let rows = format!("[[if x in [-1/2, 10^30, 1/4] then str(x) else x for x in row] for row in {table}]");
    stored("table-1.json").holds(&format!(r#"read_json("t") == ["rows" => {rows}, "none" => none, "true" => true]"#));
}

#[test]
fn json_numbers_are_exact() {
    let cgt = beside(r#"{"a": [0.1, -25e-2, -7, 9223372036854775808, 123456789012345678901234567890, null]}"#);
    cgt.holds(r#"read_json("t") == ["a" => [1/10, -1/4, -7, 2^63, 123456789012345678901234567890, none]]"#);
}

#[test]
fn json_names_what_is_wrong_with_it() {
    for (text, cause) in [
        ("[1, NaN]", "no NaN"),
        ("[1, -Infinity]", "no NaN"),
        ("{\n// why\n}", "no comments"),
        ("1\n2\n[1,]", "at line 3"),
        (&format!("{}{}", "[".repeat(200), "]".repeat(200)), "nested too deeply"),
        ("{}\n{\"a\": {\"b\": \"{:\"}, \"b\": 1,\n\"\\u0061\": 2}", "the key \"a\" comes again on line 3"),
    ] {
        beside(text).refuses("read_json(\"t\")", cause);
    }
    let lines = |text| beside(text).ask("read_json_lines(\"t\")");
    assert_eq!([lines("{\"n\":1}\n"), lines("")], ["[[\"n\" => 1]]", "[]"]);
}

#[test]
fn attempt_forgives_bad_data_but_no_slip_in_the_text() {
    let cgt = beside("[1,");
    cgt.holds(r#"attempt(() -> read_json("t")) == none and attempt(() -> parse("maen(1)")) == none"#);
    cgt.refuses("attempt(() -> temprature(3), 1)", "did you mean `temperature`?");
    cgt.refuses("attempt(() -> mean(1, 2))", "argument");
}
