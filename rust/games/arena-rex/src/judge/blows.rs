//! What an attack is likely to come to.

use lanista_core::plane::{INCH, Point};

use super::{BOX, FATIGUE, FAVOR};
use crate::Look;
use crate::ability::Stat;
use crate::content::{Tree, TreeBox};
use crate::menu::Shove;
use crate::model::{Fatigue, Model};
use crate::rules::AttackKind;

/// The most net successes that are told apart.
const MOST: usize = 7;

/// The dice of an attack.
#[derive(Clone, Copy)]
pub struct Odds {
    pub attack: i32,
    pub defense: i32,
    pub automatic: i32,
    pub favor: [i32; 2],
    pub rerolls: bool,
    pub free_push: bool,
}

impl Odds {
    /// The chance, in thousandths, of at least so many net successes. It is a ramp through the mean,
    /// whose slope is that of a normal curve with the same variance.
    fn at_least(&self) -> impl Fn(i32) -> i32 {
        let (rate, spread) = if self.rerolls { (750, 187) } else { (500, 250) };
        let mean = (self.attack + 2 * self.favor[0]) * rate
            - (self.defense + 2 * self.favor[1]) * 500
            + 1000 * self.automatic;
        let variance =
            (self.attack + 4 * self.favor[0]) * spread + (self.defense + 4 * self.favor[1]) * 250;
        let deviation = (1000 * variance.max(100)).isqrt();
        move |net| (500 + (mean - 1000 * net + 500) * 310 / deviation).clamp(0, 1000)
    }
}

/// What the pushes of an attack are worth: `worth`, to the one that is push number `count`.
#[derive(Clone, Copy)]
struct Prize {
    count: i32,
    worth: i32,
}

/// For each number of boxes from 1, the best line that has no more.
type Lines = [i32; MOST + 1];

/// The best lines that begin with one of these boxes.
fn best_lines(tree: &Tree, first: impl Iterator<Item = (u8, TreeBox)>, prize: Prize) -> Lines {
    let mut lines = [0; MOST + 1];
    first.for_each(|first| follow(tree, first, prize, 0, &mut lines));
    (1..lines.len()).for_each(|more| lines[more] = lines[more].max(lines[more - 1]));
    lines
}

/// Enters in `best` each line that goes on through a box, after `sum` from those above it.
fn follow(
    tree: &Tree,
    (number, kind): (u8, TreeBox),
    mut prize: Prize,
    sum: i32,
    best: &mut [i32],
) {
    let [here, deeper @ ..] = best else { return };
    prize.count -= i32::from(kind == TreeBox::Push);
    let effect = match kind {
        TreeBox::Push if prize.count == 0 => prize.worth,
        TreeBox::Fatigue => FATIGUE * 2 / 3,
        TreeBox::Favor => FAVOR,
        TreeBox::Star => BOX,
        TreeBox::Reposition => BOX / 5,
        TreeBox::Push | TreeBox::Damage(_) => 0,
    };
    let sum = sum + BOX * i32::from(kind.damage()) + effect;
    *here = sum.max(*here);
    for next in tree.choices(Some(number)) {
        follow(tree, next, prize, sum, deeper);
    }
}

