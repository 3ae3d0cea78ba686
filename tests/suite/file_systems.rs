//! A session whose files are not the machine's.

use crate::support::{Cgt, Folder, settings};
use cgt_lang::{Error, FileSystem, MemoryFiles, NoFiles, Session, Settings};
use std::path::Path;
use std::sync::Arc;

fn over(files: Arc<dyn FileSystem>) -> Settings {
    let mut settings = settings();
    settings.files = Some(files);
    settings
}

#[test]
fn every_read_and_write_goes_to_the_given_files() -> Result<(), Error> {
    let files = Arc::new(MemoryFiles::default());
    files.insert("lessons/main.cgt", "import \"../parts/./up.cgt\"\nG + G  #=> 0\n");
    files.insert("parts/up.cgt", "G = {0|*}");
    files.insert("heaps.csv", "1;2\r\n3;4\r\n");
    let (mut session, mut lines) = (Session::new(over(files.clone())), Vec::new());
    session.run_file(Path::new("lessons/main.cgt"), &mut lines)?;
    session.enter("save(read_csv(\"heaps.csv\"), \"heaps.json\"); read_json(\"./heaps.json\")", &mut lines)?;
    assert_eq!(lines, ["⇑", "[[1, 2], [3, 4]]"]);

    session.save_transcript(Path::new("typed.cgt"))?;
    assert_eq!(session.test_file(Path::new("typed.cgt"), false)?.snapshots, 1);
    assert_eq!(session.test_file(Path::new("lessons/main.cgt"), true)?.mismatches.len(), 1);
    assert!(files.get("lessons/main.cgt").unwrap().ends_with("G + G  #=> ⇑\n".as_bytes()));
    let names = ["heaps.csv", "heaps.json", "lessons/main.cgt", "parts/up.cgt", "typed.cgt"];
    assert_eq!(files.paths(), names.map(Path::new));
    assert!(names.iter().all(|name| !Path::new(name).exists()));
    Ok(())
}

#[test]
fn bad_files_in_memory_get_clear_errors() {
    let files = Arc::new(MemoryFiles::default());
    files.insert("a/one.cgt", "import \"../b/two.cgt\"");
    files.insert("b/two.cgt", "import \"../a/one.cgt\"");
    files.insert("huge.cgt", vec![b' '; 33 << 20]);
    let cgt = Cgt::with(over(files));
    cgt.refuses("import \"a/one.cgt\"", "one.cgt → two.cgt → one.cgt");
    cgt.refuses("import \"huge.cgt\"", "too large");
    cgt.refuses("read_lines(\"Cargo.toml\")", "cannot read `Cargo.toml`: no such file");
}

#[test]
fn a_session_can_be_kept_from_all_files() {
    let (folder, cgt) = (Folder::new(), Cgt::with(over(Arc::new(NoFiles))));
    folder.write("notes.txt", "1");
    let path = folder.path().join("notes.txt");
    for program in [format!("import {path:?}"), format!("read_lines({path:?})"), format!("save(2, {path:?})")] {
        cgt.refuses(&program, "there is no file system here");
    }
    assert_eq!(folder.read("notes.txt"), "1");
}

#[test]
fn a_saved_session_repeats_its_random_choices_or_says_why_not() -> Result<(), Error> {
    let (files, path) = (Arc::new(MemoryFiles::default()), Path::new("typed.cgt"));
    let (mut session, mut lines) = (Session::new(over(files.clone())), Vec::new());
    for left_out in ["random(1..9) / 0", "[seed(3), oops]", "play(*random(1..9), Left)"] {
        assert_eq!(session.enter(left_out, &mut lines).is_ok(), left_out.starts_with("play"));
        session.enter("1; random(1..10 ^ 9); random(1..10 ^ 9)", &mut lines)?;
    }
    session.save_transcript(path)?;
    let report = Session::new(over(files.clone())).test_file(path, false)?;
    assert_eq!((report.snapshots, report.mismatches.len()), (9, 0));

    session.run("setup.cgt", "G = *", &mut lines)?;
    session.save_transcript(path)?;
    assert!(String::from_utf8(files.get(path).unwrap()).unwrap().contains("# \"setup.cgt\" ran here"));
    Ok(())
}
