//! The question that is being asked, in words. It is made from the asked seat's view.

use crate::Look;
use crate::ability::Stat;
use crate::state::Pool;
use crate::step::Question;

impl Look<'_> {
    pub fn prompt(self) -> String {
        let state = self.state;
        let Some((seat, question)) = state.question() else {
            return state.work.end.map(|end| self.game.ending(end, state.cut)).unwrap_or_default();
        };
        let text = || {
            format!(
                "{}: {}\n",
                self.game.power(state.frame().ability).card,
                self.game.power(state.frame().ability).text
            )
        };
        let attack = || {
            let attack = state.work.attacks.last().filter(|attack| !attack.has_struck);
            attack
                .map(|it| {
                    format!(
                        "{} (Attack {}) Attacks {}. ",
                        self.called(it.attacker),
                        self.stat(it.attacker, Stat::Attack),
                        self.called(it.defender)
                    )
                })
                .unwrap_or_default()
        };
        let resources = state.pool(seat, Pool::Resources);
        match question {
            Question::Act => {
                format!("You have Momentum, and {resources} Resources. Take an Action, or Pass.")
            }
            Question::Target(attacker) => format!("Whom does {} Attack?", self.called(attacker)),
            Question::Cover => format!("{}Intercept, Protect, or take it?", attack()),
            Question::Shield => format!(
                "{}Use its Shield of {}?",
                attack(),
                self.stat(state.attack().defender, Stat::Shield)
            ),
            Question::Roar => "Spend 1 Cheer to Roar, and end the opponent's Momentum?".into(),
            Question::Respond { .. } => format!("{}Use a Response?", attack()),
            Question::Trigger(_) => "Which of your abilities is next?".into(),
            Question::X => format!("{}What is X?", text()),
            Question::Host => {
                format!("What does {} go on?", self.game.power(state.frame().ability).card)
            }
            Question::Payer(_) => format!("{}Which card pays?", text()),
            Question::Choose => format!("{}Choose.", text()),
            Question::May { .. } => format!("{}Take the optional part?", text()),
            Question::Take { left, .. } => {
                format!("{}Take a card? You may take {left} more.", text())
            }
            Question::Discard(left) => format!("Discard a card; {left} to go."),
            Question::Bottom => "Put a card on the bottom of your Deck.".into(),
            Question::Keep(_) => format!(
                "Regenerate: keep {} in your hand, or drop it and draw another?",
                self.subject()
            ),
            Question::Maintain { open, .. } => {
                let cost = self
                    .next_to_maintain(open.into())
                    .map_or(0, |piece| self.stat(piece, Stat::Maintain));
                format!(
                    "Maintain: keep {} for {cost} of your {resources} Resources, or drop it?",
                    self.subject()
                )
            }
            Question::Promote { promoted, .. } => format!(
                "Promote a Gladiator ({promoted} of 2 so far), bring in a Reinforcement, or end."
            ),
            Question::Place(_) => format!("Which Field does {} start the Wave in?", self.subject()),
        }
    }
}
