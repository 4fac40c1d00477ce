//! The arena, the models and the cards as a scene.

use lanista_core::scene::{Board, Mark, Panel, Scene, Token};

use crate::Look;
use crate::ability::{PowerId, Stat};
use crate::content::{Discipline, Profile};
use crate::model::{Model, Side};
use crate::state::Phase;
use crate::step::Question;

impl Look<'_> {
    pub fn scene(self) -> Scene {
        let (game, state) = (self.game, self.state);
        let title = match state.phase {
            Phase::SetUp => "Set-up".to_owned(),
            Phase::Start => format!("Turn {}, {}: Start Phase", state.turn, state.active),
            Phase::Selection => format!("Turn {}, {}: Spell Selection", state.turn, state.active),
            Phase::Action => format!("Turn {}, {}: Action Phase", state.turn, state.active),
        };
        Scene {
            title,
            round: state.turn,
            board: Board::Grid { columns: game.columns, rows: game.rows },
            marks: state
                .terrain
                .into_iter()
                .map(|cell| Mark {
                    name: "terrain".into(),
                    outline: None,
                    label: "##",
                    at: cell.point(),
                })
                .collect(),
            tokens: state.in_play.iter().map(|model| self.token(model)).collect(),
            panels: Side::BOTH
                .map(|side| self.side_panel(side))
                .into_iter()
                .chain(self.card_panels())
                .collect(),
        }
    }

    pub(super) fn model_title(self, model: Model) -> String {
        let profile = self.profile(model);
        let given = self.game.seating[model.owner() as usize].name.clone();
        if model.is_wizard() {
            given.unwrap_or(format!("{} Wizard", profile.name))
        } else {
            profile.name.clone()
        }
    }

    fn token(self, model: Model) -> Token {
        let (profile, name) = (self.profile(model), self.model_title(model));
        let stats = [Stat::Move, Stat::Skill, Stat::Defence].map(|stat| self.stat(model, stat));
        let statuses = self.state.statuses(model).iter().map(|status| self.status_text(status));
        Token {
            id: model.to_string(),
            label: model.label().to_owned(),
            name,
            seat: Some(model.owner().seat()),
            radius: None,
            at: self.state.at(model).point(),
            facing: None,
            health: [self.state.health(model).into(), profile.health.into()],
            notes: [stat_line(stats)].into_iter().chain(statuses).collect(),
        }
    }

    fn side_panel(self, side: Side) -> Panel {
        let (state, player) = (self.state, self.state[side]);
        let spell = state.spell.filter(|_| state.active == side);
        let lines = [
            // A replay shows this panel to either seat.
            player
                .discipline
                .filter(|_| !self.red_pick_is_secret())
                .map(|_| self.discipline(side).name.clone()),
            player.edge.map(|edge| {
                format!("Player {}, {edge} edge", if side == state.player_one { 1 } else { 2 })
            }),
            Some(format!("Favor {}", player.favor)),
            spell.map(|spell| format!("spell: {}", self.game.power(spell).name)),
        ];
        let lines = lines.into_iter().flatten().collect();
        Panel {
            id: side.id().to_owned(),
            title: side.to_string(),
            seat: Some(side.seat()),
            reference: false,
            secret: false,
            lines,
        }
    }

    fn power_line(self, id: PowerId) -> String {
        format!("{}: {}", self.game.power(id).name, self.game.power(id).text)
    }

    fn discipline_lines(self, discipline: &Discipline) -> Vec<String> {
        let model = |kind: &str, profile: &Profile| {
            let abilities = profile
                .abilities
                .iter()
                .map(|&id| format!("Ability: {}", self.game.power(id).text));
            [format!("{kind}: {}, Health {}", stat_line(profile.stats), profile.health)]
                .into_iter()
                .chain(abilities)
                .collect::<Vec<_>>()
        };
        let [wizard, minion] = &discipline.profiles;
        [
            model("Wizard", wizard),
            vec![self.power_line(discipline.spell)],
            model(&format!("Minion ({})", minion.name), minion),
            vec![format!("Minion's Action: {}", self.game.power(discipline.minion_action).text)],
        ]
        .concat()
    }

    /// The cards on the table: every Discipline on offer while they are picked, then the two in play.
    fn card_panels(self) -> Vec<Panel> {
        let game = self.game;
        let panel = |id: String, title: &str, lines| Panel {
            id,
            title: title.to_owned(),
            seat: None,
            reference: true,
            secret: false,
            lines,
        };
        let picking = matches!(self.question(), Some(Question::Discipline(_)));
        let shown = (0..).zip(&game.disciplines).filter(|(at, _)| {
            picking || self.state.players.iter().any(|player| player.discipline == Some(*at))
        });
        let mut panels: Vec<Panel> = shown
            .map(|(_, discipline)| {
                panel(
                    format!("discipline/{}", discipline.id),
                    &discipline.name,
                    self.discipline_lines(discipline),
                )
            })
            .collect();
        let spells = game
            .spell_rows
            .iter()
            .map(|row| row.map_or("Discipline Spell".to_owned(), |id| self.power_line(id)));
        let mut spells = numbered(spells);
        spells.push(format!("Always. {}", self.power_line(game.fallback)));
        panels.push(panel("spell-card".to_owned(), "Spell card", spells));
        let crowd = numbered(game.crowd_rows.iter().map(|&id| self.power_line(id)));
        panels.push(panel("crowd-card".to_owned(), "Crowd card", crowd));
        for (side, seat) in Side::BOTH.into_iter().zip(&game.seating) {
            let title = format!("{side}'s Wizard");
            panels.extend(
                seat.backstory
                    .clone()
                    .map(|story| panel(format!("backstory/{}", side.id()), &title, vec![story])),
            );
        }
        panels
    }
}

fn stat_line([speed, skill, defence]: [i32; 3]) -> String {
    format!("Move {speed}, Skill {skill}, Defence {defence}")
}

fn numbered(rows: impl Iterator<Item = String>) -> Vec<String> {
    (1..).zip(rows).map(|(number, row)| format!("{number}. {row}")).collect()
}
