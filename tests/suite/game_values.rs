//! Owned values against the naive model and the books, wherever they come from and whatever stops them.

use crate::model::{Tree, game_text, impartial_tree, tree};
use crate::support::{all_styles, for_all, settings};
use cgt_lang::{
    Answer, AnswerParts, BigInt, Calculator, Console, DyadicRational, Error, Game, GameValue, Player, Relation,
    Ruleset, Session, Stop, Style,
};
use proptest::collection::vec;
use proptest::prelude::*;
use std::collections::HashSet;
use std::hash::{BuildHasher, RandomState};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Arc, Barrier};
use std::time::Duration;

/// Each comes from a calculator of its own.
#[track_caller]
fn value(text: &str) -> GameValue {
    text.parse().unwrap_or_else(|error| panic!("{text}: {error}"))
}

fn value_of(tree: &Tree) -> GameValue {
    value(&format!("{tree:?}"))
}

fn symbol(relation: Relation) -> &'static str {
    match relation {
        Relation::Less => "<",
        Relation::Equal => "=",
        Relation::Greater => ">",
        Relation::Confused => "‖",
    }
}

#[track_caller]
fn assert_same(g: &GameValue, h: &GameValue) {
    let hasher = RandomState::new();
    assert_eq!((g, hasher.hash_one(g), g.to_string()), (h, hasher.hash_one(h), h.to_string()));
}

#[test]
fn the_handles_may_go_anywhere() {
    fn free<T: Clone + Send + Sync + 'static>() {}
    fn unwind_safe<T: std::panic::UnwindSafe + std::panic::RefUnwindSafe>() {}
    let _ = [free::<GameValue>, free::<DyadicRational>, free::<Calculator>, free::<Game>];
    let _ = [unwind_safe::<GameValue>, unwind_safe::<Answer>];
}

#[test]
fn equality_order_and_arithmetic_are_those_of_the_model() {
    for_all(150, (tree(3, 2), tree(2, 2)), |(g, h)| {
        let (a, b) = (value_of(&g), value_of(&h));
        assert_eq!((a == b, symbol(a.compare(&b).unwrap())), (g.relation(&h) == "=", g.relation(&h)));
        assert_eq!(a.outcome().unwrap().class(), g.outcome(false));
        let (g, h) = (g.canonical(), h.canonical());
        assert_same(&a, &value_of(&g));
        assert_same(&a.plus(&b).unwrap(), &value_of(&g.plus(&h)));
        assert_same(&a.minus(&b).unwrap(), &value_of(&g.plus(&h.negative())));
        assert_same(&a.negative().unwrap(), &value_of(&g.negative()));
        assert_same(&b.times(-2).unwrap(), &value_of(&h.plus(&h).negative()));
        let options = HashSet::<GameValue>::from_iter(a.options(Player::Right).unwrap());
        assert!(options == g.right.iter().map(value_of).collect());
    });
}

#[test]
fn the_256_forms_of_day_two_have_22_values() {
    let sides = Vec::from_iter((0..16).map(|subset: usize| {
        let chosen = ["0", "1", "-1", "*"].into_iter().enumerate().filter(|(place, _)| subset >> place & 1 == 1);
        chosen.map(|(_, option)| option).collect::<Vec<_>>().join(", ")
    }));
    let forms = sides.iter().flat_map(|left| sides.iter().map(move |right| format!("{{{left}|{right}}}")));
    assert_eq!(forms.map(|form| value(&form)).collect::<HashSet<_>>().len(), 22);
}

#[test]
fn a_value_does_not_depend_on_what_its_calculator_met_before() {
    let (old, styles) = (Calculator::new(), Vec::from_iter(all_styles().map(|settings| settings.style)));
    for_all(100, (game_text(), game_text(), 0..styles.len()), |(g, h, style)| {
        let sum = old.parse(&format!("{h} + {g}")).unwrap().evaluate().unwrap();
        assert_same(&sum, &value(&g).plus(&value(&h)).unwrap());
        assert_same(&sum, &value(&sum.text(styles[style]).unwrap()));
        assert_eq!(old.import(&value(&g)).unwrap().compare(&old.parse(&g).unwrap()).unwrap(), Relation::Equal);
    });
}

