//! Actions by their parts.

use lanista_core::notation::Parts;

use crate::Look;
use crate::action::Action;
use crate::step::Question;
use crate::thing::Thing;

impl<'a> Look<'a> {
    /// The card that is being played, or whose ability asks the question.
    fn asking_card(self) -> Option<&'a str> {
        use Question::*;
        let asks = matches!(self.state.question()?.1, X | Host | Payer(_) | Choose | May { .. });
        asks.then(|| self.game.power(self.state.frame().ability).card.as_str())
    }

    pub fn action_parts(self, action: Action) -> Parts {
        let (state, name) = (self.state, |thing: Thing| self.called(thing));
        let done = |parts: Parts| parts.unit(self.acting().map(name)).card(self.asking_card());
        let held =
            |parts: Parts| parts.card(self.card_in(action).map(|it| &*self.game.card(it).id));
        let kept = |parts: Parts| match self.acting() {
            Some(piece) => parts.unit(name(piece)).card(&*self.card(piece).id),
            None => held(parts),
        };
        let defender = || state.work.attacks.last().map(|attack| name(attack.defender));
        match action {
            Action::Pass => Parts::new("pass"),
            Action::Skip => Parts::new("skip"),
            Action::Accept => done(Parts::new("accept")),
            Action::Roar => Parts::new("roar"),
            Action::Shield => done(Parts::new("shield")),
            Action::End => Parts::new("end"),
            Action::Keep => kept(Parts::new("keep")),
            Action::Drop => kept(Parts::new("drop")),
            Action::Place(field) => done(Parts::new("place")).choice(field),
            Action::X(x) => done(Parts::new("x")).number(x),
            Action::Advance(piece) => Parts::new("advance").unit(name(piece)),
            Action::Retreat(piece) => Parts::new("retreat").unit(name(piece)),
            Action::Attack(piece) => Parts::new("attack").unit(name(piece)),
            Action::Promote(piece) => Parts::new("promote").unit(name(piece)),
            Action::Intercept(it) => Parts::new("intercept").unit(name(it)).target(defender()),
            Action::Protect(it) => Parts::new("protect").unit(name(it)).target(defender()),
            Action::Choose(thing) => match thing.seat() {
                Some(seat) => done(Parts::new("choose")).number(seat).choice(name(thing)),
                None => done(Parts::new("choose")).target(name(thing)),
            },
            Action::Use(piece, slot) => {
                let power = self.face(piece).powers.iter().find(|it| it.0 == slot);
                let card = power.map_or(&self.card(piece).id, |it| &self.game.power(it.1).card);
                Parts::new("use").unit(name(piece)).card(card.as_str()).number(slot + 1)
            }
            Action::Reinforce(_) => held(Parts::new("reinforce")),
            Action::Play(_) => held(Parts::new("play")),
            Action::Discard(_) => held(Parts::new("discard")),
            Action::Bottom(_) => held(Parts::new("bottom")),
            Action::Take(_) => held(Parts::new("take")),
        }
    }
}
