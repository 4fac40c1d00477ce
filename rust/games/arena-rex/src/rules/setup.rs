//! From the cohorts' lists to the first turn.

use lanista_core::plane::{INCH, Point};
use lanista_core::{Game, Table, call};

use super::favor::STARTING_FAVOR;
use super::victory::LAST_ROUND;
use crate::content::{CardId, Executioner, Kind, LudusId, Scenario, school_of};
use crate::event::Event;
use crate::model::{Fatigue, Model, Models, Side};
use crate::state::{Anchor, Chain, End, Figure, State, TerrainId};
use crate::step::{Question, Step};
use crate::{ArenaRex, Look, Play};

impl ArenaRex {
    /// Puts a card in the next place of a cohort or of the living hazards, if there is one.
    pub fn enlist(&self, state: &mut State, owner: Option<Side>, card: CardId) -> Option<Model> {
        let model = (Models::owned_by(owner) - state.carded).first()?;
        state.carded |= model;
        state[model] = Figure { card, radius: self.card(card).radius, ..Figure::default() };
        // Each rider has the first of its kind of mount that no other has.
        let rides = |rider: Model, mount: Model| {
            self.card(state[rider].card).mount.as_ref() == Some(&self.card(state[mount].card).id)
        };
        let mut others = (state.carded & owner.map_or(Models::NONE, Side::models)).iter();
        if let Some(other) = others.find(|&other| {
            state[other].partner.is_none() && (rides(model, other) || rides(other, model))
        }) {
            (state[model].partner, state[other].partner) = (Some(other), Some(model));
        }
        Some(model)
    }

    /// The cohorts in reserve, and the living hazards in their places.
    pub fn mustered(&self) -> State {
        let mut state = State::default();
        for side in Side::BOTH {
            for &card in &self.format.cohorts[side.index()] {
                self.enlist(&mut state, Some(side), card);
            }
            (state[side].favor, state[side].benefits) =
                (STARTING_FAVOR, self.look(&state).earned_benefits(side));
        }
        (state.in_reserve, state.round) = (state.carded, 1);
        self.set_out_hazards(&mut state);
        state.chains.extend(self.format.chains.iter().copied());
        state.hooks = self.look(&state).all_hooks();
        state
    }

    /// The arena's living hazards, unhurt and in their places.
    pub fn set_out_hazards(&self, state: &mut State) {
        (state.carded & Models::LIVING_HAZARDS)
            .iter()
            .for_each(|model| state[model] = Figure::default());
        state.carded -= Models::LIVING_HAZARDS;
        for &(card, at) in &self.arena.living {
            if let Some(model) = self.enlist(state, None, card) {
                state[model].at = at;
                state.in_play |= model;
            }
        }
    }

    /// Plays the set-up through in several ways, to find at load what cannot fit (`end.always-legal`).
    pub fn rehearse(&self) -> Result<(), String> {
        let mustered = self.mustered();
        let look = self.look(&mustered);
        for model in mustered.in_play.iter() {
            look.check_standing(model)
                .map_err(|why| format!("{} cannot stand there: {why}", look.name(model)))?;
        }
        let rounds = if self.format.scenario == Scenario::Primus { LAST_ROUND } else { 1 };
        for (way, round) in (0..4).flat_map(|way| (1..=rounds).map(move |round| (way, round))) {
            let (mut state, mut table, mut legal) =
                (mustered, Table::seeded(way as u64, 0), Vec::new());
            (state.round, state.first_titan) = (round, Side::from_index(way / 2));
            state.work.steps.then([Step::BeginRound]);
            self.resume(&mut state, &mut table);
            while state.turn == 0 && state.work.end.is_none() {
                legal.clear();
                self.legal(&state, &mut legal);
                let is_the_first_choice =
                    matches!(state.question(), Some(Question::FirstPlayer(_)));
                self.apply(
                    &mut state,
                    legal[(if is_the_first_choice { way } else { way / 2 }) % legal.len()],
                    &mut table,
                );
            }
            if state.work.end == Some(End::NoRoom) {
                return Err("this arena has no room to deploy these cohorts as the scenario asks (end.always-legal)".into());
            }
        }
        Ok(())
    }
}

impl Look<'_> {
    /// `ludus.threshold`, `school.count`
    pub fn earned_benefits(self, side: Side) -> Option<LudusId> {
        let listed = (self.state.carded & side.models()) - Models::of(self.state[side].condemned);
        school_of(|| listed.iter().map(move |model| self.card(model)))
    }

    /// `duellum.pick`
    pub fn possible_duelists(self, side: Side) -> Models {
        (self.state.carded & side.models())
            .such_that(|model| self.card(model).is_simple_gladiator())
    }

    /// The side that has picked a duelist which `viewer` may not know yet.
    pub fn secret_duelist(self, viewer: Side) -> Option<Side> {
        let is_waiting = self.state.question() == Some(Question::Duelist(viewer))
            && viewer != self.state.first_player;
        (is_waiting && self.possible_duelists(!viewer).len() > 1).then_some(!viewer)
    }

    pub fn possible_partners(self, side: Side) -> Models {
        (self.state.carded & side.models()) - Models::of(self.state[side].condemned)
    }

    /// Those of a side that fight in this round (`primus.rounds`).
    pub fn fighters(self, side: Side) -> Models {
        let alive = (self.state.in_play | self.state.in_reserve) & side.models();
        let sends_titan = (side == self.state.first_titan) == (self.state.round == 1);
        alive.such_that(|model| {
            !self.is_early_round() || self.card(model).kind.is_titan() == sends_titan
        })
    }

    /// `setup.deploy-order`, `scene.venatio`, `scene.primus`
    fn first_to_deploy(self) -> Side {
        let first = self.state.first_player;
        let second_has = |test: fn(Kind) -> bool| {
            self.fighters(!first).iter().any(|model| test(self.card(model).kind))
        };
        let is_swapped = match self.game.format.scenario {
            Scenario::Venatio => second_has(|kind| kind == Kind::Gladiator),
            _ => self.is_early_round() && second_has(Kind::is_titan),
        };
        if is_swapped { !first } else { first }
    }
}

