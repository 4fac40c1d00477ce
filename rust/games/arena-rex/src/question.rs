//! Who is asked, what they may answer, and what each answer does.

use crate::ability::Moment;
use crate::action::Action;
use crate::event::Event;
use crate::model::{Model, Models, Side};
use crate::rules::{AttackKind, Errand, MAX_FAVOR_DICE};
use crate::step::{Question, Step};
use crate::{Look, Play};
use lanista_core::bits;

impl Look<'_> {
    /// `end.chooser`
    #[inline]
    pub fn decider(self) -> Side {
        let state = self.state;
        let Some(question) = state.question() else { return state.active };
        match question {
            Question::FirstPlayer(side)
            | Question::FirstTitan(side)
            | Question::Duelist(side)
            | Question::ChainPartner(side)
            | Question::Zone(side)
            | Question::Deploy(side)
            | Question::Go { chooser: side, .. }
            | Question::Place { chooser: side, .. }
            | Question::Trigger { side, .. } => side,
            Question::StepOne
            | Question::Activate
            | Question::Act
            | Question::ClearItem
            | Question::Subject(_)
            | Question::Incited(_)
            | Question::FirstDisplaced { .. } => state.active,
            Question::React(_) => !state.active,
            Question::StartMounted(model)
            | Question::Suffer { model, .. }
            | Question::Choice(model)
            | Question::Prey(model)
            | Question::Target { attacker: model, .. } => self.keeper(model),
            Question::Power | Question::Reroll | Question::Box | Question::Rest => {
                state.attack().roller
            }
            Question::Favor(stake) => self.staker(stake).1,
            Question::May { .. } | Question::Choose | Question::Next => state.frame().side,
        }
    }

    /// The models that a question with the answer `choose` is among.
    pub fn choosable(self, question: Question) -> Models {
        match question {
            Question::Duelist(side) => self.possible_duelists(side),
            Question::ChainPartner(side) => self.possible_partners(side),
            Question::Subject(tactic) => self.subjects(tactic).collect(),
            Question::Prey(beast) => self.prey(beast),
            Question::Choose => self.choices(self.state.frame()),
            Question::Next => self.state.frame().targets,
            _ => Models::NONE,
        }
    }

    #[inline]
    fn list_abilities(self, model: Model, moment: Moment, out: &mut Vec<Action>) {
        let usable = self
            .slots_for(model, moment)
            .filter(|&slot| self.check_use(model, slot, moment, None).is_ok());
        usable.for_each(|slot| out.push(Action::Use { model, slot }));
    }

    pub fn legal(self, out: &mut Vec<Action>) {
        let Some(question) = self.state.question() else { return };
        let attacks = |targets: Models, by_rider| {
            targets.iter().map(move |target| Action::Attack { target, by_rider })
        };
        match question {
            Question::FirstPlayer(_)
            | Question::FirstTitan(_)
            | Question::FirstDisplaced { .. } => out.extend(Side::BOTH.map(Action::First)),
            Question::Duelist(_)
            | Question::ChainPartner(_)
            | Question::Subject(_)
            | Question::Prey(_)
            | Question::Choose
            | Question::Next => {
                out.extend(self.choosable(question).iter().map(Action::Choose));
            }
            Question::StartMounted(rider) => out.extend([Action::Mount(rider), Action::Skip]),
            Question::Zone(side) => out.extend(self.zone_menu(side)),
            Question::Deploy(side) => self.deployment(side).menu(out),
            Question::StepOne => {
                out.extend(self.readiable().iter().map(Action::Ready).chain([Action::Skip]))
            }
            Question::Activate => out.extend(self.activatable().iter().map(Action::Activate)),
            Question::Act => {
                out.push(Action::Move);
                for model in self.state.pair(self.actor()).iter() {
                    out.extend(attacks(self.targets(model), model != self.actor()));
                    self.list_abilities(model, Moment::Action, out);
                }
                out.push(Action::End);
            }
            Question::ClearItem => self.list_clear_items(out),
            Question::Incited(hazard) => {
                out.extend([Action::Move].into_iter().chain(attacks(self.targets(hazard), false)))
            }
            Question::React(window) => {
                self.any_reaction(window, |action| {
                    out.push(action);
                    false
                });
                out.push(Action::Skip);
            }
            Question::Go { model, errand, .. } => self.move_menu(model, errand, out),
            Question::Place { model, chooser, area } => self.placer(model, area).menu(chooser, out),
            Question::Suffer { model, by } => {
                out.extend(self.hazards_in_the_way(model, by).map(Action::Suffer))
            }
            Question::Target { among, .. } => out.extend(attacks(among, false)),
            Question::Power => out.extend([Action::Power, Action::Skip]),
            Question::Favor(stake) => {
                let (model, side) = self.staker(stake);
                out.extend(
                    (0..=MAX_FAVOR_DICE)
                        .take_while(|&dice| self.check_spending(model, side, dice.into()).is_ok())
                        .map(Action::Favor),
                );
            }
            Question::Reroll => out.extend([Action::RerollAll, Action::Skip]),
            Question::Box => out.extend(
                bits(self.boxes_on_offer())
                    .map(Action::Box)
                    .chain(self.may_take_free_push().then_some(Action::FreePush)),
            ),
            Question::Rest => out.extend([Action::Rest, Action::Skip]),
            Question::Choice(model) => {
                out.push(Action::TakeFavor);
                self.list_abilities(model, Moment::Choice, out);
            }
            Question::Trigger { first, side } => {
                let start = out.len();
                for (_, waiting) in self.waiting(first, side) {
                    let action = Action::Use { model: waiting.model, slot: waiting.slot };
                    if !out[start..].contains(&action) {
                        out.push(action);
                    }
                }
                out.extend(
                    self.waiting(first, side)
                        .all(|it| self.is_optional(&it.1))
                        .then_some(Action::Skip),
                );
            }
            Question::May { .. } => out.extend([Action::Accept, Action::Skip]),
        }
    }

    /// `clear.order`
    fn list_clear_items(self, out: &mut Vec<Action>) {
        let (side, wild) = (self.state.active, self.beasts_to_go_wild());
        out.extend(self.activatable().iter().map(Action::Activate));
        out.extend(wild.iter().map(Action::Wild));
        out.extend(
            (0..self.tactics(side).count() as u8)
                .filter(|&number| self.check_tactic(number).is_ok())
                .map(Action::Tactic),
        );
        for rider in self.state.cohort(side).iter().filter(|&model| self.mount_of(model).is_some())
        {
            out.extend(self.check_mounting(rider).ok().map(|()| Action::Mount(rider)));
            out.extend(self.check_dismounting(rider).ok().map(|()| Action::Dismount(rider)));
        }
        out.extend(wild.is_empty().then_some(Action::End));
    }
}