#[test]
fn stops_means_and_temperatures_are_exact() -> Result<(), Error> {
    // A switch {a|b} has mean (a + b)/2 and temperature (a - b)/2.
    let rows = [
        ("{2|-1/2}", ["2", "-1/2", "3/4", "5/4"]),
        ("{3|{1|0}}", ["3", "1", "7/4", "5/4"]),
        ("-3/8", ["-3/8", "-3/8", "-3/8", "-1/8"]),
        ("7", ["7", "7", "7", "-1"]),
        ("1 + ↑*", ["1", "1", "1", "0"]),
    ];
    for (text, expected) in rows {
        let game = Calculator::new().parse(text)?;
        let value = game.evaluate()?;
        let of_game = [game.stop(Player::Left)?, game.stop(Player::Right)?, game.mean()?, game.temperature()?];
        assert_eq!(
            of_game,
            [value.stop(Player::Left)?, value.stop(Player::Right)?, value.mean()?, value.temperature()?]
        );
        assert_eq!(of_game.map(|number| number.to_string()), expected);
    }
    let mean = value("{2 ^ 100|1/2 ^ 100}").mean()?;
    assert_eq!((mean.numerator(), mean.denominator()), ((BigInt::from(1) << 200) + 1, BigInt::from(1) << 101));
    assert_eq!(value("{1|0}").times(BigInt::from(1) << 81)?, value("2 ^ 80"));
    assert_eq!([value("{1|3}").as_number(), value("2*").as_number()], [Some(2.into()), None]);
    assert!(value("-1/2").mean()? < value("-1/4").mean()?);
    Ok(())
}

#[test]
fn grundy_values_follow_the_mex_rule() {
    fn mex(tree: &Tree) -> u32 {
        (0..).find(|&size| tree.left.iter().all(|option| mex(option) != size)).unwrap()
    }
    let calculator = Calculator::new();
    for_all(60, impartial_tree(4), |tree| {
        let game = calculator.parse(&format!("{tree:?}")).unwrap();
        assert_eq!(
            [game.grundy().unwrap(), game.evaluate().unwrap().grundy().unwrap()],
            [(); 2].map(|()| mex(&tree).into())
        );
    });
    assert_eq!(value("*(2 ^ 70) + *").grundy().unwrap(), (BigInt::from(1) << 70) + 1);
    assert!(value("↑").grundy().is_err() && value("1*").grundy().is_err());
    // The form is partizan, though its value is 0.
    let zero = calculator.parse("{-1|1}").unwrap();
    assert!(zero.grundy().is_err() && zero.evaluate().unwrap().grundy().is_ok());
}

#[test]
fn printing_is_bounded_and_never_shows_another_value() -> Result<(), Error> {
    let half = value("{0|1}");
    assert_eq!(format!("{half:>4} {half:.1} {half:?} {:.1}", half.mean()?), " 1/2 1/2 GameValue(1/2) 1/2");
    let long = value("10 ^ 70000");
    assert!(long.to_string().ends_with("00…") && long != value("10 ^ 70000 + 1"));
    assert_eq!(long.text(Style::default())?, format!("1{}", "0".repeat(70_000)));
    Ok(())
}

#[test]
fn a_deep_value_needs_no_deep_stack() {
    let deep = || value("G = 0; for k in 1..3000; G = {k|G}; end; G");
    let work = move || assert_eq!(deep().negative().unwrap().negative().unwrap(), deep());
    std::thread::Builder::new().stack_size(256 << 10).spawn(work).unwrap().join().unwrap();
}

/// For each node, Left's and Right's options.
#[derive(Clone, PartialEq, Eq, Hash)]
struct Graph(Vec<[Vec<usize>; 2]>);

impl Ruleset for Graph {
    type Position = usize;

    fn moves(&self, node: &usize, player: Player) -> Vec<usize> {
        self.0[*node][usize::from(player == Player::Right)].clone()
    }

    fn describe(&self, node: &usize) -> String {
        format!("node({node})")
    }
}

