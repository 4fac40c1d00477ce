//! Summons: bringing them in, and their activations inside their summoner's.

use lanista_core::grid::{Cell, Cells};

use crate::content::CardId;
use crate::event::Event;
use crate::step::{Question, Step};
use crate::unit::{Unit, Units};
use crate::{Look, Play};

impl Look<'_> {
    #[inline]
    pub fn summons_of(self, summoner: Unit) -> Units {
        (self.state.team(summoner.side()) & Units::SUMMONS)
            .such_that(|summon| self.state[summon].summoner == summoner)
    }

    /// The place for another Summon of this card, unless the summoner is at its limit. A place
    /// keeps its card for the whole match, so that its name always means the same.
    pub fn vacancy(self, summoner: Unit, card: CardId) -> Option<Unit> {
        let state = self.state;
        let same = |summon: Unit| state[summon].card == card;
        let free = (summoner.side().units() & Units::SUMMONS) - state.in_play;
        let place = (free & state.carded).such_that(same).first().or((free - state.carded).first());
        place.filter(|_| {
            self.summons_of(summoner).such_that(same).len() < self.game.card(card).limit
        })
    }

    /// Where the innermost ability's Summon can enter.
    pub fn summon_fields(self) -> Cells {
        self.state
            .frame()
            .this
            .map_or(Cells::NONE, |summoner| self.unoccupied_within(self.state[summoner].at, 1))
    }

    pub fn summons_waiting(self) -> Units {
        match self.state.steps.iter().nth(1) {
            Some(Step::Summons { waiting, .. }) => *waiting,
            _ => Units::NONE,
        }
    }
}

impl Play<'_> {
    /// The summoner of the innermost ability, its Summon's card, and the place for it.
    fn summoning(&self) -> Option<(Unit, CardId, Unit)> {
        let frame = self.state.frame();
        let summoner =
            frame.this.filter(|&this| (self.state.in_play & Units::FIELDED).contains(this))?;
        let card = self.game.power(frame.ability).summons?;
        Some((summoner, card, self.look().vacancy(summoner, card)?))
    }

    /// At the limit, or with no field for it, nothing appears (`summon.limit`).
    pub fn offer_summon(&mut self) {
        if self.summoning().is_some() && !self.look().summon_fields().is_empty() {
            self.ask(Question::SummonField);
        }
    }

    pub fn summon(&mut self, cell: Cell) {
        let Some((summoner, card, summon)) = self.summoning() else { return };
        self.forget(summon);
        self.game.enlist(self.state, summon, card);
        self.state[summon].summoner = summoner;
        self.state.enter(summon, cell);
        self.emit(Event::Summoned(summon, cell));
        self.notice_pit(summon);
        self.offer_any_facing(summon);
    }

    /// Nothing that was pending for the last Summon in this place may fall to the new one.
    fn forget(&mut self, summon: Unit) {
        let state = &mut *self.state;
        state.granted -= summon;
        for frame in &mut state.frames {
            frame.gone |= summon;
        }
        for attack in &mut state.attacks {
            attack.targets -= summon;
            attack.hurt -= summon;
            attack.pushed -= summon;
        }
        for step in state.steps.iter_mut() {
            match step {
                Step::Activations { unit, .. }
                | Step::Wake(unit)
                | Step::Turn { unit, .. }
                | Step::WindDown(unit)
                | Step::Expire(unit)
                    if *unit == summon =>
                {
                    *step = Step::Idle;
                }
                Step::Summons { waiting: units, .. } | Step::Each { units, .. } => *units -= summon,
                _ => {}
            }
        }
    }

    /// Those there after On Activation go now. One made by the action has missed its moment.
    #[inline]
    pub fn gather_summons(&mut self, summoner: Unit) {
        self.offer_summons(summoner, self.look().summons_of(summoner));
    }

    #[inline]
    pub fn offer_summons(&mut self, summoner: Unit, waiting: Units) {
        let waiting = waiting & self.state.in_play;
        if !waiting.is_empty() && self.look().goes_on(summoner) {
            self.then([
                Step::Ask(Question::NextSummon(summoner)),
                Step::Summons { summoner, waiting },
            ]);
        }
    }

    pub fn activate_summon(&mut self, summon: Unit) {
        if let Some(Step::Summons { waiting, .. }) = self.state.steps.iter_mut().next() {
            *waiting -= summon;
        }
        if !self.look().activating().any(|unit| unit == summon) && self.has_room(None) {
            self.then([Step::Activations { unit: summon, done: 0 }]);
        }
    }
}
