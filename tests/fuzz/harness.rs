//! What the fuzz targets share.

use cgt_lang::{Error, Session, Settings, Style};
use std::time::Duration;

/// Runs a program that sees `inputs` as `args`, under a small budget.
pub fn run(program: &str, inputs: &[&str], style: Style) -> Result<String, Error> {
    let mut settings = Settings::default();
    settings.style = style;
    settings.threads = 1.try_into().ok();
    settings.time_limit = Some(Duration::from_millis(40));
    settings.memory_limit = Some(1 << 30);
    settings.arguments = inputs.iter().map(|input| input.to_string()).collect();
    let mut lines = Vec::new();
    Session::new(settings).run("fuzz", program, &mut lines).map(|()| lines.join("\n"))
}
