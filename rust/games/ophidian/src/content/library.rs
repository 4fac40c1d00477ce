//! Every card of the content, in the order of their ids.

use lanista_core::ability::{Amount, Group, parse_amount, parse_group};
use lanista_core::content::{AmountText, Faults, Path, Pool, Spec, name_from, refuse};
use lanista_core::named;
use serde::{Deserialize, Serialize};

use super::schema::{FaceCard, GladiatorCard, StrategyCard, StrategyKind};
use crate::ability::{Hooks, Power, PowerId, Role, Stat, Words, check_x};

pub const MAX_ABILITIES: usize = 4;
/// A card's own abilities, and then those that it grants.
pub const MAX_SLOTS: usize = 2 * MAX_ABILITIES;
const LEVELS: usize = 5;

#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize,
)]
pub struct CardId(pub u16);

impl CardId {
    /// Stands in a view for a card that the seat does not know.
    pub const HIDDEN: Self = Self(0xfff);
}

named!(Kind { Gladiator = "gladiator", Reinforcement = "reinforcement", Minion = "minion", Pump = "pump", QuickHit = "quick-hit" });
named!(Sign { Positive = "positive", Negative = "negative", Variable = "variable", Response = "response" });
named!(Discipline {
    BioGen = "biogen",
    Mystic = "mystic",
    Summoner = "summoner",
    Psionic = "psionic",
    Warrior = "warrior",
    Tech = "tech",
    Universal = "universal",
});

impl Kind {
    #[inline]
    pub fn is_strategy(self) -> bool {
        self >= Self::Minion
    }
}

impl Discipline {
    /// A bit for each rating up to `level`.
    fn up_to(self, level: usize) -> u64 {
        ((2 << level) - 1) << (self.index() * LEVELS)
    }
}

/// `general.x-values`
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Number {
    Absent,
    Fixed(u8),
    X,
}

/// One side of a card. A Strategy card has just one.
#[derive(Clone, Debug)]
pub struct Face {
    pub id: String,
    pub level: u8,
    /// By [`Stat`].
    pub numbers: [Number; Stat::PRINTED],
    pub x: Option<(Amount<Words>, String)>,
    /// What it has or requires, each with its rating if it states one.
    pub disciplines: Vec<(Discipline, Option<u8>)>,
    /// The requirements that it meets (`play.universal-card`, `play.universal-gladiator`).
    pub provides: u64,
    pub keywords: Vec<String>,
    /// Each with its slot.
    pub powers: Vec<(u8, PowerId)>,
    pub hooks: Hooks,
}

#[derive(Clone, Debug)]
pub struct Card {
    pub id: String,
    pub name: String,
    pub kind: Kind,
    pub faces: Vec<Face>,
    pub patron: u8,
    pub sign: Sign,
    pub requires: u64,
    pub cost: Number,
    pub can_be_maintained: bool,
    pub is_unique: bool,
    pub most_copies: u8,
    pub host: Option<(Group<Words>, String)>,
    /// What playing it does. Every Strategy card has one.
    pub effect: PowerId,
    /// The bit of the moment that it is a Response to.
    pub answers: u64,
}

impl Card {
    #[inline]
    pub fn is_strategy(&self) -> bool {
        self.kind.is_strategy()
    }

    fn new(id: &str, name: Option<String>, kind: Kind, face: Face) -> Self {
        Self {
            id: id.to_owned(),
            name: name.unwrap_or_else(|| name_from(id)),
            kind,
            faces: vec![face],
            patron: 0,
            sign: Sign::Positive,
            requires: 0,
            cost: Number::Absent,
            can_be_maintained: true,
            is_unique: false,
            most_copies: 1,
            host: None,
            effect: PowerId::default(),
            answers: 0,
        }
    }
}

#[derive(Default)]
pub struct Library {
    pub cards: Vec<Card>,
    pub powers: Vec<Power>,
    /// The moments that any Strategy card is a Response to. It is public, as no hand is.
    pub answered: u64,
}

/// The keys of [`Face::numbers`].
const KEYS: [&str; Stat::PRINTED] =
    ["life", "rage", "attack", "defense", "shield", "rage-damage", "vp", "maintain"];

/// The fields of a face. `None` leaves one as it was.
struct Changes<'a> {
    numbers: [Option<&'a AmountText>; Stat::PRINTED],
    x: Option<&'a AmountText>,
    disciplines: Option<(&'static str, &'a [String])>,
    keywords: Option<&'a [String]>,
    abilities: Option<&'a [String]>,
}

