//! The checker of cgt's proofs. It is all that has to be trusted, so it is small and dull, and uses nothing but the
//! standard library. `docs/proof-format.md` describes the lines that it reads, and says why each rule is sound.
//!
//! ```sh
//! rustc -O checker.rs
//! ./checker result.proof
//! ```
//!
//! It reads one line at a time. A line refers only to earlier lines, so no argument can go round in a circle.

use std::collections::{BTreeSet, HashMap};
use std::fs::File;
use std::io::{BufRead, BufReader, Read, Write};
use std::path::Path;
use std::process::ExitCode;

const HEADING: &str = "cgt proof 1";
const MOST_LINE_BYTES: u64 = 1 << 26;
const MOST_SITES: usize = 1 << 16;
const MOST_LETTERS: usize = 64;
/// The most options of one game, and the largest heap or nimber.
const MOST_OPTIONS: usize = 1_000_000;
/// The most cells that may be visited in laying the moves of all the rules on their surfaces.
const MOST_LAID_CELLS: usize = 200_000_000;
/// Numbers are counted in steps of `2^-40`, and stay below `2^60` in size.
const ONE: i128 = 1 << 40;
const MOST_NUMBER: i128 = ONE << 60;

type Check<T> = Result<T, String>;

fn require(holds: bool, complaint: &str) -> Check<()> {
    if holds { Ok(()) } else { Err(complaint.to_string()) }
}

/// A natural number in plain digits, which must be below a limit.
fn natural(word: &str, limit: usize) -> Check<usize> {
    let is_plain = word.bytes().all(|byte| byte.is_ascii_digit());
    match word.parse::<usize>() {
        Ok(number) if is_plain && number < limit => Ok(number),
        _ if word.is_empty() => Err("a whole number is missing".to_string()),
        _ => Err(format!("`{word}` should be a whole number below {limit}")),
    }
}

/// The place in a list of something that is counted from 1.
fn place(kind: &str, word: &str, count: usize) -> Check<usize> {
    match natural(word, count + 1) {
        Ok(number) if number > 0 => Ok(number - 1),
        _ => Err(format!("no {kind} that is complete before this line has the number `{word}`")),
    }
}

fn integer(word: &str, limit: usize) -> Check<i64> {
    match word.strip_prefix('-') {
        Some(size) => Ok(-(natural(size, limit)? as i64)),
        None => Ok(natural(word, limit)? as i64),
    }
}

fn number(word: &str) -> Check<i128> {
    let (numerator, denominator) = word.split_once('/').unwrap_or((word, "1"));
    let is_plain = !word.contains('+');
    match (numerator.parse::<i64>(), denominator.parse::<u64>()) {
        (Ok(above), Ok(below)) if is_plain && below.is_power_of_two() && i128::from(below) <= ONE => {
            Ok(i128::from(above) * (ONE / i128::from(below)))
        }
        _ => Err(format!("`{word}` is no game, nimber or number whose denominator is a power of 2 up to 2^40")),
    }
}

// Players are 0 and 1, so that they can index a pair.
const LEFT: usize = 0;
const RIGHT: usize = 1;

fn players(word: &str) -> Check<&'static [usize]> {
    match word {
        "left" => Ok(&[LEFT]),
        "right" => Ok(&[RIGHT]),
        "both" => Ok(&[LEFT, RIGHT]),
        _ => Err(format!("`{word}` should be `left`, `right` or `both`")),
    }
}

// ----- Rules on a grid or a graph -----

/// A letter is its place in the alphabet. The first is the void, which is out of play.
type Letter = u8;
const VOID: Letter = 0;

/// What a move does to one site: for each letter, what it becomes, or `None` if it stops the move.
type Table = Vec<Option<Letter>>;

/// A table, with sets of its letters as bits.
struct Effect {
    table: Table,
    accepts: u64,
    changes: u64,
    /// The letters that it changes or refuses.
    heeds: u64,
}

impl Effect {
    /// A walk needs its sites to be in play. A spread passes over the void.
    fn is_walked(&self) -> bool {
        self.table[VOID as usize].is_none()
    }
}

/// One way to lay a move on the surface: its sites in order, each with the number of its effect.
type Placement = Vec<(usize, usize)>;

#[derive(Clone)]
struct Cell {
    /// Rows and columns from the cell before. On a graph there are none, and a step follows any arc.
    step: Option<(i64, i64)>,
    table: Table,
}

struct Walk {
    cells: Vec<Cell>,
    /// The first cell that repeats, and the one after the last.
    repeat: Option<(usize, usize)>,
}

enum Surface {
    Grid { rows: usize, columns: usize, wraps: [bool; 2] },
    Graph(Vec<BTreeSet<usize>>),
}

impl Surface {
    fn sites(&self) -> usize {
        match self {
            Surface::Grid { rows, columns, .. } => rows * columns,
            Surface::Graph(arcs) => arcs.len(),
        }
    }

    /// The other sites that a step leads to.
    fn after(&self, site: usize, step: Option<(i64, i64)>) -> Check<Vec<usize>> {
        let moved = |place: usize, by: i64, length: usize, wraps: bool| {
            let to = if wraps { (place as i64 + by).rem_euclid(length as i64) } else { place as i64 + by };
            if 0 <= to && to < length as i64 { Some(to as usize) } else { None }
        };
        let sites = match (self, step) {
            (Surface::Graph(arcs), None) => arcs[site].iter().copied().collect(),
            (&Surface::Grid { rows, columns, wraps }, Some((down, across))) => {
                match (moved(site / columns, down, rows, wraps[0]), moved(site % columns, across, columns, wraps[1])) {
                    (Some(row), Some(column)) => vec![row * columns + column],
                    _ => Vec::new(),
                }
            }
            _ => return Err("a step has rows and columns on a grid, and nothing on a graph".to_string()),
        };
        Ok(sites.into_iter().filter(|&to| to != site).collect())
    }
}

