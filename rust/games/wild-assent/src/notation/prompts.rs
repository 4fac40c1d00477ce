//! The question that a player is asked.

use crate::Look;
use crate::content::CardId;
use crate::state::End;
use crate::step::Question;
use crate::unit::Unit;

impl Look<'_> {
    pub fn ending(self, end: End) -> String {
        match end {
            End::WonBy(side) => format!("{} wins.", self.side_name(side)),
            End::BothFell => "Both sides lose at once: a draw.".to_owned(),
            End::RoundLimit => format!("Capped: nobody has won in {} rounds.", self.state.round),
            End::Loop { ability } => {
                format!(
                    "Capped: abilities keep piling up, among them {}'s.",
                    self.game.power_name(ability)
                )
            }
        }
    }

    fn with_cards(self, question: &str, cards: impl Iterator<Item = CardId>) -> String {
        cards.fold(question.to_owned(), |text, id| {
            format!("{text}\n{}: {}", self.game.card(id).name, self.card_lines(id).join("; "))
        })
    }

    fn turn_prompt(self, unit: Unit, moved: bool) -> String {
        let walk = if moved || self.speed(unit) == 0 {
            String::new()
        } else {
            format!("move (Speed {}), then ", self.speed(unit))
        };
        let mut text = format!("{} may {walk}take an action.", self.name(unit));
        self.each_active_skill(unit, |_, id| {
            text += &format!("\n{}: {}", self.game.power(id).id, self.game.power(id).text)
        });
        text
    }

    pub fn prompt(self) -> String {
        let (game, state) = (self.game, self.state);
        let Some(question) = self.question() else {
            return state.end.map(|end| self.ending(end)).unwrap_or_default();
        };
        let skill = |asks: &str| {
            let ability = state.frame().ability;
            format!("{}: {asks} ({})", game.power_name(ability), game.power(ability).text)
        };
        let dice = || state.dice.iter().map(ToString::to_string).collect::<Vec<_>>().join(", ");
        match question {
            Question::Pick { side, stage } => {
                let pool = &game.format.pools[usize::from(stage) % 4];
                self.with_cards(
                    "Pick a card.",
                    self.picks_on_offer(side, stage).map(|at| pool[usize::from(at)]),
                )
            }
            Question::Share(side) => {
                let card = self.unshared(side).map(|at| state[side].picks[at].card);
                self.with_cards("Which player takes this card?", card.into_iter())
            }
            Question::Skills(troupe) => self.with_cards(
                "Choose two Skill cards.",
                self.card_of(troupe.assent()).skill_cards.iter().copied(),
            ),
            Question::Next(_) => "Which Creature is next in your activation order?".to_owned(),
            Question::Obstacle { .. } => "Which obstacle will you place?".to_owned(),
            Question::ObstacleField(_, kind) => format!("Place the {kind}."),
            Question::Deploy(_) => "Which Gladiator will you deploy?".to_owned(),
            Question::DeployField(unit) => format!("Place {}.", self.name(unit)),
            Question::Face { unit, .. } => format!("Which way does {} face?", self.name(unit)),
            Question::Reroll(_) => {
                format!("Momentum: {}. Keep them, or reroll any of them once.", dice())
            }
            Question::Assign(_) => format!(
                "Give the first of these Momentum dice to a Gladiator, or skip it: {}.",
                dice()
            ),
            Question::First(_) => "Which player of your team goes first this round?".to_owned(),
            Question::NextSummon(unit) => {
                format!("Which Summon of {} activates next?", self.name(unit))
            }
            Question::Climb(unit) => format!("{} must climb out of the Pit.", self.name(unit)),
            Question::Turn { unit, moved } => self.turn_prompt(unit, moved),
            Question::Confirm => skill("use it?"),
            Question::May { .. } => skill("accept the optional part?"),
            Question::Choose => skill("choose a Gladiator."),
            Question::Shift { unit, speed } => {
                skill(&format!("move {} with Speed {speed}, or skip.", self.name(unit)))
            }
            Question::Place { unit, .. } => skill(&format!("place {}.", self.name(unit))),
            Question::Field { .. } => skill("pick a field."),
            Question::SummonField => skill("place the Summon."),
            Question::FreeAttack(unit) => {
                skill(&format!("{} makes a free attack.", self.name(unit)))
            }
        }
    }
}
