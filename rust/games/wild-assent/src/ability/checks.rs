//! Refuses, at load, abilities that read well but could not do what they say.

use lanista_core::ability::{Clause, Group, Op, SyntaxError};

use super::power::names;
use super::{Effect, Filter, Moment, Power, Role, Span, Stat, Words};
use crate::state::MAX_FORESEEN;

const NO_FIELD: &str = "there is no field yet: `pick a field` first";
const NO_SELF: &str =
    "this needs a Gladiator as `self`, and a Silvestrem card has none: put `as chosen;` before it";

fn is_ally(filter: &Filter) -> bool {
    matches!(filter, Filter::Ally)
}

fn is_chosen(filter: &Filter) -> bool {
    matches!(filter, Filter::Chosen)
}

impl Power {
    pub(super) fn check(&self, role: Role, stands: bool) -> Result<(), SyntaxError> {
        let moment = self.ability.trigger.as_ref().map(|trigger| trigger.moment);
        self.check_head(role).map_err(|message| SyntaxError::new(&self.ability.head, message))?;
        self.ability.clauses.iter().try_for_each(|clause| {
            let checked =
                if stands { check_standing(clause) } else { self.check_clause(clause, moment) };
            checked
                .and_then(|()| self.check_names(clause, role, moment))
                .map_err(|message| SyntaxError::new(&clause.span, message))
        })
    }

    /// Whether such an op is written before `clause`.
    fn follows(&self, clause: &Clause<Words>, wanted: fn(&Op<Words>) -> bool) -> bool {
        self.ability.clauses.iter().any(|it| it.span.start < clause.span.start && wanted(&it.op))
    }

