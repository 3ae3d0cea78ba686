//! The block of YAML that a file may start with.

use crate::base::error::{Error, Result};
use yaml_rust2::{Yaml, YamlLoader};

/// The lines of a title block, from the top.
pub(super) const FIELDS: [&str; 4] = ["title", "subtitle", "author", "date"];

pub(super) struct FrontMatter {
    fields: Yaml,
    /// Where the Markdown starts.
    pub end: usize,
}

fn text(value: &Yaml) -> Option<String> {
    match value {
        Yaml::String(text) | Yaml::Real(text) => Some(text.trim().into()),
        Yaml::Integer(number) => Some(number.to_string()),
        Yaml::Hash(_) => text(&value["name"]),
        Yaml::Array(items) => Some(Vec::from_iter(items.iter().filter_map(text)).join(", ")),
        _ => None,
    }
}

impl FrontMatter {
    /// Lines of `---` with anything but fields between them are rules. It is an error if they were meant as front matter.
    pub fn of(file: &str) -> Result<FrontMatter> {
        let none = Ok(FrontMatter { fields: Yaml::Null, end: 0 });
        let mut lines = file.split_inclusive('\n');
        let Some(opening) = lines.next().filter(|line| line.trim_end() == "---") else { return none };
        let is_closing = |line: &&str| ["---", "..."].contains(&line.trim_end());
        let yaml = String::from_iter(lines.clone().take_while(|line| !is_closing(line)));
        let Some(closing) = lines.find(is_closing).filter(|_| !yaml.starts_with('\n')) else { return none };
        match YamlLoader::load_from_str(&yaml).map(|documents| documents.into_iter().next()) {
            Ok(Some(fields @ Yaml::Hash(_))) => {
                Ok(FrontMatter { fields, end: opening.len() + yaml.len() + closing.len() })
            }
            Err(error) if FIELDS.iter().any(|field| yaml.starts_with(&format!("{field}:"))) => {
                let line = error.marker().line() + 1;
                Err(Error::new(format!("line {line} of this front matter is not YAML: {}", error.info()))
                    .help("put a text that has a colon or a backslash in it in single quotes"))
            }
            _ => none,
        }
    }

    /// In Markdown.
    pub fn field(&self, name: &str) -> Option<String> {
        text(&self.fields[name]).filter(|text| !text.is_empty())
    }

    pub fn wants_contents(&self) -> Option<bool> {
        self.fields["toc"].as_bool()
    }

    /// LaTeX for the preamble, where Pandoc's users define their macros.
    pub fn preamble(&self) -> String {
        match &self.fields["header-includes"] {
            Yaml::Array(lines) => Vec::from_iter(lines.iter().filter_map(text)).join("\n"),
            lines => text(lines).unwrap_or_default(),
        }
    }
}