/// A move that is being laid on the surface: what it does so far to each site, and where its last walk ended.
#[derive(Clone)]
struct Draft {
    tables: Vec<(usize, Table)>,
    last: usize,
}

impl Draft {
    /// Adds one more change to a site, and says whether some letter there would still allow the move.
    fn apply(&mut self, site: usize, table: &Table) -> bool {
        match self.tables.iter_mut().find(|entry| entry.0 == site) {
            Some((_, earlier)) => {
                earlier.iter_mut().for_each(|letter| *letter = letter.and_then(|between| table[between as usize]));
                earlier.iter().any(Option::is_some)
            }
            None => {
                self.tables.push((site, table.clone()));
                table.iter().any(Option::is_some)
            }
        }
    }
}

struct Board {
    alphabet: Vec<char>,
    surface: Surface,
    effects: Vec<Effect>,
    effect_numbers: HashMap<Table, usize>,
    placements: [BTreeSet<Placement>; 2],
}

impl Board {
    fn new(alphabet: &str, surface: Surface) -> Check<Board> {
        let alphabet: Vec<char> = alphabet.chars().collect();
        require((1..=MOST_LETTERS).contains(&alphabet.len()), "an alphabet has from 1 to 64 letters")?;
        require(alphabet.iter().collect::<BTreeSet<_>>().len() == alphabet.len(), "a letter comes twice")?;
        require((1..=MOST_SITES).contains(&surface.sites()), "a surface has from 1 to 65,536 sites")?;
        Ok(Board {
            alphabet,
            surface,
            effects: Vec::new(),
            effect_numbers: HashMap::new(),
            placements: Default::default(),
        })
    }

    fn letters(&self, word: &str) -> Check<Vec<Letter>> {
        let letter = |wanted| self.alphabet.iter().position(|&letter| letter == wanted).map(|place| place as Letter);
        word.chars()
            .map(letter)
            .collect::<Option<_>>()
            .ok_or(format!("`{word}` has a letter that is not in the alphabet"))
    }

    fn effect_number(&mut self, table: Table) -> usize {
        if let Some(&number) = self.effect_numbers.get(&table) {
            return number;
        }
        let (mut accepts, mut changes, mut heeds) = (0, 0, 0);
        for (old, &new) in table.iter().enumerate() {
            accepts |= u64::from(new.is_some()) << old;
            changes |= u64::from(new.is_some_and(|new| new as usize != old)) << old;
            heeds |= u64::from(new != Some(old as Letter)) << old;
        }
        self.effect_numbers.insert(table.clone(), self.effects.len());
        self.effects.push(Effect { table, accepts, changes, heeds });
        self.effects.len() - 1
    }

    fn cell(&self, word: &str, is_spread: bool) -> Check<Cell> {
        let (step, pairs) = word.split_once(':').ok_or(format!("`{word}` is no cell"))?;
        let step = match step.split_once(',') {
            Some((down, across)) => Some((integer(down, MOST_SITES + 1)?, integer(across, MOST_SITES + 1)?)),
            None => require(step.is_empty(), "a step is two numbers with a comma between").map(|()| None)?,
        };
        let mut table = vec![None; self.alphabet.len()];
        for pair in self.letters(pairs)?.chunks(2) {
            require(
                pair.len() == 2 && pair[0] != VOID,
                "a cell lists pairs of letters, and none starts with the void",
            )?;
            require(table[pair[0] as usize].replace(pair[1]).is_none(), "a cell reads a letter twice")?;
        }
        table[VOID as usize] = if is_spread { Some(VOID) } else { None };
        Ok(Cell { step, table })
    }

    fn walk(&self, words: &[&str]) -> Check<Walk> {
        let (mut cells, mut brackets) = (Vec::new(), Vec::new());
        for &word in words {
            match word {
                "(" | ")" => brackets.push((word, cells.len())),
                _ => cells.push(self.cell(word, false)?),
            }
        }
        require(cells.first().is_some_and(|first| first.step.is_none()), "a walk starts with a cell that has no step")?;
        match brackets[..] {
            [] => Ok(Walk { cells, repeat: None }),
            [("(", start), (")", end)] if 0 < start && start < end => Ok(Walk { cells, repeat: Some((start, end)) }),
            _ => Err("a walk has at most one repeat, which is not empty and comes after its first cell".to_string()),
        }
    }

    /// Every way to go on from a draft with one walk and its spread.
    fn lay_walk(&self, from: &Draft, walk: &Walk, spread: &[Cell], work: &mut usize) -> Check<Vec<Draft>> {
        let mut laid = Vec::new();
        // Each is a draft, the sites of this walk so far, and the cell that is to lie on the last of those.
        let mut pending = vec![(from.clone(), vec![from.last], 0)];
        while let Some((mut draft, path, index)) = pending.pop() {
            *work += (draft.tables.len() + spread.len() + 1) * (1 + self.alphabet.len() / 8);
            require(*work <= MOST_LAID_CELLS, "these rules have too many placements")?;
            draft.last = path[path.len() - 1];
            if !draft.apply(draft.last, &walk.cells[index].table) {
                continue;
            }
            let nexts = match walk.repeat {
                Some((start, end)) if index + 1 == start || index + 1 == end => vec![start, end],
                _ => vec![index + 1],
            };
            for next in nexts {
                let Some(cell) = walk.cells.get(next) else {
                    laid.push(self.with_spread(draft.clone(), path[0], spread)?);
                    continue;
                };
                for site in self.surface.after(draft.last, cell.step)? {
                    if !path.contains(&site) {
                        *work += path.len() + draft.tables.len();
                        pending.push((draft.clone(), [&path[..], &[site]].concat(), next));
                    }
                }
            }
        }
        Ok(laid)
    }

    fn with_spread(&self, mut draft: Draft, centre: usize, spread: &[Cell]) -> Check<Draft> {
        let mut reached = BTreeSet::new();
        for cell in spread {
            for site in self.surface.after(centre, cell.step)? {
                if reached.insert(site) {
                    draft.apply(site, &cell.table);
                }
            }
        }
        Ok(draft)
    }

