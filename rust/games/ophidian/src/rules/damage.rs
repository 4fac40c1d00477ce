//! Damage, wounds, Rage and Destruction.

use lanista_core::Seat;

use crate::ability::{DamageKind, Happening, Moment, Period, Stat};
use crate::content::PatronScore;
use crate::event::{Event, Rule};
use crate::state::{Fallen, Piece, Pool};
use crate::thing::{MAX_PIECES, Thing, Things};
use crate::{Look, Play};

/// Damage whose amount and target are settled.
#[derive(Clone, Copy)]
pub struct Blow {
    source: Thing,
    target: Thing,
    amount: i32,
    kind: DamageKind,
}

impl Look<'_> {
    /// `rage.threshold`
    #[inline]
    pub fn is_raging(self, piece: Thing) -> bool {
        self.has_reached(piece, Stat::Rage)
    }

    /// `damage.destroyed`
    #[inline]
    pub fn is_dying(self, piece: Thing) -> bool {
        self.has_reached(piece, Stat::Life)
    }

    /// Every check asks this, so those that no ability touches are settled in one pass.
    #[inline]
    pub fn dying_and_raging(self) -> [Things; 2] {
        let (state, mut found) = (self.state, [Things::NONE; 2]);
        let touched = state.characters() & (self.touched(Stat::Life) | self.touched(Stat::Rage));
        for piece in (state.characters() - touched).iter() {
            let limits = state.indexes.limits[piece.index()];
            for (found, limit) in found.iter_mut().zip(limits) {
                *found |= Things::of((state[piece].wounds >= limit).then_some(piece));
            }
        }
        let dying = found[0] | touched.such_that(|piece| self.is_dying(piece));
        let raging = found[1] | touched.such_that(|piece| self.is_raging(piece));
        debug_assert_eq!(dying, state.characters().such_that(|piece| self.is_dying(piece)));
        debug_assert_eq!(raging, state.characters().such_that(|piece| self.is_raging(piece)));
        [dying, raging]
    }

    /// Whether its wounds have reached its Life or its Rage.
    #[inline(always)]
    fn has_reached(self, piece: Thing, stat: Stat) -> bool {
        let wounds = self.state[piece].wounds;
        if self.touched(stat).contains(piece) {
            self.optional_stat(piece, stat).is_some_and(|limit| i32::from(wounds) >= limit)
        } else {
            wounds >= self.state.indexes.limits[piece.index()][stat.index()]
        }
    }

    /// What abilities add for Damage of any kind, and of this one.
    #[inline]
    fn for_kind(self, thing: Thing, first: Stat, kind: DamageKind) -> i32 {
        self.bonus(thing, first) + self.bonus(thing, first.plus(kind.index()))
    }

    #[inline]
    pub fn dealt(self, source: Thing, amount: i32, kind: DamageKind) -> i32 {
        let own =
            if source.seat().is_some() { 0 } else { self.for_kind(source, Stat::Deals, kind) };
        amount
            + own
            + self.for_kind(Thing::player(self.state.controller(source)), Stat::Deals, kind)
    }

    /// `shield.reduces`
    #[inline]
    pub fn blow(
        self,
        source: Thing,
        target: Thing,
        amount: i32,
        kind: DamageKind,
        shield: i32,
    ) -> Blow {
        let amount = self.dealt(source, amount, kind) - shield;
        if amount <= 0 {
            return Blow { source, target, amount: 0, kind };
        }
        let stand_ins = [Stat::Passes, Stat::Passes.plus(kind.index())]
            .into_iter()
            .filter(|&stat| self.touched(stat).contains(target));
        let target = stand_ins
            .filter_map(|stat| self.stand_in(target, stat))
            .max()
            .map_or(target, |it| it.1);
        Blow {
            source,
            target,
            amount: (amount + self.for_kind(target, Stat::Takes, kind)).max(0),
            kind,
        }
    }
}