fn graph(most_nodes: usize) -> impl Strategy<Value = Vec<[Vec<usize>; 2]>> {
    (2..=most_nodes).prop_flat_map(|nodes| vec([vec(0..nodes, 0..=2), vec(0..nodes, 0..=2)], nodes))
}

#[test]
fn no_loopy_value_has_two_parcels() {
    let calculator = Calculator::new();
    for_all(1, vec(graph(5), 400), |graphs| {
        let games = Vec::from_iter(graphs.into_iter().map(|nodes| calculator.position(Graph(nodes), 0)));
        let mut seen = HashSet::new();
        let distinct = Vec::from_iter(games.iter().filter(|game| seen.insert(game.evaluate().unwrap())));
        for (index, g) in distinct.iter().enumerate() {
            for h in &distinct[..index] {
                assert_ne!(g.compare(h).unwrap(), Relation::Equal, "{:?} and {:?}", g.value(), h.value());
            }
        }
    });
}

#[test]
fn loopy_values_are_equal_exactly_if_the_games_are() {
    let home = Calculator::new();
    // Comparing games plays out their difference, and makes no use of canonical forms.
    for_all(60, graph(6), |nodes| {
        let games = Vec::from_iter((0..nodes.len()).map(|node| home.position(Graph(nodes.clone()), node)));
        let away = |node| Calculator::new().position(Graph(nodes.clone()), node).evaluate().unwrap();
        let values = Vec::from_iter((0..nodes.len()).map(away));
        for (g, a) in games.iter().zip(&values) {
            assert_same(a, &value(&a.to_string()));
            assert_eq!(a.outcome().unwrap(), g.outcome().unwrap());
            for (h, b) in games.iter().zip(&values) {
                let relation = g.compare(h).unwrap();
                assert_eq!((a == b, a.compare(b).unwrap()), (relation == Relation::Equal, relation), "{a} ? {b}");
            }
        }
    });
}

#[test]
fn loopy_values_subtract_as_their_games_do() {
    let calculator = Calculator::new();
    for_all(60, [graph(3), graph(3)], |graphs| {
        let [g, h] = graphs.map(|nodes| calculator.position(Graph(nodes), 0));
        let difference = g.evaluate().unwrap().minus(&h.evaluate().unwrap()).unwrap();
        assert_same(&difference, &g.minus(&h).unwrap().evaluate().unwrap());
    });
}

#[test]
fn loopy_values_follow_the_books() -> Result<(), Error> {
    let [on, over, dud] = ["on", "over", "dud"].map(value);
    assert_same(&on.minus(&on)?, &dud);
    assert_same(&over.times(2)?, &value("{0|pass}"));
    assert_same(&over.plus(&value("↑*"))?, &over);
    assert_same(&value("game tis = {tisn|}; game tisn = {|tis}; tis"), &value("1 & 0"));
    assert_eq!([over.minus(&over)?.to_string(), dud.text(Style::default())?], ["over & under", "dud"]);
    assert_eq!((dud.outcome()?.class(), over.options(Player::Right)?), ("D", vec![over.clone()]));
    for loopy in [over, dud, value("1 & 0")] {
        assert!(!loopy.is_short() && loopy.as_number().is_none() && loopy.grundy().is_err());
        for error in [loopy.mean(), loopy.temperature(), loopy.stop(Player::Left)].map(Result::unwrap_err) {
            assert!(error.message().contains("needs a short game"), "{loopy}: {error}");
        }
    }
    // Both moves from `b` can be answered by a move to 0, so the cycle changes nothing.
    let calculator = Calculator::new();
    let game = calculator.parse("game a = {b, 0}; game b = {a, c}; game c = {0}; b")?;
    assert_eq!(game.grundy()?, 0.into());
    assert!(game.evaluate()?.is_short() && game.evaluate()? == value("0"));
    assert!(calculator.parse("game spin = {spin, *0}; spin")?.grundy().is_err());
    Ok(())
}

#[test]
fn bachs_carousel_has_an_outcome_but_no_value() -> Result<(), Error> {
    let carousel = Calculator::new().parse("a{0, {1|1, {*, {1*|1*, a}|*}}|0}")?;
    assert!(carousel.evaluate().unwrap_err().message().contains("no canonical form"));
    assert_eq!(carousel.outcome()?.class(), "N");
    Ok(())
}

