//! The ability language. This module owns the grammar, and each game its [`Vocabulary`].
//!
//! ```text
//! ability   = [opener {"," opener} ":"] clauses
//! opener    = TRIGGER ["if" condition] | "while" condition | "may" | COST
//! clauses   = clause {";" clause}
//! clause    = "if" condition "then" clause ["else" clause] | "may" clause | "choose" group
//!           | "roll" amount ["(" row {"|" row} ")"] | "(" clauses ")" | EFFECT [DURATION]
//! row       = number ["-" number] ":" clauses
//! condition = test {"and" test} {"or" test {"and" test}}
//! test      = "not" test | "there is" group | group "is" ["not"] group | group | TEST
//!           | amount "is" (number ["to" number] | "at least" number | "at most" number)
//! amount    = term {("+" | "-") term} ["at most" number]
//! term      = number ["per" group] | dice | "rolled" | COUNTER
//! who       = ["each" | "random"] group
//! group     = FILTER {FILTER}
//! ```
//!
//! An ability compiles to a flat list of [`Op`]s whose jumps all go forward, so a state needs only
//! an index to pause in the middle of one.

mod expressions;
mod gloss;
mod lexer;
mod parser;
mod pattern;
mod reading;
mod syntax;
mod vocabulary;

pub use gloss::{Gloss, glosses};
pub use parser::{parse, parse_amount, parse_condition, parse_group};
pub use reading::Reader;
pub use syntax::{Ability, Amount, Clause, Condition, Group, Op, SyntaxError, Term, Who};
pub use vocabulary::{Args, Entry, Phrase, Vocabulary, entries, phrase};

/// The longest ability, in bytes.
pub const MAX_LENGTH: usize = 1000;
/// The most ops in one ability.
pub const MAX_OPS: usize = 100;
/// How deep clauses, conditions and groups may nest.
pub const MAX_DEPTH: usize = 12;
/// The largest number.
pub const MAX_NUMBER: i32 = 99;
/// The most dice in one amount.
pub const MAX_DICE: usize = 6;
