//! What an ability compiles to.

use std::ops::{Range, RangeInclusive};

use super::Vocabulary;
use crate::content::{Fault, Faults, Path};

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{message}")]
pub struct SyntaxError {
    pub message: String,
    /// The bytes of the text that are at fault.
    pub span: Range<usize>,
}

impl SyntaxError {
    pub fn new(span: &Range<usize>, message: impl Into<String>) -> Self {
        Self { message: message.into(), span: span.clone() }
    }

    /// As a fault in the text at `path`.
    pub fn at(self, path: &Path) -> Faults {
        Faults(vec![Fault { path: path.clone(), message: self.message, span: Some(self.span) }])
    }
}

#[derive(Clone, Debug)]
pub struct Ability<V: Vocabulary> {
    pub trigger: Option<V::Trigger>,
    /// What follows `if` after a trigger, or `while`.
    pub condition: Option<Condition<V>>,
    pub optional: bool,
    pub costs: Vec<V::Cost>,
    /// The bytes before the colon.
    pub head: Range<usize>,
    pub clauses: Vec<Clause<V>>,
}

impl<V: Vocabulary> Default for Ability<V> {
    fn default() -> Self {
        let (costs, clauses) = (Vec::new(), Vec::new());
        Self { trigger: None, condition: None, optional: false, costs, head: 0..0, clauses }
    }
}

impl<V: Vocabulary> Ability<V> {
    /// Puts `clause` first, for a card with a field that stands for one.
    pub fn prepend(&mut self, clause: Clause<V>) {
        for later in &mut self.clauses {
            if let Op::Unless(_, to) | Op::May(to) | Op::Jump(to) = &mut later.op {
                *to += 1;
            }
        }
        self.clauses.insert(0, clause);
    }
}

#[derive(Clone, Debug)]
pub struct Clause<V: Vocabulary> {
    pub op: Op<V>,
    pub span: Range<usize>,
}

impl<V: Vocabulary> Clause<V> {
    pub fn effect(&self) -> Option<&V::Effect> {
        if let Op::Do(effect, _) = &self.op { Some(effect) } else { None }
    }
}

/// One instruction. An index is that of a later clause, or one past the last.
#[derive(Clone, Debug)]
pub enum Op<V: Vocabulary> {
    Do(V::Effect, Option<V::Duration>),
    /// Goes to the index unless the condition holds.
    Unless(Condition<V>, u8),
    /// Asks, and goes to the index if the answer is no.
    May(u8),
    Jump(u8),
    /// Asks for one of the group, who is then `chosen`.
    Choose(Group<V>),
    /// Works out the amount, which is then `rolled`.
    Roll(Amount<V>),
}

/// Those who pass every filter.
#[derive(Clone, Debug)]
pub struct Group<V: Vocabulary>(pub Vec<V::Filter>);

impl<V: Vocabulary> Group<V> {
    /// Whether it can never be more than one.
    pub fn is_single(&self) -> bool {
        self.0.iter().any(V::is_single)
    }
}

/// Whom an effect is for: all of a group, or one of them at random.
#[derive(Clone, Debug)]
pub struct Who<V: Vocabulary> {
    pub group: Group<V>,
    pub random: bool,
}

impl<V: Vocabulary> Who<V> {
    pub fn only(filter: V::Filter) -> Self {
        Self { group: Group(vec![filter]), random: false }
    }
}

/// `sign * min(most, (dice + constant + terms) * per)`, with a sum below 0 counting as 0.
#[derive(Clone, Debug)]
pub struct Amount<V: Vocabulary> {
    /// The sides of each die.
    pub dice: Vec<u8>,
    pub constant: i32,
    /// Each with its factor.
    pub terms: Vec<(i32, Term<V>)>,
    /// Counts it once for each of this group.
    pub per: Option<Group<V>>,
    pub most: i32,
    pub sign: i32,
}

impl<V: Vocabulary> Amount<V> {
    pub fn constant(constant: i32) -> Self {
        Self {
            dice: Vec::new(),
            constant,
            terms: Vec::new(),
            per: None,
            most: super::MAX_NUMBER,
            sign: 1,
        }
    }
}

#[derive(Clone, Debug)]
pub enum Term<V: Vocabulary> {
    Count(Group<V>),
    Counter(V::Counter),
    Rolled,
}

#[derive(Clone, Debug)]
pub enum Condition<V: Vocabulary> {
    All(Vec<Self>),
    Any(Vec<Self>),
    Not(Box<Self>),
    /// Somebody is in the group.
    Exists(Group<V>),
    Between(Amount<V>, RangeInclusive<i32>),
    Test(V::Test),
}
