//! Whether an action is legal, and which rule says that it is not.

use lanista_core::plane::Point;
use lanista_core::{Illegal, require};

use crate::Look;
use crate::ability::Moment;
use crate::action::Action;
use crate::model::{Fatigue, Model};
use crate::rules::{AttackKind, MAX_FAVOR_DICE, Reaction, Window};
use crate::step::Question;

fn only_point(points: &[Point]) -> Result<Point, Illegal> {
    if let [point] = points {
        Ok(*point)
    } else {
        Err(Illegal { rule: "geo.any-destination", reason: "a placement has no waypoints" })
    }
}

/// The rule by which a question is asked, and what kind of answer it takes.
fn expected(question: Question) -> (&'static str, &'static str) {
    const FIRST: &str = "the question is who goes `first`";
    const CHOOSE: &str = "the question is which model to `choose`";
    const POINT: &str = "the question is which point to go `to`";
    const ACTION: &str = "the question is which action to take";
    const TARGET: &str = "the question is whom to `attack`";
    match question {
        Question::FirstPlayer(_) => ("setup.dice-off", FIRST),
        Question::FirstTitan(_) => ("scene.primus", FIRST),
        Question::FirstDisplaced { .. } => ("displace.order", FIRST),
        Question::Duelist(_) => ("duellum.pick", CHOOSE),
        Question::ChainPartner(_) => ("scene.vinculi", CHOOSE),
        Question::Prey(_) => ("feral.target", CHOOSE),
        Question::Subject(_) | Question::Choose | Question::Next => ("card.parts", CHOOSE),
        Question::Zone(_) => ("damnatio.zone", POINT),
        Question::Go { errand, .. } => (errand.rule(), POINT),
        Question::Place { area, .. } => (area.rule(), POINT),
        Question::StartMounted(_) => {
            ("mount.start", "the question is whether to `mount` or `skip`")
        }
        Question::Deploy(_) => ("setup.deploy-order", "the question is where to `deploy`"),
        Question::StepOne => {
            ("turn.step-one", "the question is whom to `ready`, or whether to `skip`")
        }
        Question::Activate => ("turn.activate", "the question is whom to `activate`"),
        Question::Act => ("turn.many-actions", ACTION),
        Question::Incited(_) => ("feral.incite", ACTION),
        Question::ClearItem => (
            "clear.order",
            "the question is what comes next in the clear turn, or whether to `end` it",
        ),
        Question::React(_) => ("react.interrupts", "the question is whether to `react` or `skip`"),
        Question::Suffer { .. } => ("displace.hazard", "the question is which hazard to `suffer`"),
        Question::Target { kind: AttackKind::Opportunity, .. } => ("mount.target-either", TARGET),
        Question::Target { .. } => ("mount.double-attack", TARGET),
        Question::Power => ("power.cost", "the question is `power` or `skip`"),
        Question::Favor(_) => {
            ("favor.die", "the question is how much Favor to add; for none, `favor 0`")
        }
        Question::Reroll => ("power.reroll", "the question is whether to `reroll` or `skip`"),
        Question::Box => ("tree.path", "the question is which `box` comes next"),
        Question::Rest => ("box.reposition-rest", "the question is `rest` or `skip`"),
        Question::Choice(_) => {
            ("vitality.choice-box", "the question is whether to `take favor` or `use` the ability")
        }
        Question::Trigger { .. } => {
            ("timing.simultaneous", "the question is which ability to `use`")
        }
        Question::May { .. } => ("card.parts", "the question is `accept` or `skip`"),
    }
}

