//! Objects go in and out of sessions, and through parcels, as they are.

use crate::support::{examples_without_files, settings};
use cgt_lang::{Object, Packed, Session, Style};

fn session() -> Session {
    Session::new(settings())
}

fn result(session: &mut Session, text: &str) -> Object {
    session
        .run_for_result("test", text, &mut Vec::new())
        .unwrap_or_else(|error| panic!("{}", error.report(Style::default())))
}

/// What `question` prints of the result `x` of `program`, in a session that has only been sent that.
fn asked_elsewhere(program: &str, question: &str) -> String {
    let (mut here, mut there) = (session(), session());
    let object = result(&mut here, program);
    let arrived = there.unpack(&here.pack(&object).unwrap()).unwrap();
    there.set("x", &arrived).unwrap();
    let answer = result(&mut there, question);
    there.text(&answer, Style::default()).unwrap()
}

#[test]
fn the_result_of_every_example_comes_through_a_parcel() {
    let (mut here, mut there, mut count) = (session(), session(), 0);
    for example in examples_without_files() {
        let object = result(&mut here, example);
        let Ok(packed) = here.pack(&object) else {
            assert!(matches!(object.kind().name(), "text" | "table" | "picture"), "{example}");
            continue;
        };
        let arrived = there.unpack(&packed).unwrap();
        assert_eq!(there.pack(&arrived).unwrap().text, packed.text, "{example}");
        assert_eq!(there.text(&arrived, Style::default()).unwrap(), here.text(&object, Style::default()).unwrap());
        count += 1;
    }
    assert!(count > 200);
}

#[test]
fn functions_take_their_variables_along() {
    let cases = [
        ("k = 3; def f(n) = if n == 0 then k else f(n - 1) + 1; f", "x(2)", "5"),
        ("def make(v) = n -> (n +\n v); make(10)", "x(1)", "11"),
        (
            "def make(); def even(n) = n == 0 or odd(n - 1); def odd(n) = n > 0 and even(n - 1); even; end; make()",
            "x(7)",
            "false",
        ),
        (
            "def take(k); game t(n) = {t(n - j) for j in 1..k if j <= n}; t; end; take(2)(4)",
            "left(x)",
            "[take(2)(3), take(2)(2)]",
        ),
        ("k = 1; game h(n) = {h(n - k) if n >= k}; G = h(2); k = 2; [G, h(2)]", "x", "[0, *]"),
        ("abs = n -> 7; memo def m(n) = abs(n); m", "[x(-1), abs(-1)]", "[7, 1]"),
        ("game d = ruleset(rule(\"..\", \"##\")); n -> d(1, n)", "left(x(2))", "[d(\"##\")]"),
        ("game tis = {tisn|}; game tisn = {|tis}; tis", "x", "1 & 0"),
        ("game p(b) = {p(c) for c in rewrite(b, \"..\", \"##\")} splits regions(b, \"#\"); p", "x(\"....\")", "*2"),
    ];
    for (program, question, expected) in cases {
        assert_eq!(asked_elsewhere(program, question), expected, "{program}");
    }
}

#[test]
fn deep_and_shared_games_stay_small() {
    assert_eq!(asked_elsewhere("G = 0; for k in 1..200; G = {G, G|G}; end; G", "x"), "0");
    assert_eq!(asked_elsewhere("G = *; for k in 1..50000; G = {G|}; end; G", "x"), "49999");
}

#[test]
fn a_damaged_parcel_is_an_error_and_never_a_panic() {
    let mut session = session();
    let object = result(
        &mut session,
        "k = 1; game h(n) = {h(n - k) if n > 0}; [form(h(2) + {0|pass}), canonical({1|0}), 1..999, kayles(2)]",
    );
    let text = session.pack(&object).unwrap().text;
    let mut refused = 0;
    for (place, _) in text.char_indices() {
        for other in ["0", "9", ""] {
            let damaged = Packed { text: [&text[..place], other, &text[place + 1..]].concat(), foreign: Vec::new() };
            let error = session.unpack(&damaged).err();
            assert!(!error.as_ref().is_some_and(|error| error.is_internal()), "{}", damaged.text);
            refused += usize::from(error.is_some());
        }
    }
    assert!(refused > text.len());
}

#[test]
fn objects_pass_to_a_fork_but_not_to_a_stranger() {
    let mut first = session();
    let game = result(&mut first, "{1|0}");
    let mut fork = first.fork(settings()).unwrap();
    assert_eq!(fork.text(&game, Style::default()).unwrap(), "{1|0}");
    assert!(session().text(&game, Style::default()).unwrap_err().message().contains("another session"));
    assert!(Object::list(&[game, result(&mut session(), "*")]).is_err());
}