/// Works with each value while the session is still busy with its statement.
#[derive(Default)]
struct Doubler(Vec<Answer>, Vec<GameValue>);

impl Console for Doubler {
    fn show(&mut self, answer: &Answer) -> std::io::Result<()> {
        self.1.extend(answer.value().map(|value| value.times(2).unwrap()));
        self.0.push(answer.clone());
        Ok(())
    }
}

#[test]
fn answers_carry_values_if_asked() -> Result<(), Error> {
    let (mut settings, mut console) = (settings(), Doubler::default());
    Session::new(settings.clone()).run("plain", "{1|0}", &mut console)?;
    (settings.values, settings.rich) = (true, true);
    let script = "{1|0}; 3/4; 1/3; \"*\"; form(domineering(12, 12)); [↑, true]";
    Session::new(settings).run("lesson", script, &mut console)?;
    assert_eq!(console.1, [value("1"), value("3/2")]);
    let Some(AnswerParts::Elements(parts)) = console.0[6].parts() else { panic!("{:?}", console.0) };
    assert_eq!([parts[0].value(), parts[1].value()], [Some(&value("{0|*}")), None]);
    Ok(())
}

#[test]
fn a_session_evaluates_over_its_variables() -> Result<(), Error> {
    let (mut session, mut lines) = (Session::new(settings()), Vec::new());
    session.enter("game heap(n) = { heap(n - k) for k in [1, 2] if k <= n }; G = heap(5); ↑", &mut lines)?;
    let (heap, up) = (session.evaluate("G")?, session.evaluate("ans")?);
    assert_eq!(session.evaluate("heap(4) + G")?, value("*3"));
    let unknown = session.evaluate("1 + haep(2)").unwrap_err();
    assert_eq!((unknown.span(), unknown.help_text()), (Some(4..8), Some("did you mean `heap`?")));
    for refused in ["", "G = 1", "1; 2", "1 +", "[1]", "1/3", "print(1)"] {
        assert!(!session.evaluate(refused).expect_err(refused).is_internal());
    }
    assert_eq!([session.evaluate("G")?, session.evaluate("ans")?], [heap.clone(), up.clone()]);
    session.enter("G = 0", &mut lines)?;
    drop(session);
    assert_eq!(heap.plus(&up)?, value("↑*2"));
    Ok(())
}

#[test]
fn limits_and_interrupts_reach_every_handle() -> Result<(), Error> {
    let mut settings = settings();
    settings.time_limit = Some(Duration::from_millis(500));
    let (calculator, mut session) = (Calculator::with_settings(&settings), Session::new(settings.clone()));
    let (game, free) = (calculator.parse("{1|0}")?, value("*"));
    let limited = [game.evaluate()?, session.evaluate("{1|0}")?, game.evaluate()?.plus(&free)?];

    let hard = value("{9|{4|{1|-7}}} + {{8|3}|-5/2} + tiny(1) + {0|↑*, {1/4|-3}}");
    let stops = [
        calculator.parse("domineering(12, 12)")?.evaluate(),
        session.evaluate("domineering(12, 12)"),
        calculator.import(&hard)?.evaluate()?.times(u64::MAX),
    ];
    assert_eq!(stops.map(|result| result.unwrap_err().stop()), [Some(Stop::TimeLimit); 3]);

    settings.interrupt.store(true, Relaxed);
    assert_eq!(game.mean().unwrap_err().stop(), Some(Stop::Interrupted));
    for value in &limited {
        assert_eq!(value.compare(&free).unwrap_err().stop(), Some(Stop::Interrupted));
        assert!(free.compare(value).is_ok());
    }
    assert_same(&limited[0], &limited[1]);
    settings.interrupt.store(false, Relaxed);
    assert_eq!([game.mean()?, limited[1].mean()?].map(|mean| mean.to_string()), ["1/2", "1/2"]);
    Ok(())
}

