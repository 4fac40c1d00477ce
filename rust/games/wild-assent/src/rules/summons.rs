//! Summons: bringing them in, and their activations inside their summoner's.

use lanista_core::grid::{Cell, Cells};

use crate::content::CardId;
use crate::event::Event;
use crate::step::{Question, Step};
use crate::unit::{Side, Unit, Units};
use crate::{Look, Play};

impl Look<'_> {
    #[inline]
    pub fn summons_of(self, summoner: Unit) -> Units {
        (self.state.team(summoner.side()) & Units::SUMMONS)
            .such_that(|summon| self.state[summon].summoner == summoner)
    }

    /// The place for another Summon of this card, unless the summoner is at its limit. A place
    /// keeps its card for the whole match, so that its name always means the same. One that is
    /// still spoken of is taken again only if no other can be spared.
    pub fn vacancy(self, summoner: Unit, card: CardId) -> Option<Unit> {
        let (state, side) = (self.state, summoner.side());
        let same = |summon: Unit| state[summon].card == card;
        if self.summons_of(summoner).such_that(same).len() >= self.game.card(card).limit {
            return None;
        }
        let free = (side.units() & Units::SUMMONS) - state.in_play;
        let (used, unused) = ((free & state.carded).such_that(same), free - state.carded);
        if used.is_empty() {
            return unused.first();
        }
        let has_spare = || usize::from(unused.len()) > self.places_for_others(side, card);
        (used - self.spoken_of())
            .first()
            .or_else(|| unused.first().filter(|_| has_spare()))
            .or(used.first())
    }

    /// Those whose attacks are in progress, whose falls are being answered, or who may yet answer.
    fn spoken_of(self) -> Units {
        let attackers = self.state.attacks.iter().map(|attack| attack.attacker).collect();
        self.state.steps.iter().fold(attackers, |all: Units, step| match *step {
            Step::Announce { units, .. } => all | units,
            Step::Triggers { it, holders, .. } => all | holders | it.into(),
            _ => all,
        })
    }

    /// The most places that a side could need for Summons of other cards than this.
    fn places_for_others(self, side: Side, card: CardId) -> usize {
        let mut places = 0;
        for unit in (self.state.team(side) & Units::FIELDED).iter() {
            self.each_ability(unit, u64::MAX, |_, id| {
                let other = self.game.power(id).summons.filter(|&it| it != card);
                places += other.map_or(0, |it| usize::from(self.game.card(it).limit));
            });
        }
        places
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
        state.ledger.clear(summon.into(), |_| true);
        for frame in &mut state.frames {
            frame.gone |= summon;
        }
        state.attacks.iter_mut().for_each(|attack| attack.forget(summon));
        state.readings.iter_mut().flatten().for_each(|reading| reading.units -= summon);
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