fn number(text: &AmountText, path: &Path) -> Result<Number, Faults> {
    match text.0.trim().parse() {
        Ok(number @ ..=99) => Ok(Number::Fixed(number)),
        _ if text.0.trim().eq_ignore_ascii_case("x") => Ok(Number::X),
        _ => Err(Faults::one(
            path.clone(),
            format!("expected a whole number from 0 to 99, or `x`, not {}", text.0),
        )),
    }
}

fn rated(text: &str) -> Result<(Discipline, Option<u8>), String> {
    let text = text.to_lowercase();
    match text.split_whitespace().collect::<Vec<_>>()[..] {
        [name] => Ok((Discipline::named(name)?, None)),
        [name, level @ ("0" | "1" | "2" | "3" | "4")] => {
            Ok((Discipline::named(name)?, level.parse().ok()))
        }
        _ => {
            Err("give a Discipline, and a Level from 0 to 4 if you like, as in `warrior 2`".into())
        }
    }
}

impl Face {
    fn blank(level: u8) -> Self {
        let (id, disciplines, keywords, powers) = Default::default();
        Self {
            id,
            level,
            numbers: [Number::Absent; Stat::PRINTED],
            x: None,
            disciplines,
            provides: 0,
            keywords,
            powers,
            hooks: Hooks::default(),
        }
    }
}

impl Library {
    pub fn read(spec: &Spec, faults: &mut Faults) -> Self {
        let (mut library, mut faces) = (Self::default(), Vec::new());
        let gladiators = Pool::read(spec, "gladiator", faults, |id, card, path| {
            library.gladiator(id, card, path)
        });
        Pool::read(spec, "face", faults, |id, card: FaceCard, path| {
            faces.push((*gladiators.get(&card.of, &path.join("of"))?, id.to_owned(), card));
            Ok(())
        });
        faces.sort_by_key(|(_, _, face)| face.level.0);
        for (of, id, face) in faces {
            faults.keep(library.add_face(of, &id, &face));
        }
        Pool::read(spec, "strategy", faults, |id, card, path| library.strategy(id, card, path));
        if library.cards.len() >= CardId::HIDDEN.0.into() || library.powers.len() > u16::MAX.into()
        {
            faults.add(
                Path::new("cards"),
                format!("there can be at most {} cards in all", CardId::HIDDEN.0 - 1),
            );
        }
        library.cards.sort_by(|a, b| a.id.cmp(&b.id));
        library
    }

    pub fn named(&self, id: &str) -> Option<CardId> {
        self.cards
            .binary_search_by(|card| card.id.as_str().cmp(id))
            .ok()
            .map(|at| CardId(at as u16))
    }

    fn power(
        &mut self,
        role: Role,
        id: String,
        card: &str,
        text: &str,
        path: &Path,
    ) -> Result<PowerId, Faults> {
        let power = Power::new(role, text).map_err(|error| error.at(path))?;
        self.powers.push(Power { id, card: card.to_owned(), ..power });
        Ok(PowerId(self.powers.len() as u16 - 1))
    }

    /// Gives a face the abilities at `path`, in slots from `first` on.
    fn abilities(
        &mut self,
        face: &mut Face,
        role: Role,
        first: u8,
        texts: &[String],
        path: &Path,
    ) -> Result<(), Faults> {
        let mut faults = Faults::default();
        if texts.len() > MAX_ABILITIES {
            return Err(Faults::one(
                path.clone(),
                format!("a card has at most {MAX_ABILITIES} of these"),
            ));
        }
        for (slot, text) in (first..).zip(texts) {
            let power = self.power(
                role,
                format!("{}/{}", face.id, slot + 1),
                &face.id,
                text,
                &path.join(slot - first),
            );
            face.powers.extend(faults.keep(power).map(|power| (slot, power)));
        }
        face.hooks = face
            .powers
            .iter()
            .fold(Hooks::default(), |all, it| all | self.powers[usize::from(it.1.0)].hooks);
        faults.or(())
    }

