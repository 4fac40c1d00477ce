//! The part of a kit that is spells.

use lanista_core::content::Faults;

use super::entry::Entry;
use super::kit::{Known, Lock, Via};
use super::library::{Spell, SpellId};
use super::outfit::{Outfitter, Trained};
use super::texts::unique;
use crate::ability::{Buffs, Effect, Holding, Period, Source};
use crate::figure::{Slot, Slots};
use crate::stat::Stat;
use crate::terms::{GearKind, Level, SpellType};

impl Outfitter<'_> {
    pub fn learn_spells(
        &mut self,
        granted: Vec<Entry>,
        equipped: Vec<Entry>,
    ) -> Result<(), Faults> {
        let library = self.library;
        self.infer_trees(&equipped)?;
        granted.into_iter().try_for_each(|entry| self.learn(entry, Via::Granted))?;
        equipped.into_iter().try_for_each(|entry| self.learn(entry, Via::Slot))?;
        self.count_slots()?;

        let changes = self
            .has_effect(|it| matches!(it, Effect::Equip { .. } | Effect::Precast(Buffs::Blessing)));
        let surges = self.has_effect(|it| matches!(it, Effect::Surge));
        let chosen: Vec<String> =
            self.trained.iter().filter(|it| !attunes(it)).flat_map(|it| it.trees.clone()).collect();
        for (spell, id) in library.spells.iter().zip((0..).map(SpellId)) {
            if changes
                && self
                    .trained
                    .iter()
                    .any(|it| !it.mastery.fields.contract && self.permits(it, spell))
            {
                let slot = self.slot_for(id)?;
                self.kit.attunable |= slot;
            }
            let is_surged = spell.tree.as_ref().is_some_and(|tree| {
                if chosen.is_empty() { spell.root } else { chosen.contains(tree) }
            });
            if surges && is_surged {
                let slot = self.slot_for(id)?;
                self.kit.surging |= slot;
            }
        }
        self.learn_from_wands()
    }

    /// A mastery that names no trees has those of the first spells that it could account for.
    fn infer_trees(&mut self, equipped: &[Entry]) -> Result<(), Faults> {
        let library = self.library;
        let mut unclaimed: Vec<&String> = Vec::new();
        for entry in equipped {
            unclaimed.extend(&library[library.find_spell(&entry.id, &entry.path)?].tree);
        }
        unclaimed.retain(|tree| self.trained.iter().all(|it| !it.trees.contains(tree)));
        for trained in self.trained.iter_mut().filter(|it| it.trees.is_empty() && attunes(it)) {
            let card = &trained.mastery.fields;
            let fits = |tree: &&String| {
                library
                    .trees
                    .get(tree, self.path)
                    .is_ok_and(|it| Some(&it.fields.family) == card.family.as_ref())
            };
            for _ in 0..card.trees.get(trained.level.index() - 1).map_or(0, |most| most.0) {
                let Some(tree) = unclaimed.iter().copied().find(fits) else { break };
                trained.trees.push(tree.clone());
                unclaimed.retain(|&it| it != tree);
            }
        }
        Ok(())
    }

    /// `priest.trust`, `psycher.manifest`, `zealot.vow`, `geomancer.attune`
    fn permits(&self, trained: &Trained<'_>, spell: &Spell) -> bool {
        let (card, Some(tree)) = (&trained.mastery.fields, &spell.tree) else { return false };
        let is_open = self
            .library
            .trees
            .get(tree, self.path)
            .is_ok_and(|it| card.open.contains(&it.fields.family));
        attunes(trained)
            && (is_open || trained.trees.contains(tree))
            && (card.types.is_empty() || card.types.contains(&spell.kind))
    }

    fn add_spell(
        &mut self,
        id: SpellId,
        via: Via,
        cost: Option<u8>,
        lock: Option<Lock>,
    ) -> Result<Slot, Faults> {
        let (library, slot) = (self.library, Slot::from_index(self.kit.spells.len()));
        let (spell, name) = (&library[id], &library[library[id].card].id);
        if self.kit.spells.len() == Slot::COUNT {
            return Err(Faults::one(
                self.path.clone(),
                format!("a unit can come to cast at most {} spells", Slot::COUNT),
            ));
        }
        let period = if spell.is_once {
            Some(Period::Battle)
        } else {
            (lock == Some(Lock::Words)).then_some(Period::Turn)
        };
        let holding =
            Holding { ability: Default::default(), source: Source::Spell(slot), slot: None };
        let mark = period.map(|period| self.mark(holding, name, period)).transpose()?;
        let is_compact = self.trained.iter().any(|it| {
            it.mastery.fields.compact && it.level == Level::Master && self.permits(it, spell)
        });
        let size = cost.unwrap_or(if is_compact { spell.cost.min(1) } else { spell.cost });
        let kit = &mut self.kit;
        let label = unique(name, kit.spells.iter().map(|it| &it.label));
        kit.spells.push(Known { spell: id, label, via, cost, size, lock, mark });
        kit.cards.push(spell.card);
        kit.bolts |=
            Slots::of((spell.kind == SpellType::Bolt && spell.attack.is_some()).then_some(slot));
        kit.domains |= Slots::of((lock == Some(Lock::Domain)).then_some(slot));
        self.hold(&spell.assaults, Source::Spell(slot));
        Ok(slot)
    }

    /// The slot of a spell that it has for itself, which is added if it is new.
    fn slot_for(&mut self, id: SpellId) -> Result<Slot, Faults> {
        match self.kit.spells.iter().position(|it| it.spell == id) {
            Some(at) => Ok(Slot::from_index(at)),
            None => self.add_spell(id, Via::Slot, None, None),
        }
    }

    fn learn(&mut self, mut entry: Entry, via: Via) -> Result<(), Faults> {
        let (library, id) = (self.library, self.library.find_spell(&entry.id, &entry.path)?);
        let (spell, is_free) = (&library[id], via == Via::Granted);
        let (is_locked, is_infused) = (entry.take("locked"), entry.take("infused"));
        let mut cost = (0..=12).find(|cost| is_free && entry.take(&format!("{cost}f")));
        entry.end(if is_free { &["locked", "infused", "4F"] } else { &["locked", "infused"] })?;
        let has = |stat| is_free || self.constant(stat) > 0;
        if is_infused {
            let tree = spell.tree.as_ref().filter(|_| has(Stat::ManaChannel));
            let Some(tree) = tree else {
                return entry.refuse(
                    "only an advanced Sorcerer can infuse a spell, and only one of a tree",
                );
            };
            self.kit.cards.push(spell.card);
            self.hold(&library.trees.get(tree, &entry.path)?.abilities[0], Source::Innate);
            self.locks += i32::from(!is_free);
            return Ok(());
        }
        let lock = match is_locked {
            false => None,
            true if !spell.assaults.is_empty() && has(Stat::SacredArms) => Some(Lock::Arms),
            true if spell.kind == SpellType::Aura && has(Stat::WalkingDomain) => Some(Lock::Domain),
            true if spell.kind.takes_action() && has(Stat::SacredWords) => Some(Lock::Words),
            true => return entry.refuse("a Zealot locks an assault as a novice, an aura when advanced, and any spell as a master"),
        };
        if !is_free {
            cost = self.check_attunement(&entry, spell)?;
            self.locks += i32::from(is_locked);
        }
        if self.kit.spells.iter().all(|it| it.spell != id) {
            let slot = self.add_spell(id, via, cost, lock)?;
            self.kit.equipped |= slot;
        }
        Ok(())
    }

    /// Returns the spell's cost if a contract sets it (`summoner.bargain`).
    fn check_attunement(&self, entry: &Entry, spell: &Spell) -> Result<Option<u8>, Faults> {
        let is_contracted = |known: &Known| {
            known.via == Via::Slot
                && known.cost.is_some()
                && self.library[known.spell].tree == spell.tree
        };
        let permitting = || {
            self.trained
                .iter()
                .filter(|it| self.permits(it, spell))
                .map(|it| it.mastery.fields.contract)
        };
        if permitting().any(|contract| contract) && !self.kit.spells.iter().any(is_contracted) {
            Ok(Some(1))
        } else if permitting().any(|contract| !contract) {
            Ok(None)
        } else {
            entry.refuse("none of its masteries lets it equip this spell; under `granted` it would need none")
        }
    }

    /// `focus.cap`, `focus.locked`
    fn count_slots(&mut self) -> Result<(), Faults> {
        let (slots, kit) = (self.constant(Stat::Slots), &self.kit);
        let spells: i32 = kit
            .spells
            .iter()
            .filter(|it| it.via == Via::Slot && it.lock.is_none())
            .map(|it| i32::from(it.size))
            .sum();
        let items = i32::from((kit.items() - kit.held).len());
        for (what, filled) in [("spells and locks", spells + self.locks), ("items", items)] {
            if filled > slots.max(0) {
                return Err(Faults::one(
                    self.path.clone(),
                    format!("its {what} fill {filled} slots, and it has {slots}"),
                ));
            }
        }
        self.kit.spell_slots = (slots - self.locks).clamp(0, 99) as u8;
        Ok(())
    }

    /// `gear.wand`
    fn learn_from_wands(&mut self) -> Result<(), Faults> {
        let library = self.library;
        let hacks = self.has_effect(|it| {
            matches!(it, Effect::Modify(_, Stat::HeldHacking | Stat::SlottedHacking, _))
        });
        for item in (self.kit.items() - self.kit.weapons)
            .iter()
            .filter(|_| self.is_trained_in(GearKind::Artifact))
            .collect::<Vec<_>>()
        {
            let tree = &library
                .gear
                .get(&library[self.kit.gear[item.index()].card].id, self.path)?
                .fields
                .tree;
            for (spell, id) in library.spells.iter().zip((0..).map(SpellId)) {
                if tree.is_some() && spell.tree == *tree && (spell.root || hacks) {
                    self.add_spell(id, Via::Wand(item), spell.root.then_some(1), None)?;
                }
            }
        }
        Ok(())
    }
}

fn attunes(trained: &Trained<'_>) -> bool {
    trained.mastery.fields.attunes != Some(false)
}
