//! An Attack, step by step (`timing.attack-steps`).

use lanista_core::{Illegal, Seat, require};
use serde::{Deserialize, Serialize};

use crate::ability::{DamageKind, Happening, Moment, Right, Stat, Until};
use crate::content::{CoverDamage, RageOnDeath};
use crate::event::Event;
use crate::state::{Field, Phase, Pool};
use crate::step::{Question, Step};
use crate::thing::{Thing, Things};
use crate::{Look, Play};

/// Saves hold this by name.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Attack {
    pub attacker: Thing,
    pub defender: Thing,
    /// The Attacker's player when it was declared.
    pub seat: Seat,
    pub is_covered: bool,
    pub is_intercepted: bool,
    pub declines_shield: bool,
    pub is_cancelled: bool,
    pub has_struck: bool,
}

impl Look<'_> {
    /// `attack.targets`
    #[inline]
    pub fn targets(self, seat: Seat) -> Things {
        (self.reach(seat) & self.state.characters()) - self.state.of(seat)
    }

    /// Those of `among` that stand where they can Attack from.
    #[inline]
    fn in_position(self, among: Things) -> Things {
        (among & self.state.in_action) | self.allowed(Right::Attack, among - self.state.in_action)
    }

    /// Those of `among` that could Attack, Set or not.
    #[inline]
    fn armed(self, among: Things) -> Things {
        self.not_forbidden(Right::Attack, self.in_position(among))
            .such_that(|it| self.has_stat(it, Stat::Attack))
    }

    #[inline]
    pub fn attackers(self, seat: Seat) -> Things {
        if self.targets(seat).is_empty() {
            Things::NONE
        } else {
            self.armed((self.state.of(seat) & self.state.characters()) - self.state.set)
        }
    }

    pub fn check_attacker(self, seat: Seat, piece: Thing) -> Result<(), Illegal> {
        require(
            (self.state.of(seat) & self.state.characters()).contains(piece),
            "momentum.holder-acts",
            "that is not a Character of yours",
        )?;
        require(
            !self.in_position(piece.into()).is_empty(),
            "attack.from-action",
            "it is not in the Action Field",
        )?;
        require(!self.state.set.contains(piece), "attack.sets", "it is Set")?;
        require(
            self.optional_stat(piece, Stat::Attack).is_some(),
            "card.missing-stats",
            "it has no Attack value",
        )?;
        require(
            self.attackers(seat).contains(piece),
            "general.card-wins",
            "a card keeps it from Attacking",
        )
    }

    /// The Unset Gladiators beside the target, and the Minions that a card allows (`combat.one-cover`).
    #[inline]
    fn coverers(self, right: Right, field: Field) -> Things {
        let (state, target) = (self.state, self.state.attack().defender);
        let ready = (state.of(state[target].controller) & state.in_field(field)).without(target)
            - state.set;
        self.not_forbidden(
            right,
            (ready & state.gladiators) | self.allowed(right, ready - state.gladiators),
        )
    }

    /// `intercept.who`, `intercept.minion`
    #[inline]
    pub fn interceptors(self) -> Things {
        self.coverers(Right::Intercept, self.state.field(self.state.attack().defender))
    }

    /// `protect.who`
    #[inline]
    pub fn protectors(self) -> Things {
        if self.state.in_action.contains(self.state.attack().defender) {
            Things::NONE
        } else {
            self.coverers(Right::Protect, Field::Action)
        }
    }

    /// `timing.broken-attack`
    #[inline]
    fn is_attack_on(self) -> bool {
        let (state, attack) = (self.state, self.state.attack());
        let are_foes = state[attack.attacker].controller == attack.seat
            && state[attack.defender].controller != attack.seat;
        !attack.is_cancelled
            && are_foes
            && state.present.contains(attack.defender)
            && !self.in_position(state.present & attack.attacker.into()).is_empty()
    }
}

