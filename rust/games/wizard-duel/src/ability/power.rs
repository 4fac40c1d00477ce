//! A spell, Minion Action, crowd result or ability, compiled and checked against its role.

use lanista_core::ability::{Ability, Clause, Group, Op, SyntaxError, Term};
use lanista_core::content::Path;
use serde::{Deserialize, Serialize};

use super::meaning::Counter;
use super::{Cost, Effect, Filter, Moment, Period, RollKind, Spot, Stat, Words};

/// An index of the game's powers.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct PowerId(pub u16);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    Spell,
    MinionAction,
    Crowd,
    /// A model's triggered or standing ability.
    Ability,
}

impl Role {
    pub fn is_action(self) -> bool {
        matches!(self, Self::Spell | Self::MinionAction)
    }
}

#[derive(Clone, Debug)]
pub enum Aim {
    /// Any model, or one of a group.
    Model(Option<Group<Words>>),
    Space,
    Nothing,
}

#[derive(Clone, Debug)]
pub struct Power {
    /// Its card's id; for an ability, with its number on the card, as in `frost/1`.
    pub id: String,
    /// Its card's name.
    pub name: String,
    /// What it does, as its card says.
    pub text: String,
    /// Where that text is, for faults that only show in company.
    pub path: Path,
    pub role: Role,
    pub aim: Aim,
    pub range: i32,
    pub ability: Ability<Words>,
    pub damaging: bool,
    pub harms_target: bool,
    /// Whether summoning is the first thing that it does.
    pub summons: bool,
    pub answers_rolls: bool,
    /// For each clause, and for the end, whether Damage worked out so far waits when that is next.
    pub holds_damage: Vec<bool>,
    /// For each clause that gives a status, its index in the game's status origins.
    pub origins: Vec<u8>,
}

fn is_first_wave(effect: &Effect) -> bool {
    matches!(effect, Effect::Damage { late: false, .. })
}

fn hurts(effect: &Effect) -> bool {
    matches!(
        effect,
        Effect::Damage { .. }
            | Effect::Status { stat: Stat::Lingering, .. }
            | Effect::Push { if_blocked: 1.., .. }
    )
}

/// Damage waits while more of the first wave can follow (`resolve.together`). It also waits all
/// through an answer to a roll, which deals none: any that there is belongs to the interrupted ability.
fn holds_damage(clauses: &[Clause<Words>], answers_rolls: bool) -> Vec<bool> {
    let mut holds = vec![answers_rolls; clauses.len() + 1];
    // Jumps only go forward.
    for (at, clause) in clauses.iter().enumerate().rev() {
        holds[at] |= match &clause.op {
            Op::Do(effect, _) => is_first_wave(effect),
            Op::Jump(to) => holds[usize::from(*to)],
            Op::Unless(_, to) | Op::May(to) => holds[at + 1] || holds[usize::from(*to)],
            Op::Choose(_) | Op::Roll(_) => holds[at + 1],
        };
    }
    holds
}

impl Power {
    /// A power with no id, name or text yet.
    pub fn new(
        role: Role,
        aim: Aim,
        range: i32,
        mut ability: Ability<Words>,
    ) -> Result<Self, SyntaxError> {
        ability.optional |= ability.costs.iter().any(|cost| !matches!(cost, Cost::Once(_)));
        let effects = || ability.clauses.iter().filter_map(Clause::effect);
        let on_target = |effect: &Effect| {
            effect.who().is_some_and(|who| {
                who.group.0.iter().any(|filter| matches!(filter, Filter::Target))
            })
        };
        let moments = ability.trigger.iter().flat_map(|trigger| &trigger.moments);
        let answers_rolls = moments.into_iter().any(|moment| matches!(moment, Moment::Rolls(_)));
        let power = Self {
            id: String::new(),
            name: String::new(),
            text: String::new(),
            path: Path::default(),
            role,
            aim,
            range,
            damaging: effects().any(hurts),
            harms_target: effects().any(|effect| hurts(effect) && on_target(effect)),
            summons: matches!(
                ability.clauses.first().and_then(Clause::effect),
                Some(Effect::Summon(_))
            ),
            answers_rolls,
            holds_damage: holds_damage(&ability.clauses, answers_rolls),
            origins: vec![0; ability.clauses.len()],
            ability,
        };
        power.check_head()?;
        power.ability.clauses.iter().try_for_each(|clause| power.check_clause(clause))?;
        power.check_damage_comes_first()?;
        Ok(power)
    }

    /// The id of its card.
    pub fn card(&self) -> &str {
        self.id.split_once('/').map_or(&self.id, |(card, _)| card)
    }

    pub fn is_standing(&self) -> bool {
        self.role == Role::Ability && self.ability.trigger.is_none()
    }

    /// The periods in which it can be used just once.
    pub fn limits(&self) -> impl Iterator<Item = Period> {
        self.ability
            .costs
            .iter()
            .filter_map(|cost| if let Cost::Once(period) = cost { Some(*period) } else { None })
    }

    /// The clauses that change a stat, each with its index.
    pub fn statuses(&self) -> impl Iterator<Item = (usize, Stat)> {
        self.ability.clauses.iter().enumerate().filter_map(|(at, clause)| match clause.effect() {
            Some(Effect::Status { stat, .. }) => Some((at, *stat)),
            _ => None,
        })
    }

    fn check_head(&self) -> Result<(), SyntaxError> {
        let ability = &self.ability;
        let opens = ability.trigger.is_some() || ability.condition.is_some();
        let limited = self.limits().next().is_some();
        let message = match self.role {
            Role::Crowd if !ability.head.is_empty() => {
                "a crowd result just happens: it has no trigger or cost"
            }
            Role::Spell | Role::MinionAction
                if opens || limited || ability.optional && ability.costs.is_empty() =>
            {
                "before the colon, an Action can only have a price, such as `pay 1 health`"
            }
            Role::Ability if self.is_standing() && (ability.optional || limited) => {
                "a cost or `may` needs a trigger, such as `on start phase`"
            }
            _ => return Ok(()),
        };
        Err(SyntaxError::new(&ability.head, message))
    }

