//! A false proof never passes. Whatever the checker accepts of a damaged proof is tested by plain play, with no cut, map or total.

use super::*;
use crate::{MemoryFiles, Session, Settings};
use fastrand::Rng;
use std::sync::Arc;

/// A mutant with more positions than this is not played out.
const MOST_STATES: usize = 30_000;

const THEOREMS: &[&str] = &[
    "domineering(3, 3), ±1",
    "domineering(\"....|.#..|....\"), Right",
    "cram(2, 4) + *, 0",
    "clobber(\"xox|oxo\"), ↑",
    "konane(\"xo.o.|.x..x\"), Left",
    "toads_and_frogs(\"TT.FF\") + 1/2, *",
    "amazons(\"x..|..o\"), 0",
    "snort(cycle_graph(5)), col(path_graph(3))",
    "torus(ruleset(spread(rule(\".\", \"x\"), [\".\" => \"o\"]), rule(\"o.\", \"##\")))(2, 3), Left",
    "kayles(6) + nim(2), grundys_game(7)",
    "subtraction([1, 2], [2, 3])(6) + {1|{0|-3/4}}, {1/2|↓}",
];

fn proof_of(theorem: &str) -> String {
    let (files, mut settings) = (Arc::new(MemoryFiles::default()), Settings::default());
    settings.files = Some(files.clone());
    Session::new(settings).run("test", &format!("save(proof({theorem}), \"p.proof\")"), &mut Vec::new()).unwrap();
    String::from_utf8(crate::FileSystem::read(&*files, Path::new("p.proof"), usize::MAX).unwrap()).unwrap()
}

type State = (Vec<(usize, bool)>, i128, usize, bool);

fn state(mut sum: Sum, is_first: bool) -> State {
    sum.games.sort_unstable();
    (sum.games, sum.number, sum.nimber, is_first)
}

/// Whether Left wins each of the claims in finitely many moves, by working back from the ends of play.
fn plain_play(checker: &mut Checker) -> Option<Vec<bool>> {
    let mut states = indexmap::IndexSet::<State>::new();
    let roots = Vec::from_iter(
        checker.claims.iter().map(|(claim, _)| states.insert_full(state(claim.sum.clone(), claim.is_first)).0),
    );
    let (mut options, mut games) = (Vec::<Vec<usize>>::new(), HashMap::new());
    while let Some((terms, number, nimber, is_first)) = states.get_index(options.len()).cloned() {
        let (sum, mut next) = (Sum { games: terms, number, nimber }, Vec::new());
        for Move { place, remains } in checker.moves(&sum, if is_first { LEFT } else { RIGHT }).ok()? {
            let mut after = sum.clone();
            let is_negative = place.is_some_and(|place| after.games.remove(place).1);
            let mut add = |key, game| {
                let place = *games.entry(key).or_insert_with(|| {
                    checker.games.push((game, 0));
                    checker.games.len() - 1
                });
                after.games.push((place, is_negative));
            };
            match remains {
                Remains::Letters(rules, letters) => {
                    add((rules, letters.clone(), 0), Game::Position(rules, letters.into()))
                }
                Remains::Heaps(rules, sizes) => {
                    sizes.into_iter().for_each(|size| add((rules, Vec::new(), size), Game::Heap(rules, size)))
                }
                Remains::Sum(option) => after.add(&option, is_negative).ok()?,
            }
            next.push(states.insert_full(state(after, !is_first)).0);
        }
        options.push((states.len() < MOST_STATES).then_some(next)?);
    }
    let (mut wins, mut has_grown) = (vec![false; states.len()], true);
    while std::mem::take(&mut has_grown) {
        for at in (0..states.len()).rev() {
            let mut after = options[at].iter().map(|&option| wins[option]);
            let is_won = if states[at].3 { after.any(|wins| wins) } else { after.all(|wins| wins) };
            has_grown |= std::mem::replace(&mut wins[at], is_won) != is_won;
        }
    }
    Some(roots.into_iter().map(|root| wins[root]).collect())
}

