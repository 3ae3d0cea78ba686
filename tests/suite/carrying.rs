//! What a front end carries from one session to another: footprints, leftovers, previews and the names of moves.

use crate::support::{Folder, settings};
use cgt_lang::{Answer, Console, Player, Session, Settings, Style};
use std::collections::BTreeSet;
use std::time::Duration;

const LONG: Duration = Duration::from_secs(60);

fn entered(session: &mut Session, text: &str) -> Vec<String> {
    let mut shown = Vec::new();
    session.enter(text, &mut shown).unwrap();
    shown
}

fn names(set: &BTreeSet<String>) -> String {
    Vec::from_iter(set.iter().map(String::as_str)).join(" ")
}

#[test]
fn a_footprint_has_what_an_input_mentions_and_what_it_changes() {
    let session = &mut Session::new(settings());
    entered(session, "a = 1; b = 2; c = 3");
    assert_eq!(names(&session.take_footprint().set), "a b c");
    entered(session, "if a == 2; b = 5; end; d = a");
    let footprint = session.take_footprint();
    assert_eq!(names(&footprint.set), "d");
    assert!(footprint.used.contains("a") && !footprint.used.contains("c"));
    entered(session, "random(1..6)");
    assert_eq!(names(&session.take_footprint().set), "ans random");
}

#[test]
fn leftovers_put_another_session_where_a_failed_statement_left_this_one() {
    let (here, there) = (&mut Session::new(settings()), &mut Session::new(settings()));
    let failing = "for k in 1..9; found = found + [k * ↑, random(1..10^9)]; assert k < 3; end";
    entered(here, "found = []");
    assert!(here.take_leftovers(LONG).unwrap().is_none());
    assert!(here.enter(failing, &mut Vec::new()).is_err());
    there.restore_leftovers(&here.take_leftovers(LONG).unwrap().unwrap()).unwrap();
    assert_eq!(entered(there, "len(found); found[2]"), ["6", "⇑"]);
    let question = "found; random(1..10^9)";
    assert_eq!(entered(there, question), entered(here, question));
}

#[test]
fn a_transcript_assigns_what_a_failed_statement_left_if_that_can_be_written() {
    let (folder, session) = (Folder::new(), &mut Session::new(settings()));
    entered(session, "found = []; word = \"\"");
    let failing = "for k in 1..9; found = found + [nim(k)]; word = word + \"a\"; assert k < 3; end";
    assert!(session.enter(failing, &mut Vec::new()).is_err());
    entered(session, "found; word");
    session.save_transcript(&folder.path().join("a.cgt")).unwrap();
    let mut shown = Vec::new();
    Session::new(settings()).run("a", &folder.read("a.cgt"), &mut shown).unwrap();
    assert_eq!(shown, ["[*, *2, *3]", "aaa"]);

    assert!(session.enter("if true; f = x -> x; assert false; end", &mut Vec::new()).is_err());
    session.save_transcript(&folder.path().join("b.cgt")).unwrap();
    assert!(folder.read("b.cgt").contains("the results below may differ"));
}

#[test]
fn a_packed_expression_is_previewed_elsewhere_and_a_statement_is_not() {
    let (here, there) = (&mut Session::new(settings()), &mut Session::new(settings()));
    entered(here, "G = ↑; def twice(g) = g + G");
    let packed = here.pack_expression("twice(↑) + *", LONG).unwrap();
    assert_eq!(there.preview_packed(&packed, LONG, 80).as_deref(), Some("⇑*"));
    assert!(there.variables().is_empty());
    for text in ["G = 1", "1; 2", "1) + (2", &format!("{}1{}", "(".repeat(99), ")".repeat(99))] {
        assert!(here.pack_expression(text, LONG).is_none(), "{text}");
    }
    assert_eq!(entered(here, "G"), ["↑"]);
}

#[test]
fn a_shortened_answer_keeps_the_whole() {
    struct Last(Option<Answer>);
    impl Console for Last {
        fn show(&mut self, answer: &Answer) -> std::io::Result<()> {
            self.0 = Some(answer.clone());
            Ok(())
        }
    }
    let mut rich: Settings = settings();
    rich.rich = true;
    let (session, last) = (&mut Session::new(rich), &mut Last(None));
    session.enter("[k for k in 1..5000]", last).unwrap();
    let answer = last.0.take().unwrap();
    assert!(answer.is_shortened);
    let expected = format!("{:?}", Vec::from_iter(1..=5000));
    assert_eq!(session.text(answer.whole().unwrap(), Style::default()).unwrap(), expected);
}

#[test]
fn moves_whose_texts_are_cut_short_still_have_different_names() {
    let session = &mut Session::new(settings());
    let position = session.position("domineering(2, 300)").unwrap();
    let moves = session.moves(&position, Player::Left).unwrap();
    assert_eq!(BTreeSet::from_iter(moves.iter().map(|one| &one.name)).len(), 300);
    assert!(BTreeSet::from_iter(moves.iter().map(|one| &one.text)).len() < 300);
}
