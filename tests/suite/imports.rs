//! Which files of `src` use which, read from their `use` items and the paths in their code.
//!
//! A name is followed through re-exports to the file that defines it. A call of a method names no file and is not seen.

use crate::support::{files, in_project};
use std::collections::{BTreeMap, BTreeSet};
use syn::visit::{self, Visit};

type Path = Vec<String>;

/// For each file, the other files that it uses. Files are named from `src` on, as in `form/game.rs`.
pub type Imports = BTreeMap<String, BTreeSet<String>>;

#[derive(Default)]
struct Module {
    file: String,
    /// The names that its `use` items bring in, whether for itself or for others.
    aliases: BTreeMap<String, Path>,
    /// The paths that its own code needs. A bare re-export is not among them.
    mentions: BTreeSet<Path>,
}

impl Module {
    fn add_use(&mut self, mut path: Path, tree: &syn::UseTree, is_reexport: bool) {
        let (name, alias) = match tree {
            syn::UseTree::Path(step) => {
                path.push(step.ident.to_string());
                return self.add_use(path, &step.tree, is_reexport);
            }
            syn::UseTree::Group(group) => {
                return group.items.iter().for_each(|tree| self.add_use(path.clone(), tree, is_reexport));
            }
            syn::UseTree::Name(leaf) => (leaf.ident.to_string(), None),
            syn::UseTree::Rename(leaf) => (leaf.ident.to_string(), Some(leaf.rename.to_string())),
            syn::UseTree::Glob(_) => {
                assert!(!is_reexport, "{} hides names from this test by re-exporting `*`", self.file);
                ("*".to_string(), None)
            }
        };
        path.extend((name != "self").then_some(name));
        if !is_reexport {
            self.mentions.insert(path.clone());
        }
        self.aliases.insert(alias.unwrap_or_else(|| path[path.len() - 1].clone()), path);
    }
}

impl Visit<'_> for Module {
    fn visit_item_use(&mut self, item: &syn::ItemUse) {
        self.add_use(Vec::new(), &item.tree, !matches!(item.vis, syn::Visibility::Inherited));
    }

    /// The modules that are written inside a file are its tests.
    fn visit_item_mod(&mut self, _: &syn::ItemMod) {}

    fn visit_visibility(&mut self, _: &syn::Visibility) {}

    fn visit_path(&mut self, path: &syn::Path) {
        self.mentions.insert(path.segments.iter().map(|segment| segment.ident.to_string()).collect());
        visit::visit_path(self, path);
    }

    /// What a macro is given is not parsed, so its paths are picked out of the text.
    fn visit_macro(&mut self, call: &syn::Macro) {
        let text = call.tokens.to_string().replace(" ::", "::").replace(":: ", "::");
        let words = text.split(|letter: char| !letter.is_alphanumeric() && !"_:".contains(letter));
        let paths = words.filter(|word| word.contains("::"));
        self.mentions.extend(paths.map(|path| path.split("::").map(String::from).collect()));
    }
}

struct Crate(BTreeMap<Path, Module>);

impl Crate {
    /// The file that defines what a path names inside a module. `None` for a module, or for something of another crate.
    fn definer(&self, inside: &[String], path: &[String]) -> Option<&str> {
        let (name, rest) = path.split_first()?;
        let (module, child) = (&self.0[inside], [inside, &path[..1]].concat());
        // A name may be both a module and a function, and only the module can have more of a path after it.
        let alias = module.aliases.get(name).filter(|alias| rest.is_empty() || alias[0] != *name);
        let is_child = self.0.contains_key(&child) && (alias.is_none() || !rest.is_empty());
        match (name.as_str(), alias) {
            ("crate", _) => self.definer(&[], rest),
            ("super", _) => self.definer(&inside[..inside.len() - 1], rest),
            ("self", _) => self.definer(inside, rest),
            _ if is_child => self.definer(&child, rest),
            ("*", _) | (_, None) => Some(&module.file),
            (_, Some(alias)) if alias.len() == 1 && alias[0] == *name => None,
            (_, Some(alias)) => self.definer(inside, &[alias, rest].concat()),
        }
    }
}

/// The imports among some files, which are given by their names and their text.
pub fn imports_among(sources: impl IntoIterator<Item = (String, String)>) -> Imports {
    let mut modules = Crate(BTreeMap::new());
    for (file, text) in sources {
        let steps = file.trim_end_matches(".rs").split('/').filter(|step| !["mod", "lib"].contains(step));
        let path = steps.map(String::from).collect();
        let mut module = Module { file, ..Module::default() };
        module.visit_file(&syn::parse_file(&text).unwrap());
        modules.0.insert(path, module);
    }
    let imports_of = |(inside, module): (&Path, &Module)| {
        let used = module.mentions.iter().filter_map(|path| modules.definer(inside, path));
        (module.file.clone(), used.filter(|&file| file != module.file).map(String::from).collect())
    };
    modules.0.iter().map(imports_of).collect()
}

pub fn imports_in_the_library() -> Imports {
    let root = in_project("src");
    imports_among(files("src", "rs").into_iter().map(|path| {
        let name = path.strip_prefix(&root).unwrap().to_str().unwrap().replace('\\', "/");
        (name, std::fs::read_to_string(path).unwrap())
    }))
}

/// The groups of files in which each uses every other, directly or not.
pub fn circles(imports: &Imports) -> BTreeSet<BTreeSet<&str>> {
    let reach = BTreeMap::from_iter(imports.keys().map(|file| (file.as_str(), reached_from(imports, file))));
    let circle_of = |file: &str| reach[file].iter().copied().filter(|&other| reach[other].contains(file)).collect();
    reach.keys().map(|&file| circle_of(file)).filter(|circle: &BTreeSet<_>| !circle.is_empty()).collect()
}

fn reached_from<'i>(imports: &'i Imports, start: &str) -> BTreeSet<&'i str> {
    let (mut reached, mut pending) = (BTreeSet::new(), Vec::from_iter(&imports[start]));
    while let Some(file) = pending.pop() {
        if reached.insert(file.as_str()) {
            pending.extend(&imports[file]);
        }
    }
    reached
}

#[test]
fn a_circle_is_seen_through_re_exports_modules_and_macros() {
    let circles_with = |last: &str| {
        let sources = [
            ("lib.rs", "mod room; mod last;"),
            ("room/mod.rs", "mod first; pub mod second; pub use first::First as Door;"),
            ("room/first.rs", "use super::second; pub struct First; fn f() { second::go() }"),
            ("room/second.rs", "pub fn go() { vec![crate::last::LAST]; }"),
            ("last.rs", last),
        ];
        let imports = imports_among(sources.map(|(file, text)| (file.into(), text.into())));
        Vec::from_iter(circles(&imports).into_iter().map(|circle| Vec::from_iter(circle).join(" ")))
    };
    assert_eq!(circles_with("use crate::room::Door;"), ["last.rs room/first.rs room/second.rs"]);
    assert_eq!(circles_with("use crate::room; fn f() { room::second::go() }"), ["last.rs room/second.rs"]);
    assert!(circles_with("use std::fmt; mod tests { use crate::room::Door; }").is_empty());
}
