//! The two strings of a rule, read into cells.

use crate::base::error::{Error, Result};
use std::ops::Range;

/// The letters that a cell of a pattern accepts.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(crate) enum Class {
    Only(Vec<char>),
    AllBut(Vec<char>),
}

impl Class {
    pub fn letters(&self) -> &[char] {
        let (Class::Only(letters) | Class::AllBut(letters)) = self;
        letters
    }

    /// `None` stands for any letter that the rules never mention.
    pub fn accepts(&self, letter: Option<char>) -> bool {
        letter.is_some_and(|letter| self.letters().contains(&letter)) == matches!(self, Class::Only(_))
    }
}

#[derive(Clone, PartialEq, Eq, Hash)]
pub(crate) struct PatternCell {
    pub reads: Class,
    pub writes: Option<char>,
}

impl PatternCell {
    /// Beyond the edge a cell reads as `#`, and cannot change.
    pub fn may_be_off_the_board(&self) -> bool {
        self.reads.accepts(Some('#')) && self.writes.is_none_or(|letter| letter == '#')
    }
}

#[derive(Clone, PartialEq, Eq, Hash)]
pub(crate) struct Pattern {
    pub(crate) old: String,
    pub(crate) new: String,
    /// Row by row.
    pub(crate) cells: Vec<PatternCell>,
    pub(crate) columns: usize,
    /// The cells of the group that repeats. It is empty if there is none.
    pub(crate) repeat: Range<usize>,
}

/// One of the two strings. Each place is the index of a character.
#[derive(Default)]
struct Side {
    cells: Vec<(Class, usize)>,
    columns: usize,
    repeat: Range<usize>,
    group_place: Option<usize>,
}

fn mistake(place: usize, message: &str, help: &str) -> Error {
    Error::new(message).help(help).in_character(place)
}

fn ends_a_row(letter: char) -> bool {
    matches!(letter, '|' | '/' | '\n' | '\r')
}

/// Reads what follows the `[` at `start`.
fn class(letters: &mut impl Iterator<Item = (usize, char)>, start: usize) -> Result<Class> {
    let mut members = Vec::new();
    loop {
        match letters.next() {
            Some((_, ']')) => break,
            Some((place, letter)) if !ends_a_row(letter) && letter != '[' => members.push((place, letter)),
            _ => return Err(mistake(start, "this `[` is never closed", "end the class with `]`, as in `[xo]`")),
        }
    }
    match &members[..] {
        [] | [(_, '^')] => {
            Err(mistake(start, "this class has no letters", "write `[xo]`, `[^x]`, or `?` for any letter"))
        }
        [(_, '^'), others @ ..] => with_ranges(others).map(Class::AllBut),
        all => with_ranges(all).map(Class::Only),
    }
}

/// The letters of a class, in which a `-` between two letters or digits makes a range.
fn with_ranges(mut members: &[(usize, char)]) -> Result<Vec<char>> {
    let kind = |letter: char| (letter.is_alphanumeric(), letter.is_numeric(), letter.is_uppercase(), letter.is_ascii());
    let mut letters = Vec::new();
    loop {
        members = match *members {
            [] => return Ok(letters),
            [(_, first), (place, '-'), (_, last), ref rest @ ..]
                if first.is_alphanumeric() && last.is_alphanumeric() =>
            {
                if first > last || kind(first) != kind(last) {
                    let help = "go upwards through letters of one kind, as in `\"[a-c]\"`; if the dash is a letter, put it first, as in `\"[-xo]\"`";
                    return Err(mistake(place, "this is no range", help));
                }
                letters.extend((first..=last).filter(|&letter| kind(letter) == kind(first)));
                rest
            }
            [(_, letter), ref rest @ ..] => {
                letters.push(letter);
                rest
            }
        };
    }
}

