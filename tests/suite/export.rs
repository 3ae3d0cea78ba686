//! Files in and out.

use crate::support::{Folder, for_all};
use proptest::collection::vec;
use proptest::prelude::*;

const HOSTILE: &str = r#"s = "=A1 <b>&\"q\" $x_1% \\input{f}""#;

#[test]
fn users_text_stays_text_in_every_format() {
    let folder = Folder::new();
    folder.eval(&format!("{HOSTILE}; T = table([[s, -1*, -2]], [\"a\", \"b\", \"c\"]); g = show(graph(2, [[0, 1, s]]))
        for e in [\"csv\", \"json\", \"tex\", \"svg\"]; save(T, \"t.\" + e); end; save(g, \"g.dot\"); save(g, \"g.svg\")"));
    let mut reader = csv::Reader::from_path(folder.path().join("t.csv")).unwrap();
    assert_eq!(reader.records().next().unwrap().unwrap(), vec![r#"'=A1 <b>&"q" $x_1% \input{f}"#, "'-1*", "-2"]);
    let json: serde_json::Value = serde_json::from_str(&folder.read("t.json")).unwrap();
    assert_eq!(json, serde_json::json!([{ "a": r#"=A1 <b>&"q" $x_1% \input{f}"#, "b": "-1*", "c": -2 }]));
    assert!(folder.read("t.tex").contains(r"\$x\_1\%") && !folder.read("t.tex").contains(r"\input"));
    assert!(["t.svg", "g.svg"].iter().all(|name| folder.read(name).contains("&lt;b&gt;&amp;")));
    assert!(folder.read("g.dot").contains(r#"\"q\""#));
    assert_eq!(folder.eval(&format!("{HOSTILE}; read_csv(\"t.csv\")[1][0] == s")), "true");
}

#[test]
fn a_failed_save_keeps_the_old_file() {
    let folder = Folder::new();
    folder.write("old.dot", "precious");
    assert_eq!(folder.run(&["-e", "save(table([[1]]), \"old.dot\")"]).status, 1);
    let path = folder.path().join("old.txt");
    folder.write("old.txt", "precious");
    let mut permissions = path.metadata().unwrap().permissions();
    permissions.set_readonly(true);
    std::fs::set_permissions(path, permissions).unwrap();
    assert!(folder.run(&["-e", "save(1, \"old.txt\")"]).err.contains("cannot write"));
    assert_eq!([folder.read("old.dot"), folder.read("old.txt")], ["precious"; 2]);
    assert_eq!(std::fs::read_dir(folder.path()).unwrap().count(), 2);
}

#[test]
fn tables_are_read_however_they_were_saved() {
    let folder = Folder::new();
    for text in [
        "n,G\n1,\"{0,*|1}\"",
        "\u{feff}n;G\r\n\r\n1;{0,*|1}\r\n;\r\n",
        "n\tG\r1\t{0,*|1} \r",
        "sep=;\nn;G\n1;{0,*|1}\n",
        "n, G\n1, \"{0,*|1}\"\n",
        "n|G\n1|\"{0,*|1}\"\n",
    ] {
        folder.write("t.csv", text);
        assert_eq!(folder.eval("read_csv(\"t.csv\")"), r#"[["n", "G"], [1, "{0,*|1}"]]"#, "{text}");
    }
    for (text, cause) in [
        ("Results\nn,G\n1,*\n", "title"),
        ("Results,\nn,G\n1,*\n", "may be a title"),
        ("TT.FF|T.F\nT..F|TF.\n", "may part columns"),
        ("n;x\n1;0,5\n", "decimal comma"),
        ("Ann;1,5\nBob;2,5\n", "decimal comma"),
        ("a,b\n1,\"5 inch\n2,3\n", "line 2 of the file is never closed"),
        ("a,b\n1,2,3\n", "line 2"),
        ("a,b\r\n\r\n\r\n1,2,3\r\n", "line 4"),
        ("sep=;\na;b\n1;2;3\n", "line 3"),
        ("a,b;c\nd,e;f\n", "`read_csv(path, \",\")`"),
        ("1,{0,*|0}\n2,{0,1|2}\n", "cut inside brackets"),
    ] {
        folder.write("t.csv", text);
        assert!(folder.run(&["-e", "read_csv(\"t.csv\")"]).err.contains(cause), "{text}");
    }
}

#[test]
fn cells_that_only_look_like_numbers_stay_text() {
    let folder = Folder::new();
    folder.write("t.csv", ",,z\n-007,12e45678901,-0.5\n");
    assert_eq!(folder.eval("read_csv(\"t.csv\")"), r#"[["", "", "z"], ["-007", "12e45678901", -1/2]]"#);
}

#[test]
fn json_numbers_are_exact() {
    let run = Folder::new()
        .pipe(&["-e", "read_json(\"-\")"], r#"{"a": [0.1, -25e-2, 123456789012345678901234567890, null]}"#);
    assert_eq!(run.out, "[\"a\" => [1/10, -1/4, 123456789012345678901234567890, none]]\n");
}

#[test]
fn a_file_is_cut_only_between_its_cells() {
    let folder = Folder::new();
    for (text, rows) in [
        ("<1|0>\n<2|1>", r#"[["<1|0>"], ["<2|1>"]]"#),
        ("{0,*|0}\n{1,2|3}", r#"[["{0,*|0}"], ["{1,2|3}"]]"#),
        ("xo|ox\n..|.#", r#"[["xo|ox"], ["..|.#"]]"#),
        ("board|winner\nT.F|Left", r#"[["board", "winner"], ["T.F", "Left"]]"#),
        ("size\tn\n5\"\t1", r#"[["size", "n"], ["5\"", 1]]"#),
        ("\"{\",\"}\"", r#"[["{", "}"]]"#),
        ("<5,>9\n<,>", r#"[["<5", ">9"], ["<", ">"]]"#),
        ("n\n\"1,5\"", r#"[["n"], ["1,5"]]"#),
        (".5,+3,-.25", "[[1/2, 3, -1/4]]"),
        ("Ann,,\nBob,y,3", r#"[["Ann", "", ""], ["Bob", "y", 3]]"#),
    ] {
        folder.write("t.csv", text);
        let run = folder.run(&["-e", "read_csv(\"t.csv\")"]);
        assert_eq!([run.out.trim_end(), &run.err], [rows, ""]);
    }
}

#[test]
fn any_strings_come_back_from_csv_as_text() {
    let folder = Folder::new();
    let cell = r#"[ 0-9.,;|"'=+a\-\t\r\n↑]{0,4}"#;
    for_all(60, (1..4_usize).prop_flat_map(move |width| vec(vec(cell, width), 1..4)), |rows| {
        let program = format!("T = {rows:?}; save(T, \"t.csv\"); read_csv(\"t.csv\", \",\", \"text\") == T");
        assert_eq!(folder.eval(&program), "true", "{rows:?}");
    });
}

#[test]
fn json_names_what_is_wrong_with_it() {
    let read = |function: &str, text: &str| Folder::new().pipe(&["-e", &format!("{function}(\"-\")")], text);
    assert!(read("read_json", "[1, NaN]").err.contains("no NaN"));
    assert!(read("read_json", "[1, -Infinity]").err.contains("no NaN"));
    assert!(read("read_json", "{\n// why\n}").err.contains("no comments"));
    let twice = read("read_json", "{\"a\": {\"b\": \"{:\"}, \"b\": 1,\n\"\\u0061\": 2}");
    assert!(twice.status == 0 && twice.err.contains("the key \"a\" comes again on line 2"), "{twice:?}");
    assert_eq!(
        [read("read_json_lines", "{\"n\":1}\n").out, read("read_json_lines", "").out],
        ["[[\"n\" => 1]]\n", "[]\n"]
    );
}

#[test]
fn json_output_lists_the_items_that_have_no_exact_value() {
    let run = Folder::new().run(&["--format", "json", "-e", "[{0, *|0}, 2, [↑]]"]);
    let answer: serde_json::Value = serde_json::from_str(&run.out).unwrap();
    let items = serde_json::json!([
        { "type": "game", "text": "↑*" },
        { "type": "number", "text": "2", "value": 2 },
        { "type": "list", "text": "[↑]", "items": [{ "type": "game", "text": "↑" }] },
    ]);
    assert_eq!(answer["items"], items);
}

#[test]
fn saved_latex_holds_pictures_and_symbols() {
    let folder = Folder::new();
    let saved = |what: &str| {
        folder.eval(&format!("game α(n) = {{|}}; save({what}, \"x.tex\")"));
        folder.read("x.tex")
    };
    for pictures in ["table([[tree(*), thermograph(↑)]])", "[tree(*), [1 => thermograph(↑)]]"] {
        assert_eq!(saved(pictures).matches("\\begin{tikzpicture}").count(), 2, "{pictures}");
    }
    assert_eq!(saved("latex({1|0})"), "$\\{1 \\mid 0\\}$\n");
    assert!(saved("latex(1) + \"\\\\input\"").contains("textbackslash"));
    assert!(saved("table([[genus(kayles(5))]])").contains("$4^{146}$"));
    assert!(saved("[\"α⧏−≈∈«ą\", form(α(1))]").is_ascii());
    assert!(saved("\"中\"").contains("U+4E2D"));
    let text = folder.run(&["--format", "latex", "-e", "[\"α⧏↑«\"]"]).out;
    assert_eq!(folder.eval(&text), "[\"α⧏↑«\"]");
}

#[test]
fn a_sparse_graph6_text_may_have_many_vertices() {
    let program = "g = graph6(\"~@MG\" + \"?\" * 2082916 + \"?\"); [len(vertices(g)), edges(g)]";
    assert_eq!(Folder::new().eval(program), "[5000, []]");
}

#[cfg(target_os = "linux")]
#[test]
fn odd_paths_and_full_disks() {
    use std::os::unix::ffi::OsStrExt;
    let folder = Folder::new();
    std::os::unix::fs::symlink("target.txt", folder.path().join("link.txt")).unwrap();
    folder.eval("save(1, \"link.txt\")");
    assert!(folder.path().join("link.txt").is_symlink() && folder.read("target.txt") == "1\n");
    let name = std::ffi::OsStr::from_bytes(b"caf\xe9.cgt");
    std::fs::write(folder.path().join(name), "1 + 1").unwrap();
    let command = || crate::support::command(folder.path());
    assert_eq!(command().arg(name).output().unwrap().stdout, b"2\n");
    let full = std::fs::File::create("/dev/full").unwrap();
    let output = command().args(["--format", "json", "-e", "1"]).stdout(full).output().unwrap();
    assert!(output.status.code() == Some(1) && String::from_utf8(output.stderr).unwrap().contains("no space left"));
}
