//! Cards by their features, worked out at load.

use lanista_core::ability::{Condition, Term};
use lanista_core::observe::{Grammar, Kinds, Sheet, effects, typical};
use lanista_core::{features, kinds};

use crate::ability::{Cost, Counter, Effect, Moment, Power, Words};
use crate::content::{Card, Kind, Movement, Range, Weapon};

/// `abilities` is by power, and the rest by card.
pub struct Sheets {
    pub abilities: Sheet<Ability>,
    pub printed: Sheet<Printed>,
    pub summaries: Sheet<Summary>,
    pub cards: Sheet<Whole>,
    pub demands: Sheet<Demand>,
}

impl Sheets {
    pub fn new(cards: &[Card], powers: &[Power]) -> Self {
        let of = |card: &Card| -> Vec<&Power> {
            card.powers.iter().map(|id| &powers[usize::from(id.0)]).collect()
        };
        Self {
            abilities: Sheet::new(powers, Ability::write),
            printed: Sheet::new(cards, Printed::write),
            summaries: Sheet::new(cards, |row, card| Summary::write(row, &of(card))),
            cards: Sheet::new(cards, |row, card| Whole::write(row, card, &of(card))),
            demands: Sheet::new(cards, |row, card| Demand::write(row, card, &of(card))),
        }
    }
}

const EFFECTS: Kinds<Effect> = kinds! {
    "attack" => Effect::Attack { .. } | Effect::FreeAttack(_) | Effect::Retaliate
        | Effect::FreeActivation(_),
    "strengthen an attack" => Effect::AddDice(_) | Effect::AddDamage(_) | Effect::Assign,
    "damage" => Effect::Damage { .. } | Effect::Destroy(_) | Effect::Escape(_),
    "heal or protect" => Effect::Heal { .. } | Effect::LifeSteal | Effect::Lift(..)
        | Effect::IgnoreAttack,
    "inflict" => Effect::Inflict(..),
    "displace" => Effect::Knockback { .. } | Effect::Move { .. } | Effect::Place { .. }
        | Effect::PlaceOnField(_),
    "summon" => Effect::Summon(_),
    "modify" => Effect::Modify { .. },
    "other" => Effect::Tokens { .. } | Effect::PickField { .. } | Effect::As(_)
        | Effect::SideRoll { .. },
};

const MOMENTS: Kinds<Option<Moment>> = kinds! {
    "always" => None,
    "action" => Some(Moment::Action),
    "free action" => Some(Moment::FreeAction),
    "attack" => Some(Moment::AlterRoll | Moment::AlterDamage | Moment::Damage | Moment::Special
        | Moment::Attack),
    "defense" => Some(Moment::EarlyDefense | Moment::LateDefense),
    "another time" => Some(_),
};

const COUNTERS: Kinds<Term<Words>> = kinds! {
    "damage dealt" => Term::Counter(Counter::DamageDealt),
    "kills" => Term::Counter(Counter::Kills),
    "attacks" => Term::Counter(Counter::AttacksMade),
    "back attacks" => Term::Counter(Counter::BackAttacksMade),
    "moves" => Term::Counter(Counter::MovesMade),
    "other" => _,
};

/// Range X reaches anywhere on the largest board.
pub fn fields(range: Range) -> i32 {
    if let Range::Fields(fields) = range { fields } else { 12 }
}

/// Its usual amount, or else 1.
fn amount(effect: &Effect) -> f32 {
    match effect {
        Effect::Attack { profile: Some(profile), .. } => typical(&profile.damage).max(1.0),
        _ => effect.amount().map_or(1.0, typical),
    }
}

features! {
    Effects(powers: &[&Power]) {
        amounts("does", EFFECTS.names, 10) => powers
            .iter()
            .flat_map(|it| effects(&it.ability))
            .map(|it| (EFFECTS.of(it), amount(it))),
    }

    pub Summary(powers: &[&Power]) with {
        let moment = |power: &&Power| power.ability.trigger.as_ref().map(|it| it.moment);
    } {
        any_of("when", MOMENTS.names) => powers.iter().map(|it| MOMENTS.of(&moment(it))),
        part::<Effects>("") => |row| Effects::write(row, powers),
    }

    pub Ability(power: &Power) with {
        let has_cost = |test: fn(&Cost) -> bool| power.ability.costs.iter().any(test);
    } {
        part::<Summary>("") => |row| Summary::write(row, &[power]),
        part::<Grammar>("") => |row| Grammar::of(row, &power.ability),
        flag("harmful") => effects(&power.ability).any(Effect::is_harmful),
        number("health cost", 6) => power.health_cost,
        flag("costs tokens") => has_cost(|cost| matches!(cost, Cost::Tokens(..))),
    }

    pub Printed(card: &Card) with {
        let weapon = |number: fn(Weapon) -> i32| card.weapon.map_or(0, number);
    } {
        flag("assent") => card.kind == Kind::Assent,
        flag("creature") => matches!(card.kind, Kind::Large | Kind::Medium),
        flag("equipment") => card.kind == Kind::Equipment,
        number("speed", 10) => card.speed,
        flag("swift") => card.movement == Movement::Swift,
        flag("flight") => card.movement == Movement::Flight,
        number("health", 40) => card.health,
        number("range", 12) => weapon(|it| fields(it.range)),
        number("damage", 10) => weapon(|it| it.damage),
        number("dice", 10) => weapon(|it| it.dice),
        flag("magical") => card.weapon.is_some_and(|it| it.magical),
        number("pdef", 10) => card.defense[0],
        number("mdef", 10) => card.defense[1],
        number("momentum", 10) => card.momentum,
    }

    pub Whole(card: &Card, powers: &[&Power]) {
        part::<Printed>("") => |row| Printed::write(row, card),
        part::<Effects>("") => |row| Effects::write(row, powers),
    }

    pub Demand(card: &Card, powers: &[&Power]) with {
        let (terms, least) = match &card.condition {
            Some(Condition::Between(amount, range)) => (&amount.terms[..], *range.start()),
            _ => (&[][..], 0),
        };
        let (success, failure) = powers.split_at(powers.len().min(1));
    } {
        flag("in force") => true,
        any_of("counts", COUNTERS.names) => terms.iter().map(|(_, term)| COUNTERS.of(term)),
        number("at least", 20) => least,
        part::<Effects>("success") => |row| Effects::write(row, success),
        part::<Effects>("failure") => |row| Effects::write(row, failure),
    }
}
