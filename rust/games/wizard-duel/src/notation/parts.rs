//! Actions by their parts.

use lanista_core::notation::Parts;

use crate::Look;
use crate::ability::PowerId;
use crate::action::Action;
use crate::model::Target;
use crate::step::Question;

impl<'a> Look<'a> {
    /// The card whose ability asks the question.
    fn asking_card(self) -> Option<&'a str> {
        use Question::*;
        let asks = matches!(
            self.question()?,
            May { .. } | Choose(_) | Shift { .. } | Push(_) | Place { .. } | Reroll
        );
        asks.then(|| self.game.power(self.state.frame().ability).card())
    }

    pub fn action_parts(self, action: Action) -> Parts {
        let (actor, card) = (self.acting(), |power: PowerId| self.game.power(power).card());
        let done =
            |parts: Parts| parts.unit(actor.map(|it| it.to_string())).card(self.asking_card());
        let aimed = |parts: Parts| done(parts).card(actor.map(|it| card(self.action_of(it))));
        match action {
            Action::Discipline(at) => {
                Parts::new("discipline").card(&*self.game.disciplines[usize::from(at)].id)
            }
            Action::Terrain(cell) => Parts::new("terrain").place(cell),
            Action::Edge(way) => Parts::new("edge").direction(way),
            Action::Place(cell) => done(Parts::new("place")).place(cell),
            Action::Pay(favor) => Parts::new("pay").number(favor),
            Action::Spell(row) => Parts::new("spell").card(card(self.spell_in_row(row))),
            Action::Activate(model) => Parts::new("activate").unit(model.to_string()),
            Action::EndTurn => Parts::new("end-turn"),
            Action::Move(cell) => done(Parts::new("move")).place(cell),
            Action::Act(Target::Model(it)) => aimed(Parts::new("target")).target(it.to_string()),
            Action::Act(Target::Space(cell)) => aimed(Parts::new("target")).place(cell),
            Action::Act(Target::Nothing) => aimed(Parts::new("act")),
            Action::Recover => done(Parts::new("recover")),
            Action::Finish => done(Parts::new("finish")),
            Action::Use(slot) => Parts::new("use")
                .unit(slot.model.to_string())
                .card(self.ability_in(slot).map(card))
                .number(slot.index + 1),
            Action::Accept => done(Parts::new("accept")),
            Action::Skip => Parts::new("skip"),
            Action::Choose(model) => done(Parts::new("choose")).target(model.to_string()),
            Action::Push(way) => {
                let pushed = match self.question() {
                    Some(Question::Push(push)) => self.next_pushed(push),
                    _ => None,
                };
                done(Parts::new("push")).target(pushed.map(|it| it.to_string())).direction(way)
            }
            Action::Reroll(die) => done(Parts::new("reroll"))
                .number(die + 1)
                .choices(self.roll_in_question().dice.get(usize::from(die))),
        }
    }
}