impl Play<'_> {
    pub fn offer_extra_attack(&mut self, piece: Thing) {
        let (look, seat, attacks) =
            (self.look(), self.state[piece].controller, &self.state.work.attacks);
        if !look.has_room() || attacks.len() == attacks.capacity() {
            self.cut_short();
        } else if !look.armed(piece.into()).is_empty()
            && !look.targets(seat).is_empty()
            && self.state.phase == Phase::Wave
        {
            self.ask(seat, Question::Target(piece));
        }
    }

    pub fn declare_attack(&mut self, attacker: Thing, defender: Thing) {
        let (seat, outer) = (self.state[attacker].controller, &self.state.work.attacks);
        // An extra Attack that follows another inherits nothing that was given for that one.
        if !outer.is_empty() && outer.iter().all(|attack| attack.has_struck) {
            self.end_statuses(|status| status.until == Until::Attack);
        }
        self.state.work.attacks.push(Attack { attacker, defender, seat, ..Attack::default() });
        self.emit(|look| {
            Event::DidTo(look.name(attacker), "Attacks", look.name(defender), "attack.targets")
        });
        self.tell(Happening { other: Some(defender), ..Happening::new(Moment::Attacks, attacker) });
        self.tell(Happening {
            other: Some(attacker),
            ..Happening::new(Moment::Attacked, defender)
        });
        self.then([
            Step::OfferCover,
            Step::Defend,
            Step::OfferShield,
            Step::Strike,
            Step::EndAttack,
        ]);
        self.news_by(seat);
    }

    /// `attack.answer`
    #[inline]
    pub fn offer_cover(&mut self) {
        let look = self.look();
        if look.is_attack_on() && !(look.interceptors() | look.protectors()).is_empty() {
            self.ask(self.state[self.state.attack().defender].controller, Question::Cover);
        }
    }

    /// `intercept.effect`, `protect.effect`
    pub fn cover(&mut self, piece: Thing, intercepts: bool) {
        let attack = self.state.attack_mut();
        (attack.defender, attack.is_covered, attack.is_intercepted) = (piece, true, intercepts);
        let (verb, moment, rule) = if intercepts {
            ("Intercepts", Moment::Intercepts, "intercept.effect")
        } else {
            ("Protects", Moment::Protects, "protect.effect")
        };
        self.emit(|look| Event::Did(look.name(piece), verb, rule));
        self.set(piece, intercepts, rule);
        self.tell(Happening {
            other: Some(self.state.attack().attacker),
            ..Happening::new(moment, piece)
        });
    }

    pub fn take_the_blow(&mut self, piece: Thing) {
        let controller = self.state[piece].controller;
        if let Some(attack) = self
            .state
            .work
            .attacks
            .last_mut()
            .filter(|attack| !attack.has_struck && attack.seat != controller)
        {
            attack.defender = piece;
            self.emit(|look| {
                Event::Did(look.name(piece), "becomes the Defender", "general.card-wins")
            });
        }
    }

    #[inline]
    pub fn defend(&mut self) {
        let Attack { attacker, defender, seat, .. } = *self.state.attack();
        if self.look().is_attack_on() {
            self.tell(Happening {
                other: Some(attacker),
                ..Happening::new(Moment::Defends, defender)
            });
        }
        self.news_by(seat);
    }

    /// `combat.shield-use`
    #[inline]
    pub fn offer_shield(&mut self) {
        let (look, Attack { attacker, defender, .. }) = (self.look(), *self.state.attack());
        if look.is_attack_on()
            && look.stat(defender, Stat::Shield) > 0
            && look.dealt(attacker, look.stat(attacker, Stat::Attack), DamageKind::Attack) > 0
        {
            self.ask(self.state[defender].controller, Question::Shield);
        }
    }

    /// Reads every value, and then applies them all (`damage.simultaneous`).
    pub fn strike(&mut self) {
        let (look, attack) = (self.look(), *self.state.attack());
        let (Attack { attacker, defender, .. }, options) = (attack, &self.game.options);
        if !look.is_attack_on() {
            return self.emit(|_| Event::Note("The Attack is broken off.", "timing.broken-attack"));
        }
        let shield = if attack.declines_shield { 0 } else { look.stat(defender, Stat::Shield) };
        let blow = look.blow(
            attacker,
            defender,
            look.stat(attacker, Stat::Attack),
            DamageKind::Attack,
            shield,
        );
        let hits_back = !attack.is_covered || options.cover == CoverDamage::Deals;
        let defense = hits_back.then(|| {
            look.blow(
                defender,
                attacker,
                look.stat(defender, Stat::Defense),
                DamageKind::Defense,
                0,
            )
        });
        // `combat.rage-check`, `rage.not-when-covering`, `rage.not-same-action`
        let rages = !attack.is_covered
            && self.state.work.deed.raging.contains(defender)
            && look.is_raging(defender);
        let is_set = self.state.set.contains(defender);
        let rage = (rages && !is_set).then(|| {
            look.blow(
                defender,
                attacker,
                look.stat(defender, Stat::RageDamage),
                DamageKind::Rage,
                0,
            )
        });
        let cheer = look.stat(attacker, Stat::Cheer);

        self.state.attack_mut().has_struck = true;
        self.land(blow);
        defense.into_iter().for_each(|blow| self.land(blow));
        if let Some(rage) =
            rage.filter(|_| options.rage == RageOnDeath::Always || !self.look().is_dying(defender))
        {
            self.land(rage);
        }
        match attack.is_intercepted {
            true => self.change_pool(
                self.state[defender].controller,
                Pool::Cheer,
                cheer,
                "cheer.intercepted",
            ),
            false => self.change_pool(attack.seat, Pool::Cheer, cheer, "cheer.attacker"),
        }
        let may_live = |it: Look<'_>| !it.is_dying(defender) || it.replacement(defender).is_some();
        if rages && is_set && may_live(self.look()) {
            self.set(defender, false, "rage.set-defender");
        }
        self.tell(Happening {
            other: Some(defender),
            ..Happening::new(Moment::AttackEnded, attacker)
        });
        self.state.work.cause = Some(attack.seat);
        self.then([Step::Check, Step::NewsBy(attack.seat)]);
    }

    pub fn end_attack(&mut self) {
        self.state.work.attacks.pop();
        if self.state.work.attacks.is_empty() {
            self.expire(Until::Attack);
        }
    }
}
