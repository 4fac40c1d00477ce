//! An attack, from its declaration to its net successes, and its end (`timing.attack`).

use lanista_core::{Illegal, call, named, require};
use serde::{Deserialize, Serialize};

use super::Window;
use crate::ability::{Moment, Period, Stat, Until};
use crate::event::{Event, Roll};
use crate::model::{Fatigue, Model, Models, Side};
use crate::state::End;
use crate::step::{Question, Step};
use crate::{Look, Play};

named!(AttackKind {
    Action = "action",
    Opportunity = "opportunity",
    Wild = "wild",
    Living = "living",
    Free = "free",
    Counter = "counter",
    Shove = "shove",
});

named!(
    /// Whose turn it is to add Favor dice. A bystander is the other player, in a Wild attack.
    Stake { Attack = "attack", Bystander = "bystander", Defense = "defense" }
);

/// An attack under way. An ability's pushes are one too, of the kind `Shove`, with no roll or tree.
/// Saves hold this by name, so a change here is a change of format.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Attack {
    pub attacker: Model,
    pub defender: Model,
    pub kind: AttackKind,
    /// Who rolls and chooses for the attacker. The other player rolls for the defender.
    pub roller: Side,
    /// `fatigue.exhausted-at-declaration`
    pub on_exhausted: bool,
    pub is_power: bool,
    pub is_countered: bool,
    pub assist_dice: u8,
    /// The attacker's Favor dice, and the defender's.
    pub favor: [u8; 2],
    /// The attacker's plain and Favor dice that failed.
    pub failed: [u8; 2],
    pub hits: i32,
    pub blocks: i32,
    pub is_won: bool,
    /// The successes that have not been used.
    pub net: i32,
    /// The last box picked.
    pub last: Option<u8>,
    /// Boxes that have been picked and not resolved, in a tree resolved in reverse.
    pub owed: u32,
    pub damage: i32,
    pub free_push: bool,
    /// Pushes still to resolve, and whether they go toward the attacker.
    pub pushes: u8,
    pub pulls: bool,
    pub resisted: u8,
    pub met_friend: bool,
    pub met_hazard: bool,
    pub met_wounding: bool,
    /// Those for living hazards to notice.
    pub pushed: Models,
    /// Whether all that is left of it, damage included, is lost.
    pub is_stopped: bool,
}

impl Attack {
    pub fn new(attacker: Model, defender: Model, kind: AttackKind, roller: Side) -> Self {
        Self { attacker, defender, kind, roller, ..Self::default() }
    }

    /// Gives up what is left of the tree, and keeps the damage so far.
    pub fn abandon_tree(&mut self) {
        (self.net, self.owed, self.free_push, self.last) = (0, 0, false, None);
    }

    /// The model has lost the card that it had (`hit.wounding-timing`).
    pub fn lose(&mut self, model: Model) {
        self.is_stopped |= self.is_won && self.defender == model;
        if self.is_won && self.attacker == model {
            self.abandon_tree();
        }
    }
}

impl Look<'_> {
    /// The Taunters that the model must pick from, if there are any among `targets`.
    #[inline]
    pub fn taunters(self, model: Model, targets: Models) -> Models {
        let enemies =
            if model.is_living_hazard() { Models::NONE } else { targets & self.enemies(model) };
        enemies.such_that(|enemy| self.has(enemy, Stat::Taunt) && self.has_in_range(enemy, model))
    }

    #[inline]
    pub fn minding_taunt(self, model: Model, targets: Models) -> Models {
        Some(self.taunters(model, targets)).filter(|it| !it.is_empty()).unwrap_or(targets)
    }

    /// Its enemies and the living hazards. To a living hazard that is every cohort's model.
    #[inline]
    pub fn foes(self, model: Model) -> Models {
        let standing = self.state.in_play - self.state.work.lifted;
        match self.side_of(model) {
            _ if !standing.contains(model) => Models::NONE,
            Some(side) => standing - self.places_of(side),
            None => standing - Models::LIVING_HAZARDS,
        }
    }

    /// `attack.target`
    #[inline]
    pub fn targets(self, model: Model) -> Models {
        self.minding_taunt(model, self.in_range_of(model, self.foes(model)))
    }

    pub fn check_target(self, attacker: Model, target: Model) -> Result<(), Illegal> {
        require(
            self.foes(attacker).contains(target),
            "attack.target",
            "that is not an enemy or a living hazard in play",
        )?;
        require(self.has_in_range(attacker, target), "attack.target", "that is out of its range")?;
        require(
            self.targets(attacker).contains(target),
            "card.parts",
            "it must attack a model that Taunts it",
        )
    }

    /// Whether the dice are still to be rolled. An ability may have parted the two, or removed one.
    pub fn is_attack_on(self) -> bool {
        let Attack { attacker, defender, .. } = *self.state.attack();
        self.state.in_play.contains(attacker)
            && self.state.in_play.contains(defender)
            && self.has_in_range(attacker, defender)
    }

    pub fn check_power(self) -> Result<(), Illegal> {
        let Attack { attacker, kind, .. } = *self.state.attack();
        require(
            kind != AttackKind::Wild,
            "wild.no-power",
            "a Wild attack cannot be a Power Attack",
        )?;
        require(
            kind == AttackKind::Action,
            "power.cost",
            "only an Attack Action can be a Power Attack",
        )?;
        require(
            self.state.pair(attacker).len() == 1,
            "mount.no-power",
            "a mounted pair cannot Power Attack",
        )?;
        self.check_fatigue(attacker, 1)
    }

    /// The model that would spend, and the side that would pay.
    pub fn staker(self, stake: Stake) -> (Model, Side) {
        let Attack { attacker, defender, roller, .. } = *self.state.attack();
        match stake {
            Stake::Attack => (attacker, roller),
            Stake::Bystander => (attacker, !roller),
            Stake::Defense => (defender, !roller),
        }
    }

    /// The plain and Favor dice that `reroll all` takes. A limited number goes to Favor dice first.
    pub fn rerolls(self) -> [u8; 2] {
        let attack = self.state.attack();
        let [plain, favor] = attack.failed;
        let most = if attack.is_power {
            u8::MAX
        } else {
            self.bonus(attack.attacker, Stat::AttackRerolls).max(0) as u8
        };
        [plain.min(most - favor.min(most)), favor.min(most)]
    }
}

