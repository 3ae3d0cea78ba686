//! Games that are written out: `{a | b}`, `{a, b}`, `±a`, and brackets that refer back to each other.

use super::{Compiler, Role};
use crate::base::error::Result;
use crate::engine::{Engine, Mover};
use crate::form::{Game, evaluate, moves};
use crate::lang::object::Object;
use crate::lang::runtime::code::{Instruction, OptionSite, WrittenOption};
use crate::lang::syntax::tree::{Bracket, Item, Link};
use crate::theory::loopy::{self, Vertex};
use crate::value::{ByPlayer, Player, Sign};
use std::sync::Arc;

/// An option in the brackets of a loopy game.
enum CompiledLink {
    Bracket(usize),
    /// The games in the next list on the stack.
    Exits,
}

impl Compiler<'_> {
    pub(super) fn partizan(&mut self, role: Role, sides: &ByPlayer<Vec<Item>>) -> Result<()> {
        self.unit().has_partizan_options |= role != Role::Other;
        let is_body = role == Role::Body;
        for player in Player::BOTH {
            self.options(&sides[player], is_body.then_some(Mover::Only(player)), None)?;
        }
        self.emit(Instruction::Brackets { is_body, has_bar: true });
        Ok(())
    }

    pub(super) fn impartial(&mut self, role: Role, items: &[Item]) -> Result<()> {
        self.unit().has_set_of_options |= role != Role::Other;
        let is_body = role == Role::Body;
        let written = |item: &Item| WrittenOption { span: item.value.span, has_clauses: !item.clauses.is_empty() };
        self.options(items, is_body.then_some(Mover::Either), Some(items.iter().map(written).collect()))?;
        self.emit(Instruction::Brackets { is_body, has_bar: false });
        Ok(())
    }

    /// What stands on one side of a bar, or in braces with no bar.
    fn options(&mut self, items: &[Item], body: Option<Mover>, in_set: Option<Arc<[WrittenOption]>>) -> Result<()> {
        let skip = self.code().label();
        self.emit(Instruction::BeginOptions { body, skip });
        for item in items {
            let site = |value| OptionSite { value, span: item.value.span, body, in_set: in_set.clone() };
            self.each(item, body, |compiler| {
                compiler.emit_with_operand(|value| Instruction::Option(Box::new(site(value))));
            })?;
        }
        self.code().place(skip);
        Ok(())
    }

    /// Pushes the list of the games that some options stand for.
    fn games(&mut self, items: &[Item]) -> Result<()> {
        self.options(items, None, None)?;
        self.emit(Instruction::EndList);
        Ok(())
    }

    pub(super) fn switch(&mut self, items: &[Item]) -> Result<()> {
        self.games(items)?;
        self.code().compute(1, |engine, options| switch(engine, &games_in(engine, &options[0])?));
        Ok(())
    }

    pub(super) fn loopy(&mut self, brackets: &[Bracket]) -> Result<()> {
        let mut lists = 0;
        let mut link = |link: &Link| match link {
            Link::Bracket(index) => Ok(CompiledLink::Bracket(*index)),
            Link::Item(item) => {
                lists += 1;
                self.games(std::slice::from_ref(item)).map(|()| CompiledLink::Exits)
            }
        };
        let mut side = |links: &Vec<Link>| links.iter().map(&mut link).collect::<Result<Vec<_>>>();
        let compile = |Bracket { left, right }: &_| Ok((side(left)?, right.as_ref().map(&mut side).transpose()?));
        let brackets = brackets.iter().map(compile).collect::<Result<Vec<_>>>()?;
        self.code().compute(lists, move |engine, lists| {
            let (mut lists, mut vertices) = (lists.iter(), Vec::new());
            for (left, right) in &brackets {
                let left = loopy_side(engine, left, &mut lists)?;
                let right = match right {
                    Some(right) => loopy_side(engine, right, &mut lists)?,
                    None => left.clone(),
                };
                vertices.push(ByPlayer { left, right });
            }
            Ok(Object::Game(Vertex::first_of(vertices)))
        });
        Ok(())
    }
}

fn games_in(engine: &Engine, list: &Object) -> Result<Vec<Game>> {
    list.to_list(engine)?.iter().map(|game| game.to_game(engine)).collect()
}

fn loopy_side(
    engine: &Engine,
    links: &[CompiledLink],
    lists: &mut std::slice::Iter<Object>,
) -> Result<Vec<loopy::Link>> {
    let mut side = Vec::new();
    for link in links {
        match link {
            CompiledLink::Bracket(index) => side.push(loopy::Link::Vertex(*index)),
            CompiledLink::Exits => {
                let exits = lists.next().expect("each has its list");
                side.extend(games_in(engine, exits)?.into_iter().map(loopy::Link::Exit));
            }
        }
    }
    Ok(side)
}

fn switch(engine: &Engine, options: &[Game]) -> Result<Object> {
    let side =
        |player: Player| options.iter().map(|option| moves::signed(engine, Sign::favouring(player), option)).collect();
    let game = Game::with_options(ByPlayer::try_new(side)?);
    // For a positive number this is its own canonical form, and that prints with the `±` as written.
    let is_positive =
        |sole: &Game| sole.as_value().and_then(|x| engine.values.as_number(x)).is_some_and(|x| x.sign().is_gt());
    Ok(Object::Game(match options {
        [sole] if is_positive(sole) => evaluate::value(engine, &game)?.to_game(engine),
        _ => game,
    }))
}
