//! What the rules keep true at every decision and at the end.
//!
//! The length of a chain is not among it: a chain gives way to a Displaced model with no room.

use lanista_core::plane::SLACK;
use lanista_core::{Illegal, require};

use crate::Look;
use crate::ability::Stat;
use crate::content::Kind;
use crate::model::{Fatigue, Model, Models, Side};
use crate::rules::{MODEL_LIMIT, Obstruction, RING, berth};
use crate::state::{Anchor, End};
use crate::step::{Question, Step};

/// The overlap that `geo.overlap` allows, and as much again for a push's rounding along its line.
const GIVE: i32 = 2 * SLACK;

impl Look<'_> {
    pub fn invariants(self) -> Result<(), Illegal> {
        self.check_sets()?;
        self.state.carded.iter().try_for_each(|model| self.check_figure(model))?;
        self.check_roles()?;
        self.check_turn()?;
        // These two stop a match in the middle of whatever was under way.
        if matches!(self.state.work.end, Some(End::Looping | End::NoRoom)) {
            return Ok(());
        }
        self.check_work()?;
        self.check_floor()
    }

    /// Whether no card or status here can change the stat.
    fn is_fixed(self, stat: Stat) -> bool {
        self.state.hooks.stats & stat.bit() == 0
    }

    fn check_sets(self) -> Result<(), Illegal> {
        let (state, work) = (self.state, &self.state.work);
        let alive = state.in_play | state.in_reserve;
        require(
            (alive - state.carded).is_empty() && (state.in_play & state.in_reserve).is_empty(),
            "card.parts",
            "a model has a card, and is in play, waiting or defeated",
        )?;
        require(
            ((work.lifted | work.doomed) - state.in_play).is_empty(),
            "vitality.defeat",
            "a model that is out of play is neither being placed nor falling",
        )?;
        require(
            state.chains.iter().all(|chain| {
                alive.contains(chain.model)
                    && !matches!(chain.to, Anchor::Model(other) if !alive.contains(other))
            }),
            "chain.break",
            "a chain ends when a model on it is defeated",
        )?;
        require(
            state.statuses.is_sorted_by_key(|status| status.model),
            "card.parts",
            "statuses are in the order of their models",
        )?;
        // A status that a position gave leaves its hook behind.
        require(
            state.hooks | self.all_hooks() == state.hooks,
            "card.parts",
            "the hooks take in all that the cards and statuses can do",
        )
    }

    /// All that can be told of one model, but for where it stands.
    pub fn check_figure(self, model: Model) -> Result<(), Illegal> {
        let (state, figure, card) = (self.state, &self.state[model], self.card(model));
        require(figure.radius == card.radius, "card.parts", "its base is that of its card")?;
        require(
            usize::from(figure.stage) < card.stages.len(),
            "stage.cards",
            "it is on one of its Stages",
        )?;
        require(
            figure.marked <= self.stage(model).track.len(),
            "stage.no-carry",
            "it has no more boxes marked than its track has",
        )?;
        require(
            i32::from(figure.spent) <= MODEL_LIMIT || !self.is_fixed(Stat::FavorLimit),
            "favor.model-limit",
            "it spends at most 2 Favor in a turn",
        )?;
        require(
            state.in_play.contains(model) || state.statuses.iter().all(|it| it.model != model),
            "card.parts",
            "only a model in play has statuses",
        )?;
        if model.is_living_hazard() {
            require(
                card.kind != Kind::Gladiator,
                "living.neutral",
                "a living hazard is a Beast or a Titan",
            )?;
            require(
                !state.in_reserve.contains(model),
                "living.neutral",
                "a living hazard never waits to deploy",
            )?;
            require(
                figure.fatigue == Fatigue::Ready,
                "living.no-fatigue",
                "a living hazard is always Ready",
            )?;
        }
        require(
            figure.partner.is_none_or(|other| {
                state[other].partner == Some(model) && other.owner() == model.owner()
            }),
            "mount.optional-rider",
            "a rider and its mount are of one cohort, and have only each other",
        )?;
        if state.mounted.contains(model) { self.check_rider(model) } else { Ok(()) }
    }

    fn check_rider(self, rider: Model) -> Result<(), Illegal> {
        let (state, mount) = (self.state, self.state.body(rider));
        let is_with_it = |set: Models| set.contains(rider) == set.contains(mount);
        require(
            self.mount_of(rider).is_some()
                && is_with_it(state.in_play)
                && is_with_it(state.in_reserve),
            "mount.base",
            "a mounted pair is in play together, or waits together",
        )?;
        require(
            state[rider].at == state[mount].at || state.in_reserve.contains(rider),
            "mount.base",
            "a mounted rider is where its mount is",
        )?;
        require(
            state[rider].fatigue == state[mount].fatigue,
            "mount.shared-fatigue",
            "a mounted pair has one level of fatigue",
        )
    }

    /// The parts that the scenario gives to models.
    fn check_roles(self) -> Result<(), Illegal> {
        let state = self.state;
        Side::BOTH.into_iter().try_for_each(|side| {
            let is_simple = |model: Model| self.card(model).is_simple_gladiator();
            require(
                state[side].condemned.is_none_or(is_simple),
                "damnatio.condemned",
                "a condemned is a Gladiator with one Stage",
            )?;
            require(
                state[side].duelist.is_none_or(is_simple),
                "duellum.pick",
                "a duelist is a Gladiator with one Stage",
            )?;
            let is_on_foot = |model| state.in_play.contains(model) && state.pair(model).len() == 1;
            require(
                !state.is_duel || state[side].duelist.is_some_and(is_on_foot),
                "scene.duellum",
                "while the duel is on, both duelists are in play and neither rides or is ridden",
            )?;
            require(
                (state.cohort(side) - self.fighters(side)).is_empty(),
                "primus.rounds",
                "the first two rounds have only one side's Titan and the other's Gladiators in play",
            )
        })
    }

    fn check_turn(self) -> Result<(), Illegal> {
        let (state, turn) = (self.state, &self.state.work.turn);
        let own = state.carded & state.active.models();
        let activating = Models::of(turn.activating);
        require(
            ((turn.eligible | activating) - own).is_empty()
                && (activating & state.mounted).is_empty(),
            "turn.activate",
            "only a base of the active player activates",
        )?;
        require(
            turn.activating.is_none() || turn.eligible.is_empty(),
            "turn.alternate",
            "a turn has one activation",
        )?;
        let clear_items = turn.wild | turn.changed;
        require(
            (clear_items - own).is_empty()
                && (turn.is_clear || clear_items.is_empty() && turn.tactics == 0),
            "clear.order",
            "Tactics, mounting and going Wild are for the player whose clear turn it is",
        )?;
        require(
            turn.reactions <= 1 || !self.is_fixed(Stat::ExtraReactions),
            "react.once",
            "a turn has one reaction",
        )?;
        require(
            turn.incited.is_none_or(Model::is_living_hazard),
            "tactic.incite",
            "only a living hazard is Incited",
        )
    }

    fn check_work(self) -> Result<(), Illegal> {
        let (state, work) = (self.state, &self.state.work);
        let count = |wanted: Step| work.steps.iter().filter(|&&step| step == wanted).count();
        require(
            (count(Step::Resolve), count(Step::EndAttack))
                == (work.frames.len(), work.attacks.len()),
            "timing.attack",
            "each attack and ability under way has the step that ends it",
        )?;
        require(
            work.attacks.iter().all(|it| it.attacker != it.defender),
            "attack.target",
            "no model attacks itself",
        )?;
        let is_between_actions = matches!(
            state.question(),
            None | Some(
                Question::Deploy(_)
                    | Question::StepOne
                    | Question::Activate
                    | Question::Act
                    | Question::ClearItem
            )
        );
        if !is_between_actions {
            return Ok(());
        }
        require(
            work.attacks.is_empty()
                && work.frames.is_empty()
                && work.waiting.is_empty()
                && work.turn.incited.is_none(),
            "end.check",
            "an action is over, with all that it set off, before the next",
        )?;
        require(work.lifted.is_empty(), "displace.place", "a model that is lifted is put down")?;
        // A standing reprieve can lapse at any time, and is looked at again after the next action.
        let may_lapse = state.hooks.standing & Stat::Lingers.bit() != 0;
        let alive = state.in_play | state.in_reserve;
        require(
            work.doomed.is_empty() && (may_lapse || !alive.iter().any(|it| self.is_spent(it))),
            "vitality.defeat",
            "a model with every box marked is on its next Stage, or defeated",
        )
    }

    fn check_floor(self) -> Result<(), Illegal> {
        let (state, arena, bodies) = (self.state, &self.game.arena, self.state.bodies());
        let mut later = bodies;
        for body in bodies.iter() {
            later -= body;
            let (at, radius) = (state[body].at, state[body].radius - GIVE);
            // One that is falling into a lethal hazard touches it.
            let room =
                |hazard| radius + if state.work.doomed.contains(body) { 0 } else { berth(hazard) };
            let base = later.iter().find(|&other| self.base(other).grown(radius).covers(at));
            let terrain = self.terrain().find(|it| it.2.grown(room(it.1)).covers(at));
            let ring = match self.is_dueling(body) {
                true => (!self.would_be_in(&RING, body, at)).then_some(Obstruction::Duel),
                false => {
                    (state.is_duel && RING.grown(radius).covers(at)).then_some(Obstruction::Ring)
                }
            };
            let obstruction = base
                .map(Obstruction::Model)
                .or(terrain.map(|it| Obstruction::Terrain(it.0)))
                .or((arena.rim.gap(at) < room(arena.rim_hazard)).then_some(Obstruction::Rim))
                .or(ring);
            if let Some(obstruction) = obstruction {
                return Err(self.refusal(obstruction, true));
            }
        }
        Ok(())
    }
}
