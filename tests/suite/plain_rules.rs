//! Each ruleset's moves as its rules state them: no splitting, no symmetry, no theorem.

use cgt_lang::{Player, Ruleset};

/// Rows of letters.
pub type Board = Vec<Vec<u8>>;
type Cell = (i32, i32);

const SIDES: [Cell; 4] = [(0, 1), (1, 0), (0, -1), (-1, 0)];
const CORNERS: [Cell; 4] = [(1, 1), (1, -1), (-1, 1), (-1, -1)];

pub fn text(board: &Board) -> String {
    String::from_utf8(board.join(&b'|')).unwrap()
}

fn at(board: &Board, (row, column): Cell) -> Option<u8> {
    board.get(row as usize)?.get(column as usize).copied()
}

fn cells(board: &Board, letter: u8) -> Vec<Cell> {
    let all = (0..board.len() as i32).flat_map(|row| (0..board[0].len() as i32).map(move |column| (row, column)));
    all.filter(|&cell| at(board, cell) == Some(letter)).collect()
}

fn with(board: &Board, changes: &[(Cell, u8)]) -> Board {
    let mut board = board.clone();
    changes.iter().for_each(|&((row, column), letter)| board[row as usize][column as usize] = letter);
    board
}

fn step(cell: Cell, direction: Cell) -> Cell {
    (cell.0 + direction.0, cell.1 + direction.1)
}

/// Every board made by replacing `old` with `new` along one of the directions.
fn rewrites(board: &Board, old: &[u8], new: &[u8], directions: &[Cell]) -> Vec<Board> {
    let starts =
        cells(board, old[0]).into_iter().flat_map(|start| directions.iter().map(move |&direction| (start, direction)));
    let lines =
        starts.map(|(start, direction)| std::iter::successors(Some(start), move |&cell| Some(step(cell, direction))));
    let matching = lines.filter(|line| line.clone().zip(old).all(|(cell, &letter)| at(board, cell) == Some(letter)));
    matching.map(|line| with(board, &line.zip(new.iter().copied()).collect::<Vec<_>>())).collect()
}

fn queen_moves(board: &Board, from: Cell) -> Vec<Cell> {
    let ray = |direction| {
        let ahead = std::iter::successors(Some(step(from, direction)), move |&cell| Some(step(cell, direction)));
        ahead.take_while(|&cell| at(board, cell) == Some(b'.'))
    };
    SIDES.into_iter().chain(CORNERS).flat_map(ray).collect()
}

/// Breath goes from the empty cells to the stones beside them, and on from stone to stone of one colour.
pub fn every_group_breathes(board: &Board) -> bool {
    let (mut pending, mut choking) = (cells(board, b'.'), board.clone());
    while let Some(cell) = pending.pop() {
        for near in SIDES.map(|direction| step(cell, direction)) {
            let is_reached = at(board, cell) == Some(b'.') || at(board, cell) == at(board, near);
            if is_reached && matches!(at(&choking, near), Some(b'x' | b'o')) {
                choking[near.0 as usize][near.1 as usize] = b'.';
                pending.push(near);
            }
        }
    }
    !choking.iter().flatten().any(|letter| b"xo".contains(letter))
}

/// The groups of touching cells that are not `blank`, each on the smallest board that holds it.
pub fn components(board: &Board, blank: u8) -> Vec<Board> {
    let all = (0..board.len() as i32).flat_map(|row| (0..board[0].len() as i32).map(move |column| (row, column)));
    let (mut rest, mut groups) = (all.filter(|&cell| at(board, cell) != Some(blank)).collect::<Vec<_>>(), Vec::new());
    while let Some(first) = rest.pop() {
        let (mut group, mut next) = (vec![first], 0);
        while let Some(&member) = group.get(next) {
            group.extend(rest.extract_if(.., |cell| SIDES.iter().any(|&side| step(member, side) == *cell)));
            next += 1;
        }
        let span = |of: fn(&Cell) -> i32| group.iter().map(of).min().unwrap()..=group.iter().map(of).max().unwrap();
        let letter = |cell| if group.contains(&cell) { at(board, cell).unwrap() } else { blank };
        let row = |row| span(|cell| cell.1).map(|column| letter((row, column))).collect();
        groups.push(span(|cell| cell.0).map(row).collect());
    }
    groups
}

/// A game on a board, by its name in the language.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct OnBoard(pub &'static str);

impl Ruleset for OnBoard {
    type Position = Board;

