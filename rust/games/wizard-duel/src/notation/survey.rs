//! The duel, for programs to read.

use lanista_core::notation::{Holdings, Numbers, Piles, Profile, Survey, Terrain};

use crate::Look;
use crate::ability::Stat;
use crate::model::{Model, Side};
use crate::state::{Phase, Status};
use crate::step::{Activation, Question, Step};

fn question_name(question: Question) -> &'static str {
    match question {
        Question::Discipline(_) => "discipline",
        Question::Terrain { .. } => "terrain",
        Question::Edge => "edge",
        Question::Deploy(_) => "deploy",
        Question::Crowd => "crowd",
        Question::Spell { .. } => "spell",
        Question::NextModel => "activate",
        Question::Activation(_) => "act",
        Question::Trigger(_) => "trigger",
        Question::May { .. } => "may",
        Question::Choose(_) => "choose",
        Question::Shift { .. } => "shift",
        Question::Push(_) => "push",
        Question::Place { .. } => "place",
        Question::Reroll => "reroll",
    }
}

impl Look<'_> {
    fn activation(self) -> Option<Activation> {
        self.state.steps.iter().find_map(|step| match step {
            Step::Ask(Question::Activation(now)) => Some(*now),
            _ => None,
        })
    }

    pub(super) fn acting(self) -> Option<Model> {
        match self.question()? {
            Question::Deploy(model) => Some(model),
            Question::Shift { models, .. } => models.first(),
            Question::Place { model, .. } => model,
            Question::May { .. } | Question::Choose(_) | Question::Push(_) | Question::Reroll => {
                Some(self.state.frame().this)
            }
            _ => self.activation().map(|now| now.model),
        }
    }

    pub fn survey(self) -> Survey {
        let (game, state) = (self.game, self.state);
        let attack = state.frames.iter().rev().find_map(|it| it.attacker.zip(it.target.model()));
        let models = Model::ALL.into_iter().filter(|it| state[it.owner()].discipline.is_some());
        Survey {
            question: self.question().map(question_name),
            round: state.turn,
            phase: match state.phase {
                Phase::SetUp => "setup",
                Phase::Start => "start",
                Phase::Selection => "selection",
                Phase::Action => "action",
            },
            acting: self.acting().map(|model| model.to_string()),
            attacker: attack.map(|it| it.0.to_string()),
            defender: attack.map(|it| it.1.to_string()),
            size: Some([game.columns, game.rows]),
            counters: Numbers::of([("active-seat", state.active.seat().into())]),
            piles: Piles::default().with("spell", state.spell.map(|it| game.power(it).card())),
            players: Side::BOTH.map(|side| self.holdings(side)).into(),
            units: models.map(|model| self.unit_profile(model)).collect(),
            terrain: Terrain::cells("terrain", state.terrain).collect(),
        }
    }

    fn holdings(self, side: Side) -> Holdings {
        let discipline = self.state[side].discipline.map(|_| &*self.discipline(side).id);
        let is_hidden = side == Side::Red && self.red_pick_is_secret();
        Holdings {
            counters: Numbers::of([("favor", self.state[side].favor.into())]),
            piles: Piles::default()
                .with("discipline", (discipline.is_some() || is_hidden).then_some(discipline)),
            statuses: Numbers::default(),
        }
    }

    fn status_entry(self, status: &Status) -> (String, i32) {
        let name = match status.stat {
            Stat::NoMove => "cannot-move",
            Stat::NoAction => "cannot-act",
            Stat::NoFavor => "cannot-gain-favor",
            Stat::BestSkill => "best-skill",
            Stat::BestDefence => "best-defence",
            Stat::Flight => "flight",
            Stat::IgnoresTerrain => "ignores-terrain",
            Stat::SharedSight => "shared-sight",
            Stat::AnySpell => "any-spell",
            Stat::MustTarget => "must-target",
            Stat::Lingering => "lingering",
            Stat::Doomed => "doomed",
            Stat::Tag => self.game.tag_of(status).unwrap_or_default(),
            number => return (Stat::NAMES[number as usize].to_owned(), status.value.into()),
        };
        (name.to_owned(), 1)
    }

    fn unit_profile(self, model: Model) -> Profile {
        let (state, discipline) = (self.state, self.discipline(model.owner()));
        let (in_play, max_health) = (state.in_play.contains(model), self.profile(model).health);
        let (kind, card) = match model.is_wizard() {
            true => ("wizard", &*discipline.id),
            false => ("minion", self.game.power(discipline.minion_action).card()),
        };
        let health = match state.phase {
            _ if in_play => state.health(model),
            Phase::SetUp => max_health,
            _ => 0,
        };
        let now = self.activation().filter(|now| now.model == model);
        let stats = [Stat::Move, Stat::Skill, Stat::Defence];
        let statuses = state.statuses(model).iter().filter(|it| in_play && it.wait == 0);
        Profile {
            id: model.to_string(),
            name: self.model_title(model),
            kind: kind.to_owned(),
            card: card.to_owned(),
            seat: Some(state.side_of(model).seat()),
            in_play,
            place: in_play.then(|| state.at(model).into()),
            health: health.into(),
            max_health: max_health.into(),
            stats: Numbers::of(stats.map(|it| (Stat::NAMES[it as usize], self.stat(model, it)))),
            statuses: Numbers::of(statuses.map(|it| self.status_entry(it))).flags([
                ("activated", in_play && state.activated.contains(model)),
                ("moved", now.is_some_and(|now| now.moved)),
                ("acted", now.is_some_and(|now| now.acted)),
            ]),
            ..Profile::default()
        }
    }
}
