//! The part of a kit that is gear.

use lanista_core::content::{Faults, Path};
use lanista_core::hint::advice;

use super::entry::Entry;
use super::kit::{Arm, Gear, Rune};
use super::library::{Compiled, Library, StyleId, WeaponId};
use super::outfit::Outfitter;
use super::schema::{Member, SpecialCard, UnitCard};
use super::texts::unique;
use crate::ability::{Effect, Holding, PowerId, Source};
use crate::figure::{Item, Items};
use crate::stat::Stat;
use crate::terms::{GearKind, Level};

/// Every rune with every trigger, by its word in a loadout (`rune.pair`).
pub fn runes(library: &Library) -> impl Iterator<Item = (String, Rune)> {
    let styles = || {
        library
            .styles
            .iter()
            .zip(0..)
            .filter_map(|(style, at)| Some((style.rune.as_deref()?, Some(StyleId(at)))))
    };
    let effects = library
        .runes
        .ids()
        .filter_map(|id| Some((id, library.runes.get(id, &Path::default()).ok()?.card)));
    effects.flat_map(move |(id, card)| {
        let word = move |(trigger, style)| {
            (format!("{}-{trigger}", id.trim_end_matches("-rune")), Rune { card, style })
        };
        styles().chain([("block", None)]).map(word)
    })
}

