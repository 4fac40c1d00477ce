//! Working out amounts and conditions in a given state.

use super::{Amount, Condition, Group, Term, Vocabulary};

/// A game's answers to the questions that its vocabulary can ask.
pub trait Reader<V: Vocabulary> {
    fn count(&self, group: &Group<V>) -> i32;
    fn counter(&self, counter: &V::Counter) -> i32;
    fn test(&self, test: &V::Test) -> bool;
    /// The result of the ability's last `roll`.
    fn rolled(&self) -> i32;
}

impl<V: Vocabulary> Amount<V> {
    /// Its value, where `dice` is the sum that its dice show.
    #[inline]
    pub fn value(&self, dice: i32, reader: &impl Reader<V>) -> i32 {
        let sum = dice + self.without_dice(reader);
        let times = self.per.as_ref().map_or(1, |group| reader.count(group));
        self.sign * (sum.saturating_mul(times)).clamp(0, self.most)
    }

    /// What is added to the dice.
    #[inline]
    pub fn without_dice(&self, reader: &impl Reader<V>) -> i32 {
        let mut sum = self.constant;
        for (factor, term) in &self.terms {
            sum += factor
                * match term {
                    Term::Count(group) => reader.count(group),
                    Term::Counter(counter) => reader.counter(counter),
                    Term::Rolled => reader.rolled(),
                };
        }
        sum
    }
}

impl<V: Vocabulary> Condition<V> {
    pub fn holds(&self, reader: &impl Reader<V>) -> bool {
        match self {
            Self::All(parts) => parts.iter().all(|part| part.holds(reader)),
            Self::Any(parts) => parts.iter().any(|part| part.holds(reader)),
            Self::Not(inner) => !inner.holds(reader),
            Self::Exists(group) => reader.count(group) > 0,
            Self::Between(amount, range) => range.contains(&amount.value(0, reader)),
            Self::Test(test) => reader.test(test),
        }
    }
}
