//! Cards by their features, worked out at load.

use lanista_core::observe::{Grammar, Kinds, Sheet, effects, typical};
use lanista_core::{features, kinds};

use crate::ability::{Aim, Cost, Effect, Filter, Moment, Power, PowerId, Stat};
use crate::content::{Discipline, Profile};

/// `offers` is by Discipline, and the rest by power.
pub struct Sheets {
    pub effects: Sheet<Effects>,
    pub spells: Sheet<Spell>,
    pub abilities: Sheet<Ability>,
    pub offers: Sheet<Offer>,
}

impl Sheets {
    pub fn new(powers: &[Power], disciplines: &[Discipline]) -> Self {
        Self {
            effects: Sheet::new(powers, Effects::write),
            spells: Sheet::new(powers, Spell::write),
            abilities: Sheet::new(powers, Ability::write),
            offers: Sheet::new(disciplines, |row, it| Offer::write(row, it, powers)),
        }
    }
}

const EFFECTS: Kinds<Effect> = kinds! {
    "damage" => Effect::Damage { .. } | Effect::Status { stat: Stat::Lingering, .. },
    "heal" => Effect::Heal { .. },
    "change move" => Effect::Status { stat: Stat::Move, .. },
    "change attack" => Effect::Status {
        stat: Stat::Skill | Stat::Damage | Stat::Range | Stat::BestSkill, ..
    },
    "change defence" => Effect::Status {
        stat: Stat::Defence | Stat::Reduction | Stat::BestDefence, ..
    },
    "hinder" => Effect::Status {
        stat: Stat::NoMove | Stat::NoAction | Stat::NoFavor | Stat::MustTarget | Stat::Doomed, ..
    },
    "other status" => Effect::Status { .. } | Effect::Untag { .. },
    "summon" => Effect::Summon(_),
    "remove or control" => Effect::Remove(_) | Effect::Control(_),
    "favor" => Effect::GainFavor(_) | Effect::DrainFavor(_),
    "displace" => Effect::Swap(..) | Effect::Push { .. } | Effect::Shift { .. } | Effect::Place(..),
    "change a roll" => Effect::Reroll | Effect::AdjustRoll(_),
};

const MOMENTS: Kinds<Moment> = kinds! {
    "start phase" => Moment::StartPhase,
    "end of turn" => Moment::EndOfTurn,
    "summoned" => Moment::IsSummoned,
    "removed" => Moment::IsRemoved,
    "hits or damages" => Moment::Hits | Moment::DealsDamage,
    "is hit" => Moment::IsHit,
    "rolls" => Moment::Rolls(_),
};

const AIMS: Kinds<Aim> = kinds! {
    "model" => Aim::Model(_),
    "space" => Aim::Space,
    "nothing" => Aim::Nothing,
};

/// Each effect's kind, with its usual amount or else 1.
fn amounts(power: &Power) -> impl Iterator<Item = (usize, f32)> {
    effects(&power.ability).map(|effect| (EFFECTS.of(effect), effect.amount().map_or(1.0, typical)))
}

fn damage(power: &Power) -> f32 {
    let dealt = effects(&power.ability).filter(|effect| matches!(effect, Effect::Damage { .. }));
    dealt.filter_map(Effect::amount).map(typical).sum()
}

fn price(power: &Power, amount: fn(&Cost) -> Option<i32>) -> i32 {
    power.ability.costs.iter().filter_map(amount).sum()
}

features! {
    pub Effects(power: &Power) with {
        let groups = || effects(&power.ability).filter_map(Effect::who).map(|who| &who.group);
        let filters = || groups().flat_map(|group| &group.0);
    } {
        amounts("does", EFFECTS.names, 6) => amounts(power),
        flag("to several") => groups().any(|group| !group.is_single()),
        flag("to own side") =>
            filters().any(|it| matches!(it, Filter::This | Filter::Ally | Filter::YourWizard)),
        flag("to enemies") => filters().any(|it| matches!(it, Filter::Enemy | Filter::EnemyWizard)),
    }

    Terms(power: &Power) {
        flag("exists") => true,
        number("favor cost", 6) =>
            price(power, |cost| if let Cost::Favor(favor) = *cost { Some(favor) } else { None }),
        number("health cost", 6) =>
            price(power, |cost| if let Cost::Health(health) = *cost { Some(health) } else { None }),
        part::<Grammar>("") => |row| Grammar::of(row, &power.ability),
        part::<Effects>("") => |row| Effects::write(row, power),
    }

    /// A spell, or a Minion's Action.
    pub Spell(power: &Power) {
        part::<Terms>("") => |row| Terms::write(row, power),
        number("range", 12) => power.range,
        one_of("aimed at", AIMS.names) => AIMS.of(&power.aim),
        flag("harms its target") => power.harms_target,
    }

    pub Ability(power: &Power) with {
        let moments = power.ability.trigger.iter().flat_map(|trigger| &trigger.moments);
    } {
        part::<Terms>("") => |row| Terms::write(row, power),
        flag("standing") => power.is_standing(),
        flag("limited") => power.limits().next().is_some(),
        any_of("when", MOMENTS.names) => moments.map(|moment| MOMENTS.of(moment)),
    }

    pub Printed(profile: &Profile) {
        number("move", 10) => profile.base(Stat::Move),
        number("skill", 10) => profile.base(Stat::Skill),
        number("defence", 10) => profile.base(Stat::Defence),
        number("health", 40) => profile.health,
    }

    pub Offer(discipline: &Discipline, powers: &[Power]) with {
        let power = |id: &PowerId| &powers[usize::from(id.0)];
        let (spell, action) = (power(&discipline.spell), power(&discipline.minion_action));
        let abilities = discipline.profiles.iter().flat_map(|it| &it.abilities).map(power);
    } {
        part::<Printed>("wizard") => |row| Printed::write(row, &discipline.profiles[0]),
        part::<Printed>("minion") => |row| Printed::write(row, &discipline.profiles[1]),
        number("spell range", 12) => spell.range,
        number("spell damage", 12) => damage(spell),
        number("minion range", 12) => action.range,
        number("minion damage", 6) => damage(action),
        amounts("in all", EFFECTS.names, 12) => abilities.chain([spell, action]).flat_map(amounts),
    }
}
