//! Whether an action is legal, and which rule says that it is not.

use lanista_core::{Illegal, Seat, require};

use crate::Look;
use crate::ability::{Cost, Right};
use crate::action::Action;
use crate::content::Reach;
use crate::state::Field;
use crate::step::Question;
use crate::thing::Thing;

impl Look<'_> {
    pub fn check(self, action: Action) -> Result<(), Illegal> {
        let state = self.state;
        let Some((seat, question)) = state.question() else {
            let rule = state.work.end.map_or("general.four-waves", |end| self.rule_of(end));
            return Err(Illegal { rule, reason: "the match is over" });
        };
        match (question, action) {
            (Question::Act, Action::Pass)
            | (
                Question::Cover
                | Question::Shield
                | Question::Roar
                | Question::Respond { .. }
                | Question::May { .. }
                | Question::Take { .. },
                Action::Skip,
            )
            | (Question::Shield, Action::Shield)
            | (Question::Roar, Action::Roar)
            | (Question::May { .. }, Action::Accept)
            | (Question::Place(_), Action::Place(_))
            | (Question::Keep(_), Action::Keep)
            | (Question::Keep(_) | Question::Maintain { .. }, Action::Drop)
            | (Question::Promote { .. }, Action::End) => Ok(()),

            (Question::Act, Action::Play(at)) => self.acting_card(seat, at),
            (Question::Act, Action::Use(piece, slot)) => self.acting_ability(piece, slot).map(drop),
            (Question::Act, Action::Attack(piece)) => self.check_attacker(seat, piece),
            (Question::Act, Action::Advance(piece)) => {
                require(
                    (state.of(seat) & state.in_field(Field::Support)).contains(piece),
                    "move.advance",
                    "that is not a Character of yours in Support",
                )?;
                let (rule, reason) = if state.set.contains(piece)
                    && self.allowed(Right::Advance, piece.into()).is_empty()
                {
                    ("move.advance-unset", "it is Set")
                } else {
                    ("general.card-wins", "a card keeps it back")
                };
                require(self.advancers(seat).contains(piece), rule, reason)
            }
            (Question::Act, Action::Retreat(piece)) => {
                require(
                    (state.of(seat) & state.in_action).contains(piece),
                    "move.retreat",
                    "that is not a Character of yours in Action",
                )?;
                require(
                    self.retreaters(seat).contains(piece),
                    "general.card-wins",
                    "a card keeps it from Retreating",
                )
            }
            (
                Question::Target(_) | Question::Host | Question::Choose | Question::Payer(_),
                Action::Choose(thing),
            ) => self.check_choice(seat, question, thing),
            (Question::Cover, Action::Intercept(piece)) => {
                self.check_cover(seat, piece, Right::Intercept)?;
                require(
                    self.interceptors().contains(piece),
                    "intercept.who",
                    "it must be Unset and in the target's Field, and not be the target",
                )
            }
            (Question::Cover, Action::Protect(piece)) => {
                self.check_cover(seat, piece, Right::Protect)?;
                require(
                    self.protectors().contains(piece),
                    "protect.who",
                    "it must be Unset and in Action, and the target in Support",
                )
            }
            (Question::Respond { first, .. }, Action::Play(at)) => {
                self.responding_card(seat, at, first).map(drop)
            }
            (Question::Respond { first, .. }, Action::Use(piece, slot)) => {
                self.responding_ability(seat, piece, slot, first).map(drop)
            }
            (Question::Trigger(first), Action::Use(piece, slot)) => require(
                self.waiting(first, seat).any(|it| (it.1.piece, it.1.slot) == (piece, slot)),
                "timing.triggers",
                "that ability is not waiting",
            ),
            (Question::Trigger(first), Action::Skip) => require(
                self.waiting(first, seat).all(|it| self.game.power(it.2.ability).is_optional()),
                "timing.triggers",
                "an ability that is not optional is waiting",
            ),
            (Question::X, Action::X(x)) => {
                require(self.can_pick_x(x), "general.x-values", "X cannot be that high")
            }
            (Question::Bottom, Action::Bottom(at)) => {
                self.in_hand(seat, at, self.bottom_rule()).map(drop)
            }
            (Question::Discard(_), Action::Discard(at)) => {
                self.in_hand(seat, at, "zone.discard").map(drop)
            }
            (Question::Take { from, .. }, Action::Take(at)) => require(
                self.fetchable(from).any(|it| it.0 == at),
                if self.fetches_to_play() { "play.other-routes" } else { "general.card-wins" },
                "that card is not there, or cannot be taken",
            ),
            (Question::Maintain { open, .. }, Action::Keep) => {
                self.check_maintaining(seat, self.next_to_maintain(open.into()).unwrap_or_default())
            }
            (Question::Promote { done, promoted, .. }, Action::Promote(piece)) => {
                self.check_promotion(seat, piece, done.into(), promoted)
            }
            (Question::Promote { reinforced, .. }, Action::Reinforce(at)) => {
                self.check_reinforcing(seat, at, reinforced)
            }
            _ => Err(self.out_of_place(question, action)),
        }
    }

    /// Whether it could cover, wherever it and the target stand.
    fn check_cover(self, seat: Seat, piece: Thing, right: Right) -> Result<(), Illegal> {
        require(
            (self.state.of(seat) & self.state.characters()).contains(piece),
            "combat.one-cover",
            "that is not a Character of yours",
        )?;
        require(
            self.state.gladiators.contains(piece) || !self.allowed(right, piece.into()).is_empty(),
            if right == Right::Intercept { "intercept.minion" } else { "protect.who" },
            "a Minion does that only if a card allows it",
        )?;
        require(
            !self.not_forbidden(right, piece.into()).is_empty(),
            "general.card-wins",
            "a card forbids it",
        )
    }

    fn check_choice(self, seat: Seat, question: Question, thing: Thing) -> Result<(), Illegal> {
        let is_too_far = self.game.options.reach == Reach::Neighbours
            && (self.state.present - self.reach(seat)).contains(thing);
        require(!is_too_far, "multi.reach", "only your neighbours can be reached")?;
        let costs = || &self.game.power(self.state.frame().ability).ability.costs;
        let (rule, reason) = match question {
            Question::Target(_) => ("attack.targets", "that is not an opposing Character"),
            Question::Host => ("play.pump-enemy", "the Pump cannot go on that"),
            Question::Payer(at) if matches!(costs().get(usize::from(at)), Some(Cost::Set(_))) => {
                ("set.cost", "that is not an Unset card of yours that can pay it")
            }
            Question::Payer(_) => {
                ("card.needs-target", "that is not a card of yours that can pay it")
            }
            _ => ("card.needs-target", "the text is not for that"),
        };
        require(self.choosable(seat, question).contains(thing), rule, reason)
    }

    /// Why an action is no answer to the question.
    fn out_of_place(self, question: Question, action: Action) -> Illegal {
        let (rule, reason) = match (action, question) {
            (Action::Roar, _) => (
                "roar.window",
                "a Roar comes just after an opponent's positive Action, and costs 1 Cheer",
            ),
            (Action::Intercept(_) | Action::Protect(_), _) => {
                ("attack.answer", "an Attack is covered once, just after it is declared")
            }
            (Action::Shield, _) => {
                ("combat.shield-use", "Shield is used just before Attack Damage")
            }
            (Action::Promote(_) | Action::Reinforce(_), _) => {
                ("breather.steps", "that is for the Promote step of the Breather")
            }
            (_, Question::Act) => (
                "momentum.holder-acts",
                "the question is which Action to take, or whether to `pass`",
            ),
            (_, Question::Target(_)) => {
                ("attack.targets", "the question is which target to `choose`")
            }
            (_, Question::Cover) => {
                ("attack.answer", "the question is whether to `intercept`, `protect` or `skip`")
            }
            (_, Question::Shield) => ("combat.shield-use", "the question is `shield` or `skip`"),
            (_, Question::Roar) => ("roar.window", "the question is `roar` or `skip`"),
            (_, Question::Respond { .. }) => {
                ("timing.responses", "the question is which Response to use, or whether to `skip`")
            }
            (_, Question::Trigger(_)) => {
                ("timing.triggers", "the question is which ability to `use`")
            }
            (_, Question::X) => ("general.x-values", "the question is what `x` is"),
            (_, Question::Host | Question::Choose | Question::Payer(_)) => {
                ("card.needs-target", "the question is what to `choose`")
            }
            (_, Question::May { .. }) => ("info.chooser", "the question is `accept` or `skip`"),
            (_, Question::Discard(_)) => {
                ("info.chooser", "the question is which card to `discard`")
            }
            (_, Question::Take { .. }) => {
                ("info.chooser", "the question is which card to `take`, or whether to `skip`")
            }
            (_, Question::Bottom) => {
                (self.bottom_rule(), "the question is which card goes on the `bottom`")
            }
            (_, Question::Keep(_)) => (
                "rest.step-by-step",
                "the question is whether to `keep` or `drop` the next card of the hand",
            ),
            (_, Question::Maintain { .. }) => (
                "rest.step-by-step",
                "the question is whether to `keep` or `drop` the next card in play",
            ),
            (_, Question::Promote { .. }) => {
                ("rest.step-by-step", "the question is whom to `promote`, or whether to `end`")
            }
            (_, Question::Place(_)) => (
                self.placing_rule(),
                "the question is which Field to `place` the next Character in",
            ),
        };
        Illegal { rule, reason }
    }
}
