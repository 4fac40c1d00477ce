//! The question that is being asked, in words.

use lanista_core::plane::inches;

use super::reports::counted;
use crate::Look;
use crate::content::Edge;
use crate::rules::{Area, Errand, Stake, Station, Window};
use crate::state::End;
use crate::step::Question;

impl Look<'_> {
    pub fn ending(self, end: End, looping: Option<&str>) -> String {
        let options = &self.game.options;
        match (end, looping) {
            (End::Decided(Some(side)), _) => format!("{side} wins."),
            (End::Decided(None), _) => "Both sides have lost, so the match is drawn.".into(),
            (End::Stalled, _) => format!(
                "The match is capped: no box has been marked for {} turns.",
                options.stall.0
            ),
            (End::OutOfTurns, _) => {
                format!("The match is capped after {} turns.", options.turn_limit.0)
            }
            (End::Looping, Some(card)) => format!(
                "The match is capped: this turn would not end, and the last ability was that of {card}."
            ),
            (End::Looping, None) => "The match is capped: this turn would not end.".into(),
            (End::NoRoom, _) => {
                "The match is capped: there is no room for a model that must be placed.".into()
            }
        }
    }

    pub fn prompt(self) -> String {
        let work = &self.state.work;
        match (work.end, self.state.question()) {
            (Some(end), _) => {
                self.ending(end, work.ability.map(|power| &*self.game.power(power).name))
            }
            (None, Some(question)) => self.asking(question),
            (None, None) => String::new(),
        }
    }

    fn matchup(self) -> String {
        let attack = self.state.attack();
        let (attacker, defender) = (attack.attacker, attack.defender);
        let defense = if attack.is_countered {
            format!("ATK {}", self.atk(defender))
        } else {
            format!("DEF {}", self.def(defender) + i32::from(attack.assist_dice))
        };
        format!(
            "{} (ATK {}) attacks {} ({defense}).",
            self.name(attacker),
            self.atk(attacker),
            self.name(defender)
        )
    }

    fn asking(self, question: Question) -> String {
        let (state, name) = (self.state, |model| self.name(model));
        let ability = || {
            let power = self.game.power(state.frame().ability);
            format!("{}: {}\n", power.name, power.text)
        };
        match question {
            Question::FirstPlayer(_) => "You won the dice-off. Who has the first turn?".into(),
            Question::FirstTitan(_) => "You won the dice-off. Whose Titan fights first?".into(),
            Question::Duelist(_) => "Pick your duelist, in secret.".into(),
            Question::ChainPartner(_) => "Who is your condemned Gladiator chained to?".into(),
            Question::StartMounted(rider) => format!("Does {} start mounted?", name(rider)),
            Question::Zone(side) => format!(
                "Where is the centre of the zone? It must touch the {} edge.",
                self.edge_of(side)
            ),
            Question::Deploy(side) => {
                let deployment = self.deployment(side);
                let place = |edge: Edge, model| match deployment.station(model) {
                    Station::Edge | Station::Chained => {
                        format!("touching the {edge} quarter of the rim")
                    }
                    Station::Centre => "in the centre".into(),
                    Station::Distant => "15\" from the Gladiators".into(),
                    Station::Open => format!("12\" {edge} of the middle line"),
                };
                let names: Vec<_> = deployment.models.iter().map(name).collect();
                let place = place(deployment.edge, deployment.models.first().unwrap_or_default());
                format!(
                    "Deploy {}, {place}.\nPick a formation, or place each with `place MODEL X,Y`.",
                    names.join(", ")
                )
            }
            Question::StepOne => {
                "You may make one Fatigued model Ready. It cannot activate this turn.".into()
            }
            Question::Activate => "Which model activates?".into(),
            Question::Act => {
                let price = if state.work.turn.has_moved { "costs 1 fatigue" } else { "is free" };
                format!(
                    "{} is {}. A Move {price}, and an Attack costs 1 fatigue.",
                    name(self.actor()),
                    state[self.actor()].fatigue
                )
            }
            Question::ClearItem => {
                format!("Your clear turn, with {} Favor. What next?", state[state.active].favor)
            }
            Question::Subject(number) => self.tactic(number).map_or_else(
                |_| String::new(),
                |tactic| {
                    let power = self.game.power(tactic.power);
                    format!("{}: {}\nWhich model is `self`?", power.name, power.text)
                },
            ),
            Question::Prey(beast) => format!("Whom does {} go for?", name(beast)),
            Question::Incited(hazard) => format!("{} takes one action for you.", name(hazard)),
            Question::React(Window::Declared(mover)) => {
                format!("{} is about to move. React?", name(mover))
            }
            Question::React(Window::Moved(mover)) => format!("{} has moved. React?", name(mover)),
            Question::React(Window::Attacked) => format!("{} React?", self.matchup()),
            Question::Go { model, errand, .. } => {
                let verb = if matches!(errand, Errand::FollowUp(_)) { "follow up" } else { "move" };
                let heading = errand.heading().map(|(toward, other)| {
                    format!(" {} {}", if toward { "toward" } else { "away from" }, name(other))
                });
                let (from, most) = (state[model].at, inches(self.allowance(model, errand)));
                format!(
                    "{} may {verb} {most}\"{} from {from:.2}. Pick an entry, or any point: `to X,Y`.",
                    name(model),
                    heading.unwrap_or_default()
                )
            }
            Question::Place { model, area, .. } => {
                let area = match area {
                    Area::Touching(by) => format!("touching {}", name(by)),
                    Area::Beyond(by) => format!("touching a model that touches {}", name(by)),
                    Area::Beside(mount) => format!("within 1\" of {}", name(mount)),
                    Area::Inside(mount) => format!("inside the base that {} had", name(mount)),
                    Area::Within { of, inches, .. } => format!("within {inches}\" of {}", name(of)),
                };
                format!("Place {} {area}. Pick an entry, or any point: `to X,Y`.", name(model))
            }
            Question::FirstDisplaced { .. } => "Whose Displaced models are placed first?".into(),
            Question::Suffer { model, by } => format!(
                "{} has no room to touch {}. Which hazard does it suffer?",
                name(model),
                name(by)
            ),
            Question::Target { attacker, .. } => format!("Whom does {} attack?", name(attacker)),
            Question::Power => format!(
                "{} For 1 more fatigue, make it a Power Attack, which re-rolls failed dice?",
                self.matchup()
            ),
            Question::Favor(stake) => {
                let roll = if stake == Stake::Defense { "defense" } else { "attack" };
                format!(
                    "{} How many Favor dice, of your {}, go on the {roll}?",
                    self.matchup(),
                    state[self.staker(stake).1].favor
                )
            }
            Question::Reroll => {
                let attack = state.attack();
                format!(
                    "{} successes against {}, with {} plain and {} Favor dice failed. Re-roll?",
                    attack.hits, attack.blocks, attack.failed[0], attack.failed[1]
                )
            }
            Question::Box => {
                let attack = state.attack();
                format!(
                    "{} has {} left to use, on the tree {}",
                    name(attack.attacker),
                    counted(attack.net, "success", "successes"),
                    self.stage(attack.attacker).tree.text
                )
            }
            Question::Rest => format!(
                "End the activation of {}, and remove 1 fatigue?",
                name(state.attack().attacker)
            ),
            Question::Choice(model) => format!(
                "A choice box of {} is marked. Take its Favor, or use the ability?",
                name(model)
            ),
            Question::Trigger { .. } => "Which of your abilities is next?".into(),
            Question::May { .. } => format!("{}Take the optional part?", ability()),
            Question::Choose => format!("{}Choose a model.", ability()),
            Question::Next => format!("{}Which model is next?", ability()),
        }
    }
}
