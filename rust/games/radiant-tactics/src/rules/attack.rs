//! One attack: its weapon's back, and the others whom it catches.

use lanista_core::call;
use lanista_core::grid::{Cell, Cells, Direction};

use crate::ability::{Frame, Moment, Signal, Until};
use crate::content::{BurstDice, Weapon};
use crate::event::Event;
use crate::figure::Item;
use crate::sequence::{Blow, Cause, Position, Saves, Sequence};
use crate::stat::Stat;
use crate::step::{Question, Spillover, Step};
use crate::terms::{Condition, Conditions};
use crate::unit::{Unit, Units};
use crate::{Look, Play};

/// The rows of a Burst table, and the most dice that are rolled on one.
const ROWS: i32 = 10;

impl<'a> Look<'a> {
    #[inline]
    pub fn blow(self) -> Option<&'a Blow> {
        self.state.sequences.last()?.blow.as_ref()
    }

    /// Whether the attack being made is a shot or a bolt; between attacks, whether they all are.
    #[inline]
    pub fn is_ranged(self) -> bool {
        let Some(sequence) = self.state.sequences.last() else { return false };
        match (&sequence.casting, &sequence.blow) {
            (Some(casting), _) => self.is_bolt(casting),
            (None, Some(blow)) => blow.ranged,
            (None, None) => !sequence.melee && sequence.cause != Cause::Ability,
        }
    }

    /// The weapon of the attack being made.
    pub fn striking_weapon(self) -> Option<&'a Weapon> {
        let weapon = self.blow()?.weapon?;
        Some(&self.library()[self.kit(self.state.sequence().attacker).arm(weapon).weapon])
    }

    #[inline]
    pub fn line_frame(self) -> Frame {
        let &Sequence { attacker, target, .. } = self.state.sequence();
        Frame { target: Some(target), ..Frame::bare(attacker) }
    }

    /// A bit for each line of the Precision back that can be picked (`weapon.gates`).
    pub fn open_lines(self) -> u8 {
        let (frame, picks) =
            (self.line_frame(), self.striking_weapon().map_or(&[][..], |it| &it.picks));
        let scope = self.scope(&frame);
        picks.iter().enumerate().fold(0, |open, (at, pick)| {
            open | u8::from(scope.allows(pick.line.condition.as_ref())) << at
        })
    }

    /// The effects that this victim must save.
    #[inline]
    pub fn harms(self, blow: &Blow) -> Conditions {
        (blow.effects.iter().map(|effect| effect.0).collect::<Conditions>() - blow.spared)
            & self.library().harmful
    }

    /// `target.friendly-fire`
    pub fn in_the_melee(self, shooter: Unit, target: Unit) -> Units {
        let links = self.state[target].links.iter().copied().collect::<Units>() - shooter.into();
        if links.is_empty() || self.has(shooter, Stat::CarefulShot) { Units::NONE } else { links }
    }

    /// `cond.pierce`
    pub fn behind(self, from: Cell, target: Cell, tiles: u8) -> Units {
        let way = match from.offset_to(target) {
            (east, 0) => {
                if east > 0 {
                    Direction::East
                } else {
                    Direction::West
                }
            }
            (_, north) => {
                if north > 0 {
                    Direction::North
                } else {
                    Direction::South
                }
            }
        };
        let next = |cell: &Cell| cell.step(way).filter(|&next| !self.game.map.walls.contains(next));
        self.state.units_on(
            std::iter::successors(Some(target), next).skip(1).take(tiles.into()).collect(),
        )
    }
}

