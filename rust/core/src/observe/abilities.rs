//! What any game's summary of an ability is made from.

use crate::ability::{Ability, Amount, Clause, Op, Vocabulary};

/// What an amount comes to with average dice, and with 1 for whatever it counts.
pub fn typical<V: Vocabulary>(amount: &Amount<V>) -> f32 {
    let dice: f32 = amount.dice.iter().map(|&sides| f32::from(sides + 1) / 2.0).sum();
    let counted: i32 = amount.terms.iter().map(|(factor, _)| factor).sum();
    (dice + (amount.constant + counted) as f32).min(amount.most as f32).max(0.0)
        * amount.sign as f32
}

/// Every effect, on whichever branch it lies.
pub fn effects<V: Vocabulary>(ability: &Ability<V>) -> impl Iterator<Item = &V::Effect> + Clone {
    ability.clauses.iter().filter_map(Clause::effect)
}

crate::features! {
    /// How an ability is put together, whatever its words.
    pub Grammar(is_optional: bool, is_conditional: bool, has_choice: bool) {
        flag("optional") => is_optional,
        flag("conditional") => is_conditional,
        flag("has a choice") => has_choice,
    }
}

impl Grammar {
    pub fn of<V: Vocabulary>(row: super::Row<'_, Self>, ability: &Ability<V>) {
        let has = |test: fn(&Op<V>) -> bool| ability.clauses.iter().any(|clause| test(&clause.op));
        Self::write(
            row,
            ability.optional,
            ability.condition.is_some() || has(|op| matches!(op, Op::Unless(..))),
            has(|op| matches!(op, Op::May(_) | Op::Choose(_))),
        );
    }
}
