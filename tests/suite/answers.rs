//! What a front end can learn from answers and errors.

use crate::support::{Cgt, settings};
use cgt_lang::{Answer, AnswerKind, AnswerParts, Console, MemoryFiles, ProseLine, Session};
use std::sync::Arc;

struct Last(Option<Answer>);

impl Console for Last {
    fn show(&mut self, answer: &Answer) -> std::io::Result<()> {
        self.0 = Some(answer.clone());
        Ok(())
    }
}

fn answer(text: &str, rich: bool, is_typed: bool) -> Answer {
    let (mut settings, mut last) = (settings(), Last(None));
    settings.rich = rich;
    let mut session = Session::new(settings);
    if is_typed { session.enter(text, &mut last) } else { session.run("test", text, &mut last) }.unwrap();
    last.0.unwrap()
}

fn rich(text: &str) -> Answer {
    answer(text, true, false)
}

fn elements(answer: &Answer) -> Option<&[Answer]> {
    if let AnswerParts::Elements(elements) = answer.parts()? { Some(elements) } else { None }
}

#[test]
fn each_kind_has_its_name_and_its_latex() {
    let cases = [
        ("true", AnswerKind::Boolean, "boolean"),
        ("1/3", AnswerKind::Number, "number"),
        ("Left", AnswerKind::Player, "player"),
        ("{1/2|↑*}", AnswerKind::Game, "game"),
        ("misere(*2)", AnswerKind::Misere, "misere"),
        ("outcome(*)", AnswerKind::String, "string"),
        ("[on, 2]", AnswerKind::List, "list"),
        ("[1 => *]", AnswerKind::Map, "map"),
        ("set([*])", AnswerKind::Set, "set"),
        ("grid_graph(2, 2)", AnswerKind::Graph, "graph"),
        ("kayles", AnswerKind::Function, "function"),
        ("explain({-1, *|1})", AnswerKind::Text, "text"),
        ("table([[1, *]])", AnswerKind::Table, "table"),
        ("thermograph(±1)", AnswerKind::Picture, "picture"),
        ("tree(↑)", AnswerKind::Picture, "picture"),
    ];
    let cgt = Cgt::new();
    for (text, kind, name) in cases {
        let (rich, plain) = (rich(text), answer(text, false, false));
        assert_eq!((rich.kind(), plain.kind(), kind.name(), &rich.text), (kind, kind, name, &plain.text));
        assert_eq!(rich.latex(), Some(&cgt.ask(&format!("latex({text})"))[..]));
        assert_eq!(rich.svg().is_some(), matches!(kind, AnswerKind::Picture | AnswerKind::Graph), "{text}");
        assert!(plain.latex().is_none() && plain.svg().is_none() && plain.parts().is_none());
    }
    assert_eq!((rich("print(*)").kind(), rich("print(*)").latex()), (AnswerKind::Printed, None));
}

#[test]
fn the_svg_is_what_save_writes() {
    let (files, mut settings) = (Arc::new(MemoryFiles::default()), settings());
    settings.files = Some(files.clone());
    let cgt = Cgt::with(settings);
    for picture in ["thermograph({4|0})", "show(domineering(2, 3))", "grid_graph(2, 3)"] {
        cgt.ask(&format!("save({picture}, \"p.svg\")"));
        let saved = String::from_utf8(files.get("p.svg").unwrap()).unwrap();
        assert_eq!(rich(picture).svg().map(str::trim_end), Some(saved.trim_end()));
    }
}

