//! A drawing in characters.

use super::escape;
use super::scene::Ink;
use crate::render::{Notation, Style};

#[derive(Default)]
pub(crate) struct Canvas(Vec<Vec<(char, Ink)>>);

impl Canvas {
    pub fn put(&mut self, row: usize, column: usize, text: &str, ink: Ink) {
        self.0.resize(self.0.len().max(row + 1), Vec::new());
        let line = &mut self.0[row];
        for (column, letter) in (column..).zip(escape::one_line(text).chars()) {
            line.resize(line.len().max(column + 1), (' ', Ink::Black));
            line[column] = (letter, ink);
        }
    }

    /// Starts a new last line.
    pub fn line(&mut self, text: &str) {
        self.put(self.0.len(), 0, text, Ink::Black);
    }

    /// Adds to the last line.
    pub fn append(&mut self, text: &str, ink: Ink) {
        self.put(self.0.len().saturating_sub(1), self.0.last().map_or(0, Vec::len), text, ink);
    }

    pub fn text(&self, style: Style) -> String {
        let letter = |letter: char| match letter {
            _ if style.notation != Notation::Ascii => letter,
            '│' | '┤' => '|',
            '─' => '-',
            '├' | '┬' | '┼' => '+',
            '└' => '`',
            '•' => '*',
            _ => letter,
        };
        let run = |run: &[(char, Ink)]| {
            let text: String = run.iter().map(|cell| letter(cell.0)).collect();
            let code = [0, 2, 2, 0, 34, 31, 32, 33, 35][run[0].1 as usize];
            if style.colour && code != 0 { format!("\x1b[{code}m{text}\x1b[0m") } else { text }
        };
        let line = |line: &Vec<(char, Ink)>| {
            line.chunk_by(|a, b| a.1 == b.1).map(run).collect::<String>().trim_end().to_string()
        };
        self.0.iter().map(line).collect::<Vec<_>>().join("\n")
    }
}
