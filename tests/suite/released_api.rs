//! Every public item of version 0.1.0, used as it was then. This file may grow, and must never need a change.

use crate::support::Folder;
use cgt_lang::{
    Answer, Brackets, Calculator, Console, Error, Game, Highlight, Mismatch, Notation, Outcome, Parts, Player,
    Progress, Relation, Ruleset, Session, Settings, Statistics, Stop, Stream, Style, TestReport,
};
use std::fmt::{Debug, Display};
use std::hash::Hash;
use std::num::NonZeroUsize;
use std::ops::Range;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::Duration;

/// Rows of Kayles.
#[derive(Clone, PartialEq, Eq, Hash)]
struct Skittles;

impl Ruleset for Skittles {
    type Position = Vec<u8>;
    const IMPARTIAL: bool = true;

    fn moves(&self, rows: &Vec<u8>, _: Player) -> Vec<Vec<u8>> {
        let mut moves = Vec::new();
        for (index, &row) in rows.iter().enumerate() {
            for taken in 1..=row.min(2) {
                let after = |kept: u8| [&rows[..index], &[kept, row - taken - kept], &rows[index + 1..]].concat();
                moves.extend((0..=row - taken).map(after));
            }
        }
        moves
    }

    fn describe(&self, rows: &Vec<u8>) -> String {
        format!("skittles({rows:?})")
    }

    fn split(&self, rows: Vec<u8>, parts: &mut Parts<Vec<u8>>) {
        rows.into_iter().for_each(|row| parts.push(vec![row]));
    }
}

#[test]
fn types_keep_their_traits() {
    fn plain<T: Copy + Debug + Eq + Send + Sync + 'static>() {}
    fn record<T: Clone + Debug + Send + Sync + 'static>() {}
    fn error<T: std::error::Error + Clone + Send + Sync + 'static>() {}
    fn name<T: Hash + Ord + Display>() {}
    fn copied<T: Copy>() {}
    fn default<T: Default>() {}
    fn sent<T: Send + 'static>() {}
    fn shared<T: Clone + Send + Sync>() {}
    let _ = [plain::<Player>, plain::<Relation>, plain::<Outcome>, plain::<Stop>, plain::<Highlight>];
    let _ = [plain::<Style>, plain::<Notation>, plain::<Brackets>, name::<Player>, error::<Error>, error::<Stop>];
    let _ = [record::<Answer>, record::<Mismatch>, record::<TestReport>, record::<Progress>, record::<Statistics>];
    let _ = [copied::<Progress>, copied::<Statistics>, shared::<Settings>];
    let _ = [default::<Style>, default::<Notation>, default::<Brackets>, default::<Progress>, default::<TestReport>];
    let _ = [default::<Settings>, default::<Calculator>, sent::<Calculator>, sent::<Session>, sent::<Stream>];
    let _ = [sent::<Parts<u8>>];
    assert_eq!([Player::Left.opponent().to_string(), Player::Right.opponent().to_string()], ["Right", "Left"]);
}

#[test]
fn a_calculator_works_with_games() -> Result<(), Error> {
    let calculator = Calculator::new();
    let (zero, one): (Game<'_>, Game<'_>) = (calculator.integer(0)?, calculator.integer(1_i64)?);
    let switch = calculator.game(std::slice::from_ref(&one), std::slice::from_ref(&zero))?;
    let sum = switch.plus(&calculator.parse("*")?)?;
    assert_eq!([sum.value()?, sum.form()?, sum.canonical()?.form()?], ["{1*|*}", "{1|0} + *", "{1*|*}"]);
    assert_eq!(switch.negative()?.options(Player::Right)?[0].value()?, "-1");
    assert_eq!(switch.winning_moves(Player::Left)?[0].clone().value()?, "1");
    let relations = [zero.compare(&one)?, one.compare(&one)?, one.compare(&zero)?, switch.compare(&zero)?];
    let symbols = relations.map(|relation| match relation {
        Relation::Less => '<',
        Relation::Equal => '=',
        Relation::Greater => '>',
        Relation::Confused => '‖',
    });
    assert_eq!(symbols, ['<', '=', '>', '‖']);
    let outcome: Outcome = switch.outcome()?;
    assert_eq!((outcome.class(), outcome.winner(Player::Right)), ("N", Some(Player::Right)));
    assert!(Calculator::default().integer(1)?.plus(&one).is_err());

    let skittles = calculator.position(Skittles, vec![5, 1]);
    assert_eq!([skittles.value()?, skittles.form()?], ["*5", "skittles([5, 1])"]);
    Ok(())
}

#[derive(Default)]
struct Desk {
    answers: Vec<Answer>,
    costs: Vec<Statistics>,
}

impl Console for Desk {
    fn show(&mut self, answer: &Answer) -> std::io::Result<()> {
        self.answers.push(answer.clone());
        Ok(())
    }

    fn ask(&mut self, _prompt: &str) -> std::io::Result<Option<String>> {
        Ok(Some("1".into()))
    }

    fn is_attended(&self) -> bool {
        false
    }

    fn read_input(&mut self, _limit: usize) -> std::io::Result<Vec<u8>> {
        Ok(b"piped".to_vec())
    }

