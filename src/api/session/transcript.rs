//! What was typed at the prompt, as a script with snapshots.

use crate::api::answers::Answer;
use crate::io::encoding;
use crate::lang::builtins::FIRST_SEED;
use crate::lang::runtime::Globals;
use crate::lang::syntax;
use crate::lang::syntax::Token;
use crate::lang::syntax::tree::{ExprKind, Statement, StatementKind};

/// How a comment starts that holds the result of a statement.
pub(super) const MARK: &str = "#=>";

/// Blanks at the ends of lines do not count, since editors remove them.
pub(super) fn tidy(text: &str) -> String {
    encoding::with_plain_line_ends(text.into()).split('\n').map(str::trim_end).collect::<Vec<_>>().join("\n")
}

/// The comments that hold a result, each later one after `separator`.
pub(super) fn comments(result: &str, separator: &str) -> String {
    tidy(result)
        .split('\n')
        .map(|line| format!("{MARK} {line}").trim_end().to_string())
        .collect::<Vec<_>>()
        .join(separator)
}

#[derive(Default)]
struct Exchange {
    input: String,
    /// The text of its result, if it has one.
    result: Option<String>,
    is_shortened: bool,
    /// Whether a later input reads its result as `ans`, which a script has to set for itself.
    defines_ans: bool,
    is_conversation: bool,
    /// If it used `random` or `seed`: the state of the generator before and after.
    draws: Option<[u64; 2]>,
    is_seed_hidden: bool,
}

/// Whether a statement only asks for help or plays against the computer, which a script would not repeat.
fn is_conversation(statement: &Statement, globals: &Globals) -> bool {
    let StatementKind::Expr(expr) = &statement.kind else { return false };
    let callee = if let ExprKind::Call(callee, _) = &*expr.kind { callee } else { expr };
    matches!(&*callee.kind, ExprKind::Name(name) if ["help", "play", "misere_play"].contains(&&**name) && globals.version(name) == 0)
}

/// The inputs that worked.
#[derive(Default)]
pub(super) struct Transcript {
    entries: Vec<Exchange>,
    /// The entry whose result `ans` holds.
    latest: Option<usize>,
    /// Whether a function mentions `ans`, so that any later input may read it.
    is_ans_captured: bool,
    /// The name of the latest program that ran between the inputs.
    other_program: Option<String>,
}

impl Transcript {
    pub fn record(
        &mut self,
        input: &str,
        statement: &Statement,
        globals: &Globals,
        answer: Option<&Answer>,
        became_ans: bool,
    ) {
        let mentions_ans = syntax::tokens(input).any(|(token, range)| token == Token::Name && &input[range] == "ans");
        if let Some(latest) = self.latest.filter(|_| mentions_ans || self.is_ans_captured) {
            self.entries[latest].defines_ans = true;
        }
        let makes_function = matches!(statement.kind, StatementKind::Define(..))
            || ["->", "→", "↦"].iter().any(|arrow| input.contains(arrow));
        self.is_ans_captured |= mentions_ans && makes_function;
        if became_ans {
            self.latest = Some(self.entries.len());
        }
        self.entries.push(Exchange {
            input: input.into(),
            result: answer.map(|answer| answer.text.clone()),
            is_shortened: answer.is_some_and(|answer| answer.is_shortened),
            is_conversation: is_conversation(statement, globals),
            ..Exchange::default()
        });
    }

    /// For an input that changed variables before it failed. A script cannot repeat it, but can make its `assignments`.
    pub fn record_failure(&mut self, input: &str, assignments: Option<String>) {
        let lines: String = input.lines().map(|line| format!("\n#   {line}")).collect();
        let input = match assignments {
            Some(assignments) => format!("# This failed, and left the values below:{lines}{assignments}"),
            None => format!("# This changed variables and then failed, so the results below may differ:{lines}"),
        };
        self.entries.push(Exchange { input, ..Exchange::default() });
    }

    /// The state of the random generator before and after the latest input.
    pub fn record_draws(&mut self, [before, after]: [u64; 2], globals: &Globals) {
        if let Some(entry) = self.entries.last_mut().filter(|_| before != after) {
            (entry.draws, entry.is_seed_hidden) = (Some([before, after]), globals.version("seed") > 0);
        }
    }

    /// For a statement that was not typed, as in the script of `cgt -i`.
    pub fn record_other_program(&mut self, name: &str, statement: &Statement) {
        if matches!(statement.kind, StatementKind::Expr(_)) || self.other_program.as_deref() == Some(name) {
            return;
        }
        self.other_program = Some(name.into());
        let input =
            format!("# {name:?} ran here and set variables. Import or paste it, if the inputs below need them.");
        self.entries.push(Exchange { input, ..Exchange::default() });
    }

    pub fn script(&self) -> String {
        let (mut script, mut state) = (String::new(), FIRST_SEED);
        for entry in self.entries.iter().filter(|entry| entry.defines_ans || !entry.is_conversation) {
            if let Some([before, after]) = entry.draws
                && std::mem::replace(&mut state, after) != before
            {
                let reason = "an input that is left out used `random`";
                script += &if entry.is_seed_hidden {
                    format!("# The results below may differ: {reason}, and `seed` is a variable.\n")
                } else {
                    format!("seed({})  # {reason}\n", before as i64)
                };
            }
            script += &entry.lines();
        }
        script
    }
}

impl Exchange {
    fn lines(&self) -> String {
        let code = if self.defines_ans { format!("ans = {}\nans", self.input) } else { self.input.clone() };
        match &self.result {
            None => format!("{code}\n"),
            Some(_) if self.is_shortened => format!("{code}  # too long for a snapshot\n"),
            Some(result) => {
                let gap = if result.contains('\n') { "\n" } else { "  " };
                format!("{code}{gap}{}\n", comments(result, "\n"))
            }
        }
    }
}
