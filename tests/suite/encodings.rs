//! Every door by which text comes in takes UTF-8, or UTF-16 with its mark, and refuses the rest.

use crate::support::Folder;

fn wide(text: &str, unit: fn(u16) -> [u8; 2]) -> Vec<u8> {
    text.encode_utf16().flat_map(unit).collect()
}

fn in_each_encoding(text: &str) -> [Vec<u8>; 4] {
    let marked = format!("\u{feff}{text}");
    [text.into(), wide(&marked, u16::to_le_bytes), wide(&marked, u16::to_be_bytes), marked.into()]
}

#[test]
fn files_and_pipes_are_decoded_alike() {
    let folder = Folder::new();
    // It is long enough for a pipe to deliver it in pieces. In UTF-16, `Ċ` has the byte of a line feed.
    let comments = "# „Spaß“ Ċ 𝔾\r\n".repeat(2000);
    for bytes in in_each_encoding(&format!("{comments}1+1\r\"é\"")) {
        folder.write("s.cgt", &bytes);
        assert_eq!([folder.run(&["s.cgt"]).out, folder.pipe(&[], &bytes).out], ["2\né\n"; 2]);
        assert_eq!(folder.pipe(&["-e", "len(read_lines(\"-\"))"], &bytes).out, "2002\n");
    }
    for bytes in in_each_encoding("read_lines(\"-\")\r\né\r\n") {
        assert_eq!(folder.pipe(&[], bytes).out, "[\"é\"]\n");
    }
}

#[test]
fn any_other_encoding_is_refused_with_its_line() {
    let folder = Folder::new();
    let cut_short = [wide("\u{feff}1\n2\n", u16::to_le_bytes), vec![b'3']].concat();
    for (bytes, line) in [
        (b"1\r\n2\r\n# caf\xe9\r\n".to_vec(), 3),
        (b"1\r# \xb1\r".to_vec(), 2),
        (b"1\n3\xe9".to_vec(), 2),
        (wide("1\n2\n", u16::to_le_bytes), 1),
        (wide("1\n2\n", u16::to_be_bytes), 1),
        (b"\xff\xfe\0\x001\0\0\0".to_vec(), 1),
        (cut_short, 3),
    ] {
        folder.write("s.cgt", &bytes);
        folder.write("s.md", &bytes);
        let programs = ["import \"s.cgt\"", "read_lines(\"s.cgt\")", "read_csv(\"s.cgt\")", "read_json(\"s.cgt\")"];
        let others = [
            folder.run(&["s.cgt"]),
            folder.run(&["test", "--update", "s.md"]),
            folder.pipe(&[], &bytes),
            folder.pipe(&["-e", "read_lines(\"-\")"], &bytes),
        ];
        for run in programs.map(|program| folder.run(&["-e", program])).into_iter().chain(others) {
            let is_clear = run.err.contains(&format!("line {line} ")) && run.err.contains("save it as UTF-8");
            assert!(run.status == 1 && is_clear, "{bytes:?}: {run:?}");
        }
    }
}

#[test]
fn an_update_keeps_the_mark_the_encoding_and_the_line_ends() {
    let folder = Folder::new();
    for (name, text) in [("s.cgt", "# é\n{0|*}  #=> @\n"), ("s.md", "é\n\n```\ncgt> {0|*}\n@\n```")] {
        for ending in ["\n", "\r\n", "\r"] {
            let with = |answer: &str| in_each_encoding(&text.replace('@', answer).replace('\n', ending));
            for (wrong, right) in with("0").into_iter().zip(with("↑")) {
                folder.write(name, wrong);
                assert_eq!(folder.run(&["test", "--update", name]).status, 0);
                assert_eq!(std::fs::read(folder.path().join(name)).unwrap(), right);
            }
        }
    }
}