    /// Reads a move, and lays it on the surface in every way.
    fn add_move(&mut self, movers: &[usize], words: &[&str], work: &mut usize) -> Check<()> {
        let mut drafts: Vec<Draft> = (0..self.surface.sites()).map(|last| Draft { tables: Vec::new(), last }).collect();
        for stage in words.split(|&word| word == "then") {
            let end = stage.iter().position(|&word| word == "spread").unwrap_or(stage.len());
            let spread = stage[end..].iter().skip(1).map(|word| self.cell(word, true)).collect::<Check<Vec<_>>>()?;
            require(end == stage.len() || !spread.is_empty(), "a spread has at least one cell")?;
            let mut later = Vec::new();
            for words in stage[..end].split(|&word| word == "or") {
                let walk = self.walk(words)?;
                for draft in &drafts {
                    later.extend(self.lay_walk(draft, &walk, &spread, work)?);
                }
            }
            drafts = later;
        }
        for draft in drafts {
            let mut placement: Placement = Vec::new();
            for (site, table) in draft.tables {
                placement.push((site, self.effect_number(table)));
            }
            placement.sort_unstable();
            for &mover in movers {
                self.placements[mover].insert(placement.clone());
            }
        }
        Ok(())
    }

    /// The different positions that a player can move to, in the order of the alphabet.
    fn options(&self, letters: &[Letter], player: usize) -> Vec<Vec<Letter>> {
        let mut options = Vec::new();
        for placement in &self.placements[player] {
            let new = |&(site, effect): &(usize, usize)| self.effects[effect].table[letters[site] as usize];
            if placement.iter().all(|cell| new(cell).is_some()) {
                let mut option = letters.to_vec();
                placement.iter().for_each(|cell| option[cell.0] = new(cell).unwrap_or(VOID));
                options.push(option);
            }
        }
        options.retain(|option| option != letters);
        options.sort_unstable();
        options.dedup();
        options
    }

    /// A player's placements as they are when only some sites are in play. `image` gives those their new numbers.
    fn placements_within(&self, player: usize, image: &[Option<usize>]) -> Vec<Placement> {
        let mut within = Vec::new();
        for placement in &self.placements[player] {
            if placement.iter().all(|&(site, effect)| image[site].is_some() || !self.effects[effect].is_walked()) {
                within.push(placement.iter().filter_map(|&(site, effect)| Some((image[site]?, effect))).collect());
            }
        }
        within
    }

    /// Tests that a map takes the placements within its domain to just those within its range.
    fn check_map(&mut self, map: &Map, is_impartial: bool) -> Check<()> {
        let mut range = vec![None; self.surface.sites()];
        for &site in map.sites.iter().flatten() {
            require(range[site].replace(site).is_none(), "this map takes two sites to one")?;
        }
        let mut renamed_effects = HashMap::new();
        let renames = map.letters.iter().enumerate().any(|(old, &new)| old != new as usize);
        for player in LEFT..=if is_impartial { LEFT } else { RIGHT } {
            let mut images = self.placements_within(player, &map.sites);
            for (_, effect) in images.iter_mut().flatten().filter(|_| renames) {
                *effect = *renamed_effects.entry(*effect).or_insert_with(|| self.renamed(*effect, &map.letters));
            }
            images.iter_mut().for_each(|image| image.sort_unstable());
            let mut wanted = self.placements_within(if map.negates { 1 - player } else { player }, &range);
            for placements in [&mut images, &mut wanted].iter_mut() {
                placements.sort_unstable();
                placements.dedup();
            }
            require(images == wanted, "this map is no symmetry of the rules")?;
        }
        Ok(())
    }

    fn renamed(&mut self, effect: usize, letters: &[Letter]) -> usize {
        let mut table = vec![None; letters.len()];
        for (old, new) in self.effects[effect].table.iter().enumerate() {
            table[letters[old] as usize] = new.map(|new| letters[new as usize]);
        }
        self.effect_number(table)
    }

    /// Tests that a position is at least as good for `keeper` as the sum of some pieces of it. `piece_of` gives the
    /// piece that each site is in.
    fn check_cut(&self, letters: &[Letter], piece_of: &[Option<usize>], keeper: usize) -> Check<()> {
        let is_possible = |placement: &Placement, may: &[u64]| {
            placement.iter().all(|&(site, effect)| {
                let effect = &self.effects[effect];
                may[site] & effect.accepts != 0 || !effect.is_walked()
            })
        };
        // For each site, the letters other than the void that it may ever hold.
        let mut may: Vec<u64> = letters.iter().map(|&letter| (1 << letter) & !1).collect();
        let mut possible = Vec::new();
        let mut has_grown = true;
        while has_grown {
            has_grown = false;
            possible.clear();
            for (player, placements) in self.placements.iter().enumerate() {
                for placement in placements {
                    if is_possible(placement, &may) {
                        possible.push((player, placement));
                        has_grown |= self.add_later_letters(placement, &mut may);
                    }
                }
            }
        }
        for (player, placement) in possible {
            if placement.iter().all(|&(site, effect)| may[site] & self.effects[effect].changes == 0) {
                continue;
            }
            let walked =
                || placement.iter().filter(|cell| self.effects[cell.1].is_walked()).map(|cell| piece_of[cell.0]);
            let piece = walked().next().flatten();
            let lies_in_a_piece = piece.is_some() && walked().all(|other| other == piece);
            let keeps_to_it = placement
                .iter()
                .all(|&(site, effect)| piece_of[site] == piece || may[site] & self.effects[effect].heeds == 0);
            require(
                lies_in_a_piece || player == keeper,
                "a move of the opponent's could lie outside the pieces, or across two",
            )?;
            require(keeps_to_it || !lies_in_a_piece, "a move in one piece could spread beyond it")?;
        }
        Ok(())
    }