fn mutated(random: &mut Rng, proof: &str) -> Vec<String> {
    let mut lines = Vec::from_iter(proof.lines().map(String::from));
    // The rules are in the first few lines.
    let end = if random.u8(..4) == 0 { lines.len().min(5) } else { lines.len() };
    let at = random.usize(1..end);
    let other = lines[random.usize(1..lines.len())].clone();
    let mut words = Vec::from_iter(lines[at].split(' ').map(String::from));
    let word = random.usize(..words.len());
    match random.u8(..8) {
        0 => drop(lines.remove(at)),
        1 => lines.insert(at, other),
        kind => {
            let mut letters = Vec::from_iter(words[word].chars());
            let place = random.usize(..letters.len());
            match kind {
                2 => drop(words.remove(word)),
                3 => words[word] = random.choice(Vec::from_iter(other.split(' '))).unwrap().into(),
                4 => {
                    words[word] =
                        if words[word] == "+" { "-".into() } else { format!("-{}", words[word]).replace("--", "") }
                }
                5 => words[word] += random.choice([",1", ",-1", ",-1/2", ",*1", ",g1", ",-g2"]).unwrap(),
                _ => {
                    let alike = if letters[place].is_ascii_digit() { "0123456789" } else { ".#xoTFlr" };
                    letters[place] = random.choice(Vec::from_iter(alike.chars())).unwrap();
                    words[word] = String::from_iter(letters);
                }
            }
            lines[at] = words.join(" ");
        }
    }
    lines
}

#[test]
fn every_claim_that_is_accepted_of_a_mutant_is_true() {
    let (mut random, mut changed_and_whole, mut refused) = (Rng::with_seed(1), 0, 0);
    for theorem in THEOREMS {
        let proof = proof_of(theorem);
        let report = check(proof.as_bytes()).unwrap();
        let claims = |lines: &mut dyn Iterator<Item = &str>| {
            let mut checker = Checker::default();
            let accepted =
                Vec::from_iter(lines.skip(1).take_while(|line| checker.read_line(line).is_ok()).map(String::from));
            (checker, accepted)
        };
        let (mut whole, original) = claims(&mut proof.lines());
        assert!(plain_play(&mut whole).expect(theorem).into_iter().all(|wins| wins), "{theorem}");
        for _ in 0..150 {
            let lines = mutated(&mut random, &proof);
            let (mut checker, accepted) = claims(&mut lines.iter().map(String::as_str));
            let verdict = check(lines.join("\n").as_bytes());
            refused += usize::from(verdict.is_err());
            changed_and_whole += usize::from(verdict.is_ok_and(|other| other != report));
            if original.starts_with(&accepted) {
                continue;
            }
            // A conclusion is played out as the claims that it stands for.
            if let (Some(_), Some(last)) = (&checker.report, accepted.last()) {
                let words = Vec::from_iter(last.split(' '));
                let (g, h) = (checker.sum(words[1]).unwrap(), checker.sum(words[3]).unwrap());
                let goals = [
                    (false, false, ">= = >"),
                    (false, true, "|> > ||"),
                    (true, false, "<= = <"),
                    (true, true, "<| < ||"),
                ];
                for (is_reversed, is_first, _) in
                    goals.into_iter().filter(|goal| goal.2.split(' ').any(|it| it == words[2]))
                {
                    let mut sum = Sum::default();
                    sum.add(&g, is_reversed).and(sum.add(&h, !is_reversed)).unwrap();
                    checker.claims.push((Claim { sum, is_first }, 0));
                }
            }
            assert!(plain_play(&mut checker).unwrap_or_default().into_iter().all(|wins| wins), "{}", lines.join("\n"));
        }
    }
    assert!(
        refused > 1200 && changed_and_whole > 0,
        "{refused} were refused, and {changed_and_whole} proved something else"
    );
}

