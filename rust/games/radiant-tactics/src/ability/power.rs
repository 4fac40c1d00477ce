//! A compiled ability.

use lanista_core::ability::Op;
use serde::{Deserialize, Serialize};

use super::meaning::{Filter, Who};
use super::{Cost, Effect, Moment, Period, Script, Source, Value};
use crate::figure::Slot;
use crate::stat::Stat;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct PowerId(pub u16);

#[derive(Debug)]
pub struct Power {
    /// `CARD/FIELD/NUMBER`, as saves name it.
    pub id: String,
    /// The name before its full stop, or else its card's.
    pub name: String,
    /// Its word in an action.
    pub label: String,
    pub text: String,
    /// Its card's place in the library.
    pub card: u16,
    pub script: Script,
}

/// An ability as one unit has it.
#[derive(Clone, Copy, Debug)]
pub struct Holding {
    pub ability: PowerId,
    pub source: Source,
    pub slot: Option<Slot>,
}

/// One clause that changes a stat.
pub struct Modifier<'a> {
    pub clause: usize,
    pub who: &'a Who,
    pub stat: Stat,
    pub value: &'a Value,
}

impl Modifier<'_> {
    pub fn is_own(&self) -> bool {
        matches!(self.who.group.0[..], [Filter::This])
    }
}

impl Power {
    #[inline]
    pub fn moment(&self) -> Option<Moment> {
        self.script.trigger.as_ref().map(|trigger| trigger.moment)
    }

    pub fn is_overheard(&self) -> bool {
        self.script.trigger.as_ref().is_some_and(|trigger| trigger.subject.is_some())
    }

    pub fn effects(&self) -> impl Iterator<Item = &Effect> {
        self.script.clauses.iter().filter_map(|clause| clause.effect())
    }

    /// How often it can be used (`focus.item-once`).
    pub fn limit(&self) -> Option<Period> {
        let stated = self.script.costs.iter().find_map(|cost| match cost {
            Cost::Once(period) => Some(*period),
            _ => None,
        });
        stated.or(self.moment().is_some_and(Moment::is_activated).then_some(Period::Phase))
    }

    pub fn is_cast(&self) -> bool {
        self.script.costs.contains(&Cost::Cast)
    }

    /// The clauses of a standing ability that change stats.
    pub fn modifiers(&self) -> impl Iterator<Item = Modifier<'_>> {
        let clauses = self.script.clauses.iter().enumerate().filter(|_| self.moment().is_none());
        clauses.filter_map(|(clause, it)| match it.effect()? {
            Effect::Modify(who, stat, value) => Some(Modifier { clause, who, stat: *stat, value }),
            _ => None,
        })
    }

    /// The value of a modifier that is the holder's own and never varies.
    pub fn constant(&self, modifier: &Modifier<'_>) -> Option<i32> {
        let before = &self.script.clauses[..modifier.clause];
        let is_certain = self.script.condition.is_none()
            && before.iter().all(|clause| matches!(clause.op, Op::Do(..)));
        match modifier.value {
            _ if !is_certain || !modifier.is_own() => None,
            Value::Bits(bits) => Some(*bits),
            Value::Amount(amount) if amount.terms.is_empty() && amount.per.is_none() => {
                Some(amount.sign * amount.constant.clamp(0, amount.most))
            }
            _ => None,
        }
    }
}