    fn check_head(&self, role: Role) -> Result<(), &'static str> {
        let ability = &self.ability;
        let (moment, costs) = (
            ability.trigger.as_ref().map(|it| it.moment),
            ability.optional || !ability.costs.is_empty(),
        );
        match role {
            Role::Once | Role::Edict if self.foreseeable().count() > MAX_FORESEEN => {
                Err("a Silvestrem card has at most 12 parts")
            }
            Role::Once if !ability.head.is_empty() => {
                Err("this just happens: it has no trigger or cost")
            }
            Role::Edict if costs || moment.is_some_and(|it| it != Moment::RoundEnd) => {
                Err("an Edict stands, or begins `on round end:`, and has no cost")
            }
            Role::Skill if costs && moment.is_none() => {
                Err("a cost or `may` needs a trigger, such as `on activation`")
            }
            _ => Ok(()),
        }
    }

    /// Refuses an effect at a moment when it could do nothing, or could not keep its place in an attack.
    fn check_clause(
        &self,
        clause: &Clause<Words>,
        moment: Option<Moment>,
    ) -> Result<(), &'static str> {
        use Moment::{AlterDamage, AlterRoll, EarlyDefense, LateDefense};
        let Op::Do(effect, span) = &clause.op else { return Ok(()) };
        match (effect, span) {
            (Effect::Modify { .. }, None) => {
                return Err("say how long this lasts, such as `this round` or `for the match`");
            }
            (Effect::Modify { stat, .. }, Some(Span::NextAttack))
                if !matches!(stat, Stat::Dice | Stat::Damage | Stat::Range | Stat::Magical) =>
            {
                return Err(
                    "this is no part of its attack; a defense can last `against the next attack`",
                );
            }
            (Effect::Modify { stat, .. }, Some(Span::NextDefense))
                if !matches!(stat, Stat::Pdef | Stat::Mdef | Stat::Defense | Stat::IgnoresBack) =>
            {
                return Err("only a defense can last `against the next attack`");
            }
            (Effect::Modify { .. }, _) | (_, None) => {}
            (_, Some(_)) => return Err("only a modifier has a duration"),
        }
        match (effect, moment) {
            (Effect::AddDice(_), Some(AlterDamage)) => {
                Err("the dice are rolled by now: use `on attack`")
            }
            (
                Effect::AddDice(_) | Effect::AddDamage(_) | Effect::IgnoreAttack,
                Some(EarlyDefense),
            ) => Ok(()),
            (Effect::Retaliate, Some(LateDefense)) | (Effect::SideRoll { .. }, _) => Ok(()),
            (Effect::Retaliate, _) => Err("this needs `on defense:`"),
            (Effect::IgnoreAttack, _) => Err("this needs `on defense before the roll:`"),
            (_, Some(AlterRoll | AlterDamage)) if effect.alters_attack() => Ok(()),
            (_, Some(AlterRoll | AlterDamage)) => Err(
                "this comes after the damage, and the rest before it (attack.sequence): write two abilities",
            ),
            _ if effect.alters_attack() => Err("this needs `on attack:` or `on special:`"),
            _ => Ok(()),
        }
    }

    /// Refuses a clause about somebody whom this ability never has.
    fn check_names(
        &self,
        clause: &Clause<Words>,
        role: Role,
        moment: Option<Moment>,
    ) -> Result<(), &'static str> {
        let effect = clause.effect();
        let on_card = role != Role::Skill
            && !self.follows(clause, |op| matches!(op, Op::Do(Effect::As(_), _)));
        let has_field =
            self.follows(clause, |op| matches!(op, Op::Do(Effect::PickField { .. }, _)));
        let chose_ally =
            self.follows(clause, |op| matches!(op, Op::Choose(group) if names(group, is_ally)));
        match effect {
            Some(Effect::PlaceOnField(_)) if !has_field => return Err(NO_FIELD),
            Some(Effect::Attack { who, .. }) if chose_ally && names(&who.group, is_chosen) => {
                return Err("an ally cannot be attacked (attack.no-allies)");
            }
            _ => {}
        }
        let from_self = |group: &Group<Words>| names(group, |it| matches!(it, Filter::This));
        let needs_self = match effect {
            Some(
                Effect::Attack { .. }
                | Effect::Knockback { .. }
                | Effect::Summon(_)
                | Effect::PickField { .. },
            ) => true,
            Some(Effect::Place { of, .. }) => from_self(of),
            _ => false,
        };
        if on_card && needs_self {
            return Err(NO_SELF);
        }
        let chooses = self.ability.clauses.iter().any(|clause| matches!(clause.op, Op::Choose(_)));
        let in_attack = moment.map_or(role != Role::Once, Moment::is_in_attack);
        let group = if let Op::Choose(group) = &clause.op {
            Some(group)
        } else {
            effect.and_then(Effect::who).map(|who| &who.group)
        };
        group.into_iter().flat_map(|group| &group.0).try_for_each(|filter| match filter {
            Filter::This | Filter::Summoner | Filter::OwnSummon | Filter::InRange(_) if on_card => {
                Err(NO_SELF)
            }
            Filter::Distant { from, .. } if on_card && from_self(from) => Err(NO_SELF),
            Filter::Target if !in_attack && !chooses => {
                Err("there is no target here: `choose` somebody first")
            }
            Filter::NearField(_) if !has_field => Err(NO_FIELD),
            Filter::Chosen if !chooses => Err("nobody is chosen: `choose` somebody first"),
            Filter::Attacker if !in_attack => Err("there is no attacker here"),
            Filter::It if self.ability.trigger.as_ref().is_none_or(|on| on.subject.is_none()) => {
                Err("`it` is one who was slain, destroyed or healed, and there is none")
            }
            _ => Ok(()),
        })
    }
}

fn check_standing(clause: &Clause<Words>) -> Result<(), &'static str> {
    match &clause.op {
        Op::Do(Effect::Modify { stat: Stat::Health, .. }, _) => {
            Err("a change of Health needs a trigger, such as `on match start:`")
        }
        Op::Do(Effect::Modify { who, .. }, None) if !who.random => Ok(()),
        Op::Do(..) => Err(
            "a standing ability cannot do this: give it a trigger, such as `action:` or `on round end:`",
        ),
        _ => Err("a standing ability puts its condition first: `while ...:`"),
    }
}
