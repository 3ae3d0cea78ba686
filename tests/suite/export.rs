//! Files in and out.

use crate::support::Folder;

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
    ] {
        folder.write("t.csv", text);
        assert_eq!(folder.eval("read_csv(\"t.csv\")"), r#"[["n", "G"], [1, "{0,*|1}"]]"#, "{text}");
    }
    for (text, cause) in [
        ("Results\nn,G\n1,*\n", "title"),
        ("n;x\n1;0,5\n", "decimal comma"),
        ("Ann;1,5\nBob;2,5\n", "decimal comma"),
        ("a,b\n1,\"5 inch\n2,3\n", "line 2 of the file is never closed"),
        ("a,b\n1,2,3\n", "line 2"),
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