    /// Adds the letters that a placement may write, and says whether any is new.
    fn add_later_letters(&self, placement: &Placement, may: &mut [u64]) -> bool {
        let mut has_grown = false;
        for &(site, effect) in placement {
            let mut olds = may[site] & self.effects[effect].changes;
            while olds != 0 {
                let new = self.effects[effect].table[olds.trailing_zeros() as usize].unwrap_or(VOID);
                has_grown |= (1 << new) & !1 & !may[site] != 0;
                may[site] |= (1 << new) & !1;
                olds &= olds - 1;
            }
        }
        has_grown
    }
}

/// Takes some sites to others and renames the letters. It may also exchange the players.
struct Map {
    rules: usize,
    sites: Vec<Option<usize>>,
    letters: Vec<Letter>,
    negates: bool,
}

// ----- Rules for heaps -----

/// A move takes `amount` counters, or any multiple of `period` more, and leaves so many heaps, none of them empty.
#[derive(Clone, PartialEq)]
struct Take {
    amount: usize,
    period: usize,
    heaps: usize,
    are_unequal: bool,
}

/// The different lists of heaps that a player can leave, each with its least heap first, in the order of a dictionary.
fn heap_options(takes: &[Take], size: usize) -> Check<Vec<Vec<usize>>> {
    let mut options = Vec::new();
    for take in takes {
        let period = if take.period == 0 { size + 1 } else { take.period };
        for rest in (take.amount..=size).step_by(period).map(|amount| size - amount) {
            match take.heaps {
                0 => options.extend(Some(Vec::new()).filter(|_| rest == 0 && size > 0)),
                1 => options.extend(Some(vec![rest]).filter(|_| rest > 0)),
                2 => options
                    .extend((1..=rest / 2).filter(|a| !take.are_unequal || 2 * a < rest).map(|a| vec![a, rest - a])),
                _ => {
                    for a in 1..=rest / 3 {
                        options.extend((a..=(rest - a) / 2).map(|b| vec![a, b, rest - a - b]));
                        require(options.len() <= MOST_OPTIONS, "this heap has too many options")?;
                    }
                }
            }
            require(options.len() <= MOST_OPTIONS, "this heap has too many options")?;
        }
    }
    options.sort_unstable();
    options.dedup();
    Ok(options)
}

// ----- Games and their sums -----

enum Moves {
    OnBoard(Board),
    OnHeaps([Vec<Take>; 2]),
}

struct Rules {
    moves: Moves,
    /// The lines that state them.
    text: Vec<String>,
    is_impartial: bool,
}

/// Some games by their places, each with whether it is negated; a number; and the size of a nimber.
#[derive(Clone, Default)]
struct Sum {
    games: Vec<(usize, bool)>,
    number: i128,
    nimber: usize,
}

impl Sum {
    fn add(&mut self, other: &Sum, is_negated: bool) -> Check<()> {
        self.games.extend(other.games.iter().map(|&(game, is_negative)| (game, is_negative != is_negated)));
        self.number += if is_negated { -other.number } else { other.number };
        self.nimber ^= other.nimber;
        require(self.number.abs() < MOST_NUMBER, "this number is too large")?;
        require(self.games.len() <= MOST_OPTIONS, "this sum is too long")
    }
}

enum Game {
    Position(usize, Box<[Letter]>),
    Heap(usize, usize),
    /// `is_plain` says that all its followers are forms too, so that play in it ends.
    Form {
        options: Box<[Vec<Sum>; 2]>,
        is_plain: bool,
        text: String,
    },
    /// Each player's options, if they have been listed.
    Trusted {
        options: Box<[Option<Listed>; 2]>,
        text: String,
    },
}

/// Some options, with the place of the line that lists them.
type Listed = (Vec<Sum>, usize);

/// What a move leaves in place of the game or the number that it is made in.
enum Remains {
    Sum(Sum),
    Letters(usize, Vec<Letter>),
    Heaps(usize, Vec<usize>),
}

/// A move in a sum. It is made in the game at this place in the sum, or else in its number or its nimber.
struct Move {
    place: Option<usize>,
    remains: Remains,
}

/// That Left wins a sum, by moving first or by moving second.
struct Claim {
    sum: Sum,
    is_first: bool,
}

/// Things of one kind, each with the place of its line among the uses.
type Stated<T> = Vec<(T, usize)>;

#[derive(Default)]
struct Checker {
    rules: Stated<Rules>,
    maps: Stated<Map>,
    games: Stated<Game>,
    claims: Stated<Claim>,
    /// For each line that states something: its number, or 0 once it has been used.
    unused: Vec<usize>,
    line: usize,
    /// Whether the last rules may still get moves.
    are_rules_open: bool,
    laid_cells: usize,
    /// The claim whose cases are being read, with the moves of Right's that are still to be answered, the next last.
    open: Option<(Sum, Vec<Move>)>,
    trusted_lists: usize,
    report: Option<String>,
}

impl Checker {
    fn state<T>(&mut self, thing: T) -> (T, usize) {
        self.unused.push(self.line);
        (thing, self.unused.len() - 1)
    }

    fn use_rules(&mut self, word: &str) -> Check<usize> {
        let rules = place("set of rules", word, self.rules.len())?;
        self.unused[self.rules[rules].1] = 0;
        Ok(rules)
    }

    fn board(&self, rules: usize) -> Check<&Board> {
        match &self.rules[rules].0.moves {
            Moves::OnBoard(board) => Ok(board),
            Moves::OnHeaps(_) => Err("these rules are for heaps".to_string()),
        }
    }

    fn check_map(&mut self, map: &Map) -> Check<()> {
        let Rules { moves, is_impartial, .. } = &mut self.rules[map.rules].0;
        match moves {
            Moves::OnBoard(board) => board.check_map(map, *is_impartial),
            Moves::OnHeaps(_) => Err("these rules are for heaps".to_string()),
        }
    }

    fn use_game(&mut self, word: &str) -> Check<usize> {
        let game =
            place("game", word.strip_prefix('g').ok_or_else(|| format!("`{word}` is no game"))?, self.games.len())?;
        self.unused[self.games[game].1] = 0;
        Ok(game)
    }

