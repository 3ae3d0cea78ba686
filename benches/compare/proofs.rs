//! What a proof costs beside the search for its answer.

use super::{cgt, measure};
use std::io::{BufRead, BufReader};
use std::path::Path;
use std::process::Command;

const PETERSEN: &str = "node_kayles(graph(66, [e for i in 0..<33 for e in [[i, (i + 1) % 33], [i, 33 + i], [33 + i, 33 + (i + 2) % 33]]]))";

/// A name, a game, and a player who starts or a value.
const THEOREMS: [[&str; 3]; 4] = [
    ["Left wins Domineering 8×8 by starting", "domineering(8, 8)", "Left"],
    ["Left loses Clobber 5×5 by starting", r#"clobber("xoxox|oxoxo|xoxox|oxoxo|xoxox")"#, "Left"],
    ["Cram 5×8 is `*`", "cram(5, 8)", "*"],
    ["Node Kayles on P(33, 2) is `*`", PETERSEN, "*"],
];

pub fn report() {
    println!("\n| Claim | Search | Writing | Checking | Lines | Size |\n|---|--:|--:|--:|--:|--:|");
    let path = Path::new(env!("CARGO_TARGET_TMPDIR")).join("bench.proof");
    for [name, game, other] in THEOREMS {
        // `proof` only searches. It is `save` that writes.
        let searching = measure(&mut cgt(&format!("P = proof({game}, {other})"))).seconds;
        let writing = measure(&mut cgt(&format!("save(proof({game}, {other}), {path:?})"))).seconds - searching;
        let checking = measure(Command::new(env!("CARGO_BIN_EXE_cgt")).arg("verify").arg(&path)).seconds;
        let file = std::fs::File::open(&path).expect("it has been written");
        let megabytes = file.metadata().expect("it is a file").len() / 1_000_000;
        let lines = BufReader::new(file).split(b'\n').count();
        let beside_search = |seconds: f64| format!("{seconds:.1} s, {:.1}×", seconds / searching);
        println!(
            "| {name} | {searching:.1} s | {} | {} | {lines} | {megabytes} MB |",
            beside_search(writing),
            beside_search(checking)
        );
    }
    std::fs::remove_file(path).expect("it can be removed");
}
