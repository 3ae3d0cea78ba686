//! The world outside a program.

use super::shard::Shard;
use crate::base::error::{Error, Result};
use crate::form::Game;
use crate::io::FileSystem;
use crate::render::Style;
use crate::theory::convention::Convention;
use crate::value::Player;

/// What a program can do to the world outside it.
pub(crate) trait Host {
    fn style(&self) -> Style;
    fn print(&mut self, text: &str) -> Result<()>;
    /// Tells of something that changes no result, once for each place. It fails if warnings are denied.
    fn warn(&mut self, _warning: Error) -> Result<()> {
        Ok(())
    }
    /// Whether prose is set to the width of a page, and so must not be broken into lines.
    fn reflows_prose(&self) -> bool {
        false
    }
    /// Says in words what the result of the statement means.
    fn gloss(&mut self, _gloss: &'static str) {}
    /// Offers a game to a front end that plays games in a way of its own, and says whether it took it.
    fn hand_over(&mut self, _game: &Game, _first: Player, _user: Player, _convention: Convention) -> bool {
        false
    }
    /// A line from the user, or `None` at the end of the input.
    fn ask(&mut self, prompt: &str) -> Result<Option<String>>;
    /// Whether a person answers, so that an extra question takes no line from a program.
    fn is_attended(&self) -> bool {
        false
    }
    /// The path `-` stands for all that is left of the standard input.
    fn read_file(&mut self, path: &str) -> Result<Vec<u8>>;
    fn files(&self) -> &dyn FileSystem;
    /// The share of a survey that is to be done here.
    fn shard(&self) -> Option<Shard> {
        None
    }
    fn arguments(&self) -> &[String];
    fn random(&mut self) -> &mut fastrand::Rng;
}
