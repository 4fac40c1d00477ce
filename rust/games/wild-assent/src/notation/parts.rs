//! Actions by their parts.

use lanista_core::bits;
use lanista_core::notation::Parts;

use crate::Look;
use crate::action::Action;
use crate::content::CardId;
use crate::step::Question;
use crate::unit::Troupe;

impl Look<'_> {
    /// The card that the question is about, or whose ability asks it.
    fn card_in_question(self) -> Option<CardId> {
        use Question::*;
        match self.question()? {
            Share(side) => self.unshared(side).map(|at| self.state[side].picks[at].card),
            Confirm
            | May { .. }
            | Choose
            | Shift { .. }
            | Place { .. }
            | Field { .. }
            | SummonField => Some(self.game.power(self.state.frame().ability).card),
            _ => None,
        }
    }

    pub fn action_parts(self, action: Action) -> Parts {
        let (state, id) = (self.state, |card: CardId| self.game.card(card).id.as_str());
        let done = |parts: Parts| {
            parts.unit(self.acting().map(|it| self.name(it))).card(self.card_in_question().map(id))
        };
        match (action, self.question()) {
            (Action::Pick(at), _) => {
                Parts::new("pick").card(id(self.pool_on_offer()[usize::from(at)]))
            }
            (Action::Player(player), _) => Parts::new("player")
                .card(self.card_in_question().map(id))
                .number(self.seat_of(Troupe { player, ..self.decider() })),
            (Action::Skills(taken), _) => Parts::new("skills")
                .unit(self.name(self.decider().assent()))
                .choices(bits(taken).map(|at| id(self.skill_cards()[usize::from(at)]))),
            (Action::Next(at), _) => {
                Parts::new("next").card(id(state[self.decider().side].picks[usize::from(at)].card))
            }
            (Action::Obstacle(kind), _) => Parts::new("obstacle").choice(kind),
            (Action::Place(cell), Some(Question::ObstacleField(_, kind))) => {
                Parts::new("place").place(cell).choice(kind)
            }
            (Action::Place(cell), Some(Question::Field { .. })) => {
                done(Parts::new("field")).place(cell)
            }
            (Action::Place(cell), _) => done(Parts::new("place")).place(cell),
            (Action::Reroll(0), _) => Parts::new("keep").choices(state.dice),
            (Action::Reroll(dice), _) => {
                Parts::new("reroll").choices(bits(dice).map(|at| state.dice[usize::from(at)]))
            }
            (Action::Move(cell), _) => done(Parts::new("move")).place(cell),
            (Action::Face(way), _) => done(Parts::new("face")).direction(way),
            (Action::Attack { target, weapon }, _) => done(Parts::new("attack"))
                .target(self.name(target))
                .card(self.weapon_card(self.actor(), weapon).map(id)),
            (Action::Use(slot), _) => {
                let power = self.ability_in(self.actor(), slot).map(|it| self.game.power(it));
                done(Parts::new("use"))
                    .card(power.map(|it| id(it.card)))
                    .choices(power.map(|it| &it.id))
            }
            (Action::Finish, _) => done(Parts::new("finish")),
            (Action::Choose(unit), Some(Question::Deploy(_))) => {
                Parts::new("deploy").unit(self.name(unit))
            }
            (Action::Choose(unit), Some(Question::NextSummon(_))) => {
                Parts::new("activate").unit(self.name(unit))
            }
            (Action::Choose(unit), Some(Question::Assign(_))) => {
                Parts::new("give").target(self.name(unit)).choices(state.dice.first())
            }
            (Action::Choose(unit), _) => done(Parts::new("choose")).target(self.name(unit)),
            (Action::Accept, _) => done(Parts::new("accept")),
            (Action::Skip, _) => Parts::new("skip"),
        }
    }
}
