//! Refusing abilities that parse and could not work.

use lanista_core::ability::{Clause, Group, Op, SyntaxError};

use super::power::{clause_groups, filters};
use super::{Effect, Filter, Period, Power, Price, Role, Stat, Word, Words};

fn has(groups: Vec<&Group<Words>>, wanted: fn(&Filter) -> bool) -> bool {
    groups.into_iter().flat_map(filters).any(wanted)
}

impl Power {
    pub(super) fn check(&self, role: Role, stands: bool) -> Result<(), SyntaxError> {
        if let Some(why) = self
            .fault_in_head(role, stands)
            .or_else(|| self.fault_in_names(role, self.head_groups(), false))
        {
            return Err(SyntaxError::new(&self.ability.head, why));
        }
        let mut has_chosen = false;
        for clause in &self.ability.clauses {
            let fault =
                if stands { self.fault_in_standing(clause) } else { fault_in_passing(clause) };
            if let Some(why) =
                fault.or_else(|| self.fault_in_names(role, clause_groups(clause), has_chosen))
            {
                return Err(SyntaxError::new(&clause.span, why));
            }
            has_chosen |= matches!(clause.op, Op::Choose(_));
        }
        Ok(())
    }

    fn fault_in_head(&self, role: Role, stands: bool) -> Option<String> {
        let Price { fatigue, damage, .. } = self.price;
        let why = match role {
            Role::Ability
                if stands && (self.ability.optional || !self.ability.costs.is_empty()) =>
            {
                "a standing ability has no price, limit or `may`; give it a trigger, such as `action`"
            }
            Role::Ability if self.once_per_model => "only a Tactic is `once per model`",
            Role::Tactic { .. } if self.moment.is_some() || self.ability.optional => {
                "a Tactic has no trigger and no `may`: it is used in a clear turn"
            }
            Role::Tactic { .. }
                if self.limit.is_some_and(|it| matches!(it, Period::Attack | Period::Match)) =>
            {
                "a Tactic's limit is `once per clear turn` or `once per model`"
            }
            Role::Tactic { has_subject: false } if fatigue + damage > 0 || self.once_per_model => {
                "this needs a model, so give the Tactic a `who`"
            }
            _ if fatigue > 2 => "nobody can pay more than 2 fatigue",
            _ => return None,
        };
        Some(why.into())
    }

    fn fault_in_names(
        &self,
        role: Role,
        groups: Vec<&Group<Words>>,
        has_chosen: bool,
    ) -> Option<String> {
        let has = |wanted| has(groups.clone(), wanted);
        let has_it = self.ability.trigger.as_ref().is_some_and(|trigger| trigger.subject.is_some());
        if has(|it| matches!(it, Filter::Chosen)) && !has_chosen {
            Some("nobody is chosen yet: `choose` first".into())
        } else if has(|it| matches!(it, Filter::It)) && !has_it {
            Some("`it` is whom a trigger's group names, and this has no such trigger".into())
        } else if has(|it| matches!(it, Filter::This | Filter::Partner | Filter::Target))
            && role == (Role::Tactic { has_subject: false })
        {
            Some("this needs a `self`, so give the Tactic a `who`".into())
        } else {
            has(|it| matches!(it, Filter::HasStatus(None))).then(long_name)
        }
    }

    fn fault_in_standing(&self, clause: &Clause<Words>) -> Option<String> {
        let why = match &clause.op {
            Op::Unless(..) | Op::Jump(_) => return None,
            Op::Do(effect, span) => match effect.stat() {
                None => "this happens once, so it needs a trigger, such as `action:`",
                _ if span.is_some() => "a standing ability has no duration",
                _ if effect.who().is_some_and(|who| who.random)
                    || effect.amount().is_some_and(|it| !it.dice.is_empty()) =>
                {
                    "a standing ability leaves nothing to chance"
                }
                // These are what `engaging`, `engaged` and `target` are worked out from.
                Some(Stat::Range | Stat::Taunt)
                    if has(self.groups(), |it| {
                        matches!(it, Filter::Engaging(_) | Filter::Engaged(_) | Filter::Target)
                    }) =>
                {
                    "a standing change to range, or a standing Taunt, cannot depend on who is in range"
                }
                _ => return None,
            },
            Op::May(_) | Op::Choose(_) | Op::Roll(_) => {
                "a standing ability makes no choice or roll; give it a trigger"
            }
        };
        Some(why.into())
    }
}

fn long_name() -> String {
    format!("the name of a status has at most {} letters", Word::MAX_BYTES)
}

fn fault_in_passing(clause: &Clause<Words>) -> Option<String> {
    let Op::Do(effect, span) = &clause.op else { return None };
    match effect {
        Effect::Bargain { .. } => {
            Some("another price for a reaction must be a standing ability, with no trigger".into())
        }
        Effect::Status { name: None, .. } => Some(long_name()),
        Effect::Modify { .. } | Effect::Status { gained: true, .. } => None,
        _ if span.is_some() => Some("this happens once, so it has no duration".into()),
        _ if effect.other().is_some_and(|group| !group.is_single()) => {
            Some("this must name one model, such as `self` or `chosen`".into())
        }
        _ => None,
    }
}
