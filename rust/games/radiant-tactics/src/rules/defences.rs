//! What each defence stands at, and what an attack makes of it.

use crate::Look;
use crate::ability::standing::StatsOf;
use crate::sequence::{Blow, Position, Sequence};
use crate::stat::Stat;
use crate::terms::{Condition, Defence, Defences};
use crate::unit::Unit;

/// The defences that a flank halves and a pincer takes away.
const ACTIVE: Defences =
    Defences(Defences::only(Defence::Block).0 | Defences::only(Defence::Dodge).0);

/// A defence between its floor and its ceiling.
#[inline(always)]
fn bounded(stats: &StatsOf<'_>, defence: Defence, value: i32) -> i32 {
    let value = value.max(stats.get(Stat::floor(defence)));
    // cond.poise
    let guard = if defence == Defence::Block && value > 0 { stats.get(Stat::Guard) } else { 0 };
    (value + guard).clamp(0, 99).min(Stat::NO_CEILING - stats.get(Stat::ceiling(defence)))
}

impl Look<'_> {
    /// `cond.destroy-armor`
    #[inline]
    pub fn armor(self, unit: Unit) -> u8 {
        let destroyed = i32::from(self.state[unit].stacks[Condition::DestroyArmor]);
        (self.stat(unit, Stat::Armor) - destroyed).clamp(0, 99) as u8
    }

    /// The Block of the best shield that works in its hands (`gear.shield`).
    #[inline]
    pub fn shield(self, unit: Unit) -> i32 {
        let kit = self.kit(unit);
        (self.state[unit].working & kit.shields)
            .iter()
            .map(|item| kit.gear[item.index()].block)
            .max()
            .unwrap_or(0)
            .into()
    }

    /// The least Block that it has against the attack being made (`target.cover`).
    #[inline]
    pub fn cover(self, unit: Unit, is_halved: bool) -> u8 {
        if self.is_ranged() {
            self.cover_against(unit, self.state.sequence().attacker, is_halved)
        } else {
            0
        }
    }

    pub fn cover_against(self, unit: Unit, shooter: Unit, is_halved: bool) -> u8 {
        let (map, numbers, tile) = (&self.game.map, &self.library().numbers, self.state.at(unit));
        let is_walled = map.is_tactical && !self.sees_past_walls(self.state.at(shooter), tile);
        let block =
            if is_walled || map.heavy_cover.contains(tile) || self.has(unit, Stat::HeavyCover) {
                numbers.heavy_cover
            } else if map.light_cover.contains(tile)
                || self.has(unit, Stat::LightCover)
                || map.is_tactical && !self.is_line_clear(shooter, unit)
            {
                numbers.light_cover
            } else {
                0
            };
        block >> u8::from(is_halved)
    }

    /// All five with poise, cover and losses, and before any halving.
    #[inline(always)]
    fn current(self, unit: Unit, cover: u8) -> [i32; 5] {
        let (stats, armor) = (self.stats_of(unit), i32::from(self.armor(unit)));
        let toughness = stats.get(Stat::Toughness) + i32::from(self.state[unit].drained);
        let (dodge, will) = (stats.get(Stat::Dodge), stats.get(Stat::Will));
        // magic.details
        let armor = if stats.get(Stat::MindArmor) > 0 { will.max(armor) } else { armor };
        let block = (stats.get(Stat::Block) + self.shield(unit)).max(cover.into());
        [
            bounded(&stats, Defence::Toughness, toughness),
            bounded(&stats, Defence::Armor, armor),
            bounded(&stats, Defence::Block, block),
            bounded(&stats, Defence::Dodge, dodge),
            bounded(&stats, Defence::Will, will),
        ]
    }

    /// As they stand before any attack changes them.
    pub fn shown_defences(self, unit: Unit, cover: u8) -> [u8; 5] {
        let (lost, halved) =
            (self.defences_with(unit, Stat::Lost), self.defences_with(unit, Stat::Halved));
        let mut shown = self.current(unit, cover);
        halved.iter().for_each(|defence| shown[defence.index()] >>= 1);
        lost.iter().for_each(|defence| shown[defence.index()] = 0);
        shown.map(|value| value as u8)
    }

    pub fn defence(self, unit: Unit, defence: Defence) -> u8 {
        self.shown_defences(unit, 0)[defence.index()]
    }

    /// What each die must not exceed against this attack (`save.modifiers`).
    pub fn needs(self, sequence: &Sequence, blow: &Blow) -> [u8; 5] {
        let (victim, changes) = (blow.victim, &blow.changes);
        let before = sequence.answering.filter(|_| !blow.bystander);
        let [force, finesse] =
            [(Stat::Force, 1), (Stat::Finesse, 2)].map(|(stat, at)| match blow.weapon {
                Some(_) => {
                    self.stat(sequence.attacker, stat)
                        + sequence.answering.map_or(0, |it| it.edge[at].into())
                }
                None => 0,
            });
        let (mut halved, mut lost) = (Default::default(), changes.forbidden);
        if before.is_none() {
            halved = self.defences_with(victim, Stat::Halved);
            lost |= self.defences_with(victim, Stat::Lost);
        }
        let position =
            if blow.bystander || blow.ranged { Position::Front } else { sequence.position };
        if let Some(dropped) = sequence.reaction.dropped().filter(|_| !blow.bystander) {
            let is_kept = dropped == Defence::Block
                && matches!(sequence.reaction, crate::sequence::Reaction::Counter(_))
                && self.has(victim, Stat::KeepsBlock);
            lost |= Defences::of((!is_kept).then_some(dropped));
        }
        if position == Position::Pincer {
            lost |= ACTIVE;
        }
        lost |= changes.only.map_or(Defences::NONE, |only| Defences(!only.0));
        let flanked = if position == Position::Flank { ACTIVE } else { Defences::NONE };
        let now = || self.current(victim, self.cover(victim, changes.half_cover));
        let mut values = before.map_or_else(now, |before| before.defences.map(i32::from));
        // How it stood before has the whole of its cover.
        if before.is_some() && changes.half_cover && self.cover(victim, false) > 0 {
            let block = Defence::Block.index();
            values[block] = values[block].min(now()[block]);
        }
        let (edges, mut needs) = ([force, force, finesse, finesse, 0], [0; 5]);
        for (at, need) in needs.iter_mut().enumerate() {
            let defence = Defence::from_index(at);
            let value = values[at]
                .max(changes.at_least[at].into())
                .min(changes.at_most[at].map_or(i32::MAX, i32::from));
            // Reversed rage raises only a defence that there is.
            if value == 0 || lost.contains(defence) {
                continue;
            }
            let value = (value - i32::from(changes.lowered[at]) - edges[at]).max(0)
                << u8::from(changes.doubled.contains(defence));
            let halvings = u32::from(changes.halvings[at])
                + u32::from(halved.contains(defence))
                + u32::from(flanked.contains(defence));
            *need = (value >> halvings.min(16)).min(u8::MAX.into()) as u8;
        }
        needs
    }
}
