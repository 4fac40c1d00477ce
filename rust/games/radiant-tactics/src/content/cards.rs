//! Compiles each kind of card into the library.

use std::collections::HashMap;
use std::sync::Arc;

use lanista_core::ability::{Op, SyntaxError, parse_amount, parse_condition};
use lanista_core::content::{AmountText, Faults, Path, Pool, Spec, name_from, refuse};

use super::entry::{Entry, pair};
use super::library::{
    Card, Compiled, ConditionRule, Library, MAX_AREA, MAX_PICKS, Numbers, Pick, Spell, Style,
    Weapon, WeaponId,
};
use super::map::Map;
use super::outfit::{Extras, outfit};
use super::schema::*;
use super::{Options, battle};
use crate::ability::{Amount, Effect, Power, PowerId, Proviso, Role, Script, Test, Words};
use crate::stat::Stat;
use crate::terms::{Condition, Conditions, GearKind, Level, SpellType};

const CORE_RULES: &str = "core-rules";
/// The rows of a Burst table.
const ROWS: usize = 10;

#[derive(Default)]
struct Compiler {
    cards: Vec<Card>,
    powers: Vec<Power>,
    /// Many cells of the Burst tables read the same.
    lines: HashMap<String, Arc<Script>>,
    /// The cards that abilities name: where, of what kind, and which.
    names: Vec<(Path, &'static str, String)>,
}

pub fn compile(spec: &Spec) -> Result<Library, Faults> {
    let (mut all, mut c) = (Faults::default(), Compiler::default());
    let faults = &mut all;
    let numbers =
        Pool::read(spec, "numbers", faults, |id, it: NumbersCard, _| Ok(c.numbers(id, &it)));
    let numbers =
        faults.keep(numbers.get(CORE_RULES, &Path::new("cards")).copied()).unwrap_or_default();
    let rules = Pool::read(spec, "condition", faults, |id, it, path| c.condition(id, it, path));
    let rule = |condition: &Condition| {
        faults.keep(rules.get(&condition.id(), &Path::new("cards")).cloned())
    };
    let conditions: Vec<ConditionRule> = Condition::ALL.iter().filter_map(rule).collect();
    let (mut styles, mut weapons, mut spells) = (Vec::new(), Vec::new(), Vec::new());
    Pool::read(spec, "style", faults, |id, it, path| {
        c.style(id, it, path).map(|it| styles.push(it))
    });
    Pool::read(spec, "weapon", faults, |id, it, path| {
        c.weapon(id, it, path, WeaponId(weapons.len() as u16)).map(|it| weapons.push(it))
    });
    let trees = Pool::read(spec, "tree", faults, |id, it: TreeCard, path| {
        let card = c.core_card(id, &it.name);
        Ok(Compiled {
            card,
            abilities: [c.abilities(&it.infusion, path, "infusion", Role::Ability)?],
            fields: it,
        })
    });
    Pool::read(spec, "spell", faults, |id, it, path| {
        c.spell(id, it, path, &trees).map(|it| spells.push(it))
    });
    let gear = Pool::read(spec, "gear", faults, |id, it, path| c.gear(id, it, path));
    let runes = Pool::read(spec, "rune", faults, |id, it: RuneCard, path| {
        let card = c.card(id, &it.name);
        let for_styles = c.abilities(&it.abilities, path, "abilities", Role::Ability)?;
        Ok(Compiled {
            card,
            fields: (),
            abilities: [for_styles, c.abilities(&it.on_block, path, "on-block", Role::Ability)?],
        })
    });
    let masteries = Pool::read(spec, "mastery", faults, |id, it, path| c.mastery(id, it, path));
    let specials = Pool::read(spec, "special", faults, |id, it, path| c.special(id, it, path));
    let units = Pool::read(spec, "unit", faults, |id, it: UnitCard, path| {
        let card = c.card(id, &it.name);
        Ok(Compiled {
            card,
            abilities: [c.abilities(&it.abilities, path, "abilities", Role::Ability)?],
            fields: it,
        })
    });
    let formations = Pool::read(spec, "formation", faults, |id, it: FormationCard, path| {
        Ok((battle::cell_order(&it.grid, &path.join("grid"))?, c.card(id, &it.name)))
    });
    let maps = Pool::read(spec, "map", faults, |id, it: MapCard, path| {
        let card = c.card(id, &it.name);
        Map::new(&it, Options::default(), Zone::Standard, path).map(|_| (it, card))
    });
    if c.powers.len() > usize::from(u16::MAX) || c.cards.len() > usize::from(u16::MAX) {
        faults.add(
            Path::new("cards"),
            format!("there are at most {} cards, and as many abilities", u16::MAX),
        );
    }
    all.or(())?;

    let such_that = |test: &dyn Fn(&ConditionRule) -> bool| -> Conditions {
        Condition::ALL.iter().copied().filter(|it| test(&conditions[it.index()])).collect()
    };
    let mut library = Library {
        numbers,
        conditions_that_change: std::array::from_fn(|stat| {
            such_that(&|it| it.changes.iter().any(|change| change.0.index() == stat))
        }),
        harmful: such_that(&|it| !it.saves.is_empty()),
        timed: such_that(&|it| it.is_control) | Condition::Parry.into(),
        lingering: such_that(&|it| it.festers || it.corrodes > 0 || it.grows > 0),
        doused: such_that(&|it| it.douses),
        cards: c.cards,
        powers: c.powers,
        conditions,
        styles,
        weapons,
        spells,
        units,
        gear,
        runes,
        trees,
        masteries,
        specials,
        formations,
        maps,
    };
    check_names(&library, &c.names)?;
    outfit_every_unit(&mut library)?;
    Ok(library)
}

fn check_names(library: &Library, names: &[(Path, &'static str, String)]) -> Result<(), Faults> {
    let mut faults = Faults::default();
    for (path, kind, id) in names {
        faults.keep(match *kind {
            "weapon" => library.find_weapon(id, path).map(drop),
            "spell" => library.find_spell(id, path).map(drop),
            "style" => library.find_style(id, path).map(drop),
            "tree" => library.trees.get(id, path).map(drop),
            _ => library.units.get(id, path).map(drop),
        });
    }
    faults.or(())
}

/// Finds the faults of a unit card that no setup fields, and the cards that each one needs.
fn outfit_every_unit(library: &mut Library) -> Result<(), Faults> {
    let (mut faults, mut needs) = (Faults::default(), Vec::new());
    for id in library.units.ids() {
        let (member, path) =
            (Member { card: id.to_owned(), ..Member::default() }, Path::card("unit", id));
        let kit = faults.keep(outfit(library, &member, Extras::default(), &path));
        needs.extend(kit.map(|kit| {
            (kit.card, kit.cards.iter().map(|&it| library[it].id.clone()).collect::<Vec<_>>())
        }));
    }
    for (card, ids) in needs {
        library.cards[usize::from(card)].refers.extend(ids);
    }
    faults.or(())
}

/// `Jump Attack. on self attacks: ...` has a name.
fn split_name(text: &str) -> (Option<&str>, usize) {
    let is_name = |name: &str| {
        name.chars().all(|it| it.is_alphanumeric() || " -'’".contains(it))
            && name.chars().any(char::is_alphanumeric)
    };
    match text.split_once('.').filter(|(name, _)| is_name(name) && name.len() <= 64) {
        Some((name, _)) => (Some(name.trim()), name.len() + 1),
        None => (None, 0),
    }
}

fn shifted(error: SyntaxError, by: usize, path: &Path) -> Faults {
    SyntaxError { span: error.span.start + by..error.span.end + by, ..error }.at(path)
}

fn kebab(name: &str) -> String {
    let words: Vec<&str> =
        name.split(|it: char| !it.is_alphanumeric()).filter(|it| !it.is_empty()).collect();
    words.join("-").to_lowercase()
}

/// The first of `label`, `label-2` and so on that is not taken.
pub fn unique<'a>(label: &str, taken: impl Iterator<Item = &'a String> + Clone) -> String {
    let numbered = (2..).map(|number| format!("{label}-{number}"));
    let mut labels = [label.to_owned()].into_iter().chain(numbered);
    labels.find(|label| taken.clone().all(|it| it != label)).unwrap_or_default()
}

fn each_test(proviso: &Proviso, visit: &mut impl FnMut(&Test)) {
    match proviso {
        Proviso::All(parts) | Proviso::Any(parts) => {
            parts.iter().for_each(|part| each_test(part, visit))
        }
        Proviso::Not(inner) => each_test(inner, visit),
        Proviso::Test(test) => visit(test),
        Proviso::Exists(_) | Proviso::Between(..) => {}
    }
}

fn each_test_in(script: &Script, mut visit: impl FnMut(&Test)) {
    let inner = script
        .clauses
        .iter()
        .filter_map(|it| if let Op::Unless(proviso, _) = &it.op { Some(proviso) } else { None });
    script.condition.iter().chain(inner).for_each(|proviso| each_test(proviso, &mut visit));
}

/// Compiles each of `texts`, and reports all their faults.
fn each<T>(
    texts: &[String],
    path: &Path,
    mut compile: impl FnMut(usize, &str, &Path) -> Result<T, Faults>,
) -> Result<Vec<T>, Faults> {
    let mut faults = Faults::default();
    let all = texts
        .iter()
        .enumerate()
        .filter_map(|(at, text)| faults.keep(compile(at, text, &path.join(at))))
        .collect();
    faults.or(all)
}

impl Compiler {
    /// Begins a card. What is compiled next belongs to it.
    fn card(&mut self, id: &str, name: &Option<String>) -> u16 {
        let name = name.clone().unwrap_or_else(|| name_from(id));
        self.cards.push(Card { id: id.to_owned(), name, ..Card::default() });
        (self.cards.len() - 1) as u16
    }

    fn core_card(&mut self, id: &str, name: &Option<String>) -> u16 {
        let card = self.card(id, name);
        self.current().is_core = true;
        card
    }

    fn current(&mut self) -> &mut Card {
        self.cards.last_mut().expect("a card is begun before its parts")
    }

    fn name(&mut self, path: &Path, kind: &'static str, id: &str) {
        self.names.push((path.clone(), kind, id.to_owned()));
        self.current().refers.push(id.to_owned());
    }

    fn note_names(&mut self, script: &Script, path: &Path) {
        for effect in script.clauses.iter().filter_map(|clause| clause.effect()) {
            match effect {
                Effect::FightsWith(id) => self.name(path, "weapon", id),
                Effect::FightsIn(id) | Effect::GoOn(id) => self.name(path, "style", id),
                Effect::Burst(id) | Effect::Rain(id) => self.name(path, "spell", id),
                _ => {}
            }
        }
        each_test_in(script, |test| match test {
            Test::Style(id) => self.name(path, "style", id),
            Test::CastingFrom(id) => self.name(path, "tree", id),
            _ => {}
        });
    }

    fn power(&mut self, key: &str, text: &str, path: &Path, role: Role) -> Result<PowerId, Faults> {
        let (name, start) = split_name(text);
        let script = crate::ability::compile(&text[start..], role)
            .map_err(|error| shifted(error, start, path))?;
        self.note_names(&script, path);
        let (card, Card { id, name: card_name, .. }) =
            ((self.cards.len() - 1) as u16, &self.cards[self.cards.len() - 1]);
        self.powers.push(Power {
            id: format!("{id}/{key}"),
            name: name.unwrap_or(card_name).to_owned(),
            label: name.map_or_else(|| id.clone(), kebab),
            text: text[start..].trim().to_owned(),
            card,
            script,
        });
        Ok(PowerId((self.powers.len() - 1) as u16))
    }

    fn abilities(
        &mut self,
        texts: &[String],
        path: &Path,
        field: &str,
        role: Role,
    ) -> Result<Vec<PowerId>, Faults> {
        each(texts, &path.join(field), |at, text, path| {
            self.power(&format!("{field}/{}", at + 1), text, path, role)
        })
    }

    fn grants(&mut self, texts: &[String], path: &Path) -> Result<(), Faults> {
        let grants = self.abilities(texts, path, "grants", Role::Grant)?;
        let powers = || grants.iter().map(|id| &self.powers[usize::from(id.0)]);
        let stats = powers().flat_map(Power::modifiers).map(|it| it.stat).collect();
        let moments = powers().filter_map(Power::moment).collect();
        let card = self.current();
        (card.grants, card.granted_stats, card.granted_moments) = (grants, stats, moments);
        Ok(())
    }

    /// `start` is where the text begins in the value at `path`.
    fn line(&mut self, text: &str, start: usize, path: &Path) -> Result<Arc<Script>, Faults> {
        let line = match self.lines.get(text) {
            Some(line) => line.clone(),
            None => Arc::new(
                crate::ability::compile(text, Role::Line)
                    .map_err(|error| shifted(error, start, path))?,
            ),
        };
        self.note_names(&line, path);
        self.lines.insert(text.to_owned(), line.clone());
        Ok(line)
    }

    fn numbers(&mut self, id: &str, it: &NumbersCard) -> Numbers {
        self.core_card(id, &it.name);
        Numbers {
            light_cover: it.light_cover.0 as u8,
            heavy_cover: it.heavy_cover.0 as u8,
            fall_knockdown: it.fall_knockdown.0 as u8,
            fall_leg_loss: it.fall_leg_loss.0 as u8,
        }
    }

    fn condition(
        &mut self,
        id: &str,
        it: ConditionCard,
        path: &Path,
    ) -> Result<ConditionRule, Faults> {
        let condition = Condition::named(&id.replace('-', " "))
            .map_err(|why| Faults::one(path.clone(), why))?;
        self.core_card(id, &it.name);
        let mut changes = Vec::new();
        for (at, id) in
            self.abilities(&it.abilities, path, "abilities", Role::Grant)?.into_iter().enumerate()
        {
            let power = &self.powers[usize::from(id.0)];
            let constants: Vec<_> =
                power.modifiers().filter_map(|it| Some((it.stat, power.constant(&it)?))).collect();
            if constants.len() != power.script.clauses.len()
                || constants.iter().any(|it| it.0 == Stat::Reversed)
            {
                return refuse(
                    &path.join("abilities"),
                    &at.to_string(),
                    "a condition's ability is a constant change to its own holder",
                );
            }
            changes.extend(constants);
        }
        let is_limb = matches!(condition, Condition::ArmLoss | Condition::LegLoss);
        Ok(ConditionRule {
            saves: it.saves.into_iter().collect(),
            most: it.most.map_or(1, |most| most.0 as u8).min(if is_limb { 2 } else { u8::MAX }),
            is_control: it.control,
            interrupts: it.interrupts,
            magnified: it.magnified,
            festers: it.festers,
            corrodes: it.corrodes.0 as u8,
            grows: it.grows.0 as u8,
            douses: it.douses,
            becomes: it.becomes,
            cancels: it.cancels,
            clears: it.clears.into_iter().collect(),
            changes,
        })
    }

    fn style(&mut self, id: &str, it: StyleCard, path: &Path) -> Result<Style, Faults> {
        let amount = |text: &Option<AmountText>, key: &str| -> Result<Option<Amount>, Faults> {
            text.as_ref()
                .map(|text| {
                    parse_amount::<Words>(&text.0).map_err(|error| error.at(&path.join(key)))
                })
                .transpose()
        };
        Ok(Style {
            id: id.to_owned(),
            card: self.core_card(id, &it.name),
            weapons: it.weapons,
            waits: it.waits.0 as u8,
            advantage_per_phase: it.advantage_per_phase.0,
            repeats: it.repeats.0 as u8,
            first_attacks: amount(&it.first_attacks, "first-attacks")?,
            later_attacks: amount(&it.later_attacks, "later-attacks")?,
            later_advantage: it.later_advantage.0,
            is_fragile: it.fragile,
            abilities: self.about_an_attack(&it.abilities, path, Role::Grant)?,
            rune: it.rune,
        })
    }

    /// Abilities that no kit holds, so that they can only answer the attack that they come with.
    fn about_an_attack(
        &mut self,
        texts: &[String],
        path: &Path,
        role: Role,
    ) -> Result<Vec<PowerId>, Faults> {
        let abilities = self.abilities(texts, path, "abilities", role)?;
        let fits = |power: &Power| {
            if power.is_cast() {
                return power.moment().is_some_and(|it| !it.is_activated());
            }
            power.moment().is_some_and(|it| it.is_of_a_blow()) && power.limit().is_none()
        };
        match abilities.iter().position(|id| !fits(&self.powers[usize::from(id.0)])) {
            Some(at) => refuse(
                &path.join("abilities"),
                &at.to_string(),
                "this must answer a moment of its own attack, such as `on self strikes`, with no limit",
            ),
            None => Ok(abilities),
        }
    }

    fn row(&mut self, text: &str, path: &Path) -> Result<[Option<Arc<Script>>; 3], Faults> {
        let (mut cells, mut start) = (Vec::new(), 0);
        for cell in text.split('|') {
            let first = start + cell.len() - cell.trim_start().len();
            cells.push(
                (!cell.trim().is_empty())
                    .then(|| self.line(cell.trim(), first, path))
                    .transpose()?,
            );
            start += cell.len() + 1;
        }
        cells
            .try_into()
            .map_err(|_| Faults::one(path.clone(), "a row is three cells, with `|` between"))
    }

    fn weapon(
        &mut self,
        id: &str,
        it: WeaponCard,
        path: &Path,
        weapon: WeaponId,
    ) -> Result<Weapon, Faults> {
        let card = self.card(id, &it.name);
        if !(1..=MAX_PICKS).contains(&it.picks.len()) {
            return refuse(
                path,
                "picks",
                format!("a weapon has from 1 to {MAX_PICKS} lines to pick from"),
            );
        }
        if ![0, ROWS].contains(&it.burst.len()) {
            return refuse(
                path,
                "burst",
                format!("a Burst table has {ROWS} rows, not {}", it.burst.len()),
            );
        }
        let mut picks: Vec<Pick> = Vec::new();
        for line in each(&it.picks, &path.join("picks"), |_, text, path| self.line(text, 0, path))?
        {
            let first = line.clauses.iter().find_map(|it| {
                if let Effect::Inflict(condition, _) = it.effect()? {
                    Some(condition.id())
                } else {
                    None
                }
            });
            picks.push(Pick {
                label: unique(first.as_deref().unwrap_or("line"), picks.iter().map(|it| &it.label)),
                line,
            });
        }
        let mut passives = Vec::new();
        for (level, field, texts) in [
            (Level::Novice, "novice", &it.novice),
            (Level::Advanced, "advanced", &it.advanced),
            (Level::Master, "master", &it.master),
        ] {
            passives.extend(
                self.abilities(texts, path, field, Role::Ability)?
                    .into_iter()
                    .map(|id| (level, id)),
            );
        }
        self.grants(&it.grants, path)?;
        Ok(Weapon {
            id: weapon,
            card,
            hands: it.hands.map_or(1, |hands| hands.0 as u8),
            is_ranged: it.ranged,
            is_versatile: it.versatile,
            is_natural: it.natural,
            is_thrown: it.thrown && it.ranged,
            picks,
            bonuses: each(&it.bonuses, &path.join("bonuses"), |_, text, path| {
                self.line(text, 0, path)
            })?,
            rows: each(&it.burst, &path.join("burst"), |_, text, path| self.row(text, path))?,
            passives,
        })
    }

    fn spell(
        &mut self,
        id: &str,
        it: SpellCard,
        path: &Path,
        trees: &Pool<Compiled<TreeCard>>,
    ) -> Result<Spell, Faults> {
        let card = self.card(id, &it.name);
        self.current().spell = Some(it.kind);
        let tree = it.tree.as_ref().map(|tree| trees.get(tree, &path.join("tree"))).transpose()?;
        match (&it.summons, [Some(it.kind), it.channel_type].contains(&Some(SpellType::Summon))) {
            (Some(unit), true) => self.name(&path.join("summons"), "unit", unit),
            (None, false) => {}
            _ => {
                return refuse(
                    path,
                    "summons",
                    "a spell of the type `summon`, and no other, names the unit that it summons",
                );
            }
        }
        let size = |_, text: &str, path: &Path| {
            let fits =
                |size: &[u8; 2]| size.iter().all(|&side| (1..=MAX_AREA).contains(&side.into()));
            pair(text, 'x').filter(fits).ok_or_else(|| {
                Faults::one(
                    path.clone(),
                    format!("a size is like `2x2`, with sides of at most {MAX_AREA}"),
                )
            })
        };
        let attack =
            it.attack.as_ref().map(|text| self.line(text, 0, &path.join("attack"))).transpose()?;
        let effect = it
            .effect
            .as_ref()
            .map(|text| self.power("effect", text, &path.join("effect"), Role::Effect))
            .transpose()?;
        let abilities = self.about_an_attack(&it.abilities, path, Role::Spell)?;
        let mut has_empowered_form = false;
        let scripts = abilities
            .iter()
            .chain(&effect)
            .map(|id| &self.powers[usize::from(id.0)].script)
            .chain(attack.as_deref());
        scripts.for_each(|script| {
            each_test_in(script, |test| has_empowered_form |= matches!(test, Test::Empowered))
        });
        let (assaults, own_abilities) =
            abilities.into_iter().partition(|id| self.powers[usize::from(id.0)].is_cast());
        self.grants(&it.grants, path)?;
        Ok(Spell {
            card,
            root: it.root,
            is_taxing: tree.is_some_and(|tree| tree.fields.taxing),
            cost: it.cost.0 as u8,
            form_cost: it.form_cost.unwrap_or(it.cost).0 as u8,
            kind: it.kind,
            channel_kind: it.channel_type.unwrap_or(it.kind),
            charges: it.charges,
            channels: it.channels,
            is_once: it.once,
            is_random: it.random,
            has_empowered_form,
            sizes: each(&it.sizes, &path.join("sizes"), size)?,
            affects: it
                .affects
                .as_ref()
                .map(|text| {
                    parse_condition::<Words>(text).map_err(|error| error.at(&path.join("affects")))
                })
                .transpose()?,
            effect,
            attack,
            assaults,
            own_abilities,
            text: it.effect.iter().chain(&it.attack).cloned().collect::<Vec<_>>().join("; "),
            tree: it.tree,
            summons: it.summons,
        })
    }

    fn gear(&mut self, id: &str, it: GearCard, path: &Path) -> Result<Compiled<GearCard>, Faults> {
        let card = self.card(id, &it.name);
        if matches!(it.kind, GearKind::Weapon | GearKind::NaturalWeapon) {
            return refuse(
                path,
                "kind",
                "a weapon is a card of its own kind: write it under [weapon]",
            );
        }
        self.current().gear = Some(it.kind);
        it.tree.iter().for_each(|tree| self.name(&path.join("tree"), "tree", tree));
        self.grants(&it.grants, path)?;
        Ok(Compiled {
            card,
            abilities: [self.abilities(&it.abilities, path, "abilities", Role::Gear)?],
            fields: it,
        })
    }

    fn mastery(
        &mut self,
        id: &str,
        it: MasteryCard,
        path: &Path,
    ) -> Result<Compiled<MasteryCard, 3>, Faults> {
        let card = self.card(id, &it.name);
        if let Some(field) = [("attacks", it.attacks.len()), ("trees", it.trees.len())]
            .iter()
            .find(|it| ![0, 3].contains(&it.1))
        {
            return refuse(path, field.0, "give one for each of the three levels");
        }
        each(&it.attacks, &path.join("attacks"), |_, text, path| Entry::scaling(text, path))?;
        self.grants(&it.grants, path)?;
        let abilities = [
            self.abilities(&it.novice, path, "novice", Role::Ability)?,
            self.abilities(&it.advanced, path, "advanced", Role::Ability)?,
            self.abilities(&it.master, path, "master", Role::Ability)?,
        ];
        Ok(Compiled { card, abilities, fields: it })
    }

    fn special(
        &mut self,
        id: &str,
        it: SpecialCard,
        path: &Path,
    ) -> Result<Compiled<SpecialCard>, Faults> {
        let card = self.card(id, &it.name);
        it.needs.as_ref().map(|text| Entry::read(text, &path.join("needs"))).transpose()?;
        for (at, weapon) in it.weapons.iter().enumerate() {
            self.name(&path.join("weapons").join(at), "weapon", weapon);
        }
        self.grants(&it.grants, path)?;
        Ok(Compiled {
            card,
            abilities: [self.abilities(&it.abilities, path, "abilities", Role::Ability)?],
            fields: it,
        })
    }
}
