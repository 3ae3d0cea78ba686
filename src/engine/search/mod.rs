//! The methods that answer a question without visiting every follower.

mod nim_value;
mod outcome;
mod state;
mod value;
