//! The clear turn, and Tactics.

use lanista_core::{Illegal, require};

use crate::ability::{Frame, Price, Stat};
use crate::content::Tactic;
use crate::model::{Model, Models, Side};
use crate::step::Question;
use crate::{Look, Play};

/// The rules that the rulebook's Tactics carry out. A refusal cannot cite a card's own string.
const PRINTED_TACTICS: [&str; 9] = [
    "tactic.maneuver",
    "tactic.recover",
    "tactic.incite",
    "magnus.rouse",
    "legio.maniple",
    "morituri.cleopatras-gift",
    "morituri.offering",
    "zephyri.ambush",
    "zephyri.blood-brothers",
];

impl<'a> Look<'a> {
    /// Cites a Tactic's own rule, if it has one, for a refusal by the words of its card.
    pub fn citing(self, tactic: Option<u8>, why: Illegal) -> Illegal {
        let tactic =
            tactic.filter(|_| why.rule == "card.parts").and_then(|it| self.tactic(it).ok());
        let own = tactic.and_then(|it| self.game.power(it.power).rule.as_deref());
        let rule = PRINTED_TACTICS.into_iter().find(|&rule| own == Some(rule));
        Illegal { rule: rule.unwrap_or(why.rule), ..why }
    }

    /// Those of every cohort, and then its Ludus's (`tactic.when`).
    #[inline]
    pub fn tactics(self, side: Side) -> impl Iterator<Item = &'a Tactic> {
        self.game
            .format
            .tactics
            .iter()
            .chain(self.benefits(side).into_iter().flat_map(|ludus| &ludus.tactics))
    }

    pub fn tactic(self, number: u8) -> Result<&'a Tactic, Illegal> {
        let lacking =
            Illegal { rule: "ludus.threshold", reason: "your cohort does not have that Tactic" };
        self.tactics(self.state.active).nth(number.into()).ok_or(lacking)
    }

    pub fn tactic_frame(self, number: u8, tactic: &Tactic, this: Option<Model>) -> Frame {
        Frame { tactic: Some(number), ..Frame::new(tactic.power, this, self.state.active) }
    }

    /// Those that the Tactic is for, whether or not they can take it now.
    fn fitting(self, number: u8, tactic: &Tactic) -> Models {
        let frame = self.tactic_frame(number, tactic, None);
        tactic.who.as_ref().map_or(Models::NONE, |who| self.scope(&frame).in_play(who))
    }

    fn check_taker(self, number: u8, tactic: &Tactic, model: Option<Model>) -> Result<(), Illegal> {
        let frame = self.tactic_frame(number, tactic, model);
        if let Some(model) = model {
            let is_used_up = self.state.work.turn.affected[usize::from(number)].contains(model);
            require(
                !is_used_up,
                "card.parts",
                "that Tactic has been used on it in this clear turn",
            )?;
            self.check_fatigue(model, self.game.power(tactic.power).price.fatigue)?;
        }
        require(self.meets_condition(&frame), "card.parts", "its condition does not hold")?;
        self.check_first_choice(&frame)
    }

    pub fn check_subject(self, number: u8, model: Model) -> Result<(), Illegal> {
        let tactic = self.tactic(number)?;
        require(
            self.fitting(number, tactic).contains(model),
            "card.parts",
            "that Tactic is not for that model",
        )?;
        self.check_taker(number, tactic, Some(model))
    }

    pub fn subjects(self, number: u8) -> impl Iterator<Item = Model> {
        self.tactic(number).into_iter().flat_map(move |tactic| {
            self.fitting(number, tactic)
                .iter()
                .filter(move |&model| self.check_taker(number, tactic, Some(model)).is_ok())
        })
    }

    pub fn check_tactic(self, number: u8) -> Result<(), Illegal> {
        let tactic = self.tactic(number)?;
        let power = self.game.power(tactic.power);
        let is_used_up = power.limit.is_some() && self.state.work.turn.tactics >> number & 1 == 1;
        require(!is_used_up, "card.parts", "that Tactic is once in a clear turn")?;
        // `favor.tactics-unlimited`
        self.check_pool(self.state.active, power.price.favor)?;
        match tactic.who {
            Some(_) => require(
                self.subjects(number).next().is_some(),
                "card.parts",
                "there is no model to use it on",
            ),
            None => self.check_taker(number, tactic, None),
        }
    }

    /// `wild.must`
    #[inline]
    pub fn beasts_to_go_wild(self) -> Models {
        (self.state.work.turn.wild & self.state.in_play).such_that(|beast| self.goes_wild(beast))
    }
}

impl Play<'_> {
    /// `clear.remove`, `lms.clear`, `pool.zone-income`
    pub fn refresh_cohort(&mut self) {
        let (side, cohort) = (self.state.active, self.state.cohort(self.state.active));
        // Not by a count: a reprieve may have ended since the turn began.
        let is_last = !self.state.work.turn.eligible.is_empty();
        for body in (cohort - self.state.mounted).iter() {
            let fully = self
                .state
                .pair(body)
                .iter()
                .any(|model| self.look().has(model, Stat::FullRecovery));
            let (levels, rule) = if is_last {
                (-2, "lms.clear")
            } else {
                (if fully { -2 } else { -1 }, "clear.remove")
            };
            self.tire(body, levels, rule);
        }
        let look = self.look();
        let (zones, beasts) = (
            look.zones().filter(|zone| look.controls(side, zone)).count(),
            cohort.such_that(|it| look.card(it).kind.is_beast()),
        );
        self.state.work.turn.wild = beasts;
        self.earn(side, zones as i32, None, "zone.clear-favor");
    }

    pub fn pick_tactic(&mut self, number: u8) {
        match self.look().tactic(number) {
            Ok(Tactic { who: Some(_), .. }) => self.ask(Question::Subject(number)),
            _ => self.use_tactic(number, None),
        }
    }

    pub fn use_tactic(&mut self, number: u8, model: Option<Model>) {
        let Ok(tactic) = self.game.look(self.state).tactic(number) else { return };
        let frame = self.look().tactic_frame(number, tactic, model);
        let (power, turn) = (self.game.power(frame.ability), &mut self.state.work.turn);
        turn.tactics |= 1 << number;
        turn.affected[usize::from(number)] |= Models::of(model.filter(|_| power.once_per_model));
        self.begin(frame);
        self.change_pool(frame.side, -power.price.favor, "favor.tactics-unlimited");
        model.into_iter().for_each(|model| {
            self.pay(model, frame.side, Price { favor: 0, ..power.price }, "tactic.when")
        });
    }
}
