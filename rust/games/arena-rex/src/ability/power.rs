//! One ability, compiled.

use lanista_core::ability::{
    Ability, Amount, Clause, Condition, Group, Op, SyntaxError, Term, parse,
};
use serde::{Deserialize, Serialize};

use super::{Cost, Effect, Filter, Hooks, Moment, Period, Words};

/// An index of the game's powers.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct PowerId(pub u16);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    Ability,
    Tactic { has_subject: bool },
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Price {
    pub favor: i32,
    pub fatigue: i32,
    pub damage: i32,
}

#[derive(Clone, Debug)]
pub struct Power {
    /// Its card's id; after the first on a card, with its number, as in `echelon/2`.
    pub id: String,
    /// The id and the name of its card.
    pub card: String,
    pub name: String,
    /// The id of the rule that it carries out.
    pub rule: Option<String>,
    pub text: String,
    pub ability: Ability<Words>,
    pub moment: Option<Moment>,
    pub hooks: Hooks,
    pub price: Price,
    pub limit: Option<Period>,
    pub once_per_model: bool,
}

impl Power {
    /// A power with no id or card yet.
    pub fn new(role: Role, text: &str) -> Result<Self, SyntaxError> {
        let ability = parse::<Words>(text)?;
        let moment = ability.trigger.as_ref().map(|trigger| trigger.moment);
        let stands = role == Role::Ability && moment.is_none();
        let mut hooks =
            Hooks { moments: moment.map_or(0, |moment| 1 << moment.index()), ..Hooks::default() };
        for effect in ability.clauses.iter().filter_map(Clause::effect) {
            let bit = effect.stat().map_or(0, |stat| stat.bit());
            let is_own = effect
                .who()
                .is_some_and(|who| who.group.0.iter().any(|it| matches!(it, Filter::This)));
            hooks.stats |= bit;
            hooks.standing |= if stands { bit } else { 0 };
            hooks.auras |= if stands && !is_own { bit } else { 0 };
        }
        let (mut price, mut limit, mut once_per_model) = (Price::default(), None, false);
        for cost in &ability.costs {
            match *cost {
                Cost::Pay(part) => {
                    price = Price {
                        favor: price.favor + part.favor,
                        fatigue: price.fatigue + part.fatigue,
                        damage: price.damage + part.damage,
                    }
                }
                Cost::Once(period) => limit = limit.max(Some(period)),
                Cost::OncePerModel => once_per_model = true,
            }
        }
        let (id, card, name, rule) = Default::default();
        let power = Self {
            id,
            card,
            name,
            rule,
            text: text.to_owned(),
            ability,
            moment,
            hooks,
            price,
            limit,
            once_per_model,
        };
        power.check(role, stands)?;
        Ok(power)
    }

    /// Whether its owner may pass when it is set off.
    pub fn is_optional(&self) -> bool {
        self.ability.optional || self.price != Price::default()
    }

    /// The effect of the clause before `next`.
    pub fn effect_before(&self, next: u8) -> Option<&Effect> {
        self.ability.clauses.get(usize::from(next).checked_sub(1)?)?.effect()
    }

    /// Every group that it has, but for those inside another.
    pub fn groups(&self) -> Vec<&Group<Words>> {
        let mut groups = self.head_groups();
        self.ability.clauses.iter().for_each(|clause| groups.extend(clause_groups(clause)));
        groups
    }

    pub(super) fn head_groups(&self) -> Vec<&Group<Words>> {
        let subject = self.ability.trigger.iter().flat_map(|trigger| &trigger.subject);
        subject.chain(self.ability.condition.iter().flat_map(condition_groups)).collect()
    }
}

fn amount_groups(amount: &Amount<Words>) -> Vec<&Group<Words>> {
    amount
        .terms
        .iter()
        .filter_map(|(_, term)| if let Term::Count(group) = term { Some(group) } else { None })
        .collect()
}

fn condition_groups(condition: &Condition<Words>) -> Vec<&Group<Words>> {
    match condition {
        Condition::All(parts) | Condition::Any(parts) => {
            parts.iter().flat_map(condition_groups).collect()
        }
        Condition::Not(inner) => condition_groups(inner),
        Condition::Exists(group) => vec![group],
        Condition::Between(amount, _) => amount_groups(amount),
        Condition::Test(_) => Vec::new(),
    }
}

pub(super) fn clause_groups(clause: &Clause<Words>) -> Vec<&Group<Words>> {
    match &clause.op {
        Op::Do(effect, _) => {
            let named = effect.who().map(|who| &who.group).into_iter().chain(effect.other());
            named.chain(effect.amount().into_iter().flat_map(amount_groups)).collect()
        }
        Op::Unless(condition, _) => condition_groups(condition),
        Op::Choose(group) => vec![group],
        Op::Roll(amount) => amount_groups(amount),
        Op::May(_) | Op::Jump(_) => Vec::new(),
    }
}

/// The filters of a group, at any depth.
pub(super) fn filters(group: &Group<Words>) -> Vec<&Filter> {
    group
        .0
        .iter()
        .flat_map(|filter| {
            filter.inner().map(filters).unwrap_or_default().into_iter().chain([filter])
        })
        .collect()
}

/// The kind and id of each card that a group names.
pub fn mentions(group: &Group<Words>) -> Vec<(&'static str, String)> {
    let mention = |filter: &Filter| match filter {
        Filter::Ludus(id) => Some(("ludus", id.clone())),
        Filter::Named(id) => Some(("model", id.clone())),
        _ => None,
    };
    filters(group).into_iter().filter_map(mention).collect()
}
