//! Whether a script looks at its command line.

use super::Session;
use crate::base::error::{Result, Source};
use crate::lang::syntax::tree::StatementKind;
use crate::lang::syntax::{self, Token};
use std::path::Path;
use std::sync::Arc;

impl Session {
    /// Whether a script, or one that it imports, mentions `args`. Nothing is run.
    pub fn reads_arguments(&mut self, script: &Path) -> Result<bool> {
        self.renew_budget();
        self.within_file(script, Session::mentions_arguments)
    }

    fn mentions_arguments(&mut self, source: Source) -> Result<bool> {
        if syntax::tokens(&source.text).any(|(token, range)| token == Token::Name && &source.text[range] == "args") {
            return Ok(true);
        }
        let source = Arc::new(source);
        let folder = source.path.as_deref().and_then(Path::parent).unwrap_or(Path::new(""));
        for statement in self.parse(&source)? {
            if let StatementKind::Import(name) = &statement.kind
                && self.within_file(&folder.join(name), Session::mentions_arguments)?
            {
                return Ok(true);
            }
        }
        Ok(false)
    }
}