impl Look<'_> {
    pub(super) fn might(self, model: Model) -> i32 {
        20 * self.atk(model)
            + 30 * self.def(model)
            + 40 * self.arm(model)
            + 10 * i32::from(self.boxes_left(model))
    }

    /// What it is worth to take a model off the board, beyond its boxes.
    pub(super) fn bounty(self, model: Model) -> i32 {
        let is_the_goal =
            model.owner().is_some_and(|side| self.state[side].condemned == Some(model));
        if model.is_living_hazard() { 0 } else { BOX * if is_the_goal { 30 } else { 5 } }
    }

    /// What it is worth to lose all that is left of a model.
    pub(super) fn life(self, model: Model) -> i32 {
        let later = self
            .card(model)
            .stages
            .iter()
            .skip(usize::from(self.state[model].stage) + 1)
            .map(|stage| i32::from(stage.track.len()));
        BOX * (i32::from(self.boxes_left(model)) + later.sum::<i32>()) + self.bounty(model)
    }

    pub(super) fn odds(self, attacker: Model, defender: Model, kind: AttackKind) -> Odds {
        let free_push = self.state[defender].fatigue == Fatigue::Exhausted;
        let automatic = i32::from(free_push)
            + i32::from(kind == AttackKind::Opportunity)
            + self.bonus(attacker, Stat::AttackSuccesses);
        Odds {
            attack: self.atk(attacker),
            defense: self.def(defender),
            automatic,
            favor: [0; 2],
            rerolls: false,
            free_push,
        }
    }

    /// What pushes from `from` would come to, with `resisted` of them resisted already.
    fn prize(
        self,
        attacker: Model,
        from: Point,
        defender: Model,
        most: i32,
        resisted: i32,
    ) -> Prize {
        let (body, resists) =
            (self.state.body(defender), (self.resistance(attacker, defender) - resisted).max(0));
        let shove = (most > resists).then(|| {
            self.shove(
                self.state.body(attacker),
                body,
                self.state[body].at - from,
                (most - resists) * INCH,
            )
        });
        let Some((shove, distance)) = shove.flatten() else { return Prize { count: 0, worth: 0 } };
        let worth = match shove {
            Shove::Lethal => self.state.pair(body).iter().map(|model| self.life(model)).sum(),
            Shove::Wounding => 3 * BOX + FATIGUE,
            Shove::Living => 2 * BOX,
            Shove::Friend | Shove::OutOfZone => BOX,
            Shove::Plain => FATIGUE,
        };
        Prize {
            count: resists
                + if shove == Shove::Living { 1 } else { (distance - 1).max(0) / INCH + 1 },
            worth,
        }
    }

    pub(super) fn worth_of_blow(
        self,
        odds: &Odds,
        attacker: Model,
        from: Point,
        defender: Model,
    ) -> i32 {
        let (tree, free) = (&self.stage(attacker).tree, i32::from(odds.free_push));
        let mut prize = self.prize(attacker, from, defender, tree.pushes + free, 0);
        prize.count -= free;
        let start = BOX * (free - self.arm(defender))
            + if odds.free_push && prize.count == 0 { prize.worth } else { 0 };
        let (left, mut below, mut sum) = (BOX * i32::from(self.boxes_left(defender)), 0, 0);
        let at_least = odds.at_least();
        for (net, line) in (1..=MOST as i32).zip(best_lines(tree, tree.choices(None), prize)) {
            let chance = at_least(net);
            if chance == 0 {
                break;
            }
            let line = (start + line).max(0);
            let worth = if line > left + BOX / 2 {
                self.life(defender).min(line.max(left + self.bounty(defender)))
            } else {
                line
            };
            sum += (worth - below).max(0) * chance / 1000;
            below = below.max(worth);
        }
        sum
    }

    pub(super) fn worth_of_attack(self, attacker: Model, from: Point, defender: Model) -> i32 {
        if defender.is_living_hazard() {
            return -BOX;
        }
        let worth = self.worth_of_blow(
            &self.odds(attacker, defender, AttackKind::Action),
            attacker,
            from,
            defender,
        );
        let is_the_goal = self.bounty(defender) > 5 * BOX;
        let can_answer =
            self.state[defender].fatigue == Fatigue::Ready && self.state.work.turn.reactions == 0;
        worth * if is_the_goal { 2 } else { 1 } * if can_answer { 3 } else { 4 } / 4
    }

    /// How much better for the attacker a change to the dice of the attack under way would be.
    pub(super) fn gain_from(self, change: impl FnOnce(&mut Odds)) -> i32 {
        let attack = self.state.attack();
        let (attacker, defender) = (attack.attacker, attack.defender);
        let defense = if attack.is_countered {
            self.atk(defender)
        } else {
            self.def(defender) + i32::from(attack.assist_dice)
        };
        let before = Odds {
            defense,
            favor: attack.favor.map(i32::from),
            rerolls: attack.is_power,
            ..self.odds(attacker, defender, attack.kind)
        };
        let mut after = before;
        change(&mut after);
        let worth = |odds| self.worth_of_blow(odds, attacker, self.state[attacker].at, defender);
        worth(&after) - worth(&before)
    }

    /// Of the best line through a box, with the successes that are left.
    pub(super) fn worth_of_box(self, number: u8) -> i32 {
        let attack = self.state.attack();
        let (tree, free) = (&self.stage(attack.attacker).tree, i32::from(attack.free_push));
        let mut prize = self.prize(
            attack.attacker,
            self.state[attack.attacker].at,
            attack.defender,
            tree.pushes + free,
            attack.resisted.into(),
        );
        prize.count -= free;
        let first = tree.get(number).map(|kind| (number, kind));
        best_lines(tree, first.into_iter(), prize)[(attack.net - 1).clamp(0, MOST as i32) as usize]
    }
}
