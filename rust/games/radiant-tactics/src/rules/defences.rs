//! What each defence stands at, and what an attack makes of it.

use crate::Look;
use crate::sequence::{Blow, Position, Sequence};
use crate::stat::Stat;
use crate::terms::{Condition, Defence};
use crate::unit::Unit;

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

    /// With poise, cover and losses, and before any halving.
    #[inline(always)]
    fn current(self, unit: Unit, defence: Defence, cover: u8) -> i32 {
        let value = match defence {
            Defence::Toughness => {
                self.stat(unit, Stat::Toughness) + i32::from(self.state[unit].drained)
            }
            // magic.details
            Defence::Armor if self.has(unit, Stat::MindArmor) => {
                self.stat(unit, Stat::Will).max(self.armor(unit).into())
            }
            Defence::Armor => self.armor(unit).into(),
            Defence::Block => (self.stat(unit, Stat::Block) + self.shield(unit)).max(cover.into()),
            Defence::Dodge | Defence::Will => self.stat(unit, Stat::of(defence)),
        };
        let value = value.max(self.stat(unit, Stat::floor(defence)));
        // cond.poise
        let guard =
            if defence == Defence::Block && value > 0 { self.stat(unit, Stat::Guard) } else { 0 };
        (value + guard).clamp(0, 99).min(Stat::NO_CEILING - self.stat(unit, Stat::ceiling(defence)))
    }

    /// As it stands before any attack changes it.
    #[inline]
    pub fn shown_defence(self, unit: Unit, defence: Defence, cover: u8) -> u8 {
        if self.defences_with(unit, Stat::Lost).contains(defence) {
            return 0;
        }
        (self.current(unit, defence, cover)
            >> u8::from(self.defences_with(unit, Stat::Halved).contains(defence))) as u8
    }

    pub fn defence(self, unit: Unit, defence: Defence) -> u8 {
        self.shown_defence(unit, defence, 0)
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
            lost |= crate::terms::Defences::of((!is_kept).then_some(dropped));
        }
        let cover = self.cover(victim, changes.half_cover);
        std::array::from_fn(|at| {
            let defence = Defence::from_index(at);
            let is_active = matches!(defence, Defence::Block | Defence::Dodge);
            let is_barred = changes.only.is_some_and(|only| !only.contains(defence));
            if lost.contains(defence) || is_barred || is_active && position == Position::Pincer {
                return 0;
            }
            let value = before
                .map_or_else(|| self.current(victim, defence, cover), |it| it.defences[at].into());
            let value = value
                .max(changes.at_least[at].into())
                .min(changes.at_most[at].map_or(i32::MAX, i32::from));
            let lowered = i32::from(changes.lowered[at]) + [force, force, finesse, finesse, 0][at];
            // Reversed rage raises only a defence that there is.
            let value = if value == 0 { 0 } else { (value - lowered).max(0) }
                << u8::from(changes.doubled.contains(defence));
            let halvings = u32::from(changes.halvings[at])
                + u32::from(halved.contains(defence))
                + u32::from(is_active && position == Position::Flank);
            (value >> halvings.min(16)).min(u8::MAX.into()) as u8
        })
    }
}
