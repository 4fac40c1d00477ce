//! Moves that a player steers.

use lanista_core::plane::{INCH, Path, Point};
use serde::{Deserialize, Serialize};

use super::Window;
use super::terrain::RING;
use crate::ability::{Moment, Stat};
use crate::action::MAX_POINTS;
use crate::event::{Event, Rule};
use crate::model::{Fatigue, Model, Side};
use crate::step::{Question, Step};
use crate::{Look, Play};

/// Why a model moves, which settles how far and how.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Errand {
    /// A Move Action in its own activation. `owes` is fatigue to be paid at its end.
    Activation {
        owes: bool,
    },
    /// Any other move of up to MOV.
    Granted,
    Reaction,
    Reposition,
    FollowUp(Model),
    /// The heading is whether it must go toward, and whom from or toward.
    Effect {
        inches: u8,
        heading: Option<(bool, Model)>,
    },
}

impl Errand {
    #[inline]
    pub fn heading(self) -> Option<(bool, Model)> {
        match self {
            Self::FollowUp(defender) => Some((true, defender)),
            Self::Effect { heading, .. } => heading,
            _ => None,
        }
    }

    #[inline]
    pub fn rule(self) -> Rule {
        match self {
            Self::Activation { .. } | Self::Granted | Self::Reaction => "move.distance",
            Self::Reposition => "box.reposition",
            Self::FollowUp(_) => "push.follow-up",
            Self::Effect { .. } => "card.parts",
        }
    }
}

impl Look<'_> {
    #[inline]
    pub fn allowance(self, model: Model, errand: Errand) -> i32 {
        match errand {
            Errand::Activation { .. } | Errand::Granted | Errand::Reaction => self.mov(model),
            Errand::Reposition => 3 * INCH,
            Errand::FollowUp(_) => (1 + self.bonus(model, Stat::FollowUp)).max(0) * INCH,
            Errand::Effect { inches, .. } => i32::from(inches) * INCH,
        }
    }
}

impl Play<'_> {
    /// A Move Action, with its windows for reactions (`timing.move-after-opportunity`).
    pub fn declare_move(&mut self, model: Model, chooser: Side, errand: Errand) {
        let model = self.state.body(model);
        self.then([
            Step::OfferReaction(Window::Declared(model)),
            Step::Walk { model, chooser, errand },
            Step::Announce(Moment::MoveResolved, model),
            Step::OfferReaction(Window::Moved(model)),
        ]);
        self.announce(Moment::MoveDeclared, model);
    }

    /// `fatigue.exhausted-no-action`
    pub fn grant_move_action(&mut self, model: Model, chooser: Side) {
        if self.state[model].fatigue != Fatigue::Exhausted {
            self.declare_move(model, chooser, Errand::Granted);
        }
    }

    pub fn offer_move(&mut self, model: Model, chooser: Side, errand: Errand) {
        if (self.state.in_play - self.state.work.lifted).contains(model) {
            self.ask(Question::Go { model, chooser, errand });
        }
    }

    /// Goes to the last of `points`, which have passed the check. With none, it stays.
    pub fn walk(&mut self, model: Model, errand: Errand, points: &[Point]) {
        let body = self.state.body(model);
        if self.table.is_logged() {
            let (verb, rule) = match errand {
                Errand::FollowUp(_) => ("follows up", errand.rule()),
                Errand::Reposition => ("Repositions", errand.rule()),
                _ => ("moves", errand.rule()),
            };
            let path = self.look().mover(model, errand).path(points);
            self.report_path(
                body,
                &path.unwrap_or_else(|_| Path::new(self.state[body].at, points.iter().copied())),
                verb,
                rule,
            );
        }
        points.last().into_iter().for_each(|&to| self.relocate(body, to));
        if let Errand::Activation { owes } = errand {
            self.tire(body, owes.into(), "timing.cost-first");
            self.displace_overlapped(body);
        }
    }

    pub fn report_path(&mut self, model: Model, path: &Path, verb: &'static str, rule: Rule) {
        for points in path.waypoints().chunks(MAX_POINTS) {
            self.emit(Event::Waypoints(model, points.iter().copied().collect()));
        }
        self.emit(Event::Moved { model, verb, to: path.end(), distance: path.length, rule });
    }

    /// Puts a base at a point, with whoever shares it (`pair.one-body`).
    #[inline]
    pub fn relocate(&mut self, body: Model, to: Point) {
        self.state.pair(body).iter().for_each(|model| self.state[model].at = to);
        if self.look().is_dueling(body) && !self.look().would_be_in(&RING, body, to) {
            self.end_duel();
        }
    }

    /// `scene.duellum`
    pub fn end_duel(&mut self) {
        self.state.is_duel = false;
        self.emit(Event::Note("The duel is over, and the ring is open to all.", "duellum.locked"));
    }
}