impl Play<'_> {
    #[inline]
    pub fn blow_mut(&mut self) -> &mut Blow {
        self.state.sequence_mut().blow.get_or_insert_default()
    }

    /// The next weapon of the sequence, with its grip if that is settled.
    fn next_weapon(&mut self) -> Option<(Item, Option<bool>)> {
        let sequence = self.state.sequence_mut();
        if let Some((weapon, two_handed)) = sequence.again.take() {
            return Some((weapon, Some(two_handed)));
        }
        if sequence.repeats > 0 {
            sequence.repeats -= 1;
            return Some((self.look().lead_weapon(self.state.sequence())?, None));
        }
        let weapon = sequence.others.first()?;
        sequence.others -= weapon;
        Some((weapon, None))
    }

    pub fn next_attack(&mut self) {
        let &Sequence { attacker, target, cause, .. } = self.state.sequence();
        // These were settled when they were earned.
        let is_owed = matches!(cause, Cause::Counter | Cause::Echo);
        while self.state.stands(target) && (is_owed || self.look().can_strike(attacker)) {
            let Some((weapon, grip)) = self.next_weapon() else { return };
            let (look, ranged) = (self.look(), !self.kit(attacker).melee.contains(weapon));
            let figure = &look.state[attacker];
            let is_at_hand = figure.working.contains(weapon) || !figure.held.contains(weapon);
            if !(is_owed || is_at_hand && look.reaches(attacker, weapon, figure.at, target)) {
                continue;
            }
            let (level, armor) = (look.level_against(attacker, weapon, target), look.armor(target));
            let has_choice = grip.is_none() && look.has_two_grips(attacker, weapon);
            self.state.sequence_mut().made += 1;
            if !ranged && self.state[target].stacks[Condition::Parry] > 0 {
                self.note(target, "parries an attack", "cond.parry");
                self.shed(target, Condition::Parry, 1, "cond.parry");
                continue;
            }
            let (saves, two_handed) = (Saves { armor, ..Saves::default() }, grip == Some(true));
            let blow = Blow {
                victim: target,
                weapon: Some(weapon),
                level,
                ranged,
                two_handed,
                saves,
                ..Blow::default()
            };
            self.state.sequence_mut().blow = Some(blow);
            self.then([Step::Strike, Step::EndAttack]);
            if !has_choice {
                return self.shape_attack();
            }
            return self.then([Step::Ask(Question::Grip), Step::Shape]);
        }
    }

    /// `attack.effects`
    pub fn shape_attack(&mut self) {
        let (look, sequence) = (self.look(), self.state.sequence());
        let (Some(blow), Some(weapon)) = (look.blow(), look.striking_weapon()) else { return };
        let (unit, level, card) = (sequence.attacker, blow.level, weapon.card);
        let advantage = look.advantage(sequence, level, blow.ranged).clamp(-99, 99) as i8;
        let is_master_stroke = sequence.made == 1 && look.has(unit, Stat::MasterStroke);
        let has_table = !weapon.rows.is_empty();
        self.blow_mut().advantage = advantage;
        self.emit(Event::Attack { unit, weapon: card, level, advantage });
        if is_master_stroke {
            self.roll_ahead();
        }
        if self.kit(unit).burst && has_table {
            return self.roll_burst(advantage.into());
        }
        match self.look().open_lines() {
            0 => {}
            open if open.is_power_of_two() => self.pick_line(open.trailing_zeros() as u8),
            _ => self.ask(Question::Pick),
        }
    }

    /// `weapon.gate-kinds`
    pub fn pick_line(&mut self, line: u8) {
        let (Some(id), frame) =
            (self.look().striking_weapon().map(|it| it.id), self.look().line_frame())
        else {
            return;
        };
        let weapon = &self.library()[id];
        self.follow_line(&weapon.picks[usize::from(line)].line, frame);
        for bonus in &weapon.bonuses {
            if self.look().scope(&frame).allows(bonus.condition.as_ref()) {
                self.follow_line(bonus, frame);
            }
        }
    }

    /// `weapon.burst-advantage`
    fn roll_burst(&mut self, advantage: i32) {
        call!(self.table, 1, "the row of the Burst");
        let first = i32::from(self.table.die(ROWS as u8));
        let mut rows = 1_u16 << first;
        if self.game.options.burst_dice == BurstDice::Shift {
            let shifted = (first + advantage).clamp(1, ROWS);
            rows = (first.min(shifted)..=shifted).fold(0, |rows, row| rows | 1 << row);
        } else {
            for _ in 0..advantage.abs().min(ROWS - 1) {
                call!(self.table, 1, "another row of the Burst");
                rows |= 1 << self.table.die(ROWS as u8);
            }
        }
        if advantage < 0 || rows.is_power_of_two() {
            return self.read_row(rows.trailing_zeros() as u8);
        }
        self.blow_mut().rows = rows;
        self.ask(Question::Row);
    }

    /// `weapon.burst-row`
    pub fn read_row(&mut self, row: u8) {
        let (Some(id), frame) =
            (self.look().striking_weapon().map(|it| it.id), self.look().line_frame())
        else {
            return;
        };
        let cells = self.blow_mut().level.index().max(1);
        self.emit(Event::Burst { unit: frame.holder, row });
        for cell in self.library()[id].rows[usize::from(row) - 1][..cells].iter().flatten() {
            self.follow_line(cell, frame);
        }
    }

    pub fn strike(&mut self) {
        let &Sequence { attacker, target, .. } = self.state.sequence();
        self.then([Step::Face]);
        self.raise(Signal::between(Moment::Strikes, attacker, target));
    }

    /// Brings the attack to its target, and then to those who are caught with it.
    pub fn face_target(&mut self) {
        let &Sequence { attacker, target, cause, position, melee, .. } = self.state.sequence();
        let (look, tile) = (self.look(), self.state.at(target));
        let Some(blow) = look.blow() else { return };
        if !look.harms(blow).is_empty() {
            let is_clean = !melee && position != Position::Front;
            let sharing = match cause {
                Cause::Opportunity => look.state.units_on(Cells::only(tile)),
                _ => Units::NONE,
            };
            let caught = [
                (sharing, Spillover::SharedTile),
                (
                    if blow.ranged && !is_clean {
                        look.in_the_melee(attacker, target)
                    } else {
                        Units::NONE
                    },
                    Spillover::FriendlyFire,
                ),
                (
                    if blow.pierce > 0 {
                        look.behind(look.state.at(attacker), tile, blow.pierce)
                    } else {
                        Units::NONE
                    },
                    Spillover::Pierce,
                ),
                (blow.spread_to, Spillover::Spread),
            ];
            let others = Conditions(!blow.spreading.0) & look.harms(blow);
            self.then([Step::Splash]);
            for (at, &(units, rule)) in caught.iter().enumerate().rev() {
                let units = caught[..at]
                    .iter()
                    .fold(units - target.into(), |units, earlier| units - earlier.0);
                self.catch(
                    units,
                    if rule == Spillover::Spread { others } else { Conditions::NONE },
                    rule,
                );
            }
        }
        let blow = self.blow_mut();
        blow.brought = blow.changes;
        self.face(target);
    }

    #[inline]
    pub fn catch(&mut self, units: Units, spared: Conditions, rule: Spillover) {
        if !units.is_empty() {
            self.then([Step::Bystanders { rest: units, spared, rule }]);
        }
    }

    fn face(&mut self, victim: Unit) {
        let (look, attacker) = (self.look(), self.state.sequence().attacker);
        let is_harmful = look.blow().is_some_and(|blow| !look.harms(blow).is_empty());
        self.then([Step::Saves]);
        if is_harmful {
            self.raise(Signal::between(Moment::Saves, victim, attacker));
            self.raise(Signal::between(Moment::Forces, attacker, victim));
        }
    }

    /// Makes the attack being made one on another victim, with fresh dice.
    pub fn turn_blow_on(&mut self, victim: Unit, bystander: bool, reveals: bool) {
        let saves = Saves { armor: self.look().armor(victim), ..Saves::default() };
        let blow = self.blow_mut();
        *blow = Blow {
            victim,
            bystander,
            reveals,
            saves,
            changes: blow.brought,
            spared: Conditions::NONE,
            ..*blow
        };
    }

    pub fn next_bystander(&mut self, rest: Units, spared: Conditions, rule: Spillover) {
        let Some(victim) = self.state.bookwise(rest & self.state.standing) else { return };
        self.catch(rest - victim.into(), spared, rule);
        let (cited, reveals) = match rule {
            Spillover::SharedTile => ("move.shared-attack", false),
            Spillover::FriendlyFire => ("target.friendly-fire", false),
            Spillover::Pierce => ("cond.pierce", false),
            Spillover::Splash => ("cond.splash", true),
            Spillover::Spread => ("ougi.shockwave", true),
        };
        self.emit(Event::Caught { unit: victim, rule: cited });
        self.turn_blow_on(victim, true, reveals);
        self.blow_mut().spared = spared;
        self.face(victim);
        self.interrupt(victim);
    }

    /// `cond.splash`
    pub fn offer_splash(&mut self) {
        let &Sequence { attacker, target, .. } = self.state.sequence();
        if std::mem::take(&mut self.blow_mut().splashes) {
            let beside =
                self.state.foes(attacker).such_that(|foe| self.state.distance(foe, target) == 1);
            if !beside.is_empty() {
                self.ask(Question::Splash(beside));
            }
        }
    }

    pub fn end_attack(&mut self) {
        self.expire(Until::Attack(self.state.sequences.len() as u8));
        self.state.sequence_mut().blow = None;
        self.next_attack();
    }
}