impl Outfitter<'_> {
    /// Takes up what it holds, wears and has in its slots.
    pub fn carry(&mut self, card: &UnitCard, member: &Member, own: &Path) -> Result<(), Faults> {
        let printed = Entry::list(&card.gear, own, "gear")?;
        let given =
            member.gear.as_ref().map(|gear| Entry::list(gear, self.path, "gear")).transpose()?;
        // unit.printed-wins
        let hands = |entries: &[Entry]| -> u32 {
            entries.iter().map(|entry| u32::from(self.hands_for(entry))).sum()
        };
        if given.as_ref().is_some_and(|given| hands(given) > hands(&printed).max(2)) {
            return Err(Faults::one(
                self.path.join("gear"),
                "this takes more than two hands: put the rest under `slots`",
            ));
        }
        for entry in given.unwrap_or(printed) {
            self.take_up(entry, true)?;
        }
        Entry::list(&member.slots, self.path, "slots")?
            .into_iter()
            .try_for_each(|entry| self.take_up(entry, false))?;
        // A shield with no Block of its own has the card's, and then the bearer has none without it.
        let kit = &mut self.kit;
        let plain = kit.shields.such_that(|item| kit.gear[item.index()].block == 0);
        plain.iter().for_each(|item| kit.gear[item.index()].block = kit.base[Stat::Block] as u8);
        let had_one =
            Entry::list(&card.gear, own, "gear")?.iter().any(|it| self.is_plain_shield(it))
                && member.block.is_none();
        if had_one || !self.kit.shields.is_empty() {
            self.kit.base[Stat::Block] = 0;
        }
        Ok(())
    }

    fn is_plain_shield(&self, entry: &Entry) -> bool {
        self.library.gear.has(&entry.id)
            && self
                .library
                .gear
                .get(&entry.id, &entry.path)
                .is_ok_and(|it| it.fields.kind == GearKind::Shield && it.fields.block.is_none())
    }

    fn hands_for(&self, entry: &Entry) -> u8 {
        let library = self.library;
        match library.gear.has(&entry.id) {
            true => library.gear.get(&entry.id, &entry.path).map_or(0, |it| it.fields.kind.hands()),
            false => library.find_weapon(&entry.id, &entry.path).map_or(0, |id| library[id].hands),
        }
    }

    fn add(&mut self, card: u16, kind: GearKind, hands: u8, is_held: bool) -> Result<Item, Faults> {
        let (item, kit) = (Item::from_index(self.kit.gear.len()), &mut self.kit);
        if kit.gear.len() == Item::COUNT {
            return Err(Faults::one(
                self.path.clone(),
                format!("a unit has at most {} weapons and pieces of gear", Item::COUNT),
            ));
        }
        let label = unique(&self.library[card].id, kit.gear.iter().map(|it| &it.label));
        kit.gear.push(Gear { card, label, kind, hands, block: 0, gate: None, arm: Arm::default() });
        kit.cards.push(card);
        kit.held |= Items::of(is_held.then_some(item));
        kit.handy |= Items::of((hands > 0).then_some(item));
        Ok(item)
    }

    fn add_weapon(
        &mut self,
        id: WeaponId,
        is_held: bool,
        takes_hands: bool,
    ) -> Result<Item, Faults> {
        let (library, weapon) = (self.library, &self.library[id]);
        let kind = if weapon.is_natural { GearKind::NaturalWeapon } else { GearKind::Weapon };
        let item =
            self.add(weapon.card, kind, if takes_hands { weapon.hands } else { 0 }, is_held)?;
        let gives_reach = |id: PowerId| library[id].modifiers().any(|it| it.stat == Stat::Reach);
        let reach_from =
            weapon.passives.iter().find(|passive| gives_reach(passive.1)).map(|passive| passive.0);
        let kit = &mut self.kit;
        kit.gear[item.index()].arm = Arm {
            weapon: id,
            attacks: 1,
            reach_from,
            is_versatile: weapon.is_versatile,
            ..Arm::default()
        };
        kit.weapons |= item;
        kit.melee |= Items::of((!weapon.is_ranged).then_some(item));
        kit.thrown |= Items::of(weapon.is_thrown.then_some(item));
        Ok(item)
    }

    fn take_up(&mut self, mut entry: Entry, is_held: bool) -> Result<(), Faults> {
        let library = self.library;
        let weapon =
            library.weapons.iter().find(|it| library[it.card].id == entry.id).map(|it| it.id);
        if weapon.is_none() && !library.gear.has(&entry.id) {
            let written =
                [&entry.id].into_iter().chain(&entry.words).cloned().collect::<Vec<_>>().join("-");
            let ids = library
                .weapons
                .iter()
                .map(|it| library[it.card].id.as_str())
                .chain(library.gear.ids());
            let word = if ids.clone().any(|id| id == written) { &written } else { &entry.id };
            return entry.refuse(format!(
                "there is no weapon or gear `{}`; {}",
                entry.id,
                advice(word, ids)
            ));
        }
        let [is_masterwork, is_lost_tech, is_broken, is_dropped] =
            ["masterwork", "lost-tech", "broken", "dropped"].map(|word| entry.take(word));
        let rune = if entry.words.is_empty() {
            None
        } else {
            runes(library).find(|(word, _)| entry.take(word)).map(|it| it.1)
        };
        if !entry.words.is_empty() {
            let words: Vec<String> = runes(library).map(|it| it.0).collect();
            entry.end(
                &["masterwork", "lost-tech", "broken", "dropped"]
                    .into_iter()
                    .chain(words.iter().map(String::as_str))
                    .collect::<Vec<_>>(),
            )?;
        }
        let item = if let Some(id) = weapon {
            let item = self.add_weapon(id, is_held, true)?;
            self.kit.basic |= Items::of(
                (!is_masterwork && rune.is_none() && !library[id].is_natural).then_some(item),
            );
            self.grade(
                item,
                (entry.attacks, entry.level.unwrap_or_default()),
                is_masterwork,
                rune.is_some(),
            );
            item
        } else {
            self.take_up_gear(&entry, is_held)?
        };
        let kit = &mut self.kit;
        if (is_broken || is_dropped) && kit.gear[item.index()].kind == GearKind::Armor {
            return entry.refuse(
                "armor is not broken or dropped: give the unit `destroy armor` under `conditions`",
            );
        }
        let is_armor = |it: &&Gear| it.kind == GearKind::Armor;
        if is_held && kit.held.iter().map(|it| &kit.gear[it.index()]).filter(is_armor).count() > 1 {
            return entry.refuse("a unit wears one suit of armor");
        }
        if is_dropped && !(kit.dropped.is_empty() && is_held && kit.handy.contains(item)) {
            return entry.refuse("only one thing is dropped: what the lost hand held");
        }
        if is_held && entry.attacks > 1 && kit.weapons.first() != Some(item) {
            return entry.refuse("only the first weapon listed takes a multiplier");
        }
        if rune.is_some_and(|rune| rune.style.is_some()) && !kit.weapons.contains(item) {
            return entry.refuse("only a weapon can have a rune with this trigger");
        }
        kit.gear[item.index()].arm.rune = rune;
        kit.lost_tech |= Items::of(is_lost_tech.then_some(item));
        kit.broken |= Items::of(is_broken.then_some(item));
        kit.dropped |= Items::of(is_dropped.then_some(item));
        Ok(())
    }

    fn take_up_gear(&mut self, entry: &Entry, is_held: bool) -> Result<Item, Faults> {
        let Compiled { card, fields, abilities } = self.library.gear.get(&entry.id, &entry.path)?;
        if entry.level.is_some() || entry.attacks > 1 {
            return entry.refuse("only a weapon has a level or a multiplier");
        }
        let item = self.add(*card, fields.kind, fields.kind.hands(), is_held)?;
        self.kit.gear[item.index()].block = fields.block.map_or(0, |block| block.0 as u8);
        self.kit.shields |= Items::of((fields.kind == GearKind::Shield).then_some(item));
        if is_held {
            self.kit.base[Stat::Armor] = self.kit.base[Stat::Armor].max(fields.armor.0);
        }
        if self.is_trained_in(fields.kind) {
            for &id in &abilities[0] {
                // focus.item-held: what is used works from a slot, and what is only borne must be in hand.
                let is_used = self.library[id].moment().is_some() && fields.kind != GearKind::Armor;
                self.hold(&[id], if is_used { Source::Carried(item) } else { Source::Held(item) });
            }
        }
        Ok(item)
    }

    /// `gear.training`
    pub fn is_trained_in(&self, kind: GearKind) -> bool {
        !kind.needs_training() || self.equips.contains(&kind)
    }

    /// Settles a weapon's multiplier and level from the best of its sources (`mastery.scaling`).
    fn grade(&mut self, item: Item, stated: (u8, Level), is_masterwork: bool, has_rune: bool) {
        // One in a slot may come to be the first.
        let is_first = self.kit.weapons.first() == Some(item) || !self.kit.held.contains(item);
        let best = |is_masterwork: bool| {
            let raise = |(attacks, level): (u8, Level)| {
                (
                    if is_first { attacks } else { 1 },
                    if is_masterwork { level.higher() } else { level },
                )
            };
            let trained =
                self.trained.iter().filter(|it| self.covered(it).contains(item)).filter_map(|it| {
                    let card = &it.mastery.fields;
                    let scaling =
                        Entry::scaling(card.attacks.get(it.level.index() - 1)?, self.path).ok()?;
                    // gear.consumables: masterwork does not raise the level that a Smith has for it.
                    if card.crafted {
                        (is_masterwork || has_rune).then_some(scaling)
                    } else {
                        Some(raise(scaling))
                    }
                });
            trained.fold(raise(stated), std::cmp::max)
        };
        let ((attacks, level), honed_level) = (best(is_masterwork), best(true).1);
        let arm = &mut self.kit.gear[item.index()].arm;
        (arm.attacks, arm.level, arm.honed_level) = (attacks, level, honed_level);
    }

    /// Adds the weapons that its abilities give it, then the abilities of every weapon.
    pub fn take_up_weapons(&mut self, ougi: &[&Compiled<SpecialCard>]) -> Result<(), Faults> {
        let library = self.library;
        for (ability, source) in self.holdings.clone() {
            for effect in library[ability].effects() {
                let Effect::FightsWith(name) = effect else { continue };
                let id = library.find_weapon(name, self.path)?;
                let is_new = self
                    .kit
                    .weapons
                    .iter()
                    .all(|it| self.kit.arm(it).weapon != id || self.kit.handy.contains(it));
                if is_new {
                    let item = self.add_weapon(id, true, false)?;
                    self.kit.gear[item.index()].gate =
                        Some(Holding { ability, source, slot: None });
                    self.grade(item, (1, Level::Untrained), false, false);
                }
            }
        }
        let others = std::mem::take(&mut self.holdings);
        for item in self.kit.items().iter() {
            let (Gear { arm, .. }, id) =
                (&self.kit.gear[item.index()], &library[self.kit.gear[item.index()].card].id);
            let Arm { weapon, honed_level, rune, .. } = *arm;
            if self.kit.weapons.contains(item) {
                let passives =
                    library[weapon].passives.iter().filter(|passive| passive.0 <= honed_level);
                self.holdings
                    .extend(passives.map(|&(level, id)| (id, Source::Weapon(item, level))));
                for special in ougi.iter().filter(|it| it.fields.weapons.contains(id)) {
                    self.hold(&special.abilities[0], Source::Weapon(item, Level::Untrained));
                }
            }
            rune.into_iter().try_for_each(|rune| self.engrave(item, rune))?;
        }
        self.holdings.extend(others);
        Ok(())
    }

    /// `gear.runes`
    fn engrave(&mut self, item: Item, rune: Rune) -> Result<(), Faults> {
        let [for_styles, on_block] =
            &self.library.runes.get(&self.library[rune.card].id, self.path)?.abilities;
        self.kit.cards.push(rune.card);
        match rune.style {
            Some(style) => self.hold(for_styles, Source::Rune { weapon: item, style }),
            None => self.hold(on_block, Source::Held(item)),
        }
        Ok(())
    }

    /// Gives its basic gear the runes that a Smith of its squad shares (`smith.share-runes`).
    pub fn borrow_runes(&mut self, shared: &[Rune]) -> Result<(), Faults> {
        for &rune in shared {
            let plain = self.kit.shields.such_that(|item| self.kit.arm(item).rune.is_none());
            let items = if rune.style.is_some() { self.kit.basic } else { plain };
            items.iter().try_for_each(|item| self.engrave(item, rune))?;
        }
        Ok(())
    }
}