impl Play<'_> {
    /// Carries out an action that has passed the check.
    pub fn answer(&mut self, action: &Action) {
        let Some(question) = self.state.question() else { return };
        if let Question::Deploy(side) = question {
            return self.answer_deployment(side, action);
        } else if !self.count_decision() {
            return;
        }
        self.state.work.steps.pop();
        match (question, *action) {
            (Question::FirstPlayer(_), Action::First(side)) => self.set_up(side),
            (Question::FirstTitan(_), Action::First(side)) => {
                self.state.first_titan = side;
                self.emit(Event::Side(side, "will send its Titan in first", "scene.primus"));
            }
            (Question::Duelist(side), Action::Choose(model)) => {
                self.state[side].duelist = Some(model)
            }
            (Question::ChainPartner(side), Action::Choose(model)) => {
                self.chain_condemned(side, model)
            }
            (Question::StartMounted(_), Action::Mount(rider)) => self.mount(rider, "mount.start"),
            (Question::Zone(side), Action::Go(points, _)) => {
                self.game.raise_pillar(self.state, side, points[0]);
                self.emit(Event::Zone(points[0]));
            }

            (Question::StepOne, Action::Ready(model)) => self.ready(model),
            (Question::Activate, Action::Activate(model)) => self.activate(model),
            (Question::Act | Question::ClearItem, Action::End) => {}
            (Question::Act, action) => self.act(action),
            (Question::ClearItem, action) => self.take_clear_item(action),
            (Question::Subject(tactic), Action::Choose(model)) => {
                self.use_tactic(tactic, Some(model))
            }
            (Question::Incited(hazard), Action::Move) => {
                self.declare_move(hazard, self.state.active, Errand::Granted)
            }
            (Question::Incited(hazard), Action::Attack { target, .. }) => {
                self.declare_attack(hazard, target, AttackKind::Action, None)
            }

            (Question::React(window), Action::React { model, reaction, swapped }) => {
                self.react(model, reaction, swapped, window)
            }
            (Question::React(window), Action::Use { model, slot }) => {
                self.use_ability(model, slot, window.moment().and_then(|it| it.1));
                self.spend_reaction(model);
                self.fire(Moment::Reacted, model);
            }
            (Question::React(_), Action::VoidAssist(model)) => {
                self.emit(Event::Model(
                    model,
                    "Assists, and is too far away to add anything",
                    "react.assist-void",
                ));
                self.state.work.turn.reactions += 1;
            }
            (Question::Go { model, errand, .. }, Action::Go(points, _)) => {
                self.walk(model, errand, &points)
            }
            (Question::Go { model, errand, .. }, Action::Stay) => self.walk(model, errand, &[]),
            (Question::Place { model, area, .. }, Action::Go(points, _)) => {
                self.put_down(model, points[0], area.rule())
            }
            (Question::Place { model, area, .. }, Action::Stay) => {
                self.put_down(model, self.state[model].at, area.rule())
            }
            (Question::FirstDisplaced { by, models }, Action::First(side)) => {
                self.then(
                    [models & side.models(), models - side.models()]
                        .map(|models| Step::Displace { by, models }),
                );
            }
            (Question::Suffer { model, .. }, Action::Suffer(hazard)) => {
                self.suffer_in_displacement(model, hazard)
            }

            (Question::Target { attacker, kind, .. }, Action::Attack { target, .. }) => {
                self.declare_attack(attacker, target, kind, None)
            }
            (Question::Power, Action::Power) => {
                self.state.attack_mut().is_power = true;
                self.emit(Event::Model(
                    self.state.attack().attacker,
                    "makes it a Power Attack",
                    "power.cost",
                ));
                self.tire(self.state.attack().attacker, 1, "power.cost");
            }
            (Question::Favor(stake), Action::Favor(dice)) => self.add_favor_dice(stake, dice),
            (Question::Reroll, Action::RerollAll) => self.reroll(self.look().rerolls()),
            (Question::Reroll, Action::Reroll { plain, favor }) => self.reroll([plain, favor]),
            (Question::Box, Action::Box(number)) => self.take_box(number),
            (Question::Box, Action::FreePush) => self.take_free_push(),
            (Question::Rest, Action::Rest) => self.rest(),

            (Question::Choice(model), Action::TakeFavor) => {
                self.earn(self.look().keeper(model), 1, Some(model), "vitality.choice-box")
            }
            (Question::Choice(_), Action::Use { model, slot }) => {
                self.use_ability(model, slot, None)
            }
            (Question::Trigger { first, side }, Action::Use { model, slot }) => {
                let found = self
                    .look()
                    .waiting(first, side)
                    .find(|(_, it)| (it.model, it.slot) == (model, slot));
                found.into_iter().for_each(|(at, _)| self.use_waiting(at));
            }
            (Question::Trigger { first, side }, Action::Skip) => self.pass_on_waiting(first, side),
            (Question::May { otherwise }, Action::Skip) => self.state.frame_mut().next = otherwise,
            (Question::Prey(beast), Action::Choose(prey)) => self.go_for(beast, prey),
            (Question::Choose, Action::Choose(model)) => self.choose(model),
            (Question::Next, Action::Choose(model)) => self.reach(model),
            (_, Action::Skip | Action::Accept) => {}
            (question, action) => unreachable!("{action:?} is no answer to {question:?}"),
        }
    }

    fn answer_deployment(&mut self, side: Side, action: &Action) {
        let models = self.look().deployment(side).models;
        match action {
            Action::Deploy(points, _) => models
                .iter()
                .zip(points)
                .for_each(|(model, &at)| self.deploy(model, at, "setup.deploy-order")),
            &Action::Put(model, at) => self.deploy(model, at, "setup.deploy-order"),
            _ => unreachable!("{action:?} is no deployment"),
        }
        if (models & self.state.in_reserve).is_empty() {
            self.state.work.steps.pop();
        }
    }

    /// `turn.many-actions`, `end.check`
    fn act(&mut self, action: Action) {
        let actor = self.look().actor();
        self.then([
            Step::Announce(Moment::ActionResolved, actor),
            Step::CheckEnd,
            Step::OfferAction,
        ]);
        match action {
            Action::Attack { target, by_rider } => {
                self.look()
                    .attacker(by_rider)
                    .into_iter()
                    .for_each(|attacker| self.attack_action(attacker, target));
            }
            Action::Use { model, slot } => self.use_ability(model, slot, None),
            _ => self.move_action(),
        }
        self.announce(Moment::ActionDeclared, actor);
    }

    fn take_clear_item(&mut self, action: Action) {
        self.then([Step::CheckEnd, Step::OfferClearItem]);
        let turn = &mut self.state.work.turn;
        match action {
            Action::Activate(model) => self.activate(model),
            Action::Tactic(number) => self.pick_tactic(number),
            Action::Wild(beast) => {
                turn.wild -= beast;
                self.go_wild(beast);
            }
            Action::Mount(rider) => {
                turn.changed |= rider;
                self.mount(rider, "mount.mounting");
            }
            Action::Dismount(rider) => {
                turn.changed |= rider;
                self.dismount(rider);
            }
            _ => unreachable!("{action:?} is no item of a clear turn"),
        }
    }
}