impl Look<'_> {
    pub fn check(self, action: &Action) -> Result<(), Illegal> {
        let state = self.state;
        let question =
            state.question().ok_or(Illegal { rule: "end.check", reason: "the match is over" })?;
        match (question, *action) {
            (
                Question::FirstPlayer(_)
                | Question::FirstTitan(_)
                | Question::FirstDisplaced { .. },
                Action::First(_),
            )
            | (
                Question::StartMounted(_)
                | Question::StepOne
                | Question::React(_)
                | Question::Power
                | Question::Reroll
                | Question::Rest
                | Question::May { .. },
                Action::Skip,
            )
            | (Question::Act, Action::End)
            | (Question::Act | Question::Incited(_), Action::Move)
            | (Question::Go { .. }, Action::Stay)
            | (Question::Power, Action::Power)
            | (Question::Reroll, Action::RerollAll)
            | (Question::Rest, Action::Rest)
            | (Question::Choice(_), Action::TakeFavor)
            | (Question::May { .. }, Action::Accept) => Ok(()),

            (Question::Subject(tactic), Action::Choose(model)) => {
                self.check_subject(tactic, model).map_err(|why| self.citing(Some(tactic), why))
            }
            (
                Question::Duelist(_)
                | Question::ChainPartner(_)
                | Question::Prey(_)
                | Question::Choose
                | Question::Next,
                Action::Choose(model),
            ) => {
                let (rule, reason) = match question {
                    Question::Duelist(_) => {
                        ("duellum.pick", "the duelist is a Gladiator of yours with one Stage")
                    }
                    Question::ChainPartner(_) => {
                        ("vinculi.chain", "the partner is another model of your cohort")
                    }
                    Question::Prey(_) => ("feral.target", "the Beast cannot go for that model"),
                    _ => ("card.parts", "the ability is not for that model"),
                };
                let tactic = state.work.frames.last().and_then(|frame| frame.tactic);
                require(self.choosable(question).contains(model), rule, reason)
                    .map_err(|why| self.citing(tactic, why))
            }
            (Question::StartMounted(rider), Action::Mount(model)) => {
                require(model == rider, "mount.start", "the question is about another rider")
            }
            (Question::Zone(side), Action::Go(points, _)) => {
                self.check_zone(side, only_point(&points)?)
            }
            (Question::Deploy(side), Action::Deploy(points, _)) => {
                self.deployment(side).check(&points)
            }
            (Question::Deploy(side), Action::Put(model, point)) => {
                self.deployment(side).check_one(model, point)
            }

            (Question::StepOne, Action::Ready(model)) => {
                let is_exhausted = state.cohort(state.active).contains(model)
                    && state[model].fatigue == Fatigue::Exhausted;
                require(
                    !is_exhausted,
                    "fatigue.exhausted-recovery",
                    "an Exhausted model must wait for a clear turn",
                )?;
                require(
                    self.readiable().contains(model),
                    "turn.step-one",
                    "that is not a Fatigued model of yours",
                )
            }
            (Question::Activate | Question::ClearItem, Action::Activate(model)) => {
                self.check_activation(model)
            }
            (Question::Act, Action::Attack { target, by_rider }) => self.check_target(
                self.attacker(by_rider)
                    .ok_or(Illegal { rule: "mount.one-activation", reason: "it has no rider" })?,
                target,
            ),
            (Question::Act, Action::Use { model, slot }) => {
                require(
                    state.pair(self.actor()).contains(model),
                    "turn.activate",
                    "that model is not activating",
                )?;
                self.check_use(model, slot, Moment::Action, None).map(drop)
            }
            (Question::ClearItem, Action::End) => require(
                self.beasts_to_go_wild().is_empty(),
                "wild.must",
                "a Beast has still to go Wild",
            ),
            (Question::ClearItem, Action::Wild(beast)) => require(
                self.beasts_to_go_wild().contains(beast),
                "wild.must",
                "that is not a Beast of yours that has still to go Wild",
            ),
            (Question::ClearItem, Action::Tactic(number)) => {
                self.check_tactic(number).map_err(|why| self.citing(Some(number), why))
            }
            (Question::ClearItem, Action::Mount(rider)) => self.check_mounting(rider),
            (Question::ClearItem, Action::Dismount(rider)) => self.check_dismounting(rider),
            (Question::Incited(hazard), Action::Attack { target, by_rider: false }) => {
                self.check_target(hazard, target)
            }

            (Question::React(window), Action::React { model, reaction, swapped }) => {
                self.check_reaction(model, reaction, swapped, window)?;
                require(
                    reaction != Reaction::Assist || self.can_assist(model),
                    "react.assist",
                    "it has neither of the two in range",
                )
            }
            (Question::React(window), Action::VoidAssist(model)) => {
                self.check_reaction(model, Reaction::Assist, false, window)
            }
            (Question::React(window), Action::Use { model, slot }) => {
                self.check_reacting_ability(model, slot, window)
            }
            (Question::Go { model, errand, .. }, Action::Go(points, _)) => {
                self.mover(model, errand).path(&points).map(drop)
            }
            (Question::Place { model, area, .. }, Action::Go(points, _)) => {
                self.placer(model, area).check(only_point(&points)?)
            }
            (Question::Place { model, area, .. }, Action::Stay) => {
                self.placer(model, area).check(state[model].at)
            }
            (Question::Suffer { model, by }, Action::Suffer(hazard)) => require(
                self.hazards_in_the_way(model, by).any(|it| it == hazard),
                "geo.displace",
                "that hazard is not in the way",
            ),

            (
                Question::Target { attacker, among, .. },
                Action::Attack { target, by_rider: false },
            ) if !among.contains(target) => {
                self.check_target(attacker, target)?;
                Err(Illegal {
                    rule: "react.opportunity-trigger",
                    reason: "it must attack the model that is moving",
                })
            }
            (Question::Target { .. }, Action::Attack { by_rider: false, .. }) => Ok(()),
            (Question::Favor(stake), Action::Favor(dice)) => {
                let (model, side) = self.staker(stake);
                self.check_spending(model, side, dice.into())?;
                require(
                    dice <= MAX_FAVOR_DICE,
                    "favor.model-limit",
                    "that is more than a roll can take",
                )
            }
            (Question::Reroll, Action::Reroll { plain, favor }) => {
                let ([failed_plain, failed_favor], [most_plain, most_favor]) =
                    (state.attack().failed, self.rerolls());
                let fits = plain <= failed_plain
                    && favor <= failed_favor
                    && plain + favor <= most_plain + most_favor;
                require(fits, "power.reroll", "it has not that many failed dice to re-roll")
            }
            (Question::Box, Action::Box(number)) => require(
                self.boxes_on_offer().checked_shr(number.into()).is_some_and(|set| set & 1 == 1),
                "tree.path",
                "that box does not come next on its tree",
            ),
            (Question::Box, Action::FreePush) => require(
                self.may_take_free_push(),
                "fatigue.exhausted-push",
                "it has no free push to take now",
            ),
            (Question::Choice(holder), Action::Use { model, slot }) => {
                require(model == holder, "vitality.choice-box", "the box is another model's")?;
                self.check_use(model, slot, Moment::Choice, None).map(drop)
            }
            (Question::Trigger { first, side }, Action::Use { model, slot }) => require(
                self.waiting(first, side).any(|(_, it)| (it.model, it.slot) == (model, slot)),
                "timing.simultaneous",
                "that ability is not waiting",
            ),
            (Question::Trigger { first, side }, Action::Skip) => require(
                self.waiting(first, side).all(|it| self.is_optional(&it.1)),
                "timing.simultaneous",
                "an ability that is not optional is waiting",
            ),
            _ => Err(self.out_of_place(question, action)),
        }
    }

    fn check_reaction(
        self,
        model: Model,
        reaction: Reaction,
        swapped: bool,
        window: Window,
    ) -> Result<(), Illegal> {
        self.price_of(model, reaction, swapped)?;
        self.check_trigger(model, reaction, window)
    }

    /// Why an action is no answer to the question.
    fn out_of_place(self, question: Question, action: &Action) -> Illegal {
        let (turn, attack) = (&self.state.work.turn, self.state.work.attacks.last());
        let (rule, reason) = match (action, question) {
            (Action::Power, _) => {
                match attack.filter(|it| !it.is_power).map(|_| self.check_power()) {
                    Some(Err(why)) => return why,
                    _ => (
                        "power.cost",
                        "a Power Attack is chosen just after an Attack Action is declared",
                    ),
                }
            }
            (&(Action::React { model, .. } | Action::VoidAssist(model)), _) => {
                match self.price_of(model, Reaction::Move, false) {
                    Err(why) => return why,
                    Ok(_) if attack.is_some_and(|it| it.kind == AttackKind::Opportunity) => {
                        ("hit.opportunity", "an Opportunity Attack cannot be reacted to")
                    }
                    Ok(_) => ("react.who", "there is nothing to react to now"),
                }
            }
            (Action::Go(..) | Action::Stay, Question::Act | Question::Incited(_)) => (
                "timing.move-after-opportunity",
                "declare `move` first; the destination comes after any Opportunity Attack",
            ),
            (Action::Go(..) | Action::Stay, Question::Deploy(_)) => (
                "setup.deploy-order",
                "deploy with `deploy` and a point for each model, or with `place MODEL POINT`",
            ),
            (Action::Go(..) | Action::Stay, _) => {
                ("geo.any-destination", "no model is moving or being placed now")
            }
            (Action::Deploy(..) | Action::Put(..), _) => {
                ("setup.deploy-order", "nobody is deploying now")
            }
            (Action::Ready(_), _) if turn.is_clear => {
                ("clear.no-activation", "a clear turn has no step one")
            }
            (Action::Ready(_), _) => ("turn.step-one", "that is done once, at the start of a turn"),
            (Action::Activate(_), Question::StepOne) => {
                ("turn.step-one", "first remove a fatigue with `ready`, or `skip` that")
            }
            (Action::Activate(_), _) => ("turn.alternate", "a turn has one activation"),
            (Action::End, Question::StepOne) | (Action::End | Action::Skip, Question::Activate) => {
                ("timing.empty-activation", "a model must be activated, though it may do nothing")
            }
            (Action::Tactic(_), _) => {
                ("tactic.when", "a Tactic is used between the other items of your own clear turn")
            }
            (Action::Mount(_), _) => ("mount.mounting", "a rider mounts in its own clear turn"),
            (Action::Dismount(_), _) => {
                ("mount.dismounting", "a rider dismounts in its own clear turn")
            }
            (Action::Wild(_), _) => ("wild.must", "a Beast goes Wild in its own clear turn"),
            (
                Action::Move | Action::Attack { .. },
                Question::Activate | Question::StepOne | Question::ClearItem,
            ) => ("turn.activate", "no model is activating"),
            (Action::Favor(_), _) => ("timing.attack", "this is not the moment to add Favor dice"),
            (Action::RerollAll | Action::Reroll { .. }, _) => {
                ("power.reroll", "there is nothing to re-roll now")
            }
            (Action::Box(_) | Action::FreePush, _) => ("tree.path", "no box is to be picked now"),
            (Action::Rest, _) => (
                "box.reposition-rest",
                "only an activating model that has Repositioned out of engagement can rest",
            ),
            (Action::Skip | Action::End, Question::Box) => {
                ("hit.all-successes", "every success must be used while a box is left")
            }
            _ => expected(question),
        };
        Illegal { rule, reason }
    }
}
