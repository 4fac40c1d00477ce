//! One ability, compiled.

use lanista_core::ability::{Ability, Clause, Op, SyntaxError, parse};
use serde::{Deserialize, Serialize};

use super::{Cost, Effect, Filter, Hooks, Moment, Period, Words};
use crate::content::{Kind, Sign};

/// An index of the game's powers.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct PowerId(pub u16);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    Ability {
        is_on_a_pump: bool,
    },
    /// What playing a card does.
    Effect {
        kind: Kind,
        sign: Sign,
    },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Form {
    Standing,
    Triggered,
    Action,
    Response,
    Card,
}

#[derive(Clone, Debug)]
pub struct Power {
    /// The id of its card or face, and for an ability its slot, as in `hive-queen-2/1`.
    pub id: String,
    pub card: String,
    pub text: String,
    pub ability: Ability<Words>,
    pub form: Form,
    pub hooks: Hooks,
    pub limit: Option<Period>,
    /// The highest X, if one is chosen.
    pub most_x: Option<u8>,
    /// How many clauses, from the first, choose its targets.
    pub aims: u8,
}

impl Power {
    /// A power with no id or card yet.
    pub fn new(role: Role, text: &str) -> Result<Self, SyntaxError> {
        let ability = parse::<Words>(text)?;
        let (moment, costs) =
            (ability.trigger.as_ref().map(|trigger| trigger.moment), || ability.costs.iter());
        let form = match moment {
            _ if matches!(role, Role::Effect { .. }) => Form::Card,
            None => Form::Standing,
            Some(Moment::Action) => Form::Action,
            Some(_) if costs().any(|cost| matches!(cost, Cost::Response)) => Form::Response,
            Some(_) => Form::Triggered,
        };
        let standing =
            || ability.clauses.iter().filter_map(Clause::effect).filter(|_| form == Form::Standing);
        let is_an_aura = |effect: &&Effect| {
            effect.who().is_some_and(|who| {
                !who.group.0.iter().any(|it| matches!(it, Filter::This | Filter::Host))
            })
        };
        let add = |all, effect: &Effect| all | effect.stat().map_or(0, |stat| stat.bit());
        let power = Self {
            id: String::new(),
            card: String::new(),
            text: text.to_owned(),
            form,
            hooks: Hooks {
                standing: standing().fold(0, add),
                auras: standing().filter(is_an_aura).fold(0, add),
                moments: moment.map_or(0, Moment::bit),
            },
            limit: costs()
                .filter_map(|cost| if let Cost::Once(period) = cost { Some(*period) } else { None })
                .max(),
            most_x: costs()
                .find_map(|cost| if let Cost::ChooseX(most) = cost { Some(*most) } else { None }),
            aims: ability
                .clauses
                .iter()
                .take_while(|clause| matches!(clause.op, Op::Choose(_)))
                .count() as u8,
            ability,
        };
        power.check(role)?;
        Ok(power)
    }

    /// Whether its player may pass when it is set off.
    pub fn is_optional(&self) -> bool {
        self.ability.optional
            || self.ability.costs.iter().any(|cost| !matches!(cost, Cost::Once(_)))
    }

    /// The clause before `next`.
    #[inline]
    pub fn op_before(&self, next: u8) -> Option<&Op<Words>> {
        Some(&self.ability.clauses.get(usize::from(next).checked_sub(1)?)?.op)
    }
}
