//! What the rules keep true at every decision, and at the end. A position must keep it too.

use lanista_core::grid::Direction;
use lanista_core::{Illegal, require};

use crate::Look;
use crate::ability::{Period, Stat};
use crate::content::NewMinion;
use crate::model::{Model, Models, Side};
use crate::rules::check_layout;
use crate::state::{End, Phase};
use crate::step::{Question, Step};

impl Look<'_> {
    pub fn invariants(self) -> Result<(), Illegal> {
        self.sound_arena()?;
        self.sound_turn()?;
        for model in Model::ALL {
            self.sound_model(model)?;
            self.sound_statuses(model)?;
        }
        self.sound_ending()?;
        self.sound_abilities()?;
        self.sound_questions()
    }

    fn sound_arena(self) -> Result<(), Illegal> {
        let (board, terrain, models) = (self.game.board, self.state.terrain, self.state.in_play);
        let spaces = self.spaces_of(models);
        let inside = ((terrain | spaces) - board).is_empty();
        require(inside, "arena.size", "terrain and models stay inside the arena")?;
        let apart = spaces.into_iter().count() == usize::from(models.len());
        require(apart, "arena.size", "a space holds one model")?;
        require((spaces & terrain).is_empty(), "arena.terrain", "no model stands on terrain")?;
        check_layout(board, terrain)
    }

    fn sound_turn(self) -> Result<(), Illegal> {
        let state = self.state;
        let (setting_up, [red, blue]) = (state.phase == Phase::SetUp, state.players);
        let facing = red.edge.map(Direction::opposite) == blue.edge;
        require(facing, "setup.opposite", "the two edges face each other")?;
        require(setting_up == (state.turn == 0), "turn.game-turn", "turn 1 follows set-up")?;
        let in_time = i32::from(state.turn) <= self.game.options.turn_cap.0;
        require(in_time, "end.turn-cap", "`turn` is past the cap, which the option can raise")?;
        if setting_up {
            let none = red.favor == 0 && blue.favor == 0;
            require(none, "setup.fans", "nobody has Favor until set-up ends")?;
        } else {
            let picked = red.discipline.is_some() && blue.discipline.is_some();
            require(picked, "setup.discipline", "each side has a Discipline")?;
            let deployed = red.edge.is_some() && (Models::WIZARDS - state.in_play).is_empty();
            require(deployed, "setup.deploy", "each side has an edge and a Wizard")?;
        }
        let acting = state.phase == Phase::Action && state.end != Some(End::TurnCap);
        let in_step = state.spell.is_some() == acting;
        require(in_step, "select.commit", "a spell is held in the Action Phase, and only then")?;
        let mut may_be_spent = if acting { state.active.models() } else { Models::NONE };
        if self.game.options.new_minion == NewMinion::NextTurn {
            may_be_spent |= Models::MINIONS;
        }
        require(
            (state.activated - may_be_spent).is_empty(),
            "activate.allowance",
            "a model is `activated` only in its own player's Action Phase",
        )
    }

    fn sound_model(self, model: Model) -> Result<(), Illegal> {
        let (state, health) = (self.state, self.state.health(model));
        if !state.in_play.contains(model) {
            let marked = state.activated.contains(model) || state.controlled.contains(model);
            let blank = health == 0 && !marked && state.statuses(model).is_empty();
            return require(blank, "minion.removed", "a model outside the arena keeps nothing");
        }
        let within = health <= self.profile(model).health;
        require(within, "resolve.limits", "Health is never above its starting value")?;
        require(health > 0 || model.is_wizard(), "minion.removed", "a Minion at 0 Health leaves")?;
        let releases = |step: &Step| *step == Step::Release(model);
        require(
            !state.controlled.contains(model)
                || state.end.is_some()
                || state.steps.iter().any(releases),
            "ability.status",
            "control lasts for one activation",
        )
    }

    fn sound_statuses(self, model: Model) -> Result<(), Illegal> {
        let statuses = self.state.statuses(model);
        for (at, status) in statuses.iter().enumerate() {
            let origin = self.game.status_origins.get(usize::from(status.origin));
            let as_given = origin.is_some_and(|origin| origin.stat == status.stat);
            require(as_given, "ability.status", "a status does what its card says")?;
            let once = statuses[..at].iter().all(|other| other.origin != status.origin);
            require(once, "resolve.limits", "a model has each status once")?;
            let in_order = status.turns == 0 || status.wait < status.turns;
            require(in_order, "resolve.durations", "a status's `wait` is less than its `turns`")?;
            let names_nobody = status.stat == Stat::MustTarget
                && !self.state.in_play.iter().any(|other| other as i8 == status.value);
            require(!names_nobody, "ability.status", "a status's `target` is in the arena")?;
        }
        Ok(())
    }

    fn sound_ending(self) -> Result<(), Illegal> {
        let state = self.state;
        let fallen = (state.in_play & Models::WIZARDS).such_that(|it| state.health(it) == 0);
        require(
            Side::BOTH.iter().all(|&it| state[it].fate.is_some() == fallen.contains(it.wizard())),
            "fate.roll",
            "a Wizard has a `fate` when knocked out, and only then",
        )?;
        let losers = match state.end {
            Some(End::WonBy(side)) => Models::only(side.other().wizard()),
            Some(End::BothFell) => Models::WIZARDS,
            Some(End::TurnCap | End::Loop { .. }) | None => Models::NONE,
        };
        require(fallen == losers, "win.knockout", "the Wizards at 0 Health are those who lost")?;
        let idle = state.steps.top().is_none();
        require(idle == state.end.is_some(), "end.at-once", "play stops at the end, and only then")
    }

    fn sound_abilities(self) -> Result<(), Illegal> {
        let (state, harm) = (self.state, self.state.harm);
        let open = state.steps.iter().filter(|step| step.holds_frame()).count();
        let in_text = state.frames.iter().all(|frame| {
            usize::from(frame.next) <= self.game.power(frame.ability).ability.clauses.len()
        });
        let resumable = open == state.frames.len() && in_text;
        require(resumable, "end.never-stuck", "each ability in progress has a next step")?;
        let mut dice = state.rolls.iter().flat_map(|roll| roll.dice);
        require(dice.all(|die| (1..=6).contains(&die)), "dice.d3", "every die is a D6")?;
        require(
            (harm.victims - state.in_play).is_empty()
                && (harm.struck - harm.victims).is_empty()
                && (harm.victims.is_empty() || open > 0 || state.end.is_some()),
            "resolve.together",
            "Damage waits to land only inside an ability, and on models in the arena",
        )?;
        let limited = [Period::Turn, Period::GameTurn, Period::Match].into_iter().all(|period| {
            state.used[period as usize].iter().all(|slot| {
                self.ability_in(slot)
                    .is_some_and(|id| self.game.power(id).limits().any(|limit| limit == period))
            })
        });
        require(limited, "ability.price", "only a limited ability is used up")
    }

    fn sound_questions(self) -> Result<(), Illegal> {
        let state = self.state;
        for step in state.steps.iter() {
            let Step::Ask(question) = *step else { continue };
            let about = match question {
                Question::Activation(now) if !(now.moved && now.acted) => {
                    let noted = now.granted || state.activated.contains(now.model);
                    require(noted, "activate.allowance", "an activation uses up the model's own")?;
                    Models::only(now.model)
                }
                Question::Choose(models) | Question::Shift { models, .. } => models,
                Question::Push(push) => push.models,
                Question::Place { model, .. } => Models::of(model),
                _ => Models::NONE,
            };
            let present = (about - state.in_play).is_empty();
            require(present, "resolve.together", "a removed model is past acting or being moved")?;
        }
        Ok(())
    }
}