    fn face(
        &mut self,
        mut face: Face,
        id: &str,
        changes: &Changes<'_>,
        is_pump: bool,
        path: &Path,
    ) -> Result<Face, Faults> {
        let mut faults = Faults::default();
        face.id = id.to_owned();
        for ((text, key), place) in changes.numbers.iter().zip(KEYS).zip(&mut face.numbers) {
            *place =
                text.and_then(|text| faults.keep(number(text, &path.join(key)))).unwrap_or(*place);
        }
        if let Some(AmountText(text)) = changes.x {
            let amount =
                parse_amount(text).and_then(|amount| check_x(&amount, text).map(|()| amount));
            face.x = faults
                .keep(amount.map_err(|error| error.at(&path.join("x"))))
                .map(|amount| (amount, text.clone()));
        }
        if let Some((key, texts)) = changes.disciplines {
            let read = |(at, text): (usize, &String)| {
                faults.keep(rated(text).map_err(|why| Faults::one(path.join(key).join(at), why)))
            };
            face.disciplines = texts.iter().enumerate().filter_map(read).collect();
        }
        if let Some(keywords) = changes.keywords {
            face.keywords =
                keywords.iter().map(|word| word.trim().to_lowercase().replace(' ', "-")).collect();
        }
        if let Some(texts) = changes.abilities {
            face.powers.clear();
            faults.keep(self.abilities(
                &mut face,
                Role::Ability { is_on_a_pump: is_pump },
                0,
                texts,
                &path.join("abilities"),
            ));
        }
        faults.or(face)
    }

    /// `card.discipline-level`
    fn finish_gladiator_face(mut face: Face, path: &Path) -> Result<Face, Faults> {
        let provided = |&(discipline, rating): &(Discipline, Option<u8>)| {
            let met = Discipline::ALL.iter().filter(|&&it| {
                it == discipline || [it, discipline].contains(&Discipline::Universal)
            });
            met.fold(0, |all, it| all | it.up_to(rating.unwrap_or(face.level).into()))
        };
        face.provides = face.disciplines.iter().map(provided).fold(0, |all, bits| all | bits);
        match face
            .numbers
            .iter()
            .position(|&number| number == Number::X)
            .filter(|_| face.x.is_none())
        {
            Some(at) => refuse(
                path,
                KEYS[at],
                "this is X, so the card needs an `x` that says what X is (general.x-values)",
            ),
            None => Ok(face),
        }
    }

    fn gladiator(&mut self, id: &str, card: GladiatorCard, path: &Path) -> Result<usize, Faults> {
        let GladiatorCard {
            life, rage, attack, defense, shield, rage_damage, vp, maintain, ..
        } = &card;
        let numbers = [
            Some(life),
            rage.as_ref(),
            attack.as_ref(),
            defense.as_ref(),
            shield.as_ref(),
            rage_damage.as_ref(),
            Some(vp),
            maintain.as_ref(),
        ];
        let changes = Changes {
            numbers,
            x: card.x.as_ref(),
            disciplines: Some(("disciplines", &card.disciplines)),
            keywords: Some(&card.keywords),
            abilities: Some(&card.abilities),
        };
        let face = Self::finish_gladiator_face(
            self.face(Face::blank((!card.reinforcement).into()), id, &changes, false, path)?,
            path,
        )?;
        if !card.reinforcement && face.numbers[Stat::Vp.index()] == Number::X {
            return refuse(
                path,
                "vp",
                "a team is built from this, so it must be a number (team.ten-vp)",
            );
        } else if !card.reinforcement && maintain.is_some() {
            return refuse(
                path,
                "maintain",
                "only a Reinforcement has a Maintain cost (rest.maintain-choice)",
            );
        }
        let kind = if card.reinforcement { Kind::Reinforcement } else { Kind::Gladiator };
        self.cards
            .push(Card { patron: card.patron.0 as u8, ..Card::new(id, card.name, kind, face) });
        Ok(self.cards.len() - 1)
    }

    fn add_face(&mut self, of: usize, id: &str, card: &FaceCard) -> Result<(), Faults> {
        let (path, before) =
            (Path::card("face", id), self.cards[of].faces[self.cards[of].faces.len() - 1].clone());
        if card.level.0 != i32::from(before.level) + 1 {
            return refuse(
                &path,
                "level",
                format!(
                    "the next face of {} is Level {} (promote.face)",
                    card.of,
                    before.level + 1
                ),
            );
        }
        let FaceCard { life, rage, attack, defense, shield, rage_damage, vp, maintain, .. } = card;
        let changes = Changes {
            numbers: [life, rage, attack, defense, shield, rage_damage, vp, maintain]
                .map(Option::as_ref),
            x: card.x.as_ref(),
            disciplines: card.disciplines.as_deref().map(|texts| ("disciplines", texts)),
            keywords: card.keywords.as_deref(),
            abilities: card.abilities.as_deref(),
        };
        let face = Face { level: before.level + 1, ..before };
        // The face is added even with faults, so that the Levels above it have none on its account.
        let compiled = self
            .face(face.clone(), id, &changes, false, &path)
            .and_then(|face| Self::finish_gladiator_face(face, &path));
        self.cards[of].faces.push(compiled.as_ref().map_or(face, Face::clone));
        compiled.map(drop)
    }