    fn sum(&mut self, word: &str) -> Check<Sum> {
        let mut sum = Sum::default();
        for item in word.split(',') {
            if let Some(size) = item.strip_prefix('*') {
                sum.nimber ^= natural(size, MOST_OPTIONS + 1)?;
            } else if item.contains('g') {
                sum.games.push((self.use_game(item.strip_prefix('-').unwrap_or(item))?, item.starts_with('-')));
            } else {
                sum.add(&Sum { number: number(item)?, ..Sum::default() }, false)?;
            }
        }
        Ok(sum)
    }

    fn sums(&mut self, words: &[&str]) -> Check<Vec<Sum>> {
        words.iter().map(|word| self.sum(word)).collect()
    }

    /// The games of a sum in order. An impartial game is its own negative, and a plain form cancels its negative.
    fn standard_games(&self, sum: &Sum) -> Vec<(usize, bool)> {
        let mut games = sum.games.clone();
        for (game, is_negative) in &mut games {
            if let Game::Position(rules, _) | Game::Heap(rules, _) = self.games[*game].0 {
                *is_negative &= !self.rules[rules].0.is_impartial;
            }
        }
        games.sort_unstable();
        let mut kept: Vec<(usize, bool)> = Vec::new();
        for (game, is_negative) in games {
            let is_plain = matches!(self.games[game].0, Game::Form { is_plain: true, .. });
            if is_plain && kept.last() == Some(&(game, !is_negative)) {
                kept.pop();
            } else {
                kept.push((game, is_negative));
            }
        }
        kept
    }

    /// What each of a player's moves leaves of one game.
    fn options(&mut self, game: usize, player: usize) -> Check<Vec<Remains>> {
        Ok(match &self.games[game].0 {
            Game::Position(rules, letters) => self
                .board(*rules)?
                .options(letters, player)
                .into_iter()
                .map(|after| Remains::Letters(*rules, after))
                .collect(),
            &Game::Heap(rules, size) => {
                let Moves::OnHeaps(takes) = &self.rules[rules].0.moves else { return Err("these are no heaps".into()) };
                heap_options(&takes[player], size)?.into_iter().map(|heaps| Remains::Heaps(rules, heaps)).collect()
            }
            Game::Form { options, .. } => options[player].iter().cloned().map(Remains::Sum).collect(),
            Game::Trusted { options, .. } => {
                let (options, line) = options[player].as_ref().ok_or("no line lists the options that this needs")?;
                self.unused[*line] = 0;
                options.iter().cloned().map(Remains::Sum).collect()
            }
        })
    }

    /// A player's moves: in each different game as it first comes in the sum, then in the nimber, then in the number.
    fn moves(&mut self, sum: &Sum, player: usize) -> Check<Vec<Move>> {
        let (mut moves, mut seen) = (Vec::new(), BTreeSet::new());
        for (place, &(game, is_negative)) in sum.games.iter().enumerate() {
            if seen.insert((game, is_negative)) {
                let options = self.options(game, if is_negative { 1 - player } else { player })?;
                moves.extend(options.into_iter().map(|remains| Move { place: Some(place), remains }));
                require(moves.len() <= 4 * MOST_OPTIONS, "this sum has too many moves")?;
            }
        }
        // These moves are given as what they add to the sum.
        let adding =
            |number, nimber| Move { place: None, remains: Remains::Sum(Sum { games: Vec::new(), number, nimber }) };
        moves.extend((0..sum.nimber).map(|smaller| adding(0, smaller ^ sum.nimber)));
        let step = if sum.number % ONE == 0 { ONE } else { 1 << sum.number.trailing_zeros() };
        match player {
            LEFT if step < ONE || sum.number > 0 => moves.push(adding(-step, 0)),
            RIGHT if step < ONE || sum.number < 0 => moves.push(adding(step, 0)),
            _ => {}
        }
        Ok(moves)
    }

    /// A sum of pieces that is no better for Left than the position. `is_negative` says that the position is negated.
    fn cut(&mut self, rules: usize, letters: &[Letter], is_negative: bool, pieces: &[&str]) -> Check<Sum> {
        let (mut sum, mut piece_of) = (Sum::default(), vec![None; letters.len()]);
        for (number, piece) in pieces.iter().enumerate() {
            let (name, way) = piece.split_at(piece.find(['@', ':']).ok_or_else(|| format!("`{piece}` is no piece"))?);
            let game = self.use_game(name)?;
            let own = match &self.games[game].0 {
                Game::Position(own_rules, own) if *own_rules == rules => own.clone(),
                _ => return Err(format!("`{name}` is no position under these rules")),
            };
            let in_play = || (0..own.len()).filter(|&site| own[site] != VOID);
            let listed;
            let map = if let Some(word) = way.strip_prefix('@') {
                let (map, line) = &self.maps[place("map", word, self.maps.len())?];
                self.unused[*line] = 0;
                map
            } else {
                require(way[1..].split(',').count() == in_play().count(), "a piece lists a site for each one in play")?;
                let mut sites = vec![None; own.len()];
                for (site, word) in in_play().zip(way[1..].split(',')) {
                    sites[site] = Some(natural(word, own.len())?);
                }
                let letters = (0..self.board(rules)?.alphabet.len() as Letter).collect();
                listed = Map { rules, sites, letters, negates: false };
                self.check_map(&listed)?;
                &listed
            };
            require(map.rules == rules, "this map is for other rules")?;
            for site in in_play() {
                let image = map.sites[site].ok_or("this map does not reach all of its piece")?;
                require(letters[image] == map.letters[own[site] as usize], "a piece differs from the position")?;
                require(piece_of[image].replace(number).is_none(), "two pieces overlap")?;
            }
            sum.games.push((game, is_negative != map.negates));
        }
        self.board(rules)?.check_cut(letters, &piece_of, if is_negative { RIGHT } else { LEFT })?;
        Ok(sum)
    }