impl Play<'_> {
    /// What prevention is left comes off first.
    pub fn land(&mut self, Blow { source, target, mut amount, kind }: Blow) {
        let wards = [Stat::Ward, Stat::Ward.plus(kind.index())];
        if self.state.indexes.statuses & (wards[0].bit() | wards[1].bit()) != 0 {
            for ward in self
                .state
                .statuses
                .iter_mut()
                .filter(|it| it.thing == target && wards.contains(&it.stat))
            {
                let prevented = amount.min(ward.value.into());
                (amount, ward.value) = (amount - prevented, ward.value - prevented as i8);
            }
            self.end_statuses(|it| wards.contains(&it.stat) && it.value == 0);
        }
        if amount > 0 {
            self.wound(target, amount, self.state.controller(source));
            let news = Happening {
                other: Some(source),
                kind,
                amount: amount.min(99) as u8,
                ..Happening::new(Moment::Damaged, target)
            };
            self.tell(news);
            self.tell(Happening {
                moment: Moment::Hurts,
                subject: source,
                other: Some(target),
                ..news
            });
        }
        if amount > 0 || matches!(kind, DamageKind::Attack | DamageKind::Direct) {
            self.emit(|look| Event::Damage {
                target: look.name(target),
                kind,
                amount,
                wounds: look.state[target].wounds,
                life: look.stat(target, Stat::Life),
            });
        }
    }

    #[inline]
    fn wound(&mut self, piece: Thing, wounds: i32, by: Seat) {
        self.state.work.hurt |= piece;
        let piece = &mut self.state[piece];
        (piece.wounds, piece.hurt_by) =
            ((i32::from(piece.wounds) + wounds).min(250) as u8, Some(by));
    }

    /// Wounds that are not Damage.
    pub fn add_wounds(&mut self, piece: Thing, wounds: i32, by: Seat) {
        if wounds > 0 {
            self.wound(piece, wounds, by);
            self.emit(|look| {
                Event::Count(
                    look.name(piece),
                    "gains",
                    wounds,
                    if wounds == 1 { "wound" } else { "wounds" },
                    "damage.wounds-stay",
                )
            });
        }
    }

    pub fn heal(&mut self, piece: Thing, wounds: i32, rule: Rule) {
        if let wounds @ 1.. = wounds.min(self.state[piece].wounds.into()) {
            self.state[piece].wounds -= wounds as u8;
            self.emit(|look| {
                Event::Count(
                    look.name(piece),
                    "Heals",
                    wounds,
                    if wounds == 1 { "wound" } else { "wounds" },
                    rule,
                )
            });
        }
    }

    pub fn destroy(&mut self, piece: Thing, by: Seat) {
        self.destroy_together(self.state.present & piece.into(), |_| by);
    }

    /// Each falls as it stood before any of them did, with the worth and the abilities that it had.
    pub fn destroy_together(&mut self, pieces: Things, by: impl Fn(&Piece) -> Seat) {
        let mut worth = [0; MAX_PIECES];
        for piece in (pieces & self.state.gladiators).iter() {
            worth[piece.index()] = self.look().stat(piece, Stat::Vp) as u16;
        }
        self.keep_blank(pieces);
        for piece in pieces.iter() {
            if self.state.present.contains(piece) {
                self.fall(piece, by(&self.state[piece]), worth[piece.index()].into());
            }
        }
    }

    /// What takes an ability from a card ends as the card leaves, so the ability is used up instead.
    fn keep_blank(&mut self, leaving: Things) {
        if self.look().touched(Stat::Blank).is_empty() {
            return;
        }
        for piece in self.state.in_play().iter() {
            let look = self.look();
            if leaving.iter().any(|other| look.rests_on(piece, other)) {
                let powers = look.face(piece).powers.iter();
                let lost = powers.filter(|it| look.is_blank(&look.frame_for(piece, it.0, it.1)));
                let slots = lost.fold(0, |all, it| all | 1 << it.0);
                self.state[piece].used[Period::Match.index()] |= slots;
            }
        }
    }

    /// `zone.destroy`, `damage.minion-destroyed`, `damage.pyre`
    fn fall(&mut self, piece: Thing, by: Seat, worth: i32) {
        let (own, is_gladiator) = (self.state[piece], self.state.gladiators.contains(piece));
        self.emit(|look| {
            Event::Did(
                look.name(piece),
                "is Destroyed",
                if is_gladiator { "damage.pyre" } else { "zone.destroy" },
            )
        });
        if is_gladiator {
            self.state[own.owner].pyre.push(Fallen {
                card: own.card,
                face: own.face,
                wounds: own.wounds,
            });
            self.score(piece, by, worth);
        } else {
            self.put_in_discard_pile(own.owner, own.card);
        }
        self.tell(Happening {
            other: Some(Thing::player(by)),
            ..Happening::new(Moment::Destroyed, piece)
        });
        self.leave_play(piece);
    }

    /// `score.current-face`, `score.patron`, `score.credit`, `multi.vp-pool`
    fn score(&mut self, piece: Thing, by: Seat, worth: i32) {
        let (owner, discount) = (self.state[piece].owner, self.state[piece].discount);
        let discount =
            if self.game.options.patron == PatronScore::Discounted { discount.into() } else { 0 };
        let vp = (worth - discount).max(0);
        if by != owner && self.state.is_in(by) {
            let waiting = std::mem::take(&mut self.state[owner].unclaimed);
            self.change_pool(by, Pool::Vp, vp, "damage.scores");
            self.change_pool(by, Pool::Vp, waiting.into(), "multi.vp-pool");
        } else if self.state.survivors().len() == 2 {
            self.change_pool(self.state.after(owner), Pool::Vp, vp, "score.credit");
        } else {
            self.state[owner].unclaimed += vp as u16;
            self.emit(|look| {
                Event::Count(
                    look.player(owner),
                    "has",
                    look.state[owner].unclaimed.into(),
                    "VP waiting to be claimed",
                    "multi.vp-pool",
                )
            });
        }
    }
}
