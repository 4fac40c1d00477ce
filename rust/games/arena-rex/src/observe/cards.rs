//! Cards by their features, worked out at load.

use lanista_core::observe::{Grammar, Kinds, Row, Sheet, effects, typical};
use lanista_core::{features, kinds};

use crate::ability::{Effect, Moment, Power, PowerId};
use crate::content::{CardId, Library, Stage, Tree, TreeBox};

pub struct Sheets {
    /// By power.
    pub abilities: Sheet<Ability>,
    /// By Ludus.
    pub passives: Sheet<Summary>,
    /// For each card, by Stage.
    stages: Vec<Sheet<Printed>>,
}

impl Sheets {
    pub fn new(library: &Library) -> Self {
        let power = |id: &PowerId| &library.powers[usize::from(id.0)];
        let stage = |row: Row<'_, Printed>, stage: &Stage| {
            Printed::write(row, &stage.tree, &stage.powers.iter().map(power).collect::<Vec<_>>());
        };
        Self {
            abilities: Sheet::new(&library.powers, Ability::write),
            passives: Sheet::new(&library.ludi, |row, ludus| {
                let powers: Vec<_> = ludus.passives.iter().map(|(id, _)| power(id)).collect();
                Summary::write(row, &powers);
            }),
            stages: library.cards.iter().map(|card| Sheet::new(&card.stages, stage)).collect(),
        }
    }

    pub fn stages(&self, card: CardId) -> &Sheet<Printed> {
        &self.stages[usize::from(card.0)]
    }
}

pub const BOXES: Kinds<TreeBox> = kinds! {
    "damage" => TreeBox::Damage(_),
    "push" => TreeBox::Push,
    "fatigue" => TreeBox::Fatigue,
    "favor" => TreeBox::Favor,
    "reposition" => TreeBox::Reposition,
    "star" => TreeBox::Star,
};

const EFFECTS: Kinds<Effect> = kinds! {
    "modify" => Effect::Modify { .. } | Effect::Bargain { .. } | Effect::Status { .. },
    "damage" => Effect::Damage(..) | Effect::AddDamage(_) | Effect::AddSuccesses(_),
    "heal" => Effect::Heal(..),
    "fatigue" => Effect::Fatigue(..),
    "favor" => Effect::Earn { .. } | Effect::Drain(_),
    "push" => Effect::Push { .. } | Effect::Shift { .. } | Effect::Displace(_),
    "move" => Effect::Reposition(_) | Effect::Move { .. } | Effect::MoveAction(_)
        | Effect::Place { .. },
    "attack" => Effect::Attack { .. } | Effect::Incite(_) | Effect::GoWild(_)
        | Effect::FireSkull(_),
};

const MOMENTS: Kinds<Option<Moment>> = kinds! {
    "always" => None,
    "action" => Some(Moment::Action),
    "reaction" => Some(Moment::MoveReaction | Moment::AttackReaction),
    "a box" => Some(Moment::Choice | Moment::TreeStar | Moment::TrackStar | Moment::Skull
        | Moment::Spare),
    "another time" => Some(_),
};

/// The most damage that so many successes deal, going on from the box `last`.
pub fn most_damage(tree: &Tree, last: Option<u8>, successes: u8) -> i32 {
    let Some(rest) = successes.checked_sub(1) else { return 0 };
    let line = |(number, kind): (u8, TreeBox)| {
        i32::from(kind.damage()) + most_damage(tree, Some(number), rest)
    };
    tree.choices(last).map(line).max().unwrap_or(0)
}

features! {
    pub Summary(powers: &[&Power]) with {
        let all = powers.iter().flat_map(|power| effects(&power.ability));
    } {
        any_of("when", MOMENTS.names) => powers.iter().map(|power| MOMENTS.of(&power.moment)),
        amounts("does", EFFECTS.names, 6) =>
            all.map(|effect| (EFFECTS.of(effect), effect.amount().map_or(1.0, typical))),
    }

    pub Ability(power: &Power) {
        part::<Summary>("") => |row| Summary::write(row, &[power]),
        part::<Grammar>("") => |row| Grammar::of(row, &power.ability),
        number("favor cost", 4) => power.price.favor,
        number("fatigue cost", 2) => power.price.fatigue,
        number("damage cost", 4) => power.price.damage,
        flag("limited") => power.limit.is_some() || power.once_per_model,
    }

    pub Printed(tree: &Tree, powers: &[&Power]) {
        number("most damage from 1 success", 20) => most_damage(tree, None, 1),
        number("most damage from 2", 20) => most_damage(tree, None, 2),
        number("most damage from 4", 20) => most_damage(tree, None, 4),
        amounts("tree boxes", BOXES.names, 8) => tree.all().map(|(_, kind)| (BOXES.of(&kind), 1)),
        part::<Summary>("") => |row| Summary::write(row, powers),
    }
}
