//! One ability, compiled and checked against the card that it is on.

use lanista_core::ability::{Ability, Clause, Group, Op, SyntaxError};
use serde::{Deserialize, Serialize};

use super::words::on;
use super::{Cost, Effect, Filter, Moment, Period, Span, Stat, Words};
use crate::content::CardId;
use crate::state::MAX_FORESEEN;

/// An index of the game's powers.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct PowerId(pub u16);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    /// Of a Gladiator, a Skill or an item.
    Skill,
    /// A Whim's effect, or a Demand's Success or Failure.
    Once,
    Edict,
}

#[derive(Clone, Debug)]
pub struct Power {
    /// Its card's id; after the first on a card, with its number, as in `tidal-wave/2`.
    pub id: String,
    pub card: CardId,
    pub text: String,
    pub ability: Ability<Words>,
    /// The bit of its moment, or those of the stats that it changes while it stands.
    pub hooks: u64,
    /// Whether it stands, and can reach others than `self`.
    pub is_aura: bool,
    pub automatic: bool,
    /// Whether it follows the damage of its own Gladiator's attack, so that Knockback waits.
    pub rides_own_attack: bool,
    pub health_cost: i32,
    pub summons: Option<CardId>,
}

fn effect_of(clause: &Clause<Words>) -> Option<&Effect> {
    if let Op::Do(effect, _) = &clause.op { Some(effect) } else { None }
}

fn names(group: &Group<Words>, wanted: fn(&Filter) -> bool) -> bool {
    group.0.iter().any(wanted)
}

impl Power {
    /// A power with no id, card or Summon yet.
    pub fn new(role: Role, text: &str, mut ability: Ability<Words>) -> Result<Self, SyntaxError> {
        if role == Role::Skill {
            spell_out(&mut ability);
        }
        let moment = ability.trigger.as_ref().map(|trigger| trigger.moment);
        let stands = moment.is_none() && role != Role::Once;
        let modifiers = ability.clauses.iter().filter_map(|clause| match effect_of(clause) {
            Some(Effect::Modify { who, stat, .. }) if stands => Some((who, stat)),
            _ => None,
        });
        let price = |cost: &Cost| if let Cost::Health(price) = cost { *price } else { 0 };
        let power = Self {
            id: String::new(),
            card: CardId::default(),
            text: text.to_owned(),
            hooks: modifiers
                .clone()
                .fold(moment.map_or(0, Moment::bit), |hooks, (_, stat)| hooks | stat.bit()),
            is_aura: modifiers
                .clone()
                .any(|(who, _)| !names(&who.group, |it| matches!(it, Filter::This))),
            automatic: ability.costs.iter().any(|cost| matches!(cost, Cost::Automatically)),
            rides_own_attack: matches!(
                moment,
                Some(Moment::Damage | Moment::Special | Moment::Attack)
            ),
            health_cost: ability.costs.iter().map(price).sum(),
            summons: None,
            ability,
        };
        power.check_head(role).map_err(|message| SyntaxError::new(&power.ability.head, message))?;
        for clause in &power.ability.clauses {
            let checked =
                if stands { check_standing(clause) } else { power.check_clause(clause, moment) };
            checked
                .and_then(|()| power.check_names(clause, role, moment))
                .map_err(|message| SyntaxError::new(&clause.span, message))?;
        }
        Ok(power)
    }

    pub fn effects(&self) -> impl Iterator<Item = (&Effect, &Clause<Words>)> {
        self.ability.clauses.iter().filter_map(|clause| Some((effect_of(clause)?, clause)))
    }

    /// The clauses that depend on no choice or roll of the ability's own.
    pub fn foreseeable(&self) -> impl Iterator<Item = &Op<Words>> {
        let decides = |op: &Op<Words>| {
            matches!(
                op,
                Op::Choose(_) | Op::Roll(_) | Op::Do(Effect::SideRoll { .. } | Effect::As(_), _)
            )
        };
        self.ability.clauses.iter().map(|clause| &clause.op).take_while(move |op| !decides(op))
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
        let earlier = |wanted: fn(&Op<Words>) -> bool| {
            self.ability
                .clauses
                .iter()
                .any(|it| it.span.start < clause.span.start && wanted(&it.op))
        };
        let on_card = role != Role::Skill && !earlier(|op| matches!(op, Op::Do(Effect::As(_), _)));
        let has_field = earlier(|op| matches!(op, Op::Do(Effect::PickField { .. }, _)));
        let effect = effect_of(clause);
        const NO_FIELD: &str = "there is no field yet: `pick a field` first";
        match effect {
            Some(Effect::PlaceOnField(_)) if !has_field => return Err(NO_FIELD),
            Some(Effect::Attack { who, .. })
                if who.group.is_single()
                    && earlier(
                        |op| matches!(op, Op::Choose(group) if names(group, |it| matches!(it, Filter::Ally))),
                    )
                    && names(&who.group, |it| matches!(it, Filter::Chosen)) =>
            {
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
        const NO_SELF: &str = "this needs a Gladiator as `self`, and a Silvestrem card has none: put `as chosen;` before it";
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

/// Makes explicit what the rules leave understood in a Skill's text.
fn spell_out(ability: &mut Ability<Words>) {
    let effects = || ability.clauses.iter().filter_map(effect_of);
    let alters = effects().any(Effect::alters_attack);
    let harms_chosen = effects().any(|effect| {
        effect.is_harmful()
            && effect.who().is_some_and(|who| {
                names(&who.group, |it| matches!(it, Filter::Chosen | Filter::Target))
            })
    });
    if ability.trigger.is_none() {
        ability.trigger = match effects().next() {
            Some(Effect::Retaliate) => Some(on(Moment::LateDefense)),
            Some(Effect::LifeSteal) => Some(on(Moment::Attack)),
            _ => None,
        };
    }
    if let Some(trigger) = &mut ability.trigger {
        match trigger.moment {
            Moment::Attack if alters => trigger.moment = Moment::AlterRoll,
            Moment::Special if alters => trigger.moment = Moment::AlterDamage,
            // `match.loop-guards`
            Moment::FreeAction => ability.costs.push(Cost::Limit(1, Period::Activation)),
            _ => {}
        }
    }
    // A harmful Skill picks among allies only if it names them (`attack.friendly-skills`).
    for clause in ability.clauses.iter_mut().filter(|_| harms_chosen) {
        if let Op::Choose(group) = &mut clause.op
            && !names(group, |it| {
                matches!(
                    it,
                    Filter::Ally
                        | Filter::OwnSummon
                        | Filter::YourAssent
                        | Filter::Summoner
                        | Filter::This
                )
            })
        {
            group.0.insert(0, Filter::Enemy);
        }
    }
}