#[test]
fn collections_give_their_parts() {
    let list = rich("[domineering(2, 2), [\"a\" => set([1/2])], thermograph(*)]");
    let Some([game, map, picture]) = elements(&list) else { panic!("{list:?}") };
    assert_eq!((game.kind(), &game.text[..], game.latex()), (AnswerKind::Game, "±1", Some(r"{\pm}1")));
    assert!(game.parts().is_none() && picture.svg().is_some());
    let Some(AnswerParts::Entries(entries)) = map.parts() else { panic!("{map:?}") };
    assert_eq!((&entries[0].0.text[..], elements(&entries[0].1).unwrap()[0].latex()), ("a", Some(r"\frac{1}{2}")));

    let table = rich("table([[1, *]], [\"n\", \"G\"])");
    let Some(AnswerParts::Table { header: Some(header), rows }) = table.parts() else { panic!("{table:?}") };
    assert_eq!([&header[1].text, &rows[0][1].text, &rows[0][1].latex], ["G", "*", r"${\ast}$"]);
    assert!(rows[0][0].is_number && !rows[0][1].is_number);
}

#[test]
fn huge_answers_leave_their_parts_out() {
    assert!(rich("[0] * 100001").parts().is_none());
    let shortened = answer("1..5000", true, true);
    assert!(shortened.is_shortened && shortened.parts().is_none() && shortened.latex().is_none());
    let deep = rich("x = []; for k in 1..5000; x = [x]; end; x");
    assert_eq!(std::iter::successors(Some(&deep), |list| elements(list)?.first()).count(), 17);
}

#[test]
fn an_error_gives_its_message_help_and_span() {
    let cgt = Cgt::new();
    let error = cgt.attempt("1\r\n↑ + temprature(1)").unwrap_err();
    assert_eq!(error.message(), error.to_string());
    assert_eq!((error.help_text(), error.source_name()), (Some("did you mean `temperature`?"), Some("test")));
    assert_eq!(&error.source_text().unwrap()[error.span().unwrap()], "temprature");
    assert_eq!((error.line(), error.column()), (Some(2), Some(5)));

    cgt.ask("def f(x) = x + oops");
    let earlier = cgt.attempt("f(1)").unwrap_err();
    assert_eq!(&earlier.source_text().unwrap()[earlier.span().unwrap()], "oops");
    let placeless = cgt_lang::Error::from(cgt_lang::Stop::Interrupted);
    assert_eq!((placeless.span(), placeless.column(), placeless.help_text()), (None, None, None));
}

#[test]
fn a_working_comes_as_sentences_with_formulas() {
    let working = rich("explain({-1/2, *|1})");
    let Some(AnswerParts::Prose(lines)) = working.parts() else { panic!("no prose") };
    let text =
        |line: &ProseLine| "  ".repeat(line.indent) + &String::from_iter(line.runs.iter().map(|run| &run.text[..]));
    assert_eq!(Vec::from_iter(lines.iter().map(text)).join("\n"), working.text);
    let formula = lines[1].runs.iter().find(|run| run.text == "-1/2").unwrap();
    assert_eq!(formula.math.as_deref(), Some(r"-\frac{1}{2}"));
}

#[test]
fn an_error_lists_its_places_and_its_calls() {
    let error = Cgt::new().attempt("def f(n) = 1 / n\nf(0)").unwrap_err();
    assert_eq!(Vec::from_iter(error.labels().map(|(span, _)| span)), [error.span().unwrap()]);
    assert_eq!(Vec::from_iter(error.calls()), ["in f(0), called at test:2"]);
}

#[test]
fn json_has_the_same_items_whether_or_not_the_parts_are_shown() {
    let json = |rich| {
        let (mut settings, mut last) = (settings(), Last(None));
        (settings.rich, settings.data) = (rich, true);
        Session::new(settings).run("test", "[*, [1], [↑ => 2]]", &mut last).unwrap();
        let answer = last.0.unwrap();
        assert_eq!(answer.parts().is_some(), rich);
        serde_json::from_str::<serde_json::Value>(&answer.json()).unwrap()["items"].take()
    };
    let entry = serde_json::json!({
        "key": { "type": "game", "text": "↑" },
        "item": { "type": "number", "text": "2", "value": 2 },
    });
    let expected = serde_json::json!([
        { "type": "game", "text": "*" },
        { "type": "list", "text": "[1]", "value": [1] },
        { "type": "map", "text": "[↑ => 2]", "items": [entry] },
    ]);
    assert_eq!([json(false), json(true)], [expected.clone(), expected]);
}
