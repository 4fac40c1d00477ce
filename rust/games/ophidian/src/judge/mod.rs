//! Rules of thumb. Worth is counted in hundredths of a wound.

mod appraise;
mod standing;

use lanista_core::{Judge, Seat, View};

use crate::ability::{Form, Frame, Stat};
use crate::action::Action;
use crate::content::{CardId, Number, Sign};
use crate::piles::Pile;
use crate::state::{Field, Pool, State};
use crate::step::Question;
use crate::thing::{Thing, Things};
use crate::{Look, Ophidian};

const WOUND: i32 = 100;
/// Resources that are left at the end of a Wave are lost, so they are cheap.
const RESOURCE: i32 = 25;
const CARD: i32 = 50;
const VP: i32 = 200;
/// Puts an Action that keeps Momentum ahead of any that gives it up.
const KEEPS_MOMENTUM: i32 = 2000;

impl Judge for Ophidian {
    fn rate(&self, view: &View<Self>, actions: &[Action], out: &mut Vec<i32>) {
        let look = self.look(&view.known);
        let Some((seat, question)) = look.state.question() else { return };
        out.extend(actions.iter().map(|&action| look.rate(seat, question, action)));
    }

    fn turn(&self, state: &State) -> u64 {
        u64::from(state.wave) << 8 | u64::from(state.momentum)
    }

    fn horizon(_budget: u32) -> u32 {
        3
    }

    fn weigh(&self, state: &State, team: u8, add: impl FnMut(&'static str, i32, i32)) {
        self.look(state).weigh(team, add);
    }
}

impl Look<'_> {
    /// Passing, and whatever there is no opinion on, is rated 0.
    fn rate(self, seat: Seat, question: Question, action: Action) -> i32 {
        let state = self.state;
        let in_hand = |at: u8| state[seat].piles.get(Pile::Hand)[usize::from(at)].card();
        // It grows as a Wave drags on, so that nothing free is done for ever.
        let weariness = WOUND * (i32::from(state.actions) - 100).max(0);
        let ordered = |worth: i32, sign| {
            if worth > weariness && sign == Some(Sign::Positive) {
                KEEPS_MOMENTUM + worth
            } else {
                worth - weariness
            }
        };
        match (question, action) {
            (Question::Act, Action::Play(at)) => ordered(
                self.worth_of_declaring(&self.card_frame(seat, in_hand(at))),
                Some(self.game.card(in_hand(at)).sign),
            ),
            (Question::Act, Action::Use(piece, slot)) => {
                self.ability_in(piece, slot, Form::Action).map_or(0, |frame| {
                    ordered(
                        self.worth_of_declaring(&frame),
                        self.game
                            .power(frame.ability)
                            .ability
                            .trigger
                            .as_ref()
                            .and_then(|it| it.sign),
                    )
                })
            }
            (_, Action::Attack(piece)) => {
                let best = self
                    .targets(seat)
                    .iter()
                    .map(|target| self.worth_of_attack(piece, target))
                    .max()
                    .unwrap_or(0);
                // It waits for the cards that would strengthen it.
                ordered(best, Some(Sign::Positive)).min(KEEPS_MOMENTUM + 1 + best / 50)
            }
            (_, Action::Advance(piece)) => {
                if self.is_fit_to_fight(piece) {
                    KEEPS_MOMENTUM + 1 - 30 * weariness
                } else {
                    -1
                }
            }
            (_, Action::Retreat(piece)) => {
                if state.set.contains(piece)
                    && self.life_left(piece) <= 2
                    && state.gladiators.contains(piece)
                {
                    1 - weariness
                } else {
                    -1
                }
            }
            (Question::Target(attacker), Action::Choose(target)) => {
                self.worth_of_attack(attacker, target)
            }
            (_, Action::Intercept(piece) | Action::Protect(piece)) => {
                let (attack, intercepts) = (state.attack(), matches!(action, Action::Intercept(_)));
                let spared = self.trade(attack.attacker, attack.defender, true)
                    - self.trade(attack.attacker, piece, false);
                let cheer = self.stat(attack.attacker, Stat::Cheer)
                    * (self.worth_of_cheer(attack.seat) + self.worth_of_cheer(seat));
                let own_attack = if state.in_action.contains(piece) {
                    WOUND * self.stat(piece, Stat::Attack) + self.worth_of_cheer(seat)
                } else {
                    0
                };
                spared + if intercepts { cheer - own_attack } else { 0 }
            }
            (_, Action::Shield) => 1,
            (_, Action::Roar) => {
                let is_behind = state.pool(state.momentum, Pool::Cheer) >= 12
                    || state.pool(seat, Pool::Cheer) < 2;
                let saves_a_life = self.attackers(seat).iter().any(|own| {
                    self.attackers(state.momentum)
                        .iter()
                        .any(|foe| self.stat(own, Stat::Attack) >= self.life_left(foe))
                });
                if saves_a_life && (is_behind || state.pool(seat, Pool::Cheer) < 9) {
                    1
                } else {
                    -1
                }
            }
            (Question::Respond { first, .. }, Action::Play(at)) => self
                .responding_card(seat, at, first)
                .map_or(0, |frame| self.worth_of_declaring(&frame)),
            (Question::Respond { first, .. }, Action::Use(piece, slot)) => self
                .responding_ability(seat, piece, slot, first)
                .map_or(0, |frame| self.worth_of_declaring(&frame)),
            (Question::Trigger(first), Action::Use(piece, slot)) => self
                .waiting(first, seat)
                .find(|it| (it.1.piece, it.1.slot) == (piece, slot))
                .map_or(0, |it| self.worth_of_declaring(&it.2)),
            (_, Action::X(x)) => {
                self.worth_of_declaring(&Frame { x, has_picked_x: true, ..*state.frame() })
            }
            (Question::Host, Action::Choose(host)) => {
                self.worth_of_card_in_play(&Frame { host: Some(host), ..*state.frame() })
            }
            (Question::Payer(_), Action::Choose(piece)) => -self.worth_of_piece(piece),
            (Question::Choose, Action::Choose(thing)) => self.worth_of_rest(
                &Frame { chosen: Some(thing), earlier: state.frame().chosen, ..*state.frame() },
                u8::MAX,
            ),
            (Question::May { otherwise }, Action::Accept) => {
                self.worth_of_rest(state.frame(), otherwise)
            }
            (Question::Take { from, .. }, Action::Take(at)) => self
                .fetchable(from)
                .find(|it| it.0 == at)
                .map_or(0, |it| 200 + self.promise(from, it.1)),
            (_, Action::Discard(at) | Action::Bottom(at)) => -self.promise(seat, in_hand(at)),
            (Question::Keep(at), Action::Keep) => {
                if state[seat].piles.deck_len() < 12 {
                    1
                } else {
                    self.promise(seat, in_hand(at))
                }
            }
            (Question::Maintain { open, .. }, Action::Keep) => {
                self.next_to_maintain(open.into()).map_or(0, |piece| {
                    let left = state.pool(seat, Pool::Resources) - self.stat(piece, Stat::Maintain);
                    self.worth_of_piece(piece)
                        - self.stat(piece, Stat::Maintain)
                            * if left < 5 { 8 * RESOURCE } else { 2 * RESOURCE }
                })
            }
            (_, Action::Promote(piece)) => {
                WOUND + 30 * i32::from(self.face(piece).level) + 10 * self.life_left(piece)
            }
            (_, Action::Reinforce(_)) => WOUND,
            (Question::Place(left), Action::Place(Field::Action)) => {
                if Things::from(left).first().is_some_and(|it| self.is_fit_to_fight(it)) {
                    1
                } else {
                    -1
                }
            }
            _ => 0,
        }
    }