impl Side {
    fn parse(text: &str) -> Result<Side> {
        const GROUP: &str = "write a repeat as `(…)*`, as in `\"x(.)*o\"`";
        let is_blank = |letter: char| letter.is_whitespace() && !ends_a_row(letter);
        let mut letters = text.chars().enumerate().filter(|&(_, letter)| !is_blank(letter)).peekable();
        let (mut side, mut row_start, mut is_in_group) = (Side::default(), 0, false);
        while let Some((place, letter)) = letters.next() {
            match letter {
                '?' => side.cells.push((Class::AllBut(Vec::new()), place)),
                '[' => side.cells.push((class(&mut letters, place)?, place)),
                ']' => return Err(mistake(place, "this `]` closes nothing", "write a class as `[xo]`")),
                '(' if side.group_place.is_some() => {
                    return Err(mistake(place, "a pattern has only one group", "join two rules with `chain`"));
                }
                '(' => (side.group_place, side.repeat.start, is_in_group) = (Some(place), side.cells.len(), true),
                ')' if !is_in_group => return Err(mistake(place, "this `)` closes nothing", GROUP)),
                ')' if side.cells.len() == side.repeat.start => {
                    return Err(mistake(place, "this group is empty", GROUP));
                }
                ')' if letters.next_if(|&(_, next)| next == '*').is_none() => {
                    return Err(mistake(
                        place,
                        "a group needs a `*` after it",
                        &format!("{GROUP}; for a choice of letters, write [xo]"),
                    ));
                }
                ')' => (side.repeat.end, is_in_group) = (side.cells.len(), false),
                '*' => return Err(mistake(place, "only a group can repeat", GROUP)),
                _ if ends_a_row(letter) => row_start = side.end_row(row_start)?,
                _ => side.cells.push((Class::Only(vec![letter]), place)),
            }
        }
        side.end_row(row_start)?;
        match side.group_place {
            Some(place) if is_in_group => Err(mistake(place, "this `(` is never closed", GROUP)),
            Some(place) if side.columns < side.cells.len() => {
                Err(mistake(place, "a pattern with several rows cannot repeat", "write a rule for each length"))
            }
            _ if side.cells.is_empty() => Err(Error::new("this pattern has no cells")
                .help("write what a move reads and what it leaves, as in `rule(\"xo\", \".x\")`")),
            _ => Ok(side),
        }
    }

    /// Says where the next row starts.
    fn end_row(&mut self, start: usize) -> Result<usize> {
        match self.cells.len() - start {
            0 => {}
            length if start == 0 => self.columns = length,
            length if length != self.columns => {
                let message = format!("this row has length {length}, but row 1 has length {}", self.columns);
                return Err(mistake(self.cells[start].1, &message, "fill the short rows with `?`"));
            }
            _ => {}
        }
        Ok(self.cells.len())
    }

    fn extent(&self) -> String {
        match (self.cells.len() / self.columns, self.columns) {
            (1, 1) => "1 cell".into(),
            (1, columns) => format!("{columns} cells"),
            (rows, columns) => format!("{rows} rows of {columns}"),
        }
    }

    /// Refuses new cells that do not lie on the old ones.
    fn check_against(&self, old: &Side) -> Result<()> {
        if (self.cells.len(), self.columns) != (old.cells.len(), old.columns) {
            let error = Error::new(format!("the new pattern has {}, but the old has {}", self.extent(), old.extent()))
                .help("give one new cell for each old one, with `?` for a cell that stays as it is");
            return Err(match self.cells.get(old.cells.len()) {
                Some(&(_, first_extra)) => error.in_character(first_extra),
                None => error,
            });
        }
        if self.repeat != old.repeat {
            let place = self.group_place.unwrap_or_else(|| self.cells[old.repeat.start].1);
            let help = "put `(…)*` round the same cells of each, as in `rule(\"x(.)*.\", \".(.)*x\")`";
            return Err(mistake(place, "the two patterns do not repeat the same cells", help));
        }
        Ok(())
    }
}

impl Pattern {
    /// A mistake is blamed on a character of argument 0 or 1.
    pub fn parse(old: &str, new: &str) -> Result<Pattern> {
        let read = Side::parse(old).map_err(|error| error.in_argument(0))?;
        let written = Side::parse(new)
            .and_then(|written| written.check_against(&read).map(|()| written))
            .map_err(|error| error.in_argument(1))?;
        let mut cells = Vec::new();
        for ((reads, _), (class, place)) in read.cells.into_iter().zip(written.cells) {
            let writes = match &class {
                Class::Only(letters) if letters.len() == 1 => Some(letters[0]),
                Class::AllBut(letters) if letters.is_empty() => None,
                _ => {
                    let help = "write one letter, or `?` to leave the cell as it is";
                    return Err(mistake(place, "a move cannot write a class", help).in_argument(1));
                }
            };
            cells.push(PatternCell { reads, writes });
        }
        Ok(Pattern { old: old.into(), new: new.into(), cells, columns: read.columns, repeat: read.repeat })
    }

    pub fn is_one_cell(&self) -> bool {
        self.cells.len() == 1 && self.repeat.is_empty()
    }

    pub fn has_rows(&self) -> bool {
        self.columns < self.cells.len()
    }
}
