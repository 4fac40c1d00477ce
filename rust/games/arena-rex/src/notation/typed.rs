//! Starting play from a position that a person typed, which may be one that no match could reach.

use lanista_core::content::{Faults, Path, refuse};

use super::position::Position;
use crate::ability::Moment;
use crate::content::Scenario;
use crate::model::{Model, Side};
use crate::state::State;
use crate::step::Step;
use crate::{ArenaRex, Look};

impl ArenaRex {
    pub(super) fn begin_from(
        &self,
        state: &mut State,
        position: &Position,
        path: &Path,
    ) -> Result<(), Faults> {
        self.look(state).check_scenario(path)?;
        self.look(state).check_models(path)?;
        state.work.turn.reactions = position.reacted.into();
        let Some(name) = &position.activating else {
            state.work.steps.then([Step::BeginTurn]);
            return if position.moved || position.attacked {
                refuse(path, "activating", "say which model has moved or attacked")
            } else {
                Ok(())
            };
        };
        let model =
            self.look(state).model_named(name).or_else(|why| refuse(path, "activating", why))?;
        match model.owner().filter(|_| state.in_play.contains(model)) {
            Some(side) if position.active.is_none_or(|active| active == side) => {
                state.active = side
            }
            _ => {
                return refuse(
                    path,
                    "activating",
                    "that is not a model in play of the active player",
                );
            }
        }
        let (body, is_last) = (state.body(model), state.cohort(state.active).len() == 1);
        let turn = &mut state.work.turn;
        (turn.activating, turn.has_moved, turn.has_attacked) =
            (Some(body), position.moved, position.attacked);
        // A Last Man Standing activates inside its clear turn.
        turn.is_clear = is_last;
        state.work.steps.then([Step::EndTurn]);
        if is_last {
            state.work.steps.then([Step::OfferClearItem]);
        }
        state.work.steps.then([
            Step::OfferAction,
            Step::Proclaim(Moment::ActivationEnd),
            Step::EndActivation,
        ]);
        Ok(())
    }
}

impl Look<'_> {
    fn path_of(self, model: Model, path: &Path) -> Path {
        path.join(model.owner().map_or("hazards", |side| Side::NAMES[side.index()]))
            .join(self.key(model))
    }

    fn check_scenario(self, path: &Path) -> Result<(), Faults> {
        let (state, scenario) = (self.state, self.game.format.scenario);
        let condemned = Side::BOTH
            .iter()
            .filter(|&&side| state[side].condemned.is_some_and(|it| state.in_play.contains(it)))
            .count();
        let has_duelists = Side::BOTH
            .iter()
            .all(|&side| state[side].duelist.is_some_and(|it| (state.bodies()).contains(it)));
        if let Some(side) = Side::BOTH.into_iter().find(|&side| state.cohort(side).is_empty()) {
            refuse(path, Side::NAMES[side.index()], "each side needs a model in play")
        } else if condemned != scenario.condemned() {
            Err(Faults::one(
                path.clone(),
                format!(
                    "{scenario} has {} condemned in play, and this has {condemned}",
                    scenario.condemned()
                ),
            ))
        } else if state.pillar.is_some() != (scenario == Scenario::Damnatio) {
            refuse(path, "pillar", "Damnatio has a `pillar`, and no other scenario does")
        } else if state.is_duel && !(scenario == Scenario::Duellum && has_duelists) {
            refuse(path, "duel", "a duel needs Duellum, and on each side a `duelist` on foot")
        } else if state.round > 1 && scenario != Scenario::Primus {
            refuse(path, "round", "only Primus Superiorum has rounds")
        } else if state.turn == 0 {
            refuse(path, "turn", "turns are counted from 1")
        } else {
            Ok(())
        }
    }

    fn check_models(self, path: &Path) -> Result<(), Faults> {
        let (state, mut faults) = (self.state, Faults::default());
        for model in state.carded.iter() {
            let path = self.path_of(model, path);
            if let Err(why) = self.check_figure(model) {
                faults.add(path, why.to_string());
            } else if let Some(Err(why)) =
                state.bodies().contains(model).then(|| self.check_standing(model))
            {
                faults.add(path.join("at"), format!("it cannot stand there: {why}"));
            } else if (state.in_play | state.in_reserve).contains(model) && self.is_spent(model) {
                faults.add(path.join("marked"), "with every box marked it would be on its next Stage, or defeated (vitality.defeat)");
            }
        }
        faults.or(())
    }
}