    fn measured(&mut self, statistics: Statistics) {
        self.costs.push(statistics);
    }
}

fn every_setting() -> Settings {
    let mut settings = Settings::default();
    settings.style.notation = [Notation::Unicode, Notation::Ascii, Notation::Latex][1];
    settings.style.brackets = [Brackets::Braces, Brackets::Angle, Brackets::Slashes][1];
    settings.style.colour = false;
    settings.threads = NonZeroUsize::new(1);
    settings.time_limit = Some(Duration::from_secs(120));
    settings.memory_limit = Some(usize::MAX / 2);
    settings.arguments = vec![String::from("first")];
    settings.interrupt = Arc::new(AtomicBool::new(false));
    settings.observer = Some(Arc::new(|_: Progress| {}));
    settings.statistics = true;
    settings.data = true;
    settings
}

#[test]
fn a_session_answers_through_its_console() -> Result<(), Error> {
    let (mut session, mut desk) = (Session::new(every_setting()), Desk::default());
    session.run("lesson", "G = {1|↑}\nG\nG ? 0\nargs + read_lines(\"-\")\nplay(*, Left)", &mut desk)?;
    let Answer { line, text, gloss, is_shortened, .. } = desk.answers[0].clone();
    assert_eq!((line, text, gloss, is_shortened), (2_usize, String::from("<1|^>"), None::<&'static str>, false));
    assert!(desk.answers[1].gloss.is_some_and(|gloss| gloss.starts_with("greater")));
    assert!(desk.answers[2].json().ends_with(r#""value": ["first", "piped"]}"#));
    assert!(desk.answers.last().is_some_and(|answer| answer.text.ends_with("You win.")));
    let Statistics { line, progress: Progress { elapsed, positions, steps, memory, .. }, values, .. } = desk.costs[1];
    let _: (Duration, u64, Option<(u64, u64)>) = (elapsed, positions, steps);
    assert!(line == 2 && values > 2_usize && memory > 0_usize);

    assert_eq!(session.completions("temperat"), ["temperature"]);
    assert_eq!(session.definitions(), ["G = {1|↑}"]);
    assert_eq!(session.preview("1 + 1", Duration::from_secs(60), 60_usize), Some("2".into()));
    assert!(session.reference()?.starts_with("# Functions") && Session::is_unfinished("{1|"));
    let found: Vec<(Highlight, Range<usize>)> = Session::highlights("if mean 1 \"a\" # b");
    let kinds = [Highlight::Keyword, Highlight::Builtin, Highlight::Numeral, Highlight::String, Highlight::Comment];
    assert!(found.into_iter().map(|(kind, _)| kind).eq(kinds));
    Ok(())
}

#[test]
fn a_session_reads_and_writes_files() -> Result<(), Error> {
    let (folder, mut session, mut lines) = (Folder::new(), Session::new(Settings::default()), Vec::<String>::new());
    let path = folder.path().join("lesson.cgt");
    session.enter("* + *", &mut lines)?;
    session.save_transcript(&path)?;
    session.run_file(&path, &mut lines)?;
    assert_eq!(lines, ["0", "0"]);
    folder.write("lesson.cgt", "* + *  #=> 1\n");
    let TestReport { snapshots, mismatches, .. } = session.test_file(&path, true)?;
    let Mismatch { line, statement, expected, actual, .. } = mismatches[0].clone();
    assert_eq!((snapshots, line, statement.trim_end(), &expected[..], &actual[..]), (1, 1, "* + *", "1", "0"));
    assert_eq!(folder.read("lesson.cgt"), "* + *  #=> 0\n");
    Ok(())
}

#[test]
fn errors_say_what_and_where() {
    let settings = every_setting();
    let (mut session, mut stream, mut errors) = (Session::new(settings.clone()), Stream::new("pipe"), Vec::new());
    for line in [Some("1 +"), Some("1"), Some("1 / 0"), None] {
        stream.feed(&mut session, line, &mut Vec::<String>::new(), &mut |error: Error| {
            errors.push(error);
            true
        });
    }
    let [error] = &errors[..] else { panic!("{errors:?}") };
    assert_eq!((error.line(), error.stop(), error.is_closed_output()), (Some(3_usize), None, false));
    assert_eq!(error.json(), format!(r#"{{"line": 3, "error": "{error}"}}"#));
    assert!(error.report(Style::default()).contains("pipe:3:1"));
    settings.interrupt.store(true, Relaxed);
    assert_eq!(session.run("late", "1", &mut Vec::<String>::new()).unwrap_err().stop(), Some(Stop::Interrupted));

    use Stop::{BoardTooLarge, GraphTooLarge, ListTooLong, NumberTooLarge, TextTooLong, TooDeep, TooManyOptions};
    let limits = [NumberTooLarge, TooManyOptions, TooDeep, TextTooLong, ListTooLong, BoardTooLarge, GraphTooLarge];
    for stop in limits.into_iter().chain([Stop::TimeLimit, Stop::MemoryLimit]) {
        assert_eq!((Error::from(stop).stop(), Error::from(stop).to_string()), (Some(stop), stop.to_string()));
    }
}