    /// Tests that Left wins after a move, by moving first if `is_first`. The words are pieces, a slash, and claims.
    fn check_move(&mut self, sum: &Sum, made: &Move, is_first: bool, words: &[&str]) -> Check<()> {
        let slash = words.iter().position(|&word| word == "/").ok_or("a slash is missing")?;
        let (pieces, mut after) = (&words[..slash], sum.clone());
        let is_negative = made.place.is_some_and(|place| after.games.remove(place).1);
        match &made.remains {
            Remains::Sum(option) => {
                require(pieces.is_empty(), "this move leaves no pieces")?;
                after.add(option, is_negative)?;
            }
            Remains::Letters(rules, letters) => after.add(&self.cut(*rules, letters, is_negative, pieces)?, false)?,
            Remains::Heaps(rules, sizes) => {
                require(pieces.len() == sizes.len(), "this move leaves another number of heaps")?;
                for (piece, &size) in pieces.iter().zip(sizes) {
                    let game = self.use_game(piece)?;
                    let is_it = matches!(self.games[game].0, Game::Heap(its, own) if (its, own) == (*rules, size));
                    require(is_it, "this move leaves other heaps")?;
                    after.games.push((game, is_negative));
                }
            }
        }
        self.check_total(&after, is_first, &words[slash + 1..])
    }

    /// Tests that Left wins a sum because it is the total of some claims, and of a rest that does her no harm.
    fn check_total(&mut self, sum: &Sum, is_first: bool, claims: &[&str]) -> Check<()> {
        let (mut total, mut firsts) = (Sum::default(), 0);
        for word in claims {
            let (claim, line) = &self.claims[place("claim", word, self.claims.len())?];
            self.unused[*line] = 0;
            total.add(&claim.sum, false)?;
            firsts += usize::from(claim.is_first);
        }
        require(self.standard_games(&total) == self.standard_games(sum), "the claims add up to other games")?;
        require(firsts <= usize::from(is_first), "Left cannot move first in so many of the claims")?;
        let (number, nimber) = (sum.number - total.number, sum.nimber ^ total.nimber);
        let must_start_in_the_rest = is_first && firsts == 0;
        require(number > 0 || number == 0 && (nimber != 0) == must_start_in_the_rest, "Left does not win the rest")
    }

    fn close_claim_if_answered(&mut self) {
        if let Some((sum, _)) = self.open.take_if(|open| open.1.is_empty()) {
            let claim = self.state(Claim { sum, is_first: false });
            self.claims.push(claim);
        }
    }

    fn open_rules(&mut self, moves: Moves, line: &str) {
        let rules = self.state(Rules { moves, text: vec![line.to_string()], is_impartial: true });
        self.rules.push(rules);
        self.are_rules_open = true;
    }

    /// A line that adds a move to the last rules.
    fn read_move(&mut self, line: &str, words: &[&str]) -> Check<()> {
        let last = self.rules.last_mut().map(|rules| &mut rules.0);
        let rules = last.ok_or("this move has no rules")?;
        rules.text.push(line.to_string());
        rules.is_impartial &= words.get(1) == Some(&"both");
        match (&mut rules.moves, words) {
            (Moves::OnBoard(board), ["move", who, rest @ ..]) => {
                board.add_move(players(who)?, rest, &mut self.laid_cells)
            }
            (Moves::OnHeaps(takes), ["take", who, amounts, "leave", heaps, rest @ ..]) => {
                let (amount, period) =
                    amounts.strip_suffix('k').and_then(|it| it.split_once('+')).unwrap_or((amounts, "0"));
                let (amount, period) = (natural(amount, MOST_OPTIONS + 1)?, natural(period, MOST_OPTIONS + 1)?);
                let take = Take { amount, period, heaps: natural(heaps, 4)?, are_unequal: rest == ["unequal"] };
                require(rest.is_empty() || take.are_unequal && take.heaps == 2, "only two heaps can be `unequal`")?;
                require(take.amount > 0 || take.heaps > 1, "a move that takes nothing must split the heap")?;
                players(who)?.iter().for_each(|&player| takes[player].push(take.clone()));
                Ok(())
            }
            _ => Err("this move does not fit its rules".to_string()),
        }
    }

    /// The game that a line states, if it is such a line.
    fn read_game(&mut self, words: &[&str]) -> Check<Game> {
        Ok(match words {
            ["position", rules, letters] => {
                let rules = self.use_rules(rules)?;
                let (mut letters, sites) = (self.board(rules)?.letters(letters)?, self.board(rules)?.surface.sites());
                require(letters.len() <= sites, "this position has more letters than sites")?;
                letters.resize(sites, VOID);
                Game::Position(rules, letters.into())
            }
            ["heap", rules, size] => {
                let rules = self.use_rules(rules)?;
                require(self.board(rules).is_err(), "these rules are not for heaps")?;
                Game::Heap(rules, natural(size, MOST_OPTIONS + 1)?)
            }
            ["form", rest @ ..] => {
                let bar = rest.iter().position(|&word| word == "|").ok_or("a form has a bar")?;
                let options = Box::new([self.sums(&rest[..bar])?, self.sums(&rest[bar + 1..])?]);
                let mut inner = options.iter().flatten().flat_map(|sum| &sum.games);
                let is_plain = inner.all(|&(game, _)| matches!(self.games[game].0, Game::Form { is_plain: true, .. }));
                let side = |words: &[&str]| words.iter().map(|word| in_words(word)).collect::<Vec<_>>().join(", ");
                Game::Form {
                    options,
                    is_plain,
                    text: format!("{{{} | {}}}", side(&rest[..bar]), side(&rest[bar + 1..])),
                }
            }
            ["trusted", name @ ..] if !name.is_empty() => {
                Game::Trusted { options: Box::default(), text: name.join(" ") }
            }
            _ => return Err("this is no line of a proof, or it has too many or too few words".to_string()),
        })
    }