    fn life_left(self, piece: Thing) -> i32 {
        self.stat(piece, Stat::Life) - i32::from(self.state[piece].wounds)
    }

    fn is_fit_to_fight(self, piece: Thing) -> bool {
        self.stat(piece, Stat::Attack) > 0 || self.state.gladiators.contains(piece)
    }

    /// More, the nearer a Riot is, if there are Waves left to reach one in.
    fn worth_of_cheer(self, seat: Seat) -> i32 {
        match self.state.pool(seat, Pool::Cheer) {
            14.. => 20 * WOUND,
            cheer => WOUND / 2 + (cheer + 3 - 3 * i32::from(self.state.wave)).max(0) * WOUND / 4,
        }
    }

    /// What it costs its controller to lose it.
    fn worth_of_piece(self, piece: Thing) -> i32 {
        let cost = if let Number::Fixed(cost) = self.card(piece).cost { cost.into() } else { 2 };
        if self.state.gladiators.contains(piece) {
            VP * self.stat(piece, Stat::Vp) + WOUND * (2 + self.stat(piece, Stat::Attack))
        } else {
            CARD + 3 * RESOURCE * cost
        }
    }

    /// What so much Damage costs a Character's controller. Wounds count for more as they add up.
    fn harm(self, piece: Thing, damage: i32) -> i32 {
        let (left, rate) = (
            self.life_left(piece).max(1),
            if self.state.gladiators.contains(piece) { WOUND } else { WOUND / 2 },
        );
        let damage = damage.clamp(0, left);
        rate * damage
            + self.worth_of_piece(piece) * damage * damage
                / (left * left)
                / if damage < left { 2 } else { 1 }
    }

    /// The harm to the Defender, less that to the Attacker.
    fn trade(self, attacker: Thing, defender: Thing, can_rage: bool) -> i32 {
        let rages = can_rage && self.state.raging.contains(defender);
        let (rage, wakes) = if self.state.set.contains(defender) {
            (0, rages)
        } else {
            (i32::from(rages) * self.stat(defender, Stat::RageDamage), false)
        };
        let damage = self.stat(attacker, Stat::Attack) - self.stat(defender, Stat::Shield);
        let second_wind = i32::from(wakes && damage < self.life_left(defender))
            * WOUND
            * self.stat(defender, Stat::Attack);
        self.harm(defender, damage)
            - self.harm(attacker, self.stat(defender, Stat::Defense) + rage)
            - second_wind
    }

    fn worth_of_attack(self, attacker: Thing, target: Thing) -> i32 {
        self.trade(attacker, target, true)
            + self.stat(attacker, Stat::Cheer)
                * self.worth_of_cheer(self.state[attacker].controller)
    }

    /// How good a card is to hold: below 0 if it could not be played even after a Promotion.
    fn promise(self, seat: Seat, card: CardId) -> i32 {
        let (card, provided) = (self.game.card(card), self.provided(seat));
        let cost = if let Number::Fixed(cost) = card.cost { cost.into() } else { 3 };
        match (card.requires & !provided).count_ones() {
            0 => 50 + 10 * cost,
            1 => 20,
            _ => -50,
        }
    }
}
