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