impl Play<'_> {
    /// Makes it the innermost attack, unless they are nested too deep.
    pub fn open_attack(&mut self, attack: Attack) -> bool {
        let fits = self.state.work.attacks.try_push(attack).is_none();
        if !fits {
            self.finish(End::Looping);
        }
        fits
    }

    /// With `net` given, there is no roll (`school.ambush`).
    pub fn declare_attack(
        &mut self,
        attacker: Model,
        defender: Model,
        kind: AttackKind,
        net: Option<u8>,
    ) {
        // `wild.adjudicator`, `living.roller`
        let roller = match (self.look().side_of(attacker), defender.owner()) {
            (Some(side), _) if kind != AttackKind::Wild => side,
            (_, Some(owner)) => !owner,
            (_, None) => self.state.active,
        };
        let on_exhausted = self.state[defender].fatigue == Fatigue::Exhausted;
        let hits = net.unwrap_or(0).into();
        if !self.open_attack(Attack {
            on_exhausted,
            hits,
            ..Attack::new(attacker, defender, kind, roller)
        }) {
            return;
        } else if self.state.work.attacks.len() == 1 {
            self.state.recharge(self.state.carded, Period::Attack);
        }
        self.emit(Event::Attacked { attacker, defender, kind });
        // `pool.first-attack`
        if !self.state.first_attack_made
            && attacker.owner().is_some_and(|side| defender.owner() == Some(!side))
        {
            self.state.first_attack_made = true;
            self.earn(roller, 1, Some(attacker), "favor.first-attack");
        }
        self.then([Step::Net, Step::WalkTree, Step::Flourish, Step::DealDamage, Step::EndAttack]);
        if net.is_none() {
            self.then([
                Step::OfferPower,
                Step::OfferReaction(Window::Attacked),
                Step::OfferFavor(Stake::Attack),
                Step::OfferFavor(Stake::Bystander),
                Step::OfferFavor(Stake::Defense),
                Step::Roll,
            ]);
        }
        self.fire_together(
            [(Moment::AttackDeclared, attacker), (Moment::Attacked, defender)],
            self.state.in_play,
        );
    }

    pub fn offer_power(&mut self) {
        if self.look().check_power().is_ok() && self.look().is_attack_on() {
            self.ask(Question::Power);
        }
    }

    pub fn offer_favor(&mut self, stake: Stake) {
        let (look, (model, side)) = (self.look(), self.look().staker(stake));
        let may = stake != Stake::Bystander || self.state.attack().kind == AttackKind::Wild;
        if may && look.check_spending(model, side, 1).is_ok() && look.is_attack_on() {
            self.ask(Question::Favor(stake));
        }
    }

    pub fn add_favor_dice(&mut self, stake: Stake, dice: u8) {
        let (model, side) = self.look().staker(stake);
        self.spend(model, side, dice.into(), "favor.die");
        self.state.attack_mut().favor[usize::from(stake == Stake::Defense)] += dice;
    }

    /// Rolls plain dice and then Favor dice. Returns the successes, and how many of each failed.
    fn throw(
        &mut self,
        model: Model,
        [plain, favor]: [u8; 2],
        automatic: i32,
        verb: &'static str,
        rule: &'static str,
    ) -> (i32, [u8; 2]) {
        let is_success = |die: u8| die >= 4;
        let [plain_hits, favor_hits] = [(plain, "plain"), (favor, "Favor")].map(|(dice, kind)| {
            call!(self.table, dice, "the {kind} dice that {} {verb}", self.look().name(model));
            let roll = |_: &u8| {
                self.table.will_read(6, is_success);
                is_success(self.table.die(6))
            };
            (0..dice).filter(roll).count() as u8
        });
        self.emit(Event::Rolled(
            Roll { model, plain, plain_hits, favor, favor_hits, automatic: automatic as i8 },
            verb,
            rule,
        ));
        // `favor.die`
        (
            i32::from(plain_hits) + 2 * i32::from(favor_hits) + automatic,
            [plain - plain_hits, favor - favor_hits],
        )
    }

    /// `timing.dice-order`, `hit.bonus-success`
    pub fn roll(&mut self) {
        let (look, attack) = (self.look(), *self.state.attack());
        let Attack { attacker, defender, .. } = attack;
        if !look.is_attack_on() {
            return;
        }
        let bonus =
            i32::from(attack.on_exhausted) + i32::from(attack.kind == AttackKind::Opportunity);
        let (dice, automatic) =
            (look.atk(attacker) as u8, bonus + look.bonus(attacker, Stat::AttackSuccesses));
        let (defense, successes, rerolls) = if attack.is_countered {
            (look.atk(defender) as u8, Stat::AttackSuccesses, Stat::AttackRerolls)
        } else {
            (
                look.def(defender) as u8 + attack.assist_dice,
                Stat::DefenseSuccesses,
                Stat::DefenseRerolls,
            )
        };
        let (successes, rerolls) =
            (look.bonus(defender, successes), look.bonus(defender, rerolls).max(0) as u8);

        let (hits, failed) =
            self.throw(attacker, [dice, attack.favor[0]], automatic, "rolls", "combat.roll");
        let (mut blocks, [plain, favor]) =
            self.throw(defender, [defense, attack.favor[1]], successes, "rolls", "combat.roll");
        // A defender has no reason to keep a failed die, so it is not asked.
        let again = [plain.min(rerolls - favor.min(rerolls)), favor.min(rerolls)];
        if again != [0, 0] {
            blocks += self.throw(defender, again, 0, "re-rolls", "card.parts").0;
        }
        *self.state.attack_mut() = Attack { hits, blocks, failed, ..attack };
        if self.look().rerolls() != [0, 0] {
            self.ask(Question::Reroll);
        }
    }

    pub fn reroll(&mut self, dice: [u8; 2]) {
        let hits = self.throw(self.state.attack().attacker, dice, 0, "re-rolls", "power.reroll").0;
        self.state.attack_mut().hits += hits;
    }

    /// `combat.net`, `react.counter-win`
    pub fn net(&mut self) {
        let attack = *self.state.attack();
        let (Attack { attacker, defender, .. }, hits, blocks) =
            (attack, attack.hits.max(0), attack.blocks.max(0));
        if !self.look().is_attack_on() {
            return self.emit(Event::Note("The attack comes to nothing.", "attack.target"));
        }
        self.emit(Event::Net { hits, blocks });
        let won = |winner, loser| [(Moment::AttackWon, winner), (Moment::DefenseLost, loser)];
        let lost = [(Moment::AttackLost, attacker), (Moment::DefenseWon, defender)];
        if hits > blocks {
            *self.state.attack_mut() = Attack {
                is_won: true,
                net: hits - blocks,
                free_push: attack.on_exhausted,
                ..attack
            };
            self.fire_together(won(attacker, defender), self.state.in_play);
        } else if attack.is_countered && blocks > hits {
            self.emit(Event::Model(defender, "wins its Counterattack", "react.counter-win"));
            let counter = Attack::new(defender, attacker, AttackKind::Counter, !attack.roller);
            *self.state.attack_mut() = Attack {
                is_countered: true,
                is_won: true,
                net: blocks - hits,
                pushed: attack.pushed,
                ..counter
            };
            self.fire_together(lost.into_iter().chain(won(defender, attacker)), self.state.in_play);
        } else {
            self.fire_together(lost, self.state.in_play);
        }
    }

    /// `tree.damage-last`, `tree.armor`
    pub fn deal_damage(&mut self) {
        let (look, attack) = (self.look(), *self.state.attack());
        let Attack { attacker, defender, damage, .. } = attack;
        let armor = if look.has(attacker, Stat::IgnoresArm) { 0 } else { look.arm(defender) };
        self.then([Step::Fire(Moment::AttackResolved, attacker)]);
        if !attack.is_won
            || attack.is_stopped
            || damage == 0
            || !self.state.in_play.contains(defender)
        {
            return;
        }
        self.emit(Event::Armor { model: defender, damage, armor });
        self.wound(defender, damage - armor, Some((attacker, attack.roller)), "vitality.mark");
    }

    pub fn end_attack(&mut self) {
        let attack = self.state.work.attacks.pop().unwrap_or_default();
        if attack.kind == AttackKind::Shove {
            self.state
                .work
                .frames
                .last_mut()
                .into_iter()
                .for_each(|frame| frame.pushed |= attack.pushed);
            return;
        } else if self.state.work.attacks.is_empty() {
            self.expire(Until::Attack);
        }
        // `living.retaliate`
        let provoked =
            attack.defender.is_living_hazard().then_some((attack.defender, attack.attacker));
        self.wake_hazards(attack.pushed, Some(attack.attacker), provoked);
    }
}
