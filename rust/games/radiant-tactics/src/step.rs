//! The pending steps, and the loop that carries them out until a side must decide.

use lanista_core::grid::Cell;
use lanista_core::{Next, Stepwise, Table};
use serde::{Deserialize, Serialize};

use crate::ability::{Frame, Moment};
use crate::action::Action;
use crate::event::Event;
use crate::figure::{Items, Slot, Slots};
use crate::sequence::Cause;
use crate::state::State;
use crate::terms::{Condition, Conditions, Defence};
use crate::unit::{Side, Unit, Units};
use crate::work::{Casting, Work};
use crate::{Play, RadiantTactics};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Step {
    Ask(Question),

    ChooseFirst,
    #[default]
    BeginTurn,
    BeginPhase,
    Auras,
    BeginSide(Side),
    Works,
    Activations,
    EndPhase,
    Tests {
        rest: Units,
    },
    EndTurn,
    Score,
    CheckWipe,
    /// A moment that comes to each of these units in turn.
    Round {
        moment: Moment,
        rest: Units,
    },
    Activate(Unit),
    Menu,

    /// `haven` is the last tile of its path that it had to itself.
    Walk {
        unit: Unit,
        to: Cell,
        haven: Cell,
        flies: bool,
    },
    Drag {
        caster: Unit,
        unit: Unit,
        to: Cell,
    },
    Opportunities {
        mover: Unit,
        rest: Units,
    },

    Throw,
    React,
    Answer,
    Approach,
    RollCharge,
    Arrive,
    Open,
    Shape,
    Strike,
    Face,
    Saves,
    AfterSaves {
        harmed: bool,
    },
    Splash,
    Bystanders {
        rest: Units,
        spared: Conditions,
        rule: Spillover,
    },
    EndAttack,
    Counter,
    Finish,
    Close,

    Empower(Casting),
    /// The spell's effect, then its attack.
    Affect(Casting),
    Assail(Casting),
    /// A ray's attack on one unit that enters it.
    Scorch {
        casting: Casting,
        unit: Unit,
    },
    NextVictim,
    Bespell,
    Precast {
        unit: Unit,
        rest: Slots,
    },

    Offer(Frame),
    Resolve(Frame),
}

/// Why a unit is caught by an attack on another.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Spillover {
    SharedTile,
    FriendlyFire,
    Pierce,
    Splash,
    Spread,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Question {
    First,
    FightOn,
    /// Whose work goes on next.
    Order(Units),
    /// What becomes of a work in its side's step.
    Work(Work),
    /// The units that must activate in this step, and those that may.
    Activate {
        due: Units,
        early: Units,
    },
    Menu,
    #[serde(rename = "which-style")]
    Style {
        unit: Unit,
        target: Unit,
    },
    ChargeTile {
        unit: Unit,
        target: Unit,
    },
    /// A charge outside the unit's activation.
    Charge(Unit),
    Step(Unit),
    Pull {
        caster: Unit,
        unit: Unit,
        most: u8,
    },

    Throw(Items),
    React,
    Answer,
    Grip,
    Pick,
    Row,
    Splash(Units),
    /// Which weapon makes a single attack.
    Weapon {
        unit: Unit,
        target: Unit,
        weapons: Items,
        cause: Cause,
        optional: bool,
    },
    Riposte,
    Hand(Unit),
    Break {
        unit: Unit,
        victim: Unit,
    },
    Limb {
        unit: Unit,
        victim: Unit,
        left: u8,
    },
    Lower {
        unit: Unit,
        either: [Defence; 2],
        by: u8,
    },
    Hone(Unit),

    Form {
        unit: Unit,
        slot: Slot,
    },
    Origin(Casting),
    Target(Casting),
    Cover {
        casting: Casting,
        tile: Cell,
    },
    Equip {
        unit: Unit,
        among: Slots,
    },
    Unequip {
        unit: Unit,
        kept: Slot,
    },
    Precast {
        unit: Unit,
        among: Slots,
        squad: bool,
    },
    Raise {
        unit: Unit,
        among: Units,
        left: u8,
    },

    /// A whole ability, or the clause at which the frame stands.
    Offer(Frame),
    May(Frame),
    Choose(Frame),
}

