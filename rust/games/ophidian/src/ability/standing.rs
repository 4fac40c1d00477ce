//! Stats as abilities leave them. Nothing is stored: all is worked out on read (`card.modifiers`).

use lanista_core::ability::Op;
use lanista_core::bits;

use super::scope::Scope;
use super::{Effect, Frame, PowerId, Right, Stat};
use crate::content::{MAX_ABILITIES, Number};
use crate::state::{Indexes, Piece, State, Status};
use crate::thing::{Thing, Things};
use crate::{Look, Ophidian};

impl Ophidian {
    /// Enters what a card shows in the indexes.
    pub fn index(&self, indexes: &mut Indexes, piece: Thing, own: &Piece) {
        let face = &self.card(own.card).faces[usize::from(own.face)];
        let near = Things::of(own.host) | piece.into();
        for stat in bits(face.hooks.standing).map(usize::from) {
            indexes.standing[stat] |= piece;
            indexes.reached[stat] |=
                if face.hooks.auras >> stat & 1 == 1 { Things(u64::MAX) } else { near };
        }
        bits(face.hooks.moments).for_each(|moment| indexes.listeners[usize::from(moment)] |= piece);
        for stat in [Stat::Life, Stat::Rage].map(Stat::index) {
            indexes.limits[piece.index()][stat] =
                if let Number::Fixed(number) = face.numbers[stat] { number } else { u8::MAX };
            indexes.reached[stat] |= Things::of((face.numbers[stat] == Number::X).then_some(piece));
        }
    }

    /// For when a card has gone, or has changed its face or its host.
    pub fn reindex(&self, state: &mut State) {
        state.indexes = self.indexes_of(state);
    }

    #[inline]
    pub fn indexes_of(&self, state: &State) -> Indexes {
        let mut indexes = Indexes::default();
        indexes.mark(&state.statuses);
        for piece in ((state.present | state.gone) & Things::PIECES).iter() {
            self.index(&mut indexes, piece, &state[piece]);
        }
        indexes
    }
}

impl Indexes {
    fn mark(&mut self, statuses: &[Status]) {
        self.statuses = statuses.iter().fold(0, |all, status| all | status.stat.bit());
        self.marked = statuses.iter().map(|status| status.thing).collect();
    }
}

impl State {
    pub fn index_statuses(&mut self) {
        self.indexes.mark(&self.statuses);
    }
}