    fn read_line(&mut self, line: &str) -> Check<()> {
        let words: Vec<&str> = line.split(' ').collect();
        require(!words.contains(&""), "words are parted by single spaces")?;
        require(!line.contains(char::is_control), "this line has a control character")?;
        require(self.report.is_none(), "nothing may follow the conclusion")?;
        if let Some((sum, mut moves)) = self.open.take() {
            let made = moves.pop().filter(|_| words[0] == "case").ok_or("a move of Right's has no `case` line")?;
            self.check_move(&sum, &made, true, &words[1..])?;
            self.open = Some((sum, moves));
            self.close_claim_if_answered();
            return Ok(());
        }
        self.are_rules_open &= words[0] == "move" || words[0] == "take";
        match words[..] {
            ["grid", alphabet, rows, columns, shape @ ("plane" | "cylinder" | "torus")] => {
                let (rows, columns) = (natural(rows, MOST_SITES + 1)?, natural(columns, MOST_SITES + 1)?);
                require(rows.checked_mul(columns).is_some(), "this grid is too large")?;
                let surface = Surface::Grid { rows, columns, wraps: [shape == "torus", shape != "plane"] };
                self.open_rules(Moves::OnBoard(Board::new(alphabet, surface)?), line);
            }
            ["graph", alphabet, order, ref edges @ ..] => {
                let mut arcs = vec![BTreeSet::new(); natural(order, MOST_SITES + 1)?];
                for edge in edges {
                    let (from, to) = edge.split_once(['-', '>']).ok_or(format!("`{edge}` is no edge or arc"))?;
                    let (from, to) = (natural(from, arcs.len())?, natural(to, arcs.len())?);
                    arcs[from].insert(to);
                    arcs[to].extend(Some(from).filter(|_| edge.contains('-')));
                }
                self.open_rules(Moves::OnBoard(Board::new(alphabet, Surface::Graph(arcs))?), line);
            }
            ["heaps"] => self.open_rules(Moves::OnHeaps(Default::default()), line),
            ["move" | "take", ..] if self.are_rules_open => self.read_move(line, &words)?,
            ["move" | "take", ..] => return Err("a move must come straight after its rules".to_string()),
            ["map", rules, sign @ ("+" | "-"), letters, ref sites @ ..] => {
                let rules = self.use_rules(rules)?;
                let board = self.board(rules)?;
                let (letters, count) = (board.letters(letters)?, board.surface.sites());
                let is_renaming = letters[0] == VOID && letters.iter().collect::<BTreeSet<_>>().len() == letters.len();
                require(is_renaming && letters.len() == board.alphabet.len(), "this is no renaming of the letters")?;
                require(sites.len() == count, "a map has a word for each site")?;
                let site = |&word: &&str| if word == "-" { Ok(None) } else { natural(word, count).map(Some) };
                let map =
                    Map { rules, sites: sites.iter().map(site).collect::<Check<_>>()?, letters, negates: sign == "-" };
                self.check_map(&map)?;
                let map = self.state(map);
                self.maps.push(map);
            }
            ["options", game, who @ ("left" | "right"), ref sums @ ..] => {
                let (game, sums) = (self.use_game(game)?, self.sums(sums)?);
                let listed = self.state(sums);
                let Game::Trusted { options, .. } = &mut self.games[game].0 else {
                    return Err("this game is not trusted".into());
                };
                require(options[players(who)?[0]].replace(listed).is_none(), "these options are listed twice")?;
                self.trusted_lists += 1;
            }
            ["second", sum] => {
                let sum = self.sum(sum)?;
                let moves = self.moves(&sum, RIGHT)?.into_iter().rev().collect();
                self.open = Some((sum, moves));
                self.close_claim_if_answered();
            }
            ["first", sum, choice, ref rest @ ..] => {
                let sum = self.sum(sum)?;
                let moves = self.moves(&sum, LEFT)?;
                let made = &moves[place("move", choice, moves.len()).or(Err("Left has no move of this number"))?];
                self.check_move(&sum, made, false, rest)?;
                let claim = self.state(Claim { sum, is_first: true });
                self.claims.push(claim);
            }
            ["so", g, relation, h, "/", ref claims @ ..] => self.conclude(g, relation, h, claims)?,
            _ => {
                let game = self.read_game(&words)?;
                let game = self.state(game);
                self.games.push(game);
            }
        }
        Ok(())
    }

    fn conclude(&mut self, g_word: &str, relation: &str, h_word: &str, claims: &[&str]) -> Check<()> {
        // Each goal says whether it is about H - G and not G - H, and whether Left moves first in that.
        let (goals, meaning): (&[(bool, bool)], &str) = match relation {
            ">=" => (&[(false, false)], "If Right starts, Left wins"),
            "|>" => (&[(false, true)], "If Left starts, Left wins"),
            "<=" => (&[(true, false)], "If Left starts, Right wins"),
            "<|" => (&[(true, true)], "If Right starts, Right wins"),
            "=" => (&[(false, false), (true, false)], "The second player wins"),
            ">" => (&[(false, false), (false, true)], "Whoever starts, Left wins"),
            "<" => (&[(true, false), (true, true)], "Whoever starts, Right wins"),
            "||" => (&[(false, true), (true, true)], "The first player wins"),
            _ => return Err(format!("`{relation}` is no relation")),
        };
        let (g, h) = (self.sum(g_word)?, self.sum(h_word)?);
        let lists: Vec<&[&str]> = claims.split(|&word| word == "/").collect();
        require(lists.len() == goals.len(), "this relation needs another number of lists of claims")?;
        for (&(is_reversed, is_first), claims) in goals.iter().zip(lists) {
            let mut difference = Sum::default();
            difference.add(&g, is_reversed)?;
            difference.add(&h, !is_reversed)?;
            self.check_total(&difference, is_first, claims)?;
        }
        let mut report = self.description([g, h].iter().flat_map(|sum| &sum.games).map(|term| term.0).collect());
        let whole = match h_word {
            "0" => in_words(g_word),
            _ => format!("({}) - ({})", in_words(g_word), in_words(h_word)),
        };
        report +=
            &format!("Proved: {} {relation} {}\n{meaning} the game {whole}.\n", in_words(g_word), in_words(h_word));
        if self.trusted_lists > 0 {
            let count = self.trusted_lists;
            report += &format!("TAKEN ON TRUST: that each `options` line lists the true moves. Such lines: {count}.\n");
        }
        self.report = Some(report);
        Ok(())
    }

