//! Actions by their parts.

use lanista_core::notation::Parts;

use super::actions::COMPASS;
use crate::Look;
use crate::ability::PowerId;
use crate::action::{Action, Entry, Tag};
use crate::content::TreeBox;
use crate::menu::{FLANKS, SHAPES};
use crate::model::{MAX_MODELS, Model};
use crate::step::Question;

impl Look<'_> {
    /// Adds why a point is on its menu, and the model that it is picked for.
    fn with_entry(self, parts: Parts, Entry { tag, subject }: Entry) -> Parts {
        use Tag::*;
        let subject = usize::from(subject);
        match tag {
            Free => parts,
            Touch | Tip | Reach | Shove | Guard | Backstop | Advance | Trample => {
                parts.choice(tag).target(self.name(Model::from_index(subject % MAX_MODELS)))
            }
            Compass => parts.choice(tag).choice(COMPASS[subject % 8]),
            Formation => parts.choices([SHAPES[subject / 3 % 3], FLANKS[subject % 3]]),
            _ => parts.choice(tag),
        }
    }

    /// The second of two boxes that show the same is told from the first by its count.
    fn with_box(self, parts: Parts, number: u8) -> Parts {
        let Some(kind) = self.stage(self.state.attack().attacker).tree.get(number) else {
            return parts;
        };
        let twin = self.boxes_like(kind).iter().position(|&other| other == number);
        match kind {
            TreeBox::Damage(damage) => parts.choice("damage").number(damage),
            _ => parts.choice(kind).number(0),
        }
        .choices(twin.filter(|&twin| twin > 0).map(|twin| twin + 1))
    }

    pub fn action_parts(self, action: &Action) -> Parts {
        let (question, name) = (self.state.question(), |model: Model| self.name(model));
        let card = |power: PowerId| self.game.power(power).card.as_str();
        let asking = match question {
            Some(Question::May { .. } | Question::Choose | Question::Next) => {
                Some(self.state.frame().ability)
            }
            Some(Question::Subject(tactic)) => self.tactic(tactic).ok().map(|it| it.power),
            _ => None,
        };
        let done = |parts: Parts| parts.unit(self.acting().map(name)).card(asking.map(card));
        match *action {
            Action::End => done(Parts::new("end")),
            Action::Skip => Parts::new("skip"),
            Action::Accept => done(Parts::new("accept")),
            Action::Move => done(Parts::new("move")),
            Action::Power => done(Parts::new("power")),
            Action::Rest => done(Parts::new("rest")),
            Action::FreePush => done(Parts::new("free-push")),
            Action::TakeFavor => done(Parts::new("take-favor")),
            Action::Stay => done(Parts::new("stay")),
            Action::RerollAll => done(Parts::new("reroll")).choice("all"),
            Action::Reroll { plain, favor } => done(Parts::new("reroll")).choices([plain, favor]),
            Action::First(side) => Parts::new("first").number(side.seat()).choice(side),
            Action::Ready(model) => Parts::new("ready").unit(name(model)),
            Action::Activate(model) => Parts::new("activate").unit(name(model)),
            Action::Wild(model) => Parts::new("wild").unit(name(model)),
            Action::Mount(model) => Parts::new("mount").unit(name(model)),
            Action::Dismount(model) => Parts::new("dismount").unit(name(model)),
            Action::Choose(model) => done(Parts::new("choose")).target(name(model)),
            Action::Attack { target, by_rider } => {
                let attacker = if by_rider { self.attacker(true) } else { self.acting() };
                Parts::new("attack").unit(attacker.map(name)).target(name(target))
            }
            Action::Use { model, slot } => Parts::new("use")
                .unit(name(model))
                .card(self.power_in(model, slot).map(card))
                .number(slot + 1),
            Action::React { model, reaction, swapped } => Parts::new("react")
                .unit(name(model))
                .choice(reaction)
                .choices(swapped.then_some("favor")),
            Action::VoidAssist(model) => Parts::new("react").unit(name(model)).choice("assist"),
            Action::Favor(dice) => done(Parts::new("favor")).number(dice),
            Action::Box(number) => {
                let parts = done(Parts::new("box")).target(name(self.state.attack().defender));
                self.with_box(parts, number)
            }
            Action::Tactic(number) => {
                Parts::new("tactic").card(self.tactic(number).ok().map(|it| card(it.power)))
            }
            Action::Suffer(hazard) => {
                done(Parts::new("suffer")).choice(self.obstruction_name(hazard))
            }
            Action::Go(points, entry) => {
                let parts = self.with_entry(done(Parts::new("to")), entry);
                Parts { place: points.last().map(|&to| to.into()), ..parts }
            }
            Action::Deploy(_, entry) => self.with_entry(Parts::new("deploy"), entry),
            Action::Put(model, at) => Parts::new("place").unit(name(model)).place(at),
        }
    }
}
