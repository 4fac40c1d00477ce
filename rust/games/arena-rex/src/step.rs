//! The steps that are pending, and the loop that runs them.
//!
//! Saves hold steps and questions by name, so a change to either is a change of format.

use lanista_core::{Next, Stepwise, Table};
use serde::{Deserialize, Serialize};

use crate::ability::{Moment, Until};
use crate::action::Action;
use crate::event::Event;
use crate::model::{Model, Models, Side};
use crate::rules::{Area, AttackKind, Errand, Reaction, Stake, Window};
use crate::state::{End, State};
use crate::{ArenaRex, Play};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Step {
    Ask(Question),

    BeginRound,
    /// The side's choices of who starts mounted, and then its deployment.
    Deploy(Side),
    OfferMounting(Models),
    OfferDeployment(Side),
    OfferZone(Side),
    BeginDuel,
    FirstTurn,

    #[default]
    BeginTurn,
    OfferStepOne,
    OfferActivation,
    OfferAction,
    EndActivation,
    RefreshCohort,
    OfferClearItem,
    EndTurn,
    PassTurn,
    Expire(Until),
    CheckEnd,

    /// The destination of a Move Action that has been declared.
    Walk {
        model: Model,
        chooser: Side,
        errand: Errand,
    },
    OfferReaction(Window),
    React {
        model: Model,
        reaction: Reaction,
        window: Window,
    },
    Displace {
        by: Model,
        models: Models,
    },
    /// Puts down a Displaced model that cannot touch `by`.
    PlaceBeyond {
        model: Model,
        by: Model,
    },
    Wild(Model),
    EndIncitement,

    /// The second half of a mounted pair's first attack.
    SecondAttack(Model),
    OfferPower,
    OfferFavor(Stake),
    Roll,
    Net,
    WalkTree,
    Push,
    FollowUp,
    OfferRest,
    Flourish,
    DealDamage,
    EndAttack,
    /// The living hazards that have not yet answered for `victim`, and one that it has attacked.
    Rouse {
        victim: Model,
        hazards: Models,
        provoked: Option<Model>,
    },
    /// Those that were pushed, and that living hazards have yet to notice. `by` may not answer.
    Notice {
        victims: Models,
        by: Option<Model>,
    },

    /// The effects of boxes `next..end` of a Stage's track. `by` did the damage, for that side.
    Boxes {
        model: Model,
        stage: u8,
        next: u8,
        end: u8,
        by: Option<(Model, Side)>,
    },
    /// Ends the Stage or defeats the model, if its track is full.
    Settle(Model),
    Remove(Model),

    Fire(Moment, Model),
    /// The same, for both of a mounted pair.
    Announce(Moment, Model),
    /// The same, for those whose turn or activation it is.
    Proclaim(Moment),
    /// The abilities that wait, from this index on.
    Triggers(u8),
    Resolve,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Question {
    FirstPlayer(Side),
    FirstTitan(Side),
    Duelist(Side),
    ChainPartner(Side),
    StartMounted(Model),
    Zone(Side),
    Deploy(Side),

    StepOne,
    Activate,
    Act,
    ClearItem,
    /// Who a Tactic is used on.
    Subject(u8),
    Incited(Model),
    /// Whom a Beast that is steered goes for.
    Prey(Model),

    React(Window),
    Go {
        model: Model,
        chooser: Side,
        errand: Errand,
    },
    Place {
        model: Model,
        chooser: Side,
        area: Area,
    },
    /// Which cohort's Displaced models are placed first.
    FirstDisplaced {
        by: Model,
        models: Models,
    },
    Suffer {
        model: Model,
        by: Model,
    },

    Target {
        attacker: Model,
        among: Models,
        kind: AttackKind,
    },
    Power,
    Favor(Stake),
    Reroll,
    Box,
    Rest,

    /// The Favor of a choice box, or what the card gives in its place.
    Choice(Model),
    /// Which of its waiting abilities from `first` on a side uses next.
    Trigger {
        first: u8,
        side: Side,
    },
    May {
        otherwise: u8,
    },
    Choose,
    /// Which model an effect on several reaches next.
    Next,
}

impl Question {
    #[inline]
    pub fn takes_a_point(self) -> bool {
        matches!(self, Self::Go { .. } | Self::Place { .. } | Self::Deploy(_) | Self::Zone(_))
    }
}

/// Room for all that one step can push. With less, cards have nested too deep.
const HEADROOM: usize = 24;

impl Play<'_> {
    #[inline]
    pub fn ask(&mut self, question: Question) {
        self.then([Step::Ask(question)]);
    }

    /// Runs until there is a question or the match is over.
    pub fn run(&mut self) {
        let had_work = self.state.work.steps.top().is_some();
        while self.state.work.end.is_none() {
            if self.state.work.steps.room() < HEADROOM {
                self.finish(End::Looping);
            } else if self.state.question().is_some() {
                return;
            } else {
                let step = self.state.work.steps.pop().expect("a turn is always pending");
                self.step(step);
            }
        }
        // A finished match that is read back has no steps, and has had its last line.
        if let Some(end) = self.state.work.end.filter(|_| had_work) {
            self.report_end(end);
        }
        self.state.drop_work();
    }

    #[inline]
    fn step(&mut self, step: Step) {
        match step {
            Step::Ask(question) => self.ask(question),

            Step::BeginRound => self.begin_round(),
            Step::Deploy(side) => self.begin_deployment(side),
            Step::OfferMounting(riders) => self.offer_mounting(riders),
            Step::OfferDeployment(side) => self.offer_deployment(side),
            Step::OfferZone(side) => self.offer_zone(side),
            Step::FirstTurn => self.first_turn(),
            Step::BeginDuel => self.begin_duel(),

            Step::BeginTurn => self.begin_turn(),
            Step::OfferStepOne => self.ask(Question::StepOne),
            Step::OfferActivation => self.offer_activation(),
            Step::OfferAction => self.offer_action(),
            Step::EndActivation => self.end_activation(),
            Step::RefreshCohort => self.refresh_cohort(),
            Step::OfferClearItem => self.ask(Question::ClearItem),
            Step::EndTurn => self.end_turn(),
            Step::PassTurn => self.pass_turn(),
            Step::Expire(until) => self.expire(until),
            Step::CheckEnd => self.check_end(),

            Step::Walk { model, chooser, errand } => self.offer_move(model, chooser, errand),
            Step::OfferReaction(window) => self.offer_reaction(window),
            Step::React { model, reaction, window } => self.carry_out(model, reaction, window),
            Step::Displace { by, models } => self.displace(by, models),
            Step::PlaceBeyond { model, by } => self.place_beyond(model, by),
            Step::Wild(beast) => self.go_wild(beast),
            Step::EndIncitement => self.state.work.turn.incited = None,

            Step::SecondAttack(model) => self.second_attack(model),
            Step::OfferPower => self.offer_power(),
            Step::OfferFavor(stake) => self.offer_favor(stake),
            Step::Roll => self.roll(),
            Step::Net => self.net(),
            Step::WalkTree => self.walk_tree(),
            Step::Push => self.push(),
            Step::FollowUp => self.offer_follow_up(),
            Step::OfferRest => self.offer_rest(),
            Step::Flourish => self.flourish(),
            Step::DealDamage => self.deal_damage(),
            Step::EndAttack => self.end_attack(),
            Step::Rouse { victim, hazards, provoked } => self.rouse(victim, hazards, provoked),
            Step::Notice { victims, by } => self.notice(victims, by),

            Step::Boxes { model, stage, next, end, by } => self.boxes(model, stage, next..end, by),
            Step::Settle(model) => self.settle(model),
            Step::Remove(model) => self.remove(model),

            Step::Fire(moment, subject) => self.fire(moment, subject),
            Step::Announce(moment, model) => self.announce(moment, model),
            Step::Proclaim(moment) => self.proclaim(moment),
            Step::Triggers(first) => self.triggers(first),
            Step::Resolve => self.resolve(),
        }
    }
}

impl Stepwise for ArenaRex {
    fn next(&self, state: &State) -> Next {
        match state.work.steps.top() {
            _ if state.work.end.is_some() => Next::Over,
            Some(Step::Ask(Question::Act | Question::ClearItem)) => Next::Rest,
            Some(Step::Ask(_)) => Next::Question,
            Some(
                Step::OfferAction
                | Step::EndActivation
                | Step::OfferClearItem
                | Step::EndTurn
                | Step::BeginRound,
            )
            | None => Next::Rest,
            Some(_) => Next::Step,
        }
    }

    fn answer(&self, state: &mut State, action: Action, table: &mut Table<Event>) {
        Play { game: self, state, table }.answer(&action);
    }

    fn step(&self, state: &mut State, table: &mut Table<Event>) {
        let mut play = Play { game: self, state, table };
        if play.state.work.steps.room() < HEADROOM {
            play.finish(End::Looping);
        } else if let Some(step) = play.state.work.steps.pop() {
            play.step(step);
        }
    }
}
