//! The table of phrases that a game gives the grammar. Parsing, hints and the reference all read it.

use std::collections::VecDeque;
use std::fmt::Debug;

use serde::Serialize;

use super::{Amount, Group, Who};

pub trait Vocabulary: Sized + Clone + Debug + 'static {
    type Trigger: Clone + Debug;
    /// Prices, and limits such as `once per turn`.
    type Cost: Clone + Debug;
    type Effect: Clone + Debug;
    type Duration: Clone + Debug;
    type Filter: Clone + Debug;
    type Counter: Clone + Debug;
    type Test: Clone + Debug;

    const TRIGGERS: &'static [Phrase<Self, Self::Trigger>];
    const COSTS: &'static [Phrase<Self, Self::Cost>];
    const EFFECTS: &'static [Phrase<Self, Self::Effect>];
    const DURATIONS: &'static [Phrase<Self, Self::Duration>];
    const FILTERS: &'static [Phrase<Self, Self::Filter>];
    const COUNTERS: &'static [Phrase<Self, Self::Counter>];
    const TESTS: &'static [Phrase<Self, Self::Test>];

    /// The game's own slots, such as `stat`, each with the words that can fill it.
    const WORDS: &'static [(&'static str, &'static [&'static str])];
    /// Other spellings, each with the word that it is read as.
    const SPELLINGS: &'static [(&'static str, &'static str)];
    /// The sides of the dice that the game has.
    const DICE: &'static [u8];

    /// The filter `self`, which a condition is about unless it says otherwise.
    fn this() -> Self::Filter;

    /// Whether the filter names one thing, as `target` does.
    fn is_single(filter: &Self::Filter) -> bool;

    /// The filter for those who are not in `group`.
    fn other_than(group: Group<Self>) -> Self::Filter;
}

/// One phrase and what it means.
///
/// A pattern is words, `[optional parts]` and `{slots}`. The slots are `number`, `amount`, `change`
/// (an amount after `+` or `-`), `who`, `one` (a `who` without `each`), `group`, `name`, and those
/// in [`Vocabulary::WORDS`].
pub struct Phrase<V: Vocabulary, T> {
    pub pattern: &'static str,
    pub help: &'static str,
    pub build: fn(&mut Args<V>) -> T,
}

pub const fn phrase<V: Vocabulary, T>(
    pattern: &'static str,
    help: &'static str,
    build: fn(&mut Args<V>) -> T,
) -> Phrase<V, T> {
    Phrase { pattern, help, build }
}

pub(super) enum Arg<V: Vocabulary> {
    Number(i32),
    Amount(Amount<V>),
    Who(Who<V>),
    Name(String),
    Word(usize),
    Present(bool),
}

/// What filled a pattern, to be taken in order. Taking another kind is a bug in the table.
pub struct Args<V: Vocabulary>(pub(super) VecDeque<Arg<V>>);

macro_rules! take {
    ($args:ident, $kind:ident) => {
        match $args.0.pop_front() {
            Some(Arg::$kind(value)) => value,
            _ => unreachable!("a phrase takes what its pattern does not give"),
        }
    };
}

impl<V: Vocabulary> Args<V> {
    pub fn number(&mut self) -> i32 {
        take!(self, Number)
    }

    /// An `amount` or a `change`.
    pub fn amount(&mut self) -> Amount<V> {
        take!(self, Amount)
    }

    /// A `who` or a `one`.
    pub fn who(&mut self) -> Who<V> {
        take!(self, Who)
    }

    pub fn group(&mut self) -> Group<V> {
        self.who().group
    }

    pub fn name(&mut self) -> String {
        take!(self, Name)
    }

    /// The one of `meanings` that stands where the word does in its list.
    pub fn word<T: Copy>(&mut self, meanings: &[T]) -> T {
        meanings[take!(self, Word)]
    }

    /// Whether an optional part is there. If so, its slots come next.
    pub fn present(&mut self) -> bool {
        take!(self, Present)
    }

    pub fn optional<T>(&mut self, take: impl FnOnce(&mut Self) -> T) -> Option<T> {
        self.present().then(|| take(self))
    }
}

/// One line of the vocabulary reference.
#[derive(Clone, Debug, Serialize)]
pub struct Entry {
    pub kind: &'static str,
    pub pattern: String,
    pub help: String,
}

pub fn entries<V: Vocabulary>() -> Vec<Entry> {
    fn list<V: Vocabulary, T>(kind: &'static str, phrases: &[Phrase<V, T>]) -> Vec<Entry> {
        let entry =
            |p: &Phrase<V, T>| Entry { kind, pattern: p.pattern.into(), help: p.help.into() };
        phrases.iter().map(entry).collect()
    }
    let slots = V::WORDS.iter().map(|(slot, words)| Entry {
        kind: "slot",
        pattern: format!("{{{slot}}}"),
        help: words.join(", "),
    });
    [
        list("trigger", V::TRIGGERS),
        list("cost", V::COSTS),
        list("effect", V::EFFECTS),
        list("duration", V::DURATIONS),
        list("filter", V::FILTERS),
        list("counter", V::COUNTERS),
        list("test", V::TESTS),
        slots.collect(),
    ]
    .concat()
}