    fn check_clause(&self, clause: &Clause<Words>) -> Result<(), SyntaxError> {
        let refuse = |message: &str| Err(SyntaxError::new(&clause.span, message));
        let Op::Do(effect, duration) = &clause.op else {
            return if self.is_standing() {
                refuse("a standing ability puts its condition first: `while ...:`")
            } else {
                Ok(())
            };
        };
        let stat = if let Effect::Status { stat, .. } = effect { Some(*stat) } else { None };
        if self.is_standing() {
            let timed_only = matches!(
                stat,
                None | Some(Stat::MustTarget | Stat::Lingering | Stat::Doomed | Stat::Tag)
            );
            let by_chance = effect.who().is_some_and(|who| who.random)
                || effect.amount().is_some_and(|amount| !amount.dice.is_empty());
            return if timed_only || by_chance || duration.is_some() {
                refuse(
                    "a standing ability cannot do this: give it a trigger, such as `on start phase:`",
                )
            } else {
                Ok(())
            };
        }
        match (stat.is_some_and(|stat| stat != Stat::Doomed), duration) {
            (true, None) => {
                return refuse("say how long this lasts, such as `this turn` or `for good`");
            }
            (false, Some(_)) => return refuse("only a status has a duration"),
            _ => {}
        }
        self.check_names(effect).and_then(|()| self.check_rolls(effect)).or_else(refuse)
    }

    /// Refuses an effect on somebody whom this ability never has.
    fn check_names(&self, effect: &Effect) -> Result<(), &'static str> {
        let moment = self.ability.trigger.as_ref().and_then(|trigger| trigger.moments.first());
        let in_action = matches!(
            moment,
            Some(Moment::Hits | Moment::IsHit | Moment::DealsDamage | Moment::Rolls(_))
        );
        let has_space = matches!(self.aim, Aim::Space) || moment == Some(&Moment::IsRemoved);
        if matches!(effect, Effect::Summon(Spot::Target) | Effect::Place(_, Spot::Target))
            && !has_space
        {
            return Err("`at target` needs an Action whose target is \"empty space\"");
        }
        let dealt =
            |(_, term): &(i32, Term<Words>)| matches!(term, Term::Counter(Counter::DamageDealt));
        if effect.amount().is_some_and(|amount| amount.terms.iter().any(dealt))
            && moment != Some(&Moment::DealsDamage)
        {
            return Err("`damage dealt` needs a trigger such as `on self deals damage:`");
        }
        let removes =
            matches!(effect, Effect::Remove(_) | Effect::Status { stat: Stat::Doomed, .. });
        let chooses = self.ability.clauses.iter().any(|clause| matches!(clause.op, Op::Choose(_)));
        effect.who().iter().flat_map(|who| &who.group.0).try_for_each(|filter| match filter {
            Filter::Target if !in_action && !matches!(self.aim, Aim::Model(_)) => {
                Err("there is no Target model here")
            }
            Filter::Attacker if !in_action && !self.role.is_action() => {
                Err("there is no attacker here")
            }
            Filter::It if moment.is_none() => {
                Err("`it` is the model that a trigger is about, and there is none")
            }
            Filter::Wizard | Filter::YourWizard | Filter::EnemyWizard if removes => {
                Err("only a Minion can be removed")
            }
            Filter::Chosen if !chooses => Err("nobody is chosen: `choose` somebody first"),
            _ => Ok(()),
        })
    }

    /// While dice are on the table, nothing may happen that needs the table for other dice.
    fn check_rolls(&self, effect: &Effect) -> Result<(), &'static str> {
        let selection = Moment::Rolls(RollKind::Selection);
        match (effect, self.answers_rolls) {
            (Effect::Reroll | Effect::AdjustRoll(_), false) => {
                Err("this needs a trigger such as `on ally rolls:`")
            }
            (Effect::AdjustRoll(_), true)
                if self.ability.trigger.iter().any(|on| on.moments.contains(&selection)) =>
            {
                Err("selection dice have no total: name another roll, as in `on self rolls skill`")
            }
            (
                Effect::Reroll
                | Effect::AdjustRoll(_)
                | Effect::GainFavor(_)
                | Effect::DrainFavor(_),
                true,
            )
            | (Effect::Heal { .. } | Effect::Status { .. } | Effect::Untag { .. }, true)
            | (_, false) => Ok(()),
            (_, true) => Err("an answer to a roll cannot damage, move, summon or remove a model"),
        }
    }

    /// Damage lands before other effects, so text that says otherwise would mislead.
    fn check_damage_comes_first(&self) -> Result<(), SyntaxError> {
        let clauses = &self.ability.clauses;
        // Whether some way to each clause passes another effect. Jumps only go forward.
        let mut after_other = vec![false; clauses.len() + 1];
        for (at, clause) in clauses.iter().enumerate() {
            let first_wave = clause.effect().map(is_first_wave);
            if first_wave == Some(true) && after_other[at] {
                let message = "Damage lands before other effects (resolve.together): write it first, or begin it with `afterwards`";
                return Err(SyntaxError::new(&clause.span, message));
            }
            let passed = after_other[at] || first_wave == Some(false);
            if let Op::Unless(_, to) | Op::May(to) | Op::Jump(to) = clause.op {
                after_other[usize::from(to)] |= passed;
            }
            after_other[at + 1] |= passed && !matches!(clause.op, Op::Jump(_));
        }
        Ok(())
    }
}
