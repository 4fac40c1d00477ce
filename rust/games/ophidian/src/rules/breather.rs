//! The end of a Wave, and the Breather.

use lanista_core::{Illegal, Seat, Seats, require};

use crate::ability::{Moment, Stat, Until};
use crate::content::{Kind, Number, PyreWounds, ReinforcementPace};
use crate::event::{Event, Rule};
use crate::piles::Pile;
use crate::state::{Fallen, Phase, Pool};
use crate::step::{Part, Question, Step};
use crate::thing::{Thing, Things};
use crate::{Look, Play};

const PROMOTIONS: u8 = 2;

impl Look<'_> {
    /// `breather.most-wounds`
    fn wounds_of(self, seat: Seat) -> i32 {
        let counted = |fallen: &Fallen| match self.game.card(fallen.card).faces
            [usize::from(fallen.face)]
        .numbers[Stat::Life.index()]
        {
            Number::Fixed(life) if self.game.options.pyre == PyreWounds::Life => life,
            _ => fallen.wounds,
        };
        let living = (self.state.of(seat) & self.state.gladiators)
            .iter()
            .map(|piece| self.state[piece].wounds);
        living.chain(self.state[seat].pyre.iter().map(counted)).map(i32::from).sum()
    }

    pub fn bottom_rule(self) -> Rule {
        if self.state.phase == Phase::Setup { "setup.bottom-two" } else { "regenerate.bottom" }
    }

    pub fn placing_rule(self) -> Rule {
        if self.state.phase == Phase::Setup { "setup.arrange" } else { "maneuver.free" }
    }

    /// The next card to be decided in Maintain: hosts come before their Pumps.
    pub fn next_to_maintain(self, open: Things) -> Option<Thing> {
        (open - self.state.pumps).first().or_else(|| {
            open.iter().find(|&pump| self.state[pump].host.is_none_or(|host| !open.contains(host)))
        })
    }

    pub fn check_maintaining(self, seat: Seat, piece: Thing) -> Result<(), Illegal> {
        require(
            self.stat(piece, Stat::Maintain) <= self.state.pool(seat, Pool::Resources),
            "maintain.pay",
            "you have too few Resources",
        )
    }

    /// `rest.promotion`
    #[inline]
    pub fn has_next_face(self, piece: Thing) -> bool {
        usize::from(self.state[piece].face) + 1 < self.card(piece).faces.len()
    }

    pub fn check_promotion(
        self,
        seat: Seat,
        piece: Thing,
        done: Things,
        promoted: u8,
    ) -> Result<(), Illegal> {
        require(
            (self.state.of(seat) & self.state.gladiators).contains(piece),
            "promote.two",
            "that is not a Gladiator of yours",
        )?;
        require(
            !done.contains(piece) || self.state[piece].face > 0,
            "reinforce.no-promotion",
            "it has only just arrived",
        )?;
        require(
            !done.contains(piece) && promoted < PROMOTIONS,
            "promote.two",
            "you may Promote two different Gladiators, once each",
        )?;
        require(self.has_next_face(piece), "rest.promotion", "it has no higher Level")
    }

    /// `rest.reinforcement-slots`
    pub fn check_reinforcing(self, seat: Seat, at: u8, reinforced: u8) -> Result<(), Illegal> {
        let (state, rule) = (self.state, "rest.reinforcement-slots");
        require(
            usize::from(at) < state[seat].stack.len(),
            "reinforce.enter",
            "that is not in your Stack",
        )?;
        require(
            (state.of(seat) & state.gladiators).len() < state[seat].team,
            rule,
            "you have as many Gladiators as you started with",
        )?;
        require(
            reinforced == 0 || self.game.options.reinforcements == ReinforcementPace::Any,
            rule,
            "only one may come in each Breather",
        )?;
        require(
            !(Things::PIECES - state.present - state.gone).is_empty(),
            rule,
            "lanista has room for 60 cards in play",
        )
    }
}