impl Play<'_> {
    pub fn begin_setup(&mut self) {
        self.then([Step::BeginRound]);
        if self.game.format.scenario == Scenario::Primus {
            let winner = self.dice_off();
            self.ask(Question::FirstTitan(winner));
        }
    }

    /// `setup.dice-off`, `timing.dice-order`
    fn dice_off(&mut self) -> Side {
        loop {
            call!(self.table, 2, "the dice-off: red, then blue");
            let [red, blue] = Side::BOTH.map(|_| self.table.die(6));
            self.emit(Event::DiceOff([red, blue]));
            if red != blue {
                return if red > blue { Side::Red } else { Side::Blue };
            }
        }
    }

    pub fn begin_round(&mut self) {
        if self.game.format.scenario == Scenario::Primus {
            self.emit(Event::Round(self.state.round));
            self.game.set_out_hazards(self.state);
            self.state.hooks = self.look().all_hooks();
            let (alive, state) = (self.state.in_play | self.state.in_reserve, &mut *self.state);
            state.in_reserve.iter().for_each(|model| state[model].fatigue = Fatigue::Ready);
            let is_whole = |chain: &&Chain| {
                alive.contains(chain.model)
                    && !matches!(chain.to, Anchor::Model(other) if !alive.contains(other))
            };
            state.chains = self.game.format.chains.iter().filter(is_whole).copied().collect();
        }
        let winner = self.dice_off();
        self.ask(Question::FirstPlayer(winner));
    }

    /// All that follows the choice of the first player.
    pub fn set_up(&mut self, first: Side) {
        (self.state.first_player, self.state.active) = (first, first);
        self.emit(Event::Side(first, "will have the first turn", "setup.dice-off"));
        let deploys_first = self.look().first_to_deploy();
        self.then([Step::Deploy(deploys_first), Step::Deploy(!deploys_first), Step::FirstTurn]);
        match self.game.format.scenario {
            Scenario::Damnatio => {
                let executioner = match self.game.format.executioner {
                    Executioner::First => first,
                    Executioner::Second => !first,
                    Executioner::Red => Side::Red,
                    Executioner::Blue => Side::Blue,
                };
                self.condemn(!executioner, "damnatio.condemned");
                self.then([Step::OfferZone(!executioner)]);
            }
            Scenario::Vinculi => {
                [first, !first]
                    .into_iter()
                    .for_each(|side| self.condemn(side, "vinculi.condemned"));
                self.then([first, !first].map(|side| Step::Ask(Question::ChainPartner(side))));
            }
            Scenario::Duellum => self.then([
                Step::Ask(Question::Duelist(first)),
                Step::Ask(Question::Duelist(!first)),
                Step::BeginDuel,
            ]),
            _ => {}
        }
    }

    fn condemn(&mut self, side: Side, rule: &'static str) {
        let taken = self.state[!side].condemned.map(|model| self.state[model].card);
        let mut pool = self.game.format.condemned.iter().filter(|&&card| Some(card) != taken);
        let card = pool.nth(self.table.pick(pool.clone().count() as u8));
        if let Some(model) = card.and_then(|&card| self.game.enlist(self.state, Some(side), card)) {
            self.state.in_reserve |= model;
            self.state[side].condemned = Some(model);
            self.state.hooks = self.look().all_hooks();
            self.emit(Event::Model(model, "is condemned", rule));
        }
    }

    /// `vinculi.chain`
    pub fn chain_condemned(&mut self, side: Side, partner: Model) {
        if let Some(model) = self.state[side].condemned {
            self.state.chains.push(Chain { model, to: Anchor::Model(partner), length: 4 * INCH });
            self.emit(Event::Models(model, "is chained to", partner, "vinculi.chain"));
        }
    }

    pub fn offer_zone(&mut self, side: Side) {
        if self.look().zone_menu(side).next().is_some() {
            self.ask(Question::Zone(side))
        } else {
            self.finish(End::NoRoom)
        }
    }

    pub fn begin_duel(&mut self) {
        self.state.is_duel = true;
        for side in Side::BOTH {
            let Some(model) = self.state[side].duelist else { continue };
            // `scene.duellum`
            let y = if side == self.state.first_player { -1 } else { 1 } * self.state[model].radius;
            self.deploy(model, Point::new(0, y), "duellum.deploy");
        }
        self.require_room();
    }

    /// Ends the match if anything that was placed without a choice does not fit.
    pub fn require_room(&mut self) {
        if self.state.bodies().iter().any(|body| self.look().check_standing(body).is_err()) {
            self.finish(End::NoRoom);
        }
    }
}

impl ArenaRex {
    /// `damnatio.chained`, `scene.damnatio`
    pub fn raise_pillar(&self, state: &mut State, side: Side, centre: Point) {
        state.pillar = Some(centre);
        let to = Anchor::Terrain(TerrainId(self.arena.terrain.len() as u8));
        state.chains.extend(state[side].condemned.map(|model| Chain {
            model,
            to,
            length: 5 * INCH / 2,
        }));
    }
}
