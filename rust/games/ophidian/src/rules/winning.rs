//! The check for Destruction and for a win (`timing.state-check`), and how a match ends.

use lanista_core::{Ending, Outcome, Seat, Seats};

use crate::ability::{Happening, Moment, Until};
use crate::event::{Event, Rule};
use crate::state::{End, Pool, Victory, Work};
use crate::thing::{Thing, Things};
use crate::{Look, Play};

pub const LAST_WAVE: u16 = 4;
const RIOT: i32 = 15;
const ENOUGH_VP: i32 = 12;

impl Look<'_> {
    /// Those of `players` with the highest score.
    #[inline]
    pub fn leaders(self, players: Things, score: impl Fn(Seat) -> i32) -> Things {
        let best = players.seats().map(&score).max();
        players.seats().filter(|&seat| Some(score(seat)) == best).map(Thing::player).collect()
    }

    /// `end.simultaneous`, `win.order`
    #[inline]
    pub fn sudden_end(self) -> Option<End> {
        let (state, gladiators) = (self.state, self.state.gladiators & self.state.present);
        let mut tests = [Things::NONE; 3];
        for seat in state.survivors().seats() {
            let met = [
                (gladiators - state.of(seat)).is_empty(),
                state.pool(seat, Pool::Cheer) >= RIOT,
                state.pool(seat, Pool::Vp) >= ENOUGH_VP,
            ];
            tests.iter_mut().zip(met).for_each(|(players, is_met)| {
                *players |= Things::of(is_met.then_some(Thing::player(seat)))
            });
        }
        let first = tests.iter().position(|players| !players.is_empty())?;
        let left = tests[first..].iter().fold(tests[first], |left, &players| {
            if (left & players).is_empty() { left } else { left & players }
        });
        Some(End {
            leaders: self.leaders(left, |seat| state.pool(seat, Pool::Vp)),
            by: [Victory::Annihilation, Victory::Riot, Victory::Twelve][first],
        })
    }

    pub fn rule_of(self, end: End) -> Rule {
        match end.by {
            _ if self.state.cut.is_some() => "end.action-cap",
            Victory::WaveCap => "end.wave-cap",
            _ if end.leaders.len() > 1 => "end.simultaneous",
            Victory::Annihilation => "win.annihilation",
            Victory::Riot => "win.riot",
            Victory::Twelve => "win.twelve",
            Victory::Points => "win.points",
            Victory::DeckOut => "win.deck-out",
        }
    }

    pub fn outcome(self, end: End) -> Outcome {
        let (ending, winners) = match end.leaders.seats().next() {
            _ if self.state.cut.is_some() || end.by == Victory::WaveCap => {
                (Ending::Capped, Seats::NONE)
            }
            Some(seat) if end.leaders.len() == 1 => (Ending::Won, Seats::only(seat)),
            _ => (Ending::Drawn, Seats::NONE),
        };
        let looping = self.state.cut.and_then(|cut| cut.ability).map(|power| power.0);
        Outcome {
            ending,
            winners,
            first: Seats::only(self.state.opener),
            rounds: self.state.wave,
            rule: self.rule_of(end),
            looping,
        }
    }
}

impl Play<'_> {
    pub fn finish(&mut self, end: End) {
        self.state.work.end = Some(end);
        self.emit(|look| Event::Ended(end, look.state.cut, look.rule_of(end)));
    }

    /// Leaves a finished match with nothing under way, and no card in the air.
    pub fn drop_work(&mut self) {
        while let Some(frame) = self.state.work.frames.pop() {
            frame.card.into_iter().for_each(|card| self.put_in_discard_pile(frame.owner, card));
        }
        self.state.work = Work { end: self.state.work.end, ..Work::default() };
    }

    pub fn check(&mut self) {
        loop {
            let [dying, raging] = self.look().dying_and_raging();
            if dying.is_empty() {
                let fresh = raging - std::mem::replace(&mut self.state.raging, raging);
                fresh.iter().for_each(|piece| self.enrage(piece));
                if !self.settle_players() {
                    return;
                }
            } else if self.reprieve(dying) {
                return;
            } else {
                let cause = self.state.work.cause;
                self.destroy_together(dying, |own| own.hurt_by.or(cause).unwrap_or(own.owner));
            }
        }
    }

    /// A blow that a Character has outlived earns no credit later (`score.credit`), and does not keep
    /// the next from being replaced.
    #[inline]
    fn forget_blows(&mut self) {
        self.state.work.reprieved = Things::NONE;
        std::mem::take(&mut self.state.work.hurt)
            .iter()
            .for_each(|piece| self.state[piece].hurt_by = None);
    }

    fn enrage(&mut self, piece: Thing) {
        self.emit(|look| Event::Did(look.name(piece), "is Raging", "rage.threshold"));
        self.tell(Happening::new(Moment::Enraged, piece));
    }

    /// Begins a replacement for one of the dying, if there is one. It ends with a check of its own.
    fn reprieve(&mut self, dying: Things) -> bool {
        let look = self.look();
        let may =
            look.has_room() && !self.state.indexes.listeners[Moment::WouldFall.index()].is_empty();
        let found = (dying - self.state.work.reprieved)
            .iter()
            .filter(|_| may)
            .find_map(|it| Some((it, look.replacement(it)?)));
        let Some((dying, (piece, slot, frame))) = found else { return false };
        self.state.work.reprieved |= dying;
        self.use_ability(piece, slot, frame);
        true
    }

    /// Ends the match or puts a player out. Returns whether that calls for another check.
    #[inline]
    fn settle_players(&mut self) -> bool {
        self.forget_blows();
        if let Some(end) = self.look().sudden_end() {
            self.finish(end);
            return false;
        }
        // `end.in-play-only`, `rest.short-deck`
        let state = &*self.state;
        let beaten =
            state.survivors().seats().find(|&seat| (state.of(seat) & state.gladiators).is_empty());
        let Some(seat) =
            beaten.or_else(|| state.work.starved.iter().copied().find(|&seat| state.is_in(seat)))
        else {
            return false;
        };
        if state.survivors().len() == 2 {
            self.finish(End {
                leaders: state.survivors().without(Thing::player(seat)),
                by: Victory::DeckOut,
            });
            return false;
        }
        self.eliminate(seat);
        true
    }

    /// `multi.elimination`
    fn eliminate(&mut self, seat: Seat) {
        self.emit(|look| Event::Did(look.player(seat), "is out", "multi.elimination"));
        let (player, owned) = (
            Thing::player(seat),
            self.state.in_play().such_that(|piece| self.state[piece].owner == seat),
        );
        self.state.present = self.state.present.without(player) - owned;
        self.state.passes = 0;
        for piece in owned.iter() {
            if !self.state.gladiators.contains(piece) {
                self.put_in_discard_pile(seat, self.state[piece].card);
            }
            self.leave_play(piece);
        }
        // What was to last until it gained Momentum would last for ever.
        self.end_statuses(|status| status.thing == player || status.until == Until::Momentum(seat));
        self.state
            .of(seat)
            .iter()
            .for_each(|piece| self.give_control(piece, self.state[piece].owner));
    }

    /// `win.points`, `win.extra-waves`, `end.overtime`
    pub fn compare_points(&mut self, is_last_chance: bool) {
        let leaders =
            self.look().leaders(self.state.survivors(), |seat| self.state.pool(seat, Pool::Vp));
        if self.state.wave >= LAST_WAVE && (leaders.len() == 1 || is_last_chance) {
            self.finish(End {
                leaders,
                by: if leaders.len() == 1 { Victory::Points } else { Victory::WaveCap },
            });
        }
    }
}
