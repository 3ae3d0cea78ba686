//! Times `cgt` beside its peers, as whole processes that run in turn: `cargo bench -- [GROUP…] [--runs N]`.
//!
//! The peers are GPL or AGPL, so they are built apart, into `target/peers`, and only ever run.

mod proofs;
mod random;
mod survey;

use std::io::Read;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::Instant;
use wait4::Wait4;

struct Run {
    seconds: f64,
    mebibytes: f64,
    output: String,
}

fn peers_folder() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("benches/peers")
}

fn measure(command: &mut Command) -> Run {
    let (start, mut output) = (Instant::now(), String::new());
    let mut child = command.current_dir(peers_folder()).stdout(Stdio::piped()).spawn().expect("it can be started");
    child.stdout.take().expect("it is piped").read_to_string(&mut output).expect("it prints text");
    let usage = child.wait4().expect("it ends");
    assert!(usage.status.success(), "{command:?} failed");
    Run { seconds: start.elapsed().as_secs_f64(), mebibytes: usage.rusage.maxrss as f64 / f64::from(1 << 20), output }
}

fn cgt(input: &str) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_cgt"));
    command.args(["-e", input]);
    command
}

/// The command for a peer, which is built first if need be.
fn peer(line: &str) -> Command {
    let (line, input) = line.split_once(" < ").map_or((line, None), |(line, input)| (line, Some(input)));
    let (root, mut words) = (Path::new(env!("CARGO_MANIFEST_DIR")).join("target/peers"), line.split(' '));
    let name = words.next().expect("a peer has a name");
    let source: &[&str] = match name {
        "cgt-peer" => &["--path", "cgt-crate"],
        "ogsolve" => &["ogsolve@0.0.7"],
        "igsolve" => &["igsolve@0.1.2"],
        _ => &[],
    };
    let program = match name {
        // `python3` may be a wrapper script, whose time should not count.
        "python3" => measure(Command::new(name).args(["-c", "import sys; print(sys.executable)"])).output.trim().into(),
        _ => root.join("bin").join(name),
    };
    if !program.exists() && name == "mex-loop" {
        std::fs::create_dir_all(root.join("bin")).expect("the folder can be made");
        measure(Command::new("cc").args(["-O2", "mex-loop.c", "-o"]).arg(&program));
    } else if !program.exists() {
        measure(Command::new(env!("CARGO")).args(["install", "--quiet", "--root"]).arg(&root).args(source));
    }
    let mut command = Command::new(program);
    command.args(words);
    if let Some(input) = input {
        command.stdin(std::fs::File::open(peers_folder().join(input)).expect("the input is there"));
    }
    command
}

fn median(values: impl Iterator<Item = f64>) -> f64 {
    let mut values: Vec<f64> = values.collect();
    values.sort_by(f64::total_cmp);
    values[values.len() / 2]
}

fn summary(runs: &[Run]) -> String {
    let (seconds, mebibytes) =
        (median(runs.iter().map(|run| run.seconds)), median(runs.iter().map(|run| run.mebibytes)));
    format!("{seconds:.*} s, {mebibytes:.0} MiB", if seconds < 1.0 { 3 } else { 1 })
}

fn main() {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let runs = arguments.iter().find_map(|argument| argument.parse().ok()).unwrap_or(3);
    let groups: Vec<&String> = arguments.iter().filter(|argument| argument.starts_with(char::is_alphabetic)).collect();
    println!("| Workload | cgt | Peer | Its time and memory | Ratio |\n|---|--:|---|--:|--:|");
    for row in include_str!("../workloads.tsv").lines().filter(|row| !row.starts_with('#')) {
        let [group, name, input, expected, ref rival @ ..] = row.split('\t').collect::<Vec<_>>()[..] else {
            panic!("{row}")
        };
        if !groups.is_empty() && !groups.iter().any(|wanted| *wanted == group) {
            continue;
        }
        let (mut ours, mut theirs) = (Vec::new(), Vec::new());
        for _ in 0..if rival.is_empty() { 1 } else { runs } {
            let run = measure(&mut cgt(input));
            assert_eq!(run.output.trim(), expected, "{name}");
            ours.push(run);
            theirs.extend(rival.first().map(|line| measure(&mut peer(line))));
        }
        let comparison = rival.first().and_then(|line| line.split(' ').next()).map_or("| |".into(), |program| {
            let ratio = median(ours.iter().zip(&theirs).map(|(ours, theirs)| theirs.seconds / ours.seconds));
            format!("{} | {} | {ratio:.1}×", program.replace("cgt-peer", "`cgt` crate"), summary(&theirs))
        });
        println!("| {name} | {} | {comparison} |", summary(&ours));
    }
    if groups.is_empty() || groups.iter().any(|wanted| *wanted == "random") {
        random::compare(runs);
    }
    if groups.is_empty() || groups.iter().any(|wanted| *wanted == "surveys") {
        survey::compare(runs);
    }
    if groups.is_empty() || groups.iter().any(|wanted| *wanted == "proofs") {
        proofs::report();
    }
}