    fn moves(&self, board: &Board, player: Player) -> Vec<Board> {
        let is_left = player == Player::Left;
        let (own, other) = if is_left { (b'x', b'o') } else { (b'o', b'x') };
        match self.0 {
            "domineering" => rewrites(board, b"..", b"##", &[SIDES[usize::from(is_left)]]),
            "cram" => rewrites(board, b"..", b"##", &SIDES[..2]),
            "clobber" => rewrites(board, &[own, other], &[b'.', own], &SIDES),
            "konane" => {
                let jumps = |count: usize| {
                    let (old, new) = ([vec![own], [other, b'.'].repeat(count)], [vec![b'.'; 2 * count], vec![own]]);
                    rewrites(board, &old.concat(), &new.concat(), &SIDES)
                };
                (1..=board.len().max(board[0].len()) / 2).flat_map(jumps).collect()
            }
            "nogo" => rewrites(board, b".", &[own], &SIDES[..1]).into_iter().filter(every_group_breathes).collect(),
            "amazons" => {
                let moves = cells(board, own)
                    .into_iter()
                    .flat_map(|from| queen_moves(board, from).into_iter().map(move |to| (from, to)));
                let shots = |(from, to)| {
                    let moved = with(board, &[(from, b'.'), (to, own)]);
                    queen_moves(&moved, to).into_iter().map(move |arrow| with(&moved, &[(arrow, b'#')]))
                };
                moves.flat_map(shots).collect()
            }
            "toads_and_frogs" => {
                let (own, other, ahead) = if is_left { (b'T', b'F', SIDES[0]) } else { (b'F', b'T', SIDES[2]) };
                let steps = rewrites(board, &[own, b'.'], &[b'.', own], &[ahead]);
                [steps, rewrites(board, &[own, other, b'.'], &[b'.', other, own], &[ahead])].concat()
            }
            "elephants_and_rhinos" if is_left => rewrites(board, b"T.", b".T", &[SIDES[0]]),
            "elephants_and_rhinos" => rewrites(board, b"F.", b".F", &[SIDES[2]]),
            "backsliding_toads_and_frogs" => {
                let (own, behind) = if is_left { (b'T', SIDES[2]) } else { (b'F', SIDES[0]) };
                let steps_back = rewrites(board, &[own, b'.'], &[b'.', own], &[behind]);
                [OnBoard("toads_and_frogs").moves(board, player), steps_back].concat()
            }
            "fission" => rewrites(board, b".x.", b"x.x", &[SIDES[usize::from(is_left)]]),
            "fox_and_geese" if is_left => rewrites(board, b"G.", b".G", &CORNERS[2..]),
            "fox_and_geese" => rewrites(board, b"F.", b".F", &CORNERS),
            "toppling_dominoes" => {
                let places = (0..board[0].len()).filter(|&place| board[0][place] != if is_left { b'R' } else { b'L' });
                places.flat_map(|place| [vec![board[0][..place].into()], vec![board[0][place + 1..].into()]]).collect()
            }
            "chomp" => {
                let bite = |corner: Cell| {
                    let eaten = cells(board, b'.').into_iter().filter(|cell| cell.0 >= corner.0 && cell.1 >= corner.1);
                    with(board, &eaten.map(|cell| (cell, b'#')).collect::<Vec<_>>())
                };
                cells(board, b'.').into_iter().filter(|&cell| cell != (0, 0)).map(bite).collect()
            }
            other => panic!("no rules for {other}"),
        }
    }

    fn describe(&self, board: &Board) -> String {
        format!("{}(\"{}\")", self.0, text(board))
    }
}

/// A game of colouring the vertices of a graph. A position has `L`, `R` or `.` for each vertex.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct OnGraph(pub &'static str, pub Vec<[usize; 2]>);

impl Ruleset for OnGraph {
    type Position = Vec<u8>;

    fn moves(&self, colours: &Vec<u8>, player: Player) -> Vec<Vec<u8>> {
        let own = if player == Player::Left { b'L' } else { b'R' };
        let forbids = |colour: u8| colour != b'.' && (self.0 == "node_kayles" || (colour == own) == (self.0 == "col"));
        let is_blocked = |vertex: usize| {
            self.1.iter().any(|&[a, b]| a == vertex && forbids(colours[b]) || b == vertex && forbids(colours[a]))
        };
        let free = (0..colours.len()).filter(|&vertex| colours[vertex] == b'.' && !is_blocked(vertex));
        free.map(|vertex| [&colours[..vertex], &[own], &colours[vertex + 1..]].concat()).collect()
    }

    fn describe(&self, colours: &Vec<u8>) -> String {
        let given = if self.0 == "node_kayles" { String::new() } else { format!(", \"{}\"", colours.escape_ascii()) };
        format!("{}(graph({}, {:?}){given})", self.0, colours.len(), self.1)
    }
}

/// A position is a list of coloured edges.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Hackenbush;

pub fn grounded(edges: &[(usize, usize, char)]) -> Vec<(usize, usize, char)> {
    let mut reached = vec![0];
    for _ in edges {
        for &(a, b, _) in edges {
            if reached.contains(&a) != reached.contains(&b) {
                reached.extend([a, b]);
            }
        }
    }
    edges.iter().copied().filter(|edge| reached.contains(&edge.0)).collect()
}

impl Ruleset for Hackenbush {
    type Position = Vec<(usize, usize, char)>;

    fn moves(&self, edges: &Self::Position, player: Player) -> Vec<Self::Position> {
        let cuts = (0..edges.len()).filter(|&cut| edges[cut].2 != if player == Player::Left { 'R' } else { 'B' });
        cuts.map(|cut| grounded(&[&edges[..cut], &edges[cut + 1..]].concat())).collect()
    }

    fn describe(&self, edges: &Self::Position) -> String {
        let edges: Vec<_> = edges.iter().map(|(a, b, colour)| format!("[{a}, {b}, \"{colour}\"]")).collect();
        format!("hackenbush([{}])", edges.join(", "))
    }
}
