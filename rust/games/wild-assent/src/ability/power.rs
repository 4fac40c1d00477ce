//! One ability, compiled.

use lanista_core::ability::{Ability, Clause, Group, Op, SyntaxError};
use serde::{Deserialize, Serialize};

use super::words::on;
use super::{Cost, Effect, Filter, Moment, Period, Words};
use crate::content::CardId;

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
    /// Whether it stands, and may reach the other side.
    pub crosses_sides: bool,
    pub automatic: bool,
    /// Whether it follows the damage of its own Gladiator's attack, so that Knockback waits.
    pub rides_own_attack: bool,
    pub health_cost: i32,
    pub summons: Option<CardId>,
}

pub(super) fn names(group: &Group<Words>, wanted: fn(&Filter) -> bool) -> bool {
    group.0.iter().any(wanted)
}

fn may_cross_sides(role: Role, group: &Group<Words>) -> bool {
    match role {
        Role::Skill => {
            !names(group, |it| matches!(it, Filter::This | Filter::Ally | Filter::OwnSummon))
        }
        _ => group.is_single() || names(group, |it| matches!(it, Filter::Enemy)),
    }
}

impl Power {
    /// A power with no id, card or Summon yet.
    pub fn new(role: Role, text: &str, mut ability: Ability<Words>) -> Result<Self, SyntaxError> {
        if role == Role::Skill {
            spell_out(&mut ability);
        }
        let moment = ability.trigger.as_ref().map(|trigger| trigger.moment);
        let stands = moment.is_none() && role != Role::Once;
        let modifiers = ability.clauses.iter().filter_map(|clause| match clause.effect() {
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
            crosses_sides: modifiers.clone().any(|(who, _)| may_cross_sides(role, &who.group)),
            automatic: ability.costs.iter().any(|cost| matches!(cost, Cost::Automatically)),
            rides_own_attack: matches!(
                moment,
                Some(Moment::Damage | Moment::Special | Moment::Attack)
            ),
            health_cost: ability.costs.iter().map(price).sum(),
            summons: None,
            ability,
        };
        power.check(role, stands)?;
        Ok(power)
    }

    pub fn effects(&self) -> impl Iterator<Item = (&Effect, &Clause<Words>)> {
        self.ability.clauses.iter().filter_map(|clause| Some((clause.effect()?, clause)))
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
}

/// Makes explicit what the rules leave understood in a Skill's text.
fn spell_out(ability: &mut Ability<Words>) {
    let effects = || ability.clauses.iter().filter_map(Clause::effect);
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
