//! Cards by their features, worked out at load.

use lanista_core::observe::{Grammar, Kinds, Row, Sheet, effects, typical};
use lanista_core::{features, kinds};

use crate::ability::{Cost, Effect, Form, Power, Stat};
use crate::content::{Card, CardId, Face, Kind, Library, Number, Sign};

pub struct Sheets {
    /// By power.
    pub abilities: Sheet<Ability>,
    /// By card, as are `cards`.
    pub briefs: Sheet<Brief>,
    pub cards: Sheet<Whole>,
    /// For each card, by face.
    faces: Vec<Sheet<Summary>>,
}

impl Sheets {
    pub fn new(library: &Library) -> Self {
        let of = |face: &Face| -> Vec<&Power> {
            face.powers.iter().map(|(_, id)| &library.powers[usize::from(id.0)]).collect()
        };
        let all = |card: &Card| {
            let mut powers = of(&card.faces[0]);
            if card.is_strategy() {
                powers.extend(library.powers.get(usize::from(card.effect.0)));
            }
            powers
        };
        let face = |row: Row<'_, Summary>, face: &Face| Summary::write(row, &of(face));
        Self {
            abilities: Sheet::new(&library.powers, Ability::write),
            briefs: Sheet::new(&library.cards, |row, card| Brief::write(row, card, &all(card))),
            cards: Sheet::new(&library.cards, |row, card| Whole::write(row, card, &all(card))),
            faces: library.cards.iter().map(|card| Sheet::new(&card.faces, face)).collect(),
        }
    }

    pub fn faces(&self, card: CardId) -> &Sheet<Summary> {
        &self.faces[usize::from(card.0)]
    }
}

const EFFECTS: Kinds<Effect> = kinds! {
    "damage" => Effect::Damage(..) | Effect::MoveWounds { .. },
    "heal" => Effect::Heal(..),
    "modify" => Effect::Modify { .. } | Effect::Redirect { .. },
    "set, move or fight" => Effect::Set(..) | Effect::Move(..) | Effect::Attack(_)
        | Effect::Defend(_),
    "remove or steal" => Effect::Destroy(_) | Effect::Return(_) | Effect::Bury(_)
        | Effect::Control(_) | Effect::Cancel,
    "draw or fetch" => Effect::Draw(..) | Effect::Fetch { .. },
    "discard or look" => Effect::Discard { .. } | Effect::Mill { .. } | Effect::Look { .. }
        | Effect::Shuffle(_),
    "gain" => Effect::Gain { .. } | Effect::Promote(_),
    "other" => Effect::Counters(..) | Effect::Attach { .. } | Effect::Sign(_)
        | Effect::CountsAsPass | Effect::NoRoar | Effect::Nothing,
};

const FORMS: Kinds<Form> = kinds! {
    "standing" => Form::Standing,
    "triggered" => Form::Triggered,
    "action" => Form::Action | Form::Card,
    "response" => Form::Response,
};

/// X is -1, and a number that the card lacks is 0.
fn printed(number: Number) -> i32 {
    match number {
        Number::Absent => 0,
        Number::Fixed(number) => number.into(),
        Number::X => -1,
    }
}

/// Each effect's kind, with its usual amount or else 1.
fn amounts<'a>(powers: &'a [&Power]) -> impl Iterator<Item = (usize, f32)> + 'a {
    let all = powers.iter().flat_map(|power| effects(&power.ability));
    all.filter(|effect| !matches!(effect, Effect::Nothing))
        .map(|effect| (EFFECTS.of(effect), effect.amount().map_or(1.0, typical)))
}

features! {
    pub Summary(powers: &[&Power]) {
        any_of("ability", FORMS.names) => powers.iter().map(|power| FORMS.of(&power.form)),
        amounts("does", EFFECTS.names, 6) => amounts(powers),
    }

    pub Ability(power: &Power) with {
        let costs = || power.ability.costs.iter();
    } {
        part::<Summary>("") => |row| Summary::write(row, &[power]),
        part::<Grammar>("") => |row| Grammar::of(row, &power.ability),
        number("cost from a pool", 6) => costs()
            .map(|cost| if let Cost::Pool(_, amount) = cost { typical(amount) } else { 0.0 })
            .fold(0.0, |sum, it| sum + it),
        flag("sets a card") => costs().any(|cost| matches!(cost, Cost::Set(_))),
        flag("costs cards, wounds or counters") => costs().any(|cost| {
            use Cost::{Counters, Destroy, Discard, Wounds};
            matches!(cost, Wounds(_) | Counters(_) | Discard(_) | Destroy(_))
        }),
        flag("limited") => power.limit.is_some(),
    }

    pub Brief(card: &Card, powers: &[&Power]) with {
        let number = |stat: Stat| printed(card.faces[0].numbers[stat.index()]);
    } {
        flag("character") => card.kind <= Kind::Minion,
        flag("pump") => card.kind == Kind::Pump,
        flag("quick-hit") => card.kind == Kind::QuickHit,
        number("sign", 1) =>
            i32::from(card.sign == Sign::Positive) - i32::from(card.sign == Sign::Negative),
        flag("response") => card.sign == Sign::Response,
        number("cost, or -1 for X", 10) => printed(card.cost),
        number("life", 20) => number(Stat::Life),
        number("attack", 10) => number(Stat::Attack),
        number("sum of its effects", 12) =>
            amounts(powers).fold(0.0, |sum, (_, it)| sum + it.abs()),
    }

    pub Whole(card: &Card, powers: &[&Power]) with {
        let face = &card.faces[0];
        let number = |stat: Stat| printed(face.numbers[stat.index()]);
    } {
        part::<Brief>("") => |row| Brief::write(row, card, powers),
        number("rage", 20) => number(Stat::Rage),
        number("defense", 10) => number(Stat::Defense),
        number("shield", 6) => number(Stat::Shield),
        number("worth", 6) => number(Stat::Vp),
        number("maintain cost", 6) => number(Stat::Maintain),
        number("discipline level", 4) =>
            face.disciplines.iter().filter_map(|it| it.1).max().unwrap_or(0),
        flag("unique") => card.is_unique,
        part::<Summary>("") => |row| Summary::write(row, powers),
    }
}