    fn strategy(&mut self, id: &str, card: StrategyCard, path: &Path) -> Result<(), Faults> {
        let kind = [Kind::QuickHit, Kind::Minion, Kind::Pump][card.kind.index()];
        check_fields(&card, path)?;
        let (mut faults, is_pump) = (Faults::default(), kind == Kind::Pump);
        let maintain =
            card.maintain.as_ref().filter(|text| !text.0.trim().eq_ignore_ascii_case("never"));
        let StrategyCard { life, rage, attack, defense, shield, rage_damage, .. } = &card;
        let numbers = [
            life.as_ref(),
            rage.as_ref(),
            attack.as_ref(),
            defense.as_ref(),
            shield.as_ref(),
            rage_damage.as_ref(),
            None,
            maintain,
        ];
        let changes = Changes {
            numbers,
            x: card.x.as_ref(),
            disciplines: Some(("requires", &card.requires)),
            keywords: Some(&card.keywords),
            abilities: Some(&card.abilities),
        };
        let face = faults.keep(self.face(Face::blank(0), id, &changes, is_pump, path));
        let role = Role::Effect { kind, sign: card.sign };
        let effect = faults.keep(self.power(
            role,
            id.to_owned(),
            id,
            card.effect.as_deref().unwrap_or("nothing"),
            &path.join("effect"),
        ));
        let cost = faults.keep(
            card.cost
                .as_ref()
                .map_or(Ok(Number::Fixed(0)), |cost| number(cost, &path.join("cost"))),
        );
        let host = is_pump.then(|| card.host.clone().unwrap_or("character".into()));
        let host = host.and_then(|text| {
            Some((
                faults.keep(parse_group(&text).map_err(|error| error.at(&path.join("host"))))?,
                text,
            ))
        });
        let Some(((mut face, effect), cost)) = face.zip(effect).zip(cost) else {
            return Err(faults);
        };
        faults.keep(self.abilities(
            &mut face,
            Role::Ability { is_on_a_pump: false },
            MAX_ABILITIES as u8,
            &card.grants,
            &path.join("grants"),
        ));

        let power = &mut self.powers[usize::from(effect.0)];
        if cost == Number::X && face.x.is_none() {
            power.most_x.get_or_insert(u8::MAX);
        }
        if let Some(at) = face
            .numbers
            .iter()
            .position(|&it| it == Number::X)
            .filter(|_| face.x.is_none() && power.most_x.is_none())
        {
            faults.add(
                path.join(KEYS[at]),
                "this is X, so the card needs an `x`, or an X that is chosen (general.x-values)",
            );
        }
        let answers = power.hooks.moments;
        let requires = face
            .disciplines
            .iter()
            .fold(0, |all, (discipline, level)| all | discipline.up_to(level.unwrap_or(1).into()));
        self.answered |= answers;
        let (can_be_maintained, most_copies) = (
            maintain.is_some() == card.maintain.is_some(),
            card.deck_max.map_or(3, |most| most.0 as u8),
        );
        let (sign, is_unique) = (card.sign, card.unique);
        faults.or(())?;
        self.cards.push(Card {
            sign,
            requires,
            cost,
            can_be_maintained,
            is_unique,
            most_copies,
            host,
            effect,
            answers,
            ..Card::new(id, card.name, kind, face)
        });
        Ok(())
    }
}

/// Refuses a field that the card's type has no use for, or lacks and needs.
fn check_fields(card: &StrategyCard, path: &Path) -> Result<(), Faults> {
    let (kind, mut faults) = (card.kind, Faults::default());
    let numbers =
        [&card.life, &card.rage, &card.attack, &card.defense, &card.shield, &card.rage_damage];
    let given = KEYS
        .into_iter()
        .zip(numbers)
        .map(|(key, number)| (key, number.is_some() && kind != StrategyKind::Minion))
        .chain([
            ("host", card.host.is_some() && kind != StrategyKind::Pump),
            ("grants", !card.grants.is_empty() && kind != StrategyKind::Pump),
            ("abilities", !card.abilities.is_empty() && kind == StrategyKind::QuickHit),
            ("maintain", card.maintain.is_some() && kind == StrategyKind::QuickHit),
        ]);
    given
        .filter(|it| it.1)
        .for_each(|(key, _)| faults.add(path.join(key), format!("a {kind} has no `{key}`")));
    if kind == StrategyKind::Minion && card.life.is_none() {
        faults.add(path.clone(), "a minion needs `life`");
    } else if card.effect.is_none()
        && (kind == StrategyKind::QuickHit || matches!(card.sign, Sign::Variable | Sign::Response))
    {
        faults.add(path.clone(), "a quick-hit, a variable card or a response needs an `effect`");
    }
    faults.or(())
}
