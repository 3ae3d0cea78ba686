//! Writing the instructions of one routine.
//!
//! The code for an expression always leaves its value on the stack. An instruction that needs the value then takes
//! back the `Push` that was written last, and has its operand written in. So `x = a + 1` ends up as one instruction.

use crate::base::error::Result;
use crate::engine::Engine;
use crate::lang::object::Object;
use crate::lang::runtime::code::{Instruction, Label, Operand};

/// Operands are read by recursion, so they are kept shallow.
const MAX_OPERAND_HEIGHT: usize = 4;

#[derive(Default)]
pub(super) struct Assembler {
    instructions: Vec<Instruction>,
    /// Where each label stands.
    labels: Vec<usize>,
    /// Where the latest label stands. Other code may jump there, so nothing before it can be taken back.
    barrier: usize,
}

impl Assembler {
    pub fn emit(&mut self, instruction: Instruction) {
        self.instructions.push(instruction);
    }

    /// The index of the next instruction.
    pub fn position(&self) -> usize {
        self.instructions.len()
    }

    pub fn instruction(&mut self, index: usize) -> &mut Instruction {
        &mut self.instructions[index]
    }

    /// A label that does not stand anywhere yet.
    pub fn label(&mut self) -> Label {
        self.labels.push(usize::MAX);
        Label(self.labels.len() - 1)
    }

    /// Puts a label before the next instruction.
    pub fn place(&mut self, label: Label) {
        self.barrier = self.position();
        self.labels[label.0] = self.barrier;
    }

    pub fn label_here(&mut self) -> Label {
        let label = self.label();
        self.place(label);
        label
    }

    pub fn push(&mut self, operand: Operand) {
        self.emit(Instruction::Push(operand));
    }

    pub fn push_constant(&mut self, object: impl Into<Object>) {
        self.push(match object.into() {
            Object::Int(n) => Operand::Int(n),
            other => Operand::Constant(other),
        });
    }

    /// Replaces the `count` objects on top of the stack by what `compute` makes of them.
    pub fn compute(
        &mut self,
        count: usize,
        compute: impl Fn(&Engine, &mut [Object]) -> Result<Object> + Send + Sync + 'static,
    ) {
        self.emit(Instruction::Compute(count, Box::new(compute)));
    }

    /// Takes back the last instruction, if it is of a wanted kind and nothing can jump past it.
    pub fn take_back(&mut self, is_wanted: impl FnOnce(&Instruction) -> bool) -> Option<Instruction> {
        let is_free = self.position() > self.barrier;
        self.instructions.pop_if(|last| is_free && is_wanted(last))
    }

    /// The value on top of the stack, as an operand of the next instruction.
    pub fn operand(&mut self) -> Operand {
        let is_shallow =
            |last: &Instruction| matches!(last, Instruction::Push(operand) if operand.height() < MAX_OPERAND_HEIGHT);
        match self.take_back(is_shallow) {
            Some(Instruction::Push(operand)) => operand,
            _ => Operand::Stack,
        }
    }

    /// The two values on top of the stack, in the order in which they were pushed.
    pub fn operands(&mut self) -> [Operand; 2] {
        let second = self.operand();
        [self.operand(), second]
    }

    /// The instructions, with each label replaced by the index that it stands for.
    pub fn finish(mut self) -> Vec<Instruction> {
        for label in self.instructions.iter_mut().flat_map(Instruction::labels).flatten() {
            label.0 = self.labels[label.0];
        }
        self.instructions
    }
}
