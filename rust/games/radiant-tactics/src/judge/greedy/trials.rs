//! Anything that is not an attack is judged by doing it on a copy of the battle.

use lanista_core::{Game, Table};

use super::Mind;
use super::blows::EXTRA_ATTACK;
use crate::Play;
use crate::ability::{Cost, Effect, Frame, Gift, Moment, Until};
use crate::event::Event;
use crate::state::State;
use crate::step::Question;
use crate::unit::{Side, Unit, Units};

/// A deed that rolls dice is tried with this many fixed runs of them.
const RUNS: u64 = 6;
/// The side's own choices within a deed that are looked into; later ones take the first answer.
const CHOICES: u8 = 2;
/// Stops a deed that would never come back to the menu.
const MOST_ANSWERS: usize = 40;
/// Of one focus, which could have paid for something else.
pub const FOCUS: i32 = 4;

impl Mind<'_> {
    /// What its attack action would do to the two nearest foes, on average.
    fn potential(&mut self, unit: Unit) -> i32 {
        let look = self.bench.look();
        let mut foes = look.state.foes(unit).such_that(|foe| look.may_target(unit, foe));
        let (weapons, mut sum, mut count) = (look.weapons(unit), 0, 0);
        while let Some(foe) =
            foes.iter().min_by_key(|&it| self.bench.state.distance(unit, it)).filter(|_| count < 2)
        {
            sum += self.styled(unit, foe, weapons, None, 0);
            (foes, count) = (foes - foe.into(), count + 1);
        }
        sum / count.max(1)
    }

    /// What is still to come of the innermost sequence at this moment of it, to `side`.
    fn outlook(&mut self, side: Side, moment: Option<Moment>) -> i32 {
        let (Some(&sequence), Some(moment)) = (self.bench.state.sequences.last(), moment) else {
            return 0;
        };
        let gain = match moment {
            Moment::Strikes => self.within(sequence, Self::against_all),
            Moment::Forces | Moment::Saves => self.within(sequence, Self::against_victim),
            Moment::Attacks | Moment::Defends | Moment::Charges | Moment::Targeted => {
                self.incoming(sequence.reaction)
            }
            _ => 0,
        };
        if sequence.attacker.side() == side { gain } else { -gain }
    }

    /// Of the bench's state, which changes only as the active unit is moved about: its appraisal, or
    /// one unit's potential.
    fn baseline(&mut self, side: Side, unit: Option<Unit>) -> i32 {
        let key = (unit, self.bench.state.activation.map(|now| self.bench.state.at(now.unit)));
        if let Some(known) = self.baselines.iter().find(|it| it.0 == key) {
            return known.1;
        }
        let worth = match unit {
            Some(unit) => self.potential(unit),
            None => self.bench.look().appraise(side),
        };
        self.baselines.push((key, worth));
        worth
    }

    /// How much better than the bench's state this one is.
    fn compare(&mut self, after: &State, side: Side, moment: Option<Moment>) -> i32 {
        let mut other = Mind::new(self.look.game.look(after));
        // Whether a unit has moved, or what it has spent its action on, is the menu's to weigh.
        other.bench.state.activation = self.bench.state.activation;
        let mut gain = other.outlook(side, moment) - self.outlook(side, moment);
        let is_brief = |until| matches!(until, Until::Attack(_) | Until::Sequence(_));
        let earlier = &self.bench.state;
        other.bench.play().end_statuses(|it| is_brief(it.until) && !earlier.statuses.contains(it));
        let later = &other.bench.state;
        let new = later.statuses.iter().filter(|it| !earlier.statuses.contains(it));
        let mut changed = new.fold(Units::NONE, |units, it| match it.gift {
            Gift::Field => Units::ALL,
            _ => units | it.unit.into(),
        });
        changed |= later.standing.such_that(|unit| {
            let arms = |it: &State| (it[unit].working, it[unit].honed, it[unit].stacks);
            arms(earlier) != arms(later)
        });
        changed = changed & earlier.standing & later.standing & side.units();
        gain += other.bench.look().appraise(side) - self.baseline(side, None);
        for unit in changed.iter() {
            let actions = self.look.actions_left(unit).min(2);
            if actions > 0 {
                gain +=
                    (other.potential(unit) - self.baseline(side, Some(unit))) * (actions + 1) / 3;
            }
        }
        gain
    }

    fn play_out(
        &mut self,
        state: &mut State,
        table: &mut Table<Event>,
        side: Side,
        moment: Option<Moment>,
        choices: u8,
    ) -> i32 {
        let (game, mut actions) = (self.look.game, Vec::new());
        for _ in 0..MOST_ANSWERS {
            let look = game.look(state);
            let Some(question) = look.question().filter(|it| *it != Question::Menu) else { break };
            actions.clear();
            game.legal(state, &mut actions);
            let is_weighed = matches!(
                question,
                Question::Choose(_)
                    | Question::May(_)
                    | Question::Equip { .. }
                    | Question::Target(_)
            );
            if is_weighed && choices > 0 && actions.len() > 1 && look.decider() == side {
                let each = actions.iter().map(|&action| {
                    let mut state = *state;
                    game.apply(&mut state, action, table);
                    self.play_out(&mut state, table, side, moment, choices - 1)
                });
                return each.max().unwrap_or(0);
            }
            let Some(&first) = actions.first() else { break };
            game.apply(state, first, table);
        }
        self.compare(state, side, moment)
    }

    /// What a deed gains the side. `moment` is where it comes in the innermost sequence.
    pub(super) fn try_out(
        &mut self,
        side: Side,
        moment: Option<Moment>,
        deed: impl Fn(&mut Play<'_>),
    ) -> i32 {
        let mut sum = 0;
        for run in 0..RUNS {
            let (mut state, mut table) = (*self.bench.state, Table::seeded(0, run));
            let unrolled = table.rng().to_bytes();
            let mut play = Play { game: self.look.game, state: &mut state, table: &mut table };
            deed(&mut play);
            play.run();
            sum += self.play_out(&mut state, &mut table, side, moment, CHOICES);
            if run == 0 && table.rng().to_bytes() == unrolled {
                return sum;
            }
        }
        sum / RUNS as i32
    }

    /// Of taking an optional ability.
    pub(super) fn offered(&mut self, frame: &Frame) -> i32 {
        let power = &self.bench.library()[frame.ability];
        let adds_attacks = |effect: &Effect| {
            matches!(
                effect,
                Effect::AttackAgain { .. }
                    | Effect::Attack(..)
                    | Effect::Counterattack
                    | Effect::MayCharge(..)
                    | Effect::MayShoot(_)
                    | Effect::Echo
                    | Effect::GoOn(_)
            )
        };
        let has_spells = !self.bench.kit(frame.holder).spells.is_empty();
        let price = power.script.costs.iter().map(|cost| match *cost {
            Cost::Focus(focus) if has_spells => FOCUS * i32::from(focus),
            Cost::Focus(_) => 1,
            Cost::Movement => self.freedom(frame.holder),
            Cost::Cast | Cost::UseUp => FOCUS,
            _ => 0,
        });
        let price: i32 = price.sum();
        let extra = if power.effects().any(adds_attacks) { Some(EXTRA_ATTACK) } else { None };
        let cuts_short = power.effects().any(|it| matches!(it, Effect::OneAttack));
        let gain = match extra {
            Some(extra) if !cuts_short => extra,
            _ => {
                let gain = self.try_out(frame.holder.side(), power.moment(), |play| {
                    play.begin_ability(*frame)
                });
                gain + 2 * extra.unwrap_or(0)
            }
        };
        gain - price
    }
}
