//! The arena, for a renderer.

use lanista_core::content::name_from;
use lanista_core::plane::{INCH, Length, Outline, Point, inches};
use lanista_core::scene::{Board, Mark, Panel, Scene, Token};

use super::reports::{NUMERALS, level, status_text};
use crate::Look;
use crate::content::{Hazard, Scenario};
use crate::model::{Fatigue, Model, Side};
use crate::state::Anchor;
use crate::step::{Question, Step};

fn mark(name: String, label: &'static str, outline: Outline) -> Mark {
    let Point { x, y } = outline.shape().centre;
    Mark { name, label, at: [x, y], outline: Some(outline) }
}

impl Look<'_> {
    pub fn scene(self) -> Scene {
        let (state, arena) = (self.state, &self.game.arena);
        let zones = self
            .zones()
            .map(|zone| mark("Duel Zone".into(), ":", Outline::disc(zone.centre, zone.radius)));
        let terrain = self.terrain().map(|(id, hazard, shape)| {
            let outline = arena
                .terrain
                .get(usize::from(id.0))
                .map_or_else(|| Outline::disc(shape.centre, shape.radius), |it| it.outline.clone());
            let label = match hazard {
                Hazard::Lethal => "@",
                Hazard::Wounding => "^",
                Hazard::Inert => "=",
                _ => "#",
            };
            mark(format!("{hazard} hazard"), label, outline)
        });
        let round = if self.game.format.scenario == Scenario::Primus {
            format!(", round {}", state.round)
        } else {
            String::new()
        };
        let moment = match (state.work.end, state.turn) {
            (Some(_), turn) => format!("over after {turn} turns"),
            (None, turn) if turn == 0 || self.is_setting_up() => "set-up".into(),
            (None, turn) => format!(
                "turn {turn}, {}'s{}",
                state.active,
                if state.work.turn.is_clear { " clear turn" } else { "" }
            ),
        };
        Scene {
            title: format!(
                "{}{round}: {moment}; the rim is {}",
                name_from(&self.game.format.scenario.to_string()),
                arena.rim_hazard
            ),
            round: state.turn,
            board: Board::Plane { inch: INCH, rim: arena.rim.outline().clone() },
            marks: zones.chain(terrain).collect(),
            // A rider comes before its mount, which is drawn over it.
            tokens: (state.in_play & state.mounted)
                .iter()
                .chain((state.in_play - state.mounted).iter())
                .map(|model| self.token(model))
                .collect(),
            panels: Side::BOTH
                .map(|side| self.side_panel(side))
                .into_iter()
                .chain(self.hazard_panel())
                .chain(self.reference())
                .collect(),
        }
    }

    pub(super) fn is_setting_up(self) -> bool {
        self.state
            .work
            .steps
            .iter()
            .any(|step| matches!(step, Step::FirstTurn | Step::Ask(Question::FirstPlayer(_))))
    }

    fn token(self, model: Model) -> Token {
        let (state, figure, card) = (self.state, &self.state[model], self.card(model));
        let range = Some(self.range(model))
            .filter(|&range| range != INCH)
            .map(|range| format!(", range {}\"", inches(range)));
        let mut notes = vec![format!(
            "MOV {}, ATK {}, DEF {}, ARM {}{}",
            self.mov(model) / INCH,
            self.atk(model),
            self.def(model),
            self.arm(model),
            range.unwrap_or_default()
        )];
        notes.extend((figure.fatigue != Fatigue::Ready).then(|| level(figure.fatigue).to_owned()));
        notes.extend((card.stages.len() > 1).then(|| {
            format!(
                "Stage {} of {}",
                NUMERALS[usize::from(figure.stage)],
                NUMERALS[card.stages.len() - 1]
            )
        }));
        notes.extend(
            state
                .mounted
                .contains(model)
                .then(|| format!("riding {}", self.label(state.body(model)))),
        );
        notes.extend(
            model
                .owner()
                .filter(|&side| state[side].condemned == Some(model))
                .map(|_| "condemned".to_owned()),
        );
        notes.extend(self.is_dueling(model).then(|| "dueling".to_owned()));
        notes.extend(state.work.lifted.contains(model).then(|| "to be placed".to_owned()));
        for chain in state.chains.iter().filter(|chain| chain.model == model) {
            let to = if let Anchor::Model(other) = chain.to {
                self.label(other)
            } else {
                self.anchor_name(chain.to)
            };
            notes.push(format!("on a {}\" chain to {to}", inches(chain.length)));
        }
        notes.extend(
            state
                .statuses
                .iter()
                .filter(|it| it.model == model)
                .map(|it| status_text(it.mark, it.value.into(), it.until)),
        );
        Token {
            id: self.name(model),
            label: self.label(model),
            name: card.name.clone(),
            seat: model.owner().map(Side::seat),
            at: [figure.at.x, figure.at.y],
            radius: Some(figure.radius),
            facing: None,
            health: [self.boxes_left(model).into(), self.stage(model).track.len().into()],
            notes,
        }
    }

    fn side_panel(self, side: Side) -> Panel {
        let mut lines = vec![format!("{} Favor", self.state[side].favor)];
        lines.extend(self.benefits(side).map(|ludus| ludus.name.clone()));
        let reserve: Vec<_> = (self.state.in_reserve & side.models())
            .iter()
            .map(|it| format!("{} {}", self.label(it), self.card(it).name))
            .collect();
        lines.extend((!reserve.is_empty()).then(|| format!("waiting: {}", reserve.join(", "))));
        Panel {
            id: side.to_string(),
            title: side.to_string(),
            seat: Some(side.seat()),
            reference: false,
            secret: false,
            lines,
        }
    }

    fn hazard_panel(self) -> Option<Panel> {
        let lines = vec!["they attack a model that is pushed within 3\"".to_owned()];
        let any = self.state.in_play.iter().any(Model::is_living_hazard);
        any.then(|| Panel {
            id: "hazards".into(),
            title: "living hazards".into(),
            seat: None,
            reference: false,
            secret: false,
            lines,
        })
    }

    /// `card.open`
    fn reference(self) -> Vec<Panel> {
        let model_panel =
            |model: Model| {
                let (card, mut lines) = (self.card(model), Vec::new());
                for (number, stage) in card.stages.iter().enumerate() {
                    let numeral = if card.stages.len() > 1 {
                        format!("Stage {}: ", NUMERALS[number])
                    } else {
                        String::new()
                    };
                    lines.push(format!(
                        "{numeral}MOV {}, ATK {}, DEF {}, ARM {}, range {}\"; vitality {}",
                        stage.mov,
                        stage.atk,
                        stage.def,
                        stage.arm,
                        inches(stage.range),
                        stage.track.text
                    ));
                    lines.push(format!("tree: {}", stage.tree.text));
                    lines.extend((1..).zip(&stage.powers).map(|(number, &power)| {
                        format!("{number}. {}", self.game.power(power).text)
                    }));
                }
                let ludus = card
                    .ludus
                    .map(|ludus| format!(" of {}", self.game.ludus(ludus).name))
                    .unwrap_or_default();
                let title = format!(
                    "{} {}: {}{ludus}, {} mm base",
                    self.label(model),
                    card.name,
                    card.kind,
                    Length::<1000>(2 * card.radius)
                );
                Panel {
                    id: self.name(model),
                    title,
                    seat: model.owner().map(Side::seat),
                    reference: true,
                    secret: false,
                    lines,
                }
            };
        let tactics_panel = |side: Side| {
            let passives = self
                .benefits(side)
                .into_iter()
                .flat_map(|ludus| &ludus.passives)
                .map(|it| (self.game.power(it.0), String::new()));
            let subject = |text: &str| {
                if text.is_empty() { String::new() } else { format!(" (self is {text})") }
            };
            let tactics = self
                .tactics(side)
                .map(|tactic| (self.game.power(tactic.power), subject(&tactic.who_text)));
            let lines = passives
                .chain(tactics)
                .map(|(power, subject)| format!("{}{subject}: {}", power.name, power.text))
                .collect();
            Panel {
                id: format!("{side}-tactics"),
                title: format!("{side}'s benefits and Tactics"),
                seat: Some(side.seat()),
                reference: true,
                secret: false,
                lines,
            }
        };
        self.state.carded.iter().map(model_panel).chain(Side::BOTH.map(tactics_panel)).collect()
    }
}