#[test]
fn the_memory_limit_ends_only_the_question() -> Result<(), Error> {
    let mut settings = settings();
    settings.memory_limit = Some(1);
    let over = Calculator::with_settings(&settings).parse("over")?;
    assert_eq!(over.times(50_000_000)?.options(Player::Left).map(drop).unwrap_err().stop(), Some(Stop::MemoryLimit));
    assert_eq!(over.negative()?.form()?, "-over");
    Ok(())
}

#[test]
fn threads_share_values_and_games() -> Result<(), Error> {
    let (switch, heap) = (value("{3|0}"), Calculator::new().parse("*5")?);
    std::thread::scope(|scope| {
        for thread in 0..4 {
            let (switch, heap) = (&switch, &heap);
            scope.spawn(move || {
                for count in thread..50 {
                    assert_eq!(switch.times(2 * count).unwrap().as_number(), Some((3 * count).into()));
                    assert_eq!(heap.times(count).unwrap().grundy().unwrap(), (5 * (count % 2)).into());
                }
            });
        }
    });
    Ok(())
}

/// A chain of moves for Left, which runs some code when it lists the last of them.
#[derive(Clone)]
struct Chain(Arc<dyn Fn() + Send + Sync>);

impl PartialEq for Chain {
    fn eq(&self, other: &Chain) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }
}

impl Eq for Chain {}

impl std::hash::Hash for Chain {
    fn hash<H: std::hash::Hasher>(&self, _: &mut H) {}
}

impl Ruleset for Chain {
    type Position = u32;

    fn moves(&self, length: &u32, player: Player) -> Vec<u32> {
        if (*length, player) == (1, Player::Left) {
            self.0();
        }
        length.checked_sub(1).filter(|_| player == Player::Left).into_iter().collect()
    }

    fn describe(&self, length: &u32) -> String {
        format!("chain({length})")
    }
}

#[test]
fn a_panic_in_a_ruleset_is_an_error_and_spoils_nothing() -> Result<(), Error> {
    static IS_ARMED: AtomicBool = AtomicBool::new(true);
    let calculator = Calculator::new();
    let chain = calculator.position(Chain(Arc::new(|| assert!(!IS_ARMED.load(Relaxed), "bad rules"))), 5);
    let error = chain.evaluate().unwrap_err();
    assert!(error.is_internal() && error.message().ends_with("bad rules"));
    IS_ARMED.store(false, Relaxed);
    assert_eq!(chain.evaluate()?, value("5"));
    Ok(())
}

#[test]
fn a_ruleset_may_use_values_but_not_its_own_calculator() -> Result<(), Error> {
    let calculator = Calculator::new();
    let (own, star) = (calculator.clone(), calculator.parse("*")?.evaluate()?);
    let rules = Chain(Arc::new(move || {
        assert_eq!(star.plus(&star).unwrap(), value("0"));
        assert!(own.integer(1).is_err_and(|error| error.message().contains("busy")));
    }));
    assert_eq!(calculator.position(rules, 3).evaluate()?, value("3"));
    Ok(())
}

#[test]
fn a_question_does_not_wait_for_that_of_another_thread() {
    static MEETING: Barrier = Barrier::new(2);
    let held_up = Chain(Arc::new(|| (0..2).for_each(|_| _ = MEETING.wait())));
    let calculator = Calculator::with_settings(&settings());
    let text = std::thread::scope(|scope| {
        scope.spawn(|| calculator.position(held_up, 1).options(Player::Left).is_ok());
        MEETING.wait();
        let text = calculator.parse("domineering(2, 2)").and_then(|game| game.value());
        MEETING.wait();
        text
    });
    assert_eq!(text.unwrap(), "±1");
}

#[test]
fn a_value_outlives_its_calculator_without_keeping_its_tables() -> Result<(), Error> {
    let rules: Arc<dyn Fn() + Send + Sync> = Arc::new(|| ());
    let game = Calculator::new().position(Chain(rules.clone()), 3);
    let three = game.evaluate()?;
    drop(game);
    assert_eq!(Arc::strong_count(&rules), 1, "the tables of a ruleset hold the ruleset");
    assert_eq!(three.plus(&value("±1"))?.to_string(), "{4|2}");
    Ok(())
}
