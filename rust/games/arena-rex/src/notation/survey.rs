//! The arena, for programs to read.

use lanista_core::notation::{Holdings, Numbers, Piles, Profile, Survey, Terrain, in_inches};

use crate::Look;
use crate::model::{Fatigue, Model, Side};
use crate::state::Mark;
use crate::step::Question;

fn question_name(question: Question) -> &'static str {
    match question {
        Question::FirstPlayer(_) => "first",
        Question::FirstTitan(_) => "first-titan",
        Question::Duelist(_) => "duelist",
        Question::ChainPartner(_) => "chain-partner",
        Question::StartMounted(_) => "start-mounted",
        Question::Zone(_) => "zone",
        Question::Deploy(_) => "deploy",
        Question::StepOne => "ready",
        Question::Activate => "activate",
        Question::Act => "act",
        Question::ClearItem => "clear-turn",
        Question::Subject(_) => "tactic-subject",
        Question::Incited(_) => "incited",
        Question::Prey(_) => "prey",
        Question::React(_) => "react",
        Question::Go { .. } => "move",
        Question::Place { .. } => "place",
        Question::FirstDisplaced { .. } => "first-displaced",
        Question::Suffer { .. } => "suffer",
        Question::Target { .. } => "target",
        Question::Power => "power",
        Question::Favor(_) => "favor",
        Question::Reroll => "reroll",
        Question::Box => "box",
        Question::Rest => "rest",
        Question::Choice(_) => "choice-box",
        Question::Trigger { .. } => "trigger",
        Question::May { .. } => "may",
        Question::Choose => "choose",
        Question::Next => "next",
    }
}

impl Look<'_> {
    pub(super) fn acting(self) -> Option<Model> {
        use Question::*;
        match self.state.question()? {
            StartMounted(model) | Incited(model) | Prey(model) | Choice(model) => Some(model),
            Go { model, .. } | Place { model, .. } | Suffer { model, .. } => Some(model),
            Target { attacker, .. } => Some(attacker),
            Power | Reroll | Box | Rest => Some(self.state.attack().attacker),
            Favor(stake) => Some(self.staker(stake).0),
            May { .. } | Choose | Next => self.state.frame().this,
            _ => self.state.work.turn.activating,
        }
    }

    pub fn survey(self) -> Survey {
        let (state, attack) = (self.state, self.state.work.attacks.last());
        Survey {
            question: state.question().map(question_name),
            round: state.turn,
            phase: match state.work.turn.is_clear {
                _ if self.is_setting_up() => "setup",
                true => "clear-turn",
                false => "turn",
            },
            acting: self.acting().map(|model| self.name(model)),
            attacker: attack.map(|it| self.name(it.attacker)),
            defender: attack.map(|it| self.name(it.defender)),
            size: None,
            counters: Numbers::of([
                ("active-seat", state.active.seat().into()),
                ("quiet-turns", state.quiet_turns.into()),
                ("bout", state.round.into()),
            ]),
            piles: Piles::default(),
            players: Side::BOTH.map(|side| self.holdings(side)).into(),
            units: state.carded.iter().map(|model| self.unit_profile(model)).collect(),
            terrain: self.ground(),
        }
    }

    fn ground(self) -> Vec<Terrain> {
        let (arena, rim) = (&self.game.arena, self.game.arena.rim.outline());
        let kind = format!("{}-rim", arena.rim_hazard);
        let rim = Terrain::shape("rim".into(), kind, rim.shape(), rim.corners());
        let hazards = self.terrain().map(|(id, hazard, shape)| {
            let built = arena.terrain.get(usize::from(id.0));
            let corners = built.map_or(&[][..], |it| it.outline.corners());
            Terrain::shape(self.terrain_name(id), format!("{hazard}-hazard"), shape, corners)
        });
        let zones = (1..)
            .zip(self.zones())
            .map(|(number, zone)| Terrain::shape(format!("zone-{number}"), "zone", zone, &[]));
        [rim].into_iter().chain(hazards).chain(zones).collect()
    }

    fn holdings(self, side: Side) -> Holdings {
        Holdings {
            counters: Numbers::of([("favor", self.state[side].favor.into())]),
            piles: Piles::default()
                .with("ludus", self.benefits(side).map(|ludus| &*ludus.id))
                .with("tactics", self.tactics(side).map(|it| &*self.game.power(it.power).card)),
            statuses: Numbers::default(),
        }
    }

    fn statuses(self, model: Model) -> Numbers {
        let (state, turn) = (self.state, &self.state.work.turn);
        let given = state.statuses.iter().filter(|it| it.model == model).map(|it| match it.mark {
            Mark::Stat(stat) => (stat.to_string(), it.value.into()),
            Mark::Named(name) => (name.to_string(), it.value.into()),
        });
        let cohort = model.owner().map(|side| state[side]).unwrap_or_default();
        let is_activating = turn.activating.is_some_and(|it| state.pair(it).contains(model));
        Numbers::of(given).flags([
            ("fatigued", state[model].fatigue == Fatigue::Fatigued),
            ("exhausted", state[model].fatigue == Fatigue::Exhausted),
            ("moved", is_activating && turn.has_moved),
            ("attacked", is_activating && turn.has_attacked),
            ("waiting", state.in_reserve.contains(model)),
            ("condemned", cohort.condemned == Some(model)),
            ("duelist", cohort.duelist == Some(model)),
            ("chained", state.chains.iter().any(|chain| chain.model == model)),
        ])
    }

    fn unit_profile(self, model: Model) -> Profile {
        let (state, figure, card) = (self.state, &self.state[model], self.card(model));
        let in_play = state.in_play.contains(model);
        let is_alive = in_play || state.in_reserve.contains(model);
        let stats = [
            ("atk", self.atk(model)),
            ("def", self.def(model)),
            ("arm", self.arm(model)),
            ("fatigue", figure.fatigue as i32),
            ("stage", i32::from(figure.stage) + 1),
        ];
        Profile {
            id: self.name(model),
            name: card.name.clone(),
            kind: card.kind.to_string(),
            card: card.id.clone(),
            seat: model.owner().map(Side::seat),
            in_play,
            place: in_play.then(|| figure.at.into()),
            radius: Some(in_inches(figure.radius)),
            health: if is_alive { self.boxes_left(model).into() } else { 0 },
            max_health: self.stage(model).track.len().into(),
            stats: Numbers::of(stats)
                .length("mov", self.mov(model))
                .length("range", self.range(model)),
            statuses: self.statuses(model),
            host: state.mounted.contains(model).then(|| self.name(state.body(model))),
            ..Profile::default()
        }
    }
}
