//! Pushes and shifts, and what hazards do to those pushed into them.

use lanista_core::plane::{INCH, Point};

use super::{Attack, AttackKind, Errand, Obstruction, Sweep};
use crate::ability::{Moment, Stat};
use crate::content::{Hazard, LethalStages, WoundingFatigue};
use crate::event::Event;
use crate::model::{Model, Side};
use crate::step::Step;
use crate::{Look, Play};

/// `hazard.wounding`
const WOUNDING_DAMAGE: i32 = 3;

impl Look<'_> {
    /// How many pushes of one attack the defender resists (`push.large`, `titan.no-push`).
    pub fn resistance(self, attacker: Model, defender: Model) -> i32 {
        if self.card(self.state.body(defender)).kind.is_titan() {
            i32::MAX
        } else if self.has(attacker, Stat::IgnoresResistance) {
            0
        } else {
            i32::from(self.radius(defender) > self.radius(attacker))
                + self.bonus(defender, Stat::PushResistance)
        }
    }

    /// `hit.lethal-stages`
    pub fn outlives_a_fall(self, model: Model) -> bool {
        self.game.options.lethal == LethalStages::One && self.has_another_stage(model)
    }
}

impl Play<'_> {
    /// The next of the pushes that the attack owes (`push.one-by-one`).
    pub fn push(&mut self) {
        let attack = *self.state.attack();
        let Attack { attacker, defender, pulls, .. } = attack;
        let can_push = attack.kind == AttackKind::Shove || self.state.in_play.contains(attacker);
        if attack.pushes == 0
            || attack.is_stopped
            || !can_push
            || !(self.state.in_play - self.state.work.lifted).contains(defender)
        {
            self.state.attack_mut().pushes = 0;
            return;
        }
        self.state.attack_mut().pushes -= 1;
        self.then([Step::Push]);
        let resistance = self.look().resistance(attacker, defender);
        if i32::from(attack.resisted) < resistance {
            self.state.attack_mut().resisted = attack.resisted.saturating_add(1);
            return self.emit(Event::Model(
                defender,
                "resists the push",
                if resistance == i32::MAX { "titan.no-push" } else { "push.large" },
            ));
        }
        if attack.kind != AttackKind::Shove {
            self.then([Step::FollowUp]);
        }
        self.then([Step::Announce(Moment::Pushed, defender)]);
        self.state.attack_mut().pushed |= defender;
        // `push.direction`
        let away = self.state[defender].at - self.state[attacker].at;
        let way = if pulls { -away } else { away };
        if !self.state.mounted.contains(defender) || self.unseat_by_push(defender, way) {
            self.push_along(defender, way);
        }
    }

    fn push_along(&mut self, body: Model, way: Point) {
        let (look, pair) = (self.look(), self.state.pair(body));
        let mut sweep = look.sweep(body, way, INCH, None);
        if matches!(sweep.hazard, Some((Hazard::Lethal, _)))
            && pair.iter().any(|model| look.outlives_a_fall(model))
        {
            (sweep.to, sweep.distance) = look.shift_stop(body, way, sweep.distance);
        }
        self.emit(Event::Moved {
            model: body,
            verb: "is pushed",
            to: sweep.to,
            distance: sweep.distance,
            rule: "push.direction",
        });
        self.relocate(body, sweep.to);
        self.collide(body, &sweep);
    }

    /// What comes of being pushed into things. Each effect is once in an attack.
    pub fn collide(&mut self, body: Model, sweep: &Sweep) {
        let (look, attack) = (self.look(), *self.state.attack());
        // `hit.friend`, `feral.living-sides`
        let friends = look.friends(attack.roller) - self.state.pair(attack.attacker);
        let has_friends = look.side_of(attack.attacker).is_some()
            && !look.has(attack.attacker, Stat::NoFriendSuccess);
        if let Some(friend) = (sweep.models & friends)
            .first()
            .filter(|_| has_friends && !attack.met_friend && attack.kind != AttackKind::Shove)
        {
            self.emit(Event::Models(
                body,
                "gives the attacker 1 more success, being pushed into",
                friend,
                "push.into-friend",
            ));
            *self.state.attack_mut() = Attack { met_friend: true, net: attack.net + 1, ..attack };
        }
        let Some((hazard, obstruction)) = sweep.hazard else { return };
        let tires = !attack.met_hazard
            && (self.hazard_tires(hazard) || sweep.has_plain && hazard != Hazard::Lethal);
        let wounds = !attack.met_wounding && hazard == Hazard::Wounding;
        let now = self.state.attack_mut();
        (now.met_hazard, now.met_wounding) =
            (attack.met_hazard || tires, attack.met_wounding || wounds);
        if hazard == Hazard::Lethal {
            // `hazard.lethal-ends`
            now.is_stopped = true;
        } else if !attack.met_hazard && !attack.met_wounding {
            self.then([Step::Announce(Moment::PushedIntoHazard, body)]);
        }
        self.suffer(
            body,
            (hazard, obstruction),
            tires,
            wounds,
            Some((attack.attacker, attack.roller)),
        );
    }

    /// `hit.wounding-fatigue`
    pub fn hazard_tires(&self, hazard: Hazard) -> bool {
        hazard == Hazard::Plain
            || hazard == Hazard::Wounding && self.game.options.wounding == WoundingFatigue::Fatigue
    }

    /// A hazard's effects on a base, and on both of a mounted pair (`mount.hazards-both`).
    pub fn suffer(
        &mut self,
        body: Model,
        (hazard, obstruction): (Hazard, Obstruction),
        tires: bool,
        wounds: bool,
        by: Option<(Model, Side)>,
    ) {
        let pair = self.state.pair(body);
        if tires || wounds || hazard == Hazard::Lethal {
            self.emit(Event::Struck(body, obstruction, hazard));
        }
        if tires && !pair.iter().any(|model| self.look().has(model, Stat::IgnoresHazardFatigue)) {
            self.tire(body, 1, "hazard.plain");
        }
        // What comes of the later wound is resolved first. That is the mount's, so that it is on
        // its next Stage, or gone, when the fall of its rider would send it Wild.
        let both = pair.without(body).iter().chain([body]);
        for model in both.filter(|_| wounds || hazard == Hazard::Lethal) {
            self.state.work.turn.hurt_by_hazards |= model;
            if wounds {
                self.wound(model, WOUNDING_DAMAGE, by, "hazard.wounding")
            } else {
                self.fall(model, by)
            }
        }
    }

    pub fn offer_follow_up(&mut self) {
        let Attack { attacker, defender, roller, is_stopped, .. } = *self.state.attack();
        if !is_stopped && self.state.in_play.contains(defender) {
            self.offer_move(attacker, roller, Errand::FollowUp(defender));
        }
    }

    /// Pushes on the defender of the pusher's own attack are part of it. Others stand alone.
    pub fn push_by_ability(
        &mut self,
        by: Model,
        side: Side,
        model: Model,
        pushes: u8,
        pulls: bool,
    ) {
        match self.state.work.attacks.last_mut() {
            Some(attack)
                if !pulls && attack.is_won && (attack.attacker, attack.defender) == (by, model) =>
            {
                attack.pushes = attack.pushes.saturating_add(pushes);
                self.then([Step::Push]);
            }
            _ => {
                if self.open_attack(Attack {
                    pushes,
                    pulls,
                    is_won: true,
                    ..Attack::new(by, model, AttackKind::Shove, side)
                }) {
                    self.then([Step::Push, Step::EndAttack]);
                }
            }
        }
    }

    /// `shift.stops-short`, `shift.mounted`, `titan.no-shift`
    pub fn shift(&mut self, by: Model, model: Model, distance: i32, toward: bool) {
        if self.look().card(model).kind.is_titan() {
            return self.emit(Event::Model(model, "cannot be shifted", "titan.no-shift"));
        } else if !self.state.bodies().contains(model) {
            return;
        }
        let away = self.state[model].at - self.state[by].at;
        let (to, distance) =
            self.look().shift_stop(model, if toward { -away } else { away }, distance);
        self.emit(Event::Moved {
            model,
            verb: "is shifted",
            to,
            distance,
            rule: "shift.stops-short",
        });
        self.relocate(model, to);
    }
}
