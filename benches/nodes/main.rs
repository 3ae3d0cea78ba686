//! Counts the positions and steps of some searches on one thread, and tunes the solver's numbers by those counts.
//! Unlike times, the counts are the same on every run and every machine.
//!
//! ```sh
//! cargo bench --bench nodes                                # every question in questions.tsv
//! cargo bench --bench nodes -- nogo first_stage=3          # those whose names have `nogo`, with one number changed
//! cargo bench --bench nodes -- --tune history_reward       # looks for a better value of that number
//! ```

use cgt_lang::{Answer, Console, Params, Session, Settings, Statistics};
use clap::Parser;
use std::num::NonZeroUsize;

/// A change is kept only if it saves this share of the steps, since smaller gains do not carry over to other questions.
const LEAST_GAIN: f64 = 0.005;

#[derive(Parser)]
struct Arguments {
    /// Parts of the names of questions, and changes such as `first_stage=3`. The numbers are in src/engine/params.rs.
    words: Vec<String>,
    /// The numbers to tune, one at a time, until no change to any of them helps.
    #[arg(long, value_delimiter = ',')]
    tune: Vec<String>,
    /// A file of other questions, each a name, an input and its answer, with tabs between.
    #[arg(long)]
    questions: Option<std::path::PathBuf>,
    /// Cargo passes this.
    #[arg(long, hide = true)]
    bench: bool,
}

struct Question<'a> {
    name: &'a str,
    input: &'a str,
    answer: &'a str,
}

#[derive(Default)]
struct Count {
    answer: String,
    positions: u64,
    steps: u64,
    seconds: f64,
}

impl Console for Count {
    fn show(&mut self, answer: &Answer) -> std::io::Result<()> {
        self.answer = answer.text.clone();
        Ok(())
    }

    fn measured(&mut self, statistics: Statistics) {
        for method in statistics.methods() {
            self.positions += method.positions;
            self.steps += method.steps;
        }
        self.seconds += statistics.progress.elapsed.as_secs_f64();
    }
}

fn count(question: &Question, params: Params) -> Count {
    let mut settings = Settings::default();
    settings.threads = NonZeroUsize::new(1);
    settings.statistics = true;
    let (mut session, mut count) = (Session::new(settings), Count::default());
    session.tune(params);
    session.run(question.name, question.input, &mut count).expect("the question has an answer");
    assert_eq!(count.answer, question.answer, "{}", question.name);
    count
}

fn geometric_mean(numbers: impl ExactSizeIterator<Item = f64>) -> f64 {
    let length = numbers.len() as f64;
    (numbers.map(f64::ln).sum::<f64>() / length).exp()
}

fn mean_steps(questions: &[Question], params: Params) -> f64 {
    geometric_mean(questions.iter().map(|question| count(question, params).steps as f64))
}

/// Coordinate descent, with each number tried at a few multiples of its present value.
fn tune(questions: &[Question], mut params: Params, names: &[String]) -> Params {
    let mut least = mean_steps(questions, params);
    let mut has_improved = true;
    while std::mem::take(&mut has_improved) {
        for name in names {
            let (_, value) = *params.numbers().iter().find(|number| number.0 == name).expect("no number has that name");
            for factor in [0.5, 0.75, 1.5, 2.0] {
                let changed = params.with(name, value * factor).expect("it was just found");
                let steps = mean_steps(questions, changed);
                if steps < least * (1.0 - LEAST_GAIN) {
                    println!("{name}={} takes {:.1}% fewer steps", value * factor, 100.0 * (1.0 - steps / least));
                    (params, least, has_improved) = (changed, steps, true);
                }
            }
        }
    }
    params
}

fn main() {
    let arguments = Arguments::parse();
    let (changes, filters): (Vec<_>, Vec<_>) = arguments.words.iter().partition(|word| word.contains('='));
    let mut params = Params::DEFAULT;
    for (name, value) in changes.iter().filter_map(|change| change.split_once('=')) {
        params = params.with(name, value.parse().expect("a change gives a number")).expect("no number has that name");
    }
    let table = match &arguments.questions {
        Some(path) => std::fs::read_to_string(path).expect("the questions can be read"),
        None => include_str!("questions.tsv").into(),
    };
    let mut questions = Vec::new();
    for line in table.lines().filter(|line| !line.starts_with('#')) {
        let [name, input, answer] = Vec::from_iter(line.split('\t'))[..] else { panic!("{line} needs three columns") };
        if filters.is_empty() || filters.iter().any(|filter| name.contains(*filter)) {
            questions.push(Question { name, input, answer });
        }
    }
    if !arguments.tune.is_empty() {
        params = tune(&questions, params, &arguments.tune);
    }
    println!("| Question | Positions | Steps | Seconds |\n|---|--:|--:|--:|");
    let mut counts = Vec::new();
    for question in &questions {
        let count = count(question, params);
        println!("| {} | {} | {} | {:.3} |", question.name, count.positions, count.steps, count.seconds);
        counts.push(count);
    }
    let mean = |of: fn(&Count) -> f64| geometric_mean(counts.iter().map(of));
    let (positions, steps) = (mean(|count| count.positions as f64), mean(|count| count.steps as f64));
    println!("| geometric mean | {positions:.0} | {steps:.0} | {:.3} |", mean(|count| count.seconds));
}
