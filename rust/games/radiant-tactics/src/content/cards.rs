//! Compiles each kind of card.

use std::sync::Arc;

use lanista_core::ability::{parse_amount, parse_condition};
use lanista_core::content::{AmountText, Faults, Path, Pool, refuse};

use super::entry::{Entry, pair};
use super::library::{
    Compiled, ConditionRule, MAX_AREA, MAX_PICKS, Numbers, Pick, Spell, Style, Weapon, WeaponId,
};
use super::schema::*;
use super::texts::{Compiler, each, each_test_in, unique};
use crate::ability::{Amount, Effect, Power, PowerId, Role, Script, Test, Words};
use crate::stat::Stat;
use crate::terms::{Condition, GearKind, Level, SpellType};

/// The rows of a Burst table.
const ROWS: usize = 10;

impl Compiler {
    pub fn numbers(&mut self, id: &str, it: &NumbersCard) -> Numbers {
        self.core_card(id, &it.name);
        Numbers {
            light_cover: it.light_cover.0 as u8,
            heavy_cover: it.heavy_cover.0 as u8,
            fall_knockdown: it.fall_knockdown.0 as u8,
            fall_leg_loss: it.fall_leg_loss.0 as u8,
        }
    }

    pub fn condition(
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
            is_injury: it.injury,
            becomes: it.becomes,
            cancels: it.cancels,
            clears: it.clears.into_iter().collect(),
            changes,
        })
    }

    pub fn style(&mut self, id: &str, it: StyleCard, path: &Path) -> Result<Style, Faults> {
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

    pub fn weapon(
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

    pub fn spell(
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

    pub fn gear(
        &mut self,
        id: &str,
        it: GearCard,
        path: &Path,
    ) -> Result<Compiled<GearCard>, Faults> {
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

    pub fn mastery(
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

    pub fn special(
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
