//! The numbers that few Gladiators have at any one time: modifiers, tokens and uses.

use serde::{Deserialize, Serialize};
use tinyvec::ArrayVec;

use crate::ability::{Period, Span, Stat};
use crate::unit::{Unit, Units};

/// The most entries, over all Gladiators. Passing it caps the match.
pub const MAX_ENTRIES: usize = 200;

#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize,
)]
#[serde(rename_all = "kebab-case")]
pub enum Key {
    /// Healing dice, until the last die is assigned.
    #[default]
    Healing,
    Modifier(Stat, Span),
    /// By the index of their name.
    Tokens(u8),
    /// How often the ability in this slot has been used.
    Uses(u8, Period),
    /// What abilities have added to the damage that it will take from the attack at this depth.
    Blow(u8),
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Entry {
    pub unit: Unit,
    pub key: Key,
    pub value: i8,
}

/// Sorted, and with no entry of 0, so that equal contents are equal ledgers.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Ledger {
    /// Those with any entry.
    holders: Units,
    /// A bit for each stat with any modifier.
    stats: u32,
    entries: ArrayVec<[Entry; MAX_ENTRIES]>,
}

impl Default for Ledger {
    fn default() -> Self {
        let entries = ArrayVec::from_array_empty([Entry::default(); MAX_ENTRIES]);
        Self { holders: Units::NONE, stats: 0, entries }
    }
}

impl Ledger {
    pub fn entries(&self) -> &[Entry] {
        &self.entries
    }

    #[inline]
    pub fn has_any(&self, unit: Unit) -> bool {
        self.holders.contains(unit)
    }

    #[inline]
    pub fn of(&self, unit: Unit) -> impl Iterator<Item = &Entry> {
        let entries = if self.has_any(unit) { &self.entries[..] } else { &[] };
        entries.iter().filter(move |entry| entry.unit == unit)
    }

    #[inline]
    pub fn get(&self, unit: Unit, key: Key) -> i32 {
        self.of(unit).find(|entry| entry.key == key).map_or(0, |entry| entry.value.into())
    }

    /// Whether anybody has a modifier for this stat, in force or waiting.
    #[inline]
    pub fn modifies(&self, stat: Stat) -> bool {
        self.stats >> stat as u32 & 1 == 1
    }

    /// False only if it has no modifier for this stat.
    #[inline]
    pub fn may_modify(&self, unit: Unit, stat: Stat) -> bool {
        self.modifies(stat) && self.has_any(unit)
    }

    /// The sum of the modifiers that are in force.
    #[inline]
    pub fn modifier(&self, unit: Unit, stat: Stat) -> i32 {
        if !self.may_modify(unit, stat) {
            return 0;
        }
        let counts = |key| matches!(key, Key::Modifier(changed, span) if changed == stat && span.is_in_force());
        self.of(unit).filter(|entry| counts(entry.key)).map(|entry| i32::from(entry.value)).sum()
    }

    /// A value stays within 99 of 0. Returns false, having changed nothing, if the ledger is full.
    #[must_use]
    pub fn add(&mut self, unit: Unit, key: Key, change: i32) -> bool {
        let value = (self.get(unit, key) + change).clamp(-99, 99) as i8;
        match self.entries.binary_search_by_key(&(unit, key), |entry| (entry.unit, entry.key)) {
            Ok(at) if value == 0 => drop(self.entries.remove(at)),
            Ok(at) => self.entries[at].value = value,
            Err(_) if value == 0 => {}
            Err(_) if self.entries.len() == MAX_ENTRIES => return false,
            Err(at) => self.entries.insert(at, Entry { unit, key, value }),
        }
        self.index();
        true
    }

    /// Drops those entries of `units` whose key `ends` picks.
    #[inline]
    pub fn clear(&mut self, units: Units, ends: impl Fn(Key) -> bool) {
        let ends = |entry: &Entry| units.contains(entry.unit) && ends(entry.key);
        if !(self.holders & units).is_empty() && self.entries.iter().any(ends) {
            self.entries.retain(|entry| !ends(entry));
            self.index();
        }
    }

    /// Makes the modifiers of `units` that last for `from` last for `to`.
    #[inline]
    pub fn promote(&mut self, units: Units, from: Span, to: Span) {
        let waiting = |entry: &Entry| {
            units.contains(entry.unit)
                && matches!(entry.key, Key::Modifier(_, span) if span == from)
        };
        while !(self.holders & units).is_empty()
            && let Some(at) = self.entries.iter().position(waiting)
            && let Entry { unit, key: Key::Modifier(stat, _), value } = self.entries.remove(at)
        {
            let fits = self.add(unit, Key::Modifier(stat, to), value.into());
            debug_assert!(fits, "an entry has just been removed");
        }
    }

    /// Whether it is sorted, in bounds and indexed.
    pub fn is_sound(&self) -> bool {
        let in_bounds = |entry: &Entry| match entry.key {
            Key::Modifier(..) | Key::Blow(_) => matches!(entry.value, -99..=-1 | 1..=99),
            Key::Healing | Key::Tokens(_) | Key::Uses(..) => matches!(entry.value, 1..=99),
        };
        let mut indexed = *self;
        indexed.index();
        indexed == *self
            && self.entries.iter().all(in_bounds)
            && self.entries.is_sorted_by(|one, next| (one.unit, one.key) < (next.unit, next.key))
    }

    fn index(&mut self) {
        (self.holders, self.stats) = (Units::NONE, 0);
        for entry in &self.entries {
            self.holders |= entry.unit;
            if let Key::Modifier(stat, _) = entry.key {
                self.stats |= 1 << stat as u32;
            }
        }
    }
}