    /// These games, the games that they are written with, and the rules of all those.
    fn description(&self, mut games: BTreeSet<usize>) -> String {
        let (mut lines, mut all_rules) = (Vec::new(), BTreeSet::new());
        while let Some(game) = games.pop_last() {
            let text = match &self.games[game].0 {
                Game::Position(rules, letters) => {
                    all_rules.insert(*rules);
                    let rows = self.board(*rules).map_or_else(|_| String::new(), |board| rows_of(board, letters));
                    format!("this position under rules {}:{rows}", rules + 1)
                }
                Game::Heap(rules, size) => {
                    all_rules.insert(*rules);
                    format!("a heap of {size} under rules {}", rules + 1)
                }
                Game::Form { options, text, .. } => {
                    games.extend(options.iter().flatten().flat_map(|sum| &sum.games).map(|term| term.0));
                    text.clone()
                }
                Game::Trusted { text, .. } => format!("a game with listed moves, which the proof calls {text}"),
            };
            lines.push(format!("g{} = {text}\n", game + 1));
        }
        for &rules in all_rules.iter().rev() {
            let stated = &self.rules[rules].0.text;
            let mut text = format!("Rules {}: {}\n", rules + 1, stated.join("\n    "));
            let words: BTreeSet<&str> = stated.iter().flat_map(|line| line.split(' ')).collect();
            for (_, meaning) in LEGEND.iter().filter(|(word, _)| words.contains(word)) {
                text += &format!("  {meaning}\n");
            }
            if let Ok(board) = self.board(rules) {
                text += &format!("  The letter `{}` marks a site that is out of play.\n", board.alphabet[0]);
            }
            lines.push(text);
        }
        lines.into_iter().rev().collect()
    }
}

/// What a reader is told of the rules that have each word.
const LEGEND: [(&str, &str); 10] = [
    (
        "move",
        "A move starts anywhere, and has a word for each site. `:abcd` turns a into b or c into d, and allows no other letter.",
    ),
    ("grid", "`1,0:` leads 1 down and 0 across from the site before."),
    (
        "graph",
        "Each further site is a neighbour of the one before. `0-1` is an edge, `0>1` is an arc, and a position has a letter for each vertex.",
    ),
    ("(", "The sites in brackets come any number of times, or not at all."),
    ("or", "`or` separates the choices for one stage of a move."),
    ("then", "`then` starts the next stage, at the site where the last one ended."),
    ("spread", "The words after `spread` act on all the sites in play that they lead to from the first site."),
    ("take", "`take 2 leave 1` takes 2 counters, and leaves the rest as 1 heap. `1+2k` is 1, 3, 5 and so on."),
    ("both", "`both` means that either player may make the move."),
    ("unequal", "`unequal` forbids two heaps of one size."),
];

fn in_words(sum: &str) -> String {
    sum.replace(",-", " - ").replace(',', " + ")
}

fn rows_of(board: &Board, letters: &[Letter]) -> String {
    let columns = if let Surface::Grid { columns, .. } = board.surface { columns } else { letters.len() };
    let row = |row: &[Letter]| row.iter().map(|&letter| board.alphabet[letter as usize]).collect::<String>();
    letters.chunks(columns).map(|letters| "\n    ".to_string() + &row(letters)).collect()
}

/// Checks a proof. It gives what has been proved, or else the number of the first line that fails and the reason.
pub fn check(mut input: impl BufRead) -> Result<String, (usize, String)> {
    let (mut checker, mut line) = (Checker::default(), String::new());
    loop {
        line.clear();
        checker.line += 1;
        let read = match input.by_ref().take(MOST_LINE_BYTES).read_line(&mut line) {
            Ok(0) => break,
            Ok(length) => require((length as u64) < MOST_LINE_BYTES, "this line is too long"),
            Err(error) => Err(format!("cannot read it: {error}")),
        };
        let text = line.trim_end_matches(['\n', '\r']);
        let checked = read.and_then(|()| match checker.line {
            1 if text.trim_start_matches('\u{feff}') == HEADING => Ok(()),
            1 if text.starts_with("cgt proof ") => {
                Err("this proof is in a later format: get a newer checker".to_string())
            }
            1 => Err(format!("this is no proof, since it does not start with `{HEADING}`")),
            _ => checker.read_line(text),
        });
        checked.map_err(|reason| (checker.line, reason))?;
    }
    let end = checker.line;
    let report = checker.report.ok_or((end, "the proof ends before its conclusion".to_string()))?;
    match checker.unused.iter().filter(|&&line| line > 0).min() {
        Some(&line) => Err((line, "nothing uses what this line states".to_string())),
        None => Ok(report),
    }
}

/// Checks a file, prints the verdict, and says whether the proof holds.
pub fn verify(path: &Path) -> bool {
    let verdict = match File::open(path) {
        Ok(file) => check(BufReader::new(file)).map_err(|(line, reason)| format!("line {line} fails: {reason}")),
        Err(error) => Err(format!("cannot read it: {error}")),
    };
    match verdict {
        Ok(report) => std::io::stdout().write_all(report.as_bytes()).is_ok(),
        Err(complaint) => {
            let _ = writeln!(std::io::stderr(), "{}: {complaint}", path.display());
            false
        }
    }
}

#[allow(dead_code, reason = "it is the entry only when this file is built alone")]
fn main() -> ExitCode {
    let paths: Vec<_> = std::env::args_os().skip(1).collect();
    if paths.len() != 1 {
        eprintln!("usage: checker FILE.proof");
        return ExitCode::from(2);
    }
    if verify(Path::new(&paths[0])) { ExitCode::SUCCESS } else { ExitCode::FAILURE }
}

#[cfg(test)]
#[path = "checker_tests.rs"]
mod tests;