impl Play<'_> {
    pub fn end_wave(&mut self) {
        self.renew_deed();
        self.emit(|look| {
            Event::Count(
                look.player(look.state.momentum),
                "has ended Wave",
                look.state.wave.into(),
                "",
                "pass.wave-end",
            )
        });
        self.then([
            Step::Tell(Moment::WaveEnd),
            Step::Expire(Until::Wave),
            Step::DetermineMomentum,
        ]);
    }

    /// `breather.steps`, `breather.tie-cheer`, `breather.tie-die`, `timing.until-breather`
    pub fn determine_momentum(&mut self) {
        self.compare_points(i32::from(self.state.wave) >= self.game.options.wave_cap.0);
        if self.state.work.end.is_some() {
            return;
        }
        (self.state.phase, self.state.work.cause) = (Phase::Breather, None);
        self.renew_deed();
        let look = self.look();
        let tied = look
            .leaders(look.leaders(self.state.survivors(), |seat| look.wounds_of(seat)), |seat| {
                self.state.pool(seat, Pool::Cheer)
            });
        let leader = self.roll_off(tied);
        self.state.momentum = leader;
        self.emit(|look| {
            Event::Did(
                look.player(leader),
                "has Momentum for the Breather and the next Wave",
                "breather.most-wounds",
            )
        });
        self.then([
            Step::Tell(Moment::Determine),
            Step::Tell(Moment::Regenerate),
            Step::Everybody(Part::Regenerate),
            Step::Tell(Moment::Maintain),
            Step::Everybody(Part::Maintain),
            Step::Overtime,
            Step::Tell(Moment::Promote),
            Step::Everybody(Part::Promote),
            Step::Tell(Moment::Maneuver),
            Step::Everybody(Part::Maneuver),
            Step::NextWave,
        ]);
        self.expire(Until::Momentum(leader));
    }

    pub fn take_part(&mut self, part: Part, seat: Seat) {
        let own = self.state.of(seat);
        self.state.work.cause = None;
        self.then([Step::Check, Step::Sweep]);
        match part {
            Part::OpeningHand => self.refill(seat),
            Part::Regenerate => {
                (own & self.state.set)
                    .iter()
                    .for_each(|piece| self.set(piece, false, "regenerate.unset"));
                self.then([Step::Refill(seat), Step::Resupply(seat)]);
                self.offer_keep(seat, 0);
            }
            Part::Maintain => self.maintain(
                seat,
                own.such_that(|piece| self.look().card(piece).kind != Kind::Gladiator),
                Things::NONE,
            ),
            Part::Promote => self.ask(
                seat,
                Question::Promote { done: Things::NONE.into(), promoted: 0, reinforced: 0 },
            ),
            Part::Maneuver => self.offer_placing(seat, own & self.state.characters()),
        }
    }

    /// `regenerate.discard`
    #[inline]
    pub fn offer_keep(&mut self, seat: Seat, at: u8) {
        if usize::from(at) < self.state[seat].piles.len(Pile::Hand) {
            self.ask(seat, Question::Keep(at));
        }
    }

    /// `regenerate.draw`, `setup.draw-nine`, `rest.big-hand`
    pub fn refill(&mut self, seat: Seat) {
        let (look, player) = (self.look(), Thing::player(seat));
        let count = look.stat(player, Stat::HandSize) + look.stat(player, Stat::BonusCards)
            - self.state[seat].piles.len(Pile::Hand) as i32;
        self.draw(
            seat,
            count,
            if self.state.phase == Phase::Setup { "setup.draw-nine" } else { "regenerate.draw" },
        );
        if !self.state.work.starved.contains(&seat) {
            self.offer_bottom(seat);
        }
    }

    #[inline]
    pub fn offer_bottom(&mut self, seat: Seat) {
        if self.state[seat].piles.len(Pile::Hand) as i32
            > self.look().stat(Thing::player(seat), Stat::HandSize)
        {
            self.ask(seat, Question::Bottom);
        }
    }

    /// The later card lies lowest.
    pub fn put_on_the_bottom(&mut self, seat: Seat, at: u8) {
        let held = self.state[seat].piles.take_from_hand_unseen(at.into(), seat);
        self.state[seat].piles.add(Pile::Bottom, held);
        let rule = self.look().bottom_rule();
        self.emit(|look| Event::Did(look.player(seat), "puts a card on the bottom", rule));
        self.emit(|_| Event::Card {
            seat,
            verb: "has put",
            card: held.card(),
            after: " there",
            seats: Seats::only(seat),
            rule,
        });
        self.offer_bottom(seat);
    }

    /// `regenerate.resources`
    pub fn resupply(&mut self, seat: Seat) {
        let change = 11 + i32::from(self.state.wave) - self.state.pool(seat, Pool::Resources);
        self.change_pool(seat, Pool::Resources, change, "regenerate.resources");
    }

    /// Asks about the next card, or lets all the unpaid go together (`rest.maintain-choice`).
    pub fn maintain(&mut self, seat: Seat, mut open: Things, mut dropped: Things) {
        while let Some(piece) = self.look().next_to_maintain(open) {
            let is_on_a_dropped_card =
                self.state[piece].host.is_some_and(|host| dropped.contains(host));
            if self.look().card(piece).can_be_maintained && !is_on_a_dropped_card {
                return self
                    .ask(seat, Question::Maintain { open: open.into(), dropped: dropped.into() });
            }
            (open, dropped) = (open.without(piece), dropped | piece.into());
        }
        for piece in dropped.iter() {
            self.emit(|look| {
                Event::Did(
                    look.name(piece),
                    "is not Maintained",
                    if look.card(piece).can_be_maintained {
                        "maintain.unpaid"
                    } else {
                        "maintain.cannot"
                    },
                )
            });
        }
        self.destroy_together(dropped, |_| seat);
    }

    /// `promote.face`, `promote.heal`
    pub fn promote(&mut self, piece: Thing) {
        if self.look().has_next_face(piece) {
            (self.state[piece].face, self.state[piece].used) = (self.state[piece].face + 1, [0; 3]);
            self.game.reindex(self.state);
            self.emit(|look| {
                Event::Count(
                    look.name(piece),
                    "is Promoted to Level",
                    look.face(piece).level.into(),
                    "",
                    "promote.face",
                )
            });
            self.heal(piece, 1, "promote.heal");
        }
    }

    /// `setup.arrange`, `maneuver.free`
    pub fn offer_placing(&mut self, seat: Seat, left: Things) {
        if !left.is_empty() {
            self.ask(seat, Question::Place(left.into()));
        }
    }
}
