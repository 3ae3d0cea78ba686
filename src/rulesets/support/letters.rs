//! The letters of boards, and the other ways in which people write them.

use crate::base::error::{Error, Result};

const GAPS: &str = ".□☐◻_-·";
const WALLS: &str = "#■◼█";
/// Letters that mean the same: Left's, Right's, either player's, an empty cell, and one that is out of play.
const SYNONYMS: [&str; 5] = ["xLB●⚫", "oRW○⚪", "EG", GAPS, WALLS];

/// The letters that may stand for this one.
pub(crate) fn synonyms(letter: char) -> impl Iterator<Item = char> {
    let has_it = move |group: &&str| group.chars().any(|member| member.eq_ignore_ascii_case(&letter));
    SYNONYMS.into_iter().filter(has_it).flat_map(str::chars)
}

/// The member of `alphabet` that a letter is, in either case. `place` says where it was found.
pub(crate) fn known_letter(letter: char, alphabet: &str, place: impl FnOnce() -> String) -> Result<char> {
    alphabet.chars().find(|known| known.eq_ignore_ascii_case(&letter)).ok_or_else(|| {
        let letters: Vec<_> = alphabet.chars().map(|known| format!("`{known}`")).collect();
        Error::new(format!("unknown letter `{}` {}", letter.escape_debug(), place()))
            .help(format!("the letters here are {}", letters.join(", ")))
    })
}

/// Like [`known_letter`], but a synonym will do.
pub(crate) fn board_letter(letter: char, alphabet: &str, place: impl FnOnce() -> String) -> Result<char> {
    let known = std::iter::once(letter).chain(synonyms(letter)).find(|&known| alphabet.contains(known));
    known.map_or_else(|| known_letter(letter, alphabet, place), Ok)
}

fn is_space(letter: char) -> bool {
    letter.is_whitespace() && !matches!(letter, '\n' | '\r')
}

/// Refuses a space that may be meant as a cell, or to end a row. `needs_gaps` says that nobody can move without an empty cell.
///
/// Spaces are plainly for show if they stand between all the cells, or set gaps apart from pieces.
pub(crate) fn check_spaces(text: &str, needs_gaps: bool) -> Result<()> {
    telling_space(text, needs_gaps).map_or(Ok(()), |at| {
        Err(Error::new("a space on a board is no cell, and does not end a row")
            .help("write `.` for an empty cell, or `|` to end a row; if it means nothing, leave it out")
            .in_character(text[..at].chars().count()))
    })
}

fn telling_space(text: &str, needs_gaps: bool) -> Option<usize> {
    text.find(is_space)?;
    let is_cell = |letter: char| !letter.is_whitespace() && !"|/".contains(letter);
    let is_gap = |letter: char| GAPS.contains(letter);
    let is_piece = |letter: char| is_cell(letter) && !is_gap(letter) && !WALLS.contains(letter);
    let is_mixed = |run: &str| run.contains(is_gap) && run.contains(is_piece);
    let (has_gaps, has_pieces) = (text.contains(is_gap), text.contains(is_piece));
    let rows = || text.split(['|', '/', '\n', '\r']).map(str::trim).filter(|row| !row.is_empty());
    let is_uneven =
        |row: &&str| row.contains(is_space) && row.split_whitespace().any(|run| run.chars().nth(1).is_some());
    let row = match rows().find(is_uneven) {
        _ if has_gaps && has_pieces && !text.split(|letter| !is_cell(letter)).any(is_mixed) => return None,
        Some(row) => row,
        None if needs_gaps && !has_gaps && has_pieces && rows().nth(1).is_none() => text,
        None => return None,
    };
    Some(text.find(row)? + row.find(is_space)?)
}

/// Refuses two spellings of one letter, since whoever wrote both likely meant two things. The game's own letters may be mixed.
pub(crate) fn check_spellings(text: &str, alphabet: &str) -> Result<()> {
    // Each spelling so far, with the first of its synonyms.
    let mut spellings: Vec<(char, char)> = Vec::new();
    for (place, letter) in text.chars().enumerate() {
        if letter.is_whitespace() || "|/".contains(letter) || spellings.iter().any(|&(known, _)| known == letter) {
            continue;
        }
        let known = board_letter(letter, alphabet, String::new)?;
        let meaning = synonyms(known).next().unwrap_or(known);
        let is_own = |letter: char| alphabet.chars().any(|own| own.eq_ignore_ascii_case(&letter));
        let clashes = |&&(other, its_meaning): &&(char, char)| {
            its_meaning == meaning && (other.eq_ignore_ascii_case(&letter) || !is_own(other) || !is_own(letter))
        };
        if let Some((other, _)) = spellings.iter().find(clashes) {
            let error = match known {
                '.' => Error::new(format!("`{other}` and `{letter}` both stand for an empty cell here"))
                    .help("write `.` for every empty cell; a cell that is out of play is `#`"),
                '#' => Error::new(format!("`{other}` and `{letter}` both stand for a cell that is out of play"))
                    .help("write `#` for every such cell"),
                _ => Error::new(format!("`{other}` and `{letter}` stand for the same player here"))
                    .help("use one letter for each player; a cell that is out of play is `#`"),
            };
            return Err(error.in_character(place));
        }
        spellings.push((letter, meaning));
    }
    Ok(())
}