impl Look<'_> {
    /// The frame of the ability in a slot of a card (`card.pump-user`).
    #[inline]
    pub fn frame_for(self, piece: Thing, slot: u8, ability: PowerId) -> Frame {
        let this =
            self.state[piece].host.filter(|_| usize::from(slot) >= MAX_ABILITIES).unwrap_or(piece);
        Frame {
            ability,
            seat: self.state[this].controller,
            carrier: Some(piece),
            this: Some(this),
            ..Frame::default()
        }
    }

    /// Whether the card that has the ability, or was granted it, has lost its abilities.
    #[inline]
    pub fn is_blank(self, frame: &Frame) -> bool {
        !self.having(Stat::Blank, Things::of(frame.this) | Things::of(frame.carrier)).is_empty()
    }

    /// Takes in all for which a stat may not be as printed.
    #[inline]
    pub fn touched(self, stat: Stat) -> Things {
        let indexes = &self.state.indexes;
        indexes.reached[stat.index()]
            | if indexes.statuses & stat.bit() == 0 { Things::NONE } else { indexes.marked }
    }

    /// Calls `visit` with each standing effect on a stat, those of `among` that it reaches, and its arrival.
    fn each_standing(
        self,
        stat: Stat,
        among: Things,
        mut visit: impl FnMut(&Effect, Things, Scope<'_>, u16),
    ) {
        for piece in (self.state.indexes.standing[stat.index()] & self.state.present).iter() {
            let (face, near) =
                (self.face(piece), Things::of(self.state[piece].host) | piece.into());
            if face.hooks.auras & stat.bit() == 0 && (among & near).is_empty() {
                continue;
            }
            for &(slot, id) in &face.powers {
                let power = self.game.power(id);
                if power.hooks.standing & stat.bit() == 0 {
                    continue;
                }
                let (frame, mut next) = (self.frame_for(piece, slot, id), 0);
                let scope = self.scope(&frame);
                while let Some(clause) = power.ability.clauses.get(next) {
                    next += 1;
                    match &clause.op {
                        Op::Unless(condition, _) if condition.holds(&scope) => {}
                        Op::Unless(_, to) | Op::Jump(to) => next = usize::from(*to),
                        Op::Do(effect, _) if effect.stat() == Some(stat) => {
                            let reached = effect.who().map_or(Things::NONE, |who| {
                                scope.among(among & self.reach(frame.seat), &who.group)
                            });
                            let holds = || {
                                power
                                    .ability
                                    .condition
                                    .as_ref()
                                    .is_none_or(|condition| condition.holds(&scope))
                            };
                            if !reached.is_empty()
                                && holds()
                                && (stat == Stat::Blank || !self.is_blank(&frame))
                            {
                                visit(effect, reached, scope, self.state[piece].arrival);
                            }
                        }
                        _ => {}
                    }
                }
            }
        }
    }

    /// Those of `among` that have a trait.
    #[inline]
    pub fn having(self, stat: Stat, among: Things) -> Things {
        if (among & self.touched(stat)).is_empty() {
            Things::NONE
        } else {
            self.find_holders(stat, among)
        }
    }

    fn find_holders(self, stat: Stat, among: Things) -> Things {
        let mut found = among
            & self.state.statuses.iter().filter(|it| it.stat == stat).map(|it| it.thing).collect();
        self.each_standing(stat, among, |_, reached, _, _| found |= reached);
        found
    }

    #[inline]
    pub fn allowed(self, right: Right, among: Things) -> Things {
        self.having(Stat::CanAttack.plus(right.index()), among)
    }

    #[inline]
    pub fn not_forbidden(self, right: Right, among: Things) -> Things {
        among - self.having(Stat::CannotAttack.plus(right.index()), among)
    }

    /// A number as abilities leave it, before it is kept from going below 0.
    #[inline]
    pub fn changed(self, thing: Thing, stat: Stat, base: Option<i32>) -> Option<i32> {
        if self.touched(stat).contains(thing) {
            self.apply_changes(thing, stat, base)
        } else {
            base
        }
    }

    #[inline(never)]
    fn apply_changes(self, thing: Thing, stat: Stat, base: Option<i32>) -> Option<i32> {
        let (mut latest, mut sum) = (base.map(|base| (0, base)), 0);
        let mut take = |becomes: bool, value: i32, arrival: u16| match latest {
            _ if !becomes => sum += value,
            Some((before, _)) if before > arrival => {}
            _ => latest = Some((arrival, value)),
        };
        for status in self.state.statuses.iter().filter(|it| it.thing == thing && it.stat == stat) {
            take(status.becomes, status.value.into(), status.arrival);
        }
        self.each_standing(stat, thing.into(), |effect, _, scope, arrival| {
            if let Effect::Modify { amount, becomes, .. } = effect {
                take(*becomes, scope.value(amount), arrival);
            }
        });
        latest.map(|(_, base)| (base + sum).min(999))
    }

    #[inline]
    pub fn bonus(self, thing: Thing, stat: Stat) -> i32 {
        self.changed(thing, stat, Some(0)).unwrap_or(0)
    }

    #[inline(always)]
    pub fn printed(self, piece: Thing, stat: Stat) -> Option<i32> {
        match self.face(piece).numbers[stat.index()] {
            Number::Absent => None,
            Number::Fixed(number) => Some(number.into()),
            Number::X => Some(self.x_of(piece)),
        }
    }

    #[cold]
    fn x_of(self, piece: Thing) -> i32 {
        self.scope(&self.frame_for(piece, 0, PowerId::default())).x()
    }

    /// For Rage and Attack, which a card may lack (`card.missing-stats`).
    #[inline]
    pub fn optional_stat(self, piece: Thing, stat: Stat) -> Option<i32> {
        self.changed(piece, stat, self.printed(piece, stat)).map(|value| value.max(0))
    }

    /// An ability can give a card a number that it lacks, but cannot take one away.
    #[inline]
    pub fn has_stat(self, piece: Thing, stat: Stat) -> bool {
        !matches!(self.face(piece).numbers[stat.index()], Number::Absent)
            || self.optional_stat(piece, stat).is_some()
    }

    #[inline(always)]
    pub fn stat(self, thing: Thing, stat: Stat) -> i32 {
        let printed = if stat.index() < Stat::PRINTED && thing.seat().is_none() {
            self.printed(thing, stat)
        } else {
            None
        };
        let usual = match stat {
            Stat::Rage | Stat::Attack => None,
            // `rage.amount`, `cheer.generated`, `combat.minion-cheer`, `setup.draw-nine`
            Stat::RageDamage => Some(1),
            Stat::Cheer => Some(self.state.gladiators.contains(thing).into()),
            Stat::HandSize => Some(7),
            Stat::BonusCards => Some(2),
            _ => Some(0),
        };
        self.changed(thing, stat, printed.or(usual)).unwrap_or(0).max(0)
    }

    /// Who takes the Damage of this stat's kind in place of a Character: the latest to be named.
    pub fn stand_in(self, piece: Thing, stat: Stat) -> Option<(u16, Thing)> {
        let is_there = |it: &(u16, Thing)| self.state.characters().contains(it.1);
        let held = self.state.statuses.iter().filter(|it| it.thing == piece && it.stat == stat);
        let mut latest =
            held.filter_map(|it| Some((it.arrival, it.stand_in()?))).filter(is_there).max();
        self.each_standing(stat, piece.into(), |effect, _, scope, arrival| {
            latest = latest.max(
                effect
                    .to()
                    .and_then(|to| Some((arrival, scope.members(&to.group).first()?)))
                    .filter(is_there),
            );
        });
        latest
    }
}