impl Play<'_> {
    #[inline]
    pub fn ask(&mut self, question: Question) {
        self.then([Step::Ask(question)]);
    }

    #[inline(never)]
    pub fn run(&mut self) {
        while self.state.end.is_none() {
            match self.state.steps.top() {
                Some(Step::Ask(_)) | None => return,
                Some(&step) => {
                    self.state.steps.pop();
                    self.take(step);
                }
            }
        }
        self.state.steps.clear();
        self.state.sequences.clear();
        self.state.activation = None;
    }

    #[inline(always)]
    fn take(&mut self, step: Step) {
        match step {
            Step::Ask(_) => unreachable!("a question waits for its answer"),
            Step::ChooseFirst => self.choose_first(),
            Step::BeginTurn => self.begin_turn(),
            Step::BeginPhase => self.begin_phase(),
            Step::Auras => self.next_aura(),
            Step::BeginSide(side) => self.begin_side(side),
            Step::Works => self.next_work(),
            Step::Activations => self.next_activation(),
            Step::EndPhase => self.end_phase(),
            Step::Tests { rest } => self.end_of_turn_tests(rest),
            Step::EndTurn => self.end_turn(),
            Step::Score => self.score(),
            Step::CheckWipe => _ = self.check_wipe(),
            Step::Round { moment, rest } => self.go_round(moment, rest),
            Step::Activate(unit) => self.activate(unit),
            Step::Menu => self.offer_menu(),
            Step::Walk { unit, to, haven, flies } => self.walk(unit, to, haven, flies),
            Step::Drag { caster, unit, to } => self.drag(caster, unit, to),
            Step::Opportunities { mover, rest } => self.next_opportunity(mover, rest),
            Step::Throw => self.offer_throw(),
            Step::React => self.offer_reaction(),
            Step::Answer => self.offer_answer(),
            Step::Approach => self.approach(),
            Step::RollCharge => self.roll_charge(),
            Step::Arrive => self.arrive(),
            Step::Open => self.open_sequence(),
            Step::Shape => self.shape_attack(),
            Step::Strike => self.strike(),
            Step::Face => self.face_target(),
            Step::Saves => self.roll_saves(),
            Step::AfterSaves { harmed } => self.after_saves(harmed),
            Step::Splash => self.offer_splash(),
            Step::Bystanders { rest, spared, rule } => self.next_bystander(rest, spared, rule),
            Step::EndAttack => self.end_attack(),
            Step::Counter => self.next_counter(),
            Step::Finish => self.finish_sequence(),
            Step::Close => self.close_sequence(),
            Step::Empower(casting) => self.empower(casting),
            Step::Affect(casting) => self.affect(casting),
            Step::Assail(casting) => self.assail(casting),
            Step::Scorch { casting, unit } => self.assail_these(casting, unit.into(), None),
            Step::NextVictim => self.next_victim(),
            Step::Bespell => self.bespell(),
            Step::Precast { unit, rest } => self.precast_each(unit, rest),
            Step::Offer(frame) => self.offer(frame),
            Step::Resolve(frame) => self.resolve(frame),
        }
    }

    /// Plays a legal action.
    pub fn answer(&mut self, action: Action) {
        let Some(Step::Ask(question)) = self.state.steps.pop() else {
            unreachable!("a battle that is not over stands at a question")
        };
        match (question, action) {
            (Question::Menu, _) => self.take_from_menu(action),
            (Question::First, Action::First) => self.set_first(self.state.chooser),
            (Question::First, _) => self.set_first(self.state.chooser.other()),
            (Question::FightOn, _) => self.settle_tie(action == Action::FightOn),
            (Question::Order(_), Action::Choose(unit)) => self.go_on_with(unit),
            (Question::Work(work), _) => self.decide_work(work, action),
            (Question::Activate { .. }, Action::Activate(unit)) => {
                self.then([Step::Activate(unit), Step::Activations]);
            }
            (Question::Activate { .. }, _) => self.end_step(),
            (Question::Style { unit, target }, Action::Style(number)) => {
                self.declare_phased(unit, target, self.kit(unit).styles[usize::from(number)]);
            }
            (Question::Style { unit, target }, _) => self.attack_plainly(unit, target),
            (Question::ChargeTile { unit, target }, Action::Tile(tile)) => {
                self.begin_charge(unit, target, tile);
            }
            (Question::Charge(unit), Action::Charge(target)) => self.charge_freely(unit, target),
            (Question::Step(unit), Action::Step(tile)) => {
                self.step_to(unit, tile, "weapon.details")
            }
            (Question::Pull { caster, unit, .. }, Action::Tile(to)) => {
                self.begin_drag(caster, unit, to)
            }
            (Question::Throw(_), Action::Item(item)) => self.throw(item),
            (Question::React, _) => self.react(action),
            (Question::Answer, Action::StrikeBack) => self.choose_to_strike_back(),
            (Question::Grip, _) => self.blow_mut().two_handed = action == Action::TwoHanded,
            (Question::Pick, Action::Pick(line)) => self.pick_line(line),
            (Question::Row, Action::Row(row)) => self.read_row(row),
            (Question::Splash(_), Action::Choose(unit)) => {
                self.catch(unit.into(), Conditions::NONE, Spillover::Splash);
            }
            (Question::Weapon { unit, target, cause, .. }, Action::Item(item)) => {
                self.attack_once(unit, target, item, cause);
            }
            (Question::Riposte, _) => self.riposte(action),
            (Question::Hand(unit), Action::Item(item)) => self.lose_hand(unit, Some(item)),
            (Question::Hand(unit), _) => self.lose_hand(unit, None),
            (Question::Break { victim, .. }, Action::Item(item)) => self.break_item(victim, item),
            (Question::Limb { unit, victim, left }, _) => {
                let limb =
                    if action == Action::Arm { Condition::ArmLoss } else { Condition::LegLoss };
                self.restore_limb(unit, victim, limb, left);
            }
            (Question::Lower { by, .. }, Action::Lower(defence)) => self.lower_save(defence, by),
            (Question::Hone(_), Action::Hone(unit, item)) => self.hone(unit, item),
            (Question::Form { unit, slot }, Action::Form(form)) => self.cast(unit, slot, form),
            (Question::Origin(casting), Action::Choose(origin)) => {
                self.offer_aim(Casting { origin, ..casting });
            }
            (Question::Target(casting), _) => self.aim(casting, action),
            (Question::Cover { casting, tile }, Action::Cover(way)) => {
                self.cover(casting, tile, way)
            }
            (Question::Equip { unit, .. }, Action::Spell(slot)) => self.equip(unit, slot),
            (Question::Unequip { unit, kept }, Action::Spell(slot)) => {
                self.unequip(unit, slot, kept)
            }
            (Question::Precast { unit, squad, .. }, Action::Spell(slot)) => {
                self.precast(unit, slot, squad);
            }
            (Question::Raise { unit, among, left }, Action::Choose(fallen)) => {
                self.try_to_raise(unit, fallen, among, left);
            }
            (Question::Offer(frame), Action::Accept) => self.begin_ability(frame),
            (Question::May(frame), _) => self.answer_may(frame, action == Action::Accept),
            (Question::Choose(frame), Action::Choose(unit)) => {
                self.answer_choose(frame, Some(unit))
            }
            // The rest decline what was offered.
            _ => {}
        }
    }
}

impl Stepwise for RadiantTactics {
    fn next(&self, state: &State) -> Next {
        match state.steps.top() {
            _ if state.end.is_some() => Next::Over,
            Some(Step::Ask(Question::Menu | Question::Work(_))) => Next::Rest,
            Some(Step::Ask(_)) => Next::Question,
            Some(Step::Menu | Step::Activations | Step::Works | Step::EndPhase) | None => {
                Next::Rest
            }
            Some(_) => Next::Step,
        }
    }

    fn answer(&self, state: &mut State, action: Action, table: &mut Table<Event>) {
        Play { game: self, state, table }.answer(action);
    }

    fn step(&self, state: &mut State, table: &mut Table<Event>) {
        if let Some(step) = state.steps.pop() {
            Play { game: self, state, table }.take(step);
        }
    }
}