#[test]
fn garbled_bytes_never_crash_the_reader() {
    let mut random = Rng::with_seed(2);
    let pieces = [
        "9999999999999999999999",
        "65536",
        "-",
        " ",
        "\n",
        "\0",
        "é",
        ":",
        "@",
        "/",
        "(",
        ")",
        "*",
        "g",
        "|",
        "1/0",
        "then",
        "\r",
    ];
    for theorem in THEOREMS {
        let proof = proof_of(theorem).into_bytes();
        for _ in 0..200 {
            let (mut bytes, at) = (proof.clone(), random.usize(..proof.len()).min(random.usize(..proof.len())));
            let piece = random.choice(pieces).unwrap().as_bytes();
            bytes.splice(
                at..bytes.len().min(at + random.usize(..3)),
                piece[..random.usize(1..=piece.len())].iter().copied(),
            );
            if let Err((line, _)) = check(&bytes[..]) {
                assert!(line <= bytes.split(|&byte| byte == b'\n').count() + 1);
            }
        }
    }
}

#[track_caller]
fn fails(lines: &str, line: usize, reason: &str) {
    let (at, complaint) = check(format!("cgt proof 1\n{}", lines.replace("; ", "\n")).as_bytes()).unwrap_err();
    assert!(at == line && complaint.contains(reason), "line {at}: {complaint}");
}

#[test]
fn forgeries_fail_at_the_line_that_is_false() {
    const DOMINEERING: &str = "grid #. 2 3 plane; move left :.# 1,0:.#; move right :.# 0,1:.#; position 1 ......";
    // Two columns, with Right's moves between them left out.
    let split = "position 1 .##.; second g2; first g1 1 g2:1,4 g2:2,5 / 1 1";
    fails(&format!("{DOMINEERING}; {split}"), 8, "across two");
    fails(&format!("{DOMINEERING}; position 1 .##.; second g2; first g1 1 g2:1,4 g2:1,4 / 1 1"), 8, "overlap");
    fails(&format!("{DOMINEERING}; position 1 .##.; second g2; first g1 1 g2:0,3 / 1"), 8, "differs");
    // A transposition that keeps the players, and a column laid along a row.
    fails(&format!("{DOMINEERING}; map 1 + #. 0 3 - 1 4 -"), 6, "no symmetry");
    fails(&format!("{DOMINEERING}; position 1 .##.; second g2; first g1 1 g2:1,2 / 1"), 8, "no symmetry");
    // Claims that rest on themselves.
    fails("second *1; case / 1", 3, "complete before");
    fails("form g1 |", 2, "complete before");
    // A move that is added after a claim has relied on the rules.
    fails("heaps; heap 1 1; second g1; take right 1 leave 0", 5, "straight after");
    // In a game that goes on for ever, the mirror strategy only draws.
    fails("grid #ab 1 1 plane; move both :abba; position 1 a; so g1 >= g1 /", 5, "other games");
    fails("second *1; so *1 >= 0 / 1", 3, "no `case` line");
    fails("first *1 1 /; so *1,*1 |> 0 / 1 1", 3, "so many of the claims");
    fails("so *1 >= 0 /", 2, "does not win the rest");
    fails("so 0 |> 0 /", 2, "does not win the rest");
    fails("form |; so 0 >= 0 /", 2, "nothing uses");
    fails("first *1 1 /", 3, "ends before");
    fails("so 0 >= 0 /; so 0 >= 0 /", 3, "nothing may follow");
    // Left's move in `a` is stopped by the `b` beside it, so that cannot be left out of the piece.
    let stopped = "graph #abc 3 0-1; move left :a# spread :aa; move left :c#; position 1 abc; position 1 a; second g2";
    fails(&format!("{stopped}; first g1 1 g2:0 / 1"), 8, "beyond it");
}

#[test]
fn the_example_in_the_manual_holds() {
    let example = include_str!("../docs/proof-format.md").split("```").nth(1).unwrap().strip_prefix("text\n").unwrap();
    assert!(check(example.as_bytes()).unwrap().contains("Proved: g1 |> 0"));
}
