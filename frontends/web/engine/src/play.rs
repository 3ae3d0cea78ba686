//! Questions about a position. JavaScript names one by where it started and the moves since, so it holds no handles.

use super::{Workspace, reply, shapes, style};
use cgt_lang::{Convention, Error, Player, Position, Session};
use serde_json::{Value as Json, json};
use wasm_bindgen::prelude::*;

fn player(name: &str) -> Player {
    if name == "Right" { Player::Right } else { Player::Left }
}

fn convention(is_misere: bool) -> Convention {
    if is_misere { Convention::Misere } else { Convention::Normal }
}

impl Workspace {
    /// `None` if there is no such game, or no such move in it.
    fn find(&mut self, place: &Json) -> Result<Option<Position>, Error> {
        let mut position = match &place["start"] {
            Json::String(expression) => Some(self.session.position(expression)?),
            key => serde_json::from_value(key.clone())
                .ok()
                .and_then(|key| Some(self.held.matches.get(&key)?.position.clone())),
        };
        for step in place["steps"].as_array().into_iter().flatten() {
            let Some(from) = position else { return Ok(None) };
            let mut moves = self.session.moves(&from, player(step["player"].as_str().unwrap_or_default()))?.into_iter();
            // What version 1 stored has only the place of a move in the list.
            let chosen = match step["index"].as_u64() {
                Some(index) => moves.nth(index as usize),
                None => moves.find(|chosen| step["name"] == chosen.name),
            };
            position = chosen.map(|chosen| chosen.to);
        }
        Ok(position)
    }

    fn at(
        &mut self,
        place: &str,
        ask: impl FnOnce(&mut Session, &Position) -> Result<Json, Error>,
    ) -> Result<String, String> {
        match self.find(&serde_json::from_str(place).unwrap_or_default()).transpose() {
            Some(position) => reply(position.and_then(|position| ask(&mut self.session, &position))),
            None => Err(json!({ "message": "this position is no longer there", "help": "start again" }).to_string()),
        }
    }
}

#[wasm_bindgen]
impl Workspace {
    pub fn drawings(&mut self, place: &str) -> Result<String, String> {
        self.at(place, |session, position| Ok(session.drawings(position)?.iter().map(shapes::drawing).collect()))
    }

    pub fn moves(&mut self, place: &str, mover: &str) -> Result<String, String> {
        self.at(place, |session, position| {
            Ok(session.moves(position, player(mover))?.iter().map(shapes::option).collect())
        })
    }

    pub fn ask_of(&mut self, place: &str, function: &str) -> Result<String, String> {
        self.at(place, |session, position| Ok(shapes::answer(&session.ask_of(position, function)?)))
    }

    pub fn winner(&mut self, place: &str, first: &str, is_misere: bool) -> Result<String, String> {
        self.at(place, |session, position| {
            Ok(session.winner(position, player(first), convention(is_misere))?.map(|winner| winner.to_string()).into())
        })
    }

    pub fn winning_moves(&mut self, place: &str, mover: &str, is_misere: bool) -> Result<String, String> {
        self.at(place, |session, position| {
            Ok(session.winning_moves(position, player(mover), convention(is_misere))?.into())
        })
    }

    pub fn good_move(&mut self, place: &str, mover: &str, is_misere: bool) -> Result<String, String> {
        self.at(place, |session, position| {
            Ok(session.good_move(position, player(mover), convention(is_misere))?.into())
        })
    }

    /// All the text of what a built-in function gives.
    pub fn whole_text_of(&mut self, place: &str, function: &str, is_latex: bool) -> Result<String, String> {
        self.at(place, |session, position| {
            let answer = session.ask_of(position, function)?;
            Ok(answer.whole().map_or(Ok(answer.text.clone()), |whole| session.text(whole, style(is_latex)))?.into())
        })
    }

    /// The text of the position after an edit, or null if nothing else may stand there.
    pub fn edit(&mut self, place: &str, part: usize, site: usize) -> Result<String, String> {
        self.at(place, |session, position| {
            let form = session.edit(position, part, site)?.map(|edited| session.ask_of(&edited, "form")).transpose()?;
            Ok(form.filter(|form| !form.is_shortened).map(|form| form.text).into())
        })
    }
}
