//! What the filters, counters and tests of an ability mean in a state.

use lanista_core::ability::{Group, Reader};

use super::meaning::{Counter, Test};
use super::{Filter, Frame, Words};
use crate::content::Range;
use crate::ledger::Key;
use crate::pieces::Obstacle;
use crate::unit::{Side, Unit, Units};
use crate::{Look, WildAssent};

/// A state as one ability sees it.
pub struct Scope<'a> {
    look: Look<'a>,
    frame: &'a Frame,
}

impl WildAssent {
    /// `None` for tokens that no card gives.
    pub fn token_key(&self, name: &str) -> Option<Key> {
        self.tokens
            .binary_search_by(|known| known.as_str().cmp(name))
            .ok()
            .map(|at| Key::Tokens(at as u8))
    }
}

impl<'a> Look<'a> {
    #[inline]
    pub fn scope(self, frame: &'a Frame) -> Scope<'a> {
        Scope { look: self, frame }
    }

    pub fn tokens(self, unit: Unit, name: &str) -> i32 {
        let key = self.state.ledger.has_any(unit).then(|| self.game.token_key(name)).flatten();
        key.map_or(0, |key| self.state.ledger.get(unit, key))
    }
}

impl Scope<'_> {
    /// The Gladiators of a group that effects can reach: those on the board with Health left.
    #[inline]
    pub fn living(&self, group: &Group<Words>) -> Units {
        let state = self.look.state;
        let members = self.among(state.in_play, group).such_that(|unit| state[unit].health > 0);
        if self.frame.gone.is_empty() || !group.is_single() {
            members
        } else {
            members - self.frame.gone
        }
    }

    /// Holds for a Gladiator that has left the board too.
    #[inline]
    pub fn includes(&self, group: &Group<Words>, unit: Unit) -> bool {
        !self.among(unit.into(), group).is_empty()
    }

    /// A name such as `it` still stands for one who has left the board; a description does not.
    pub fn members(&self, group: &Group<Words>) -> Units {
        let state = self.look.state;
        self.among(if group.is_single() { state.carded } else { state.in_play }, group)
    }

    /// A Silvestrem card is read once for each side, and means that side unless it says `enemy`.
    #[inline]
    fn among(&self, mut units: Units, group: &Group<Words>) -> Units {
        if self.frame.this.is_none()
            && !group.is_single()
            && !group.0.iter().any(|it| matches!(it, Filter::Enemy))
        {
            units = units & self.frame.side.units();
        }
        self.passing_all(units, &group.0)
    }

    #[inline]
    pub fn passing_all(&self, units: Units, filters: &[Filter]) -> Units {
        filters.iter().fold(units, |units, filter| self.passing(units, filter))
    }

    #[inline]
    fn passing(&self, units: Units, filter: &Filter) -> Units {
        let (frame, format) = (self.frame, &self.look.game.format);
        units
            & match filter {
                Filter::This => Units::of(frame.this),
                Filter::Target => frame.targets,
                Filter::Chosen => Units::of(frame.chosen),
                Filter::It => Units::of(frame.it),
                Filter::Attacker => Units::of(frame.attacker),
                Filter::Any | Filter::InRange(Range::X) => Units::ALL,
                Filter::Ally => frame.side.units(),
                Filter::Enemy => frame.side.other().units(),
                Filter::Assent => format.assents,
                Filter::Creature => format.creatures(),
                Filter::Summon => Units::SUMMONS,
                _ if units.is_empty() => Units::NONE,
                _ => self.described(units, filter),
            }
    }

    fn described(&self, units: Units, filter: &Filter) -> Units {
        let (look, state, this) = (self.look, self.look.state, self.frame.this);
        match filter {
            Filter::Summoner => {
                Units::of(this.filter(|this| this.is_summon()).map(|this| state[this].summoner))
            }
            Filter::YourAssent => match this {
                Some(this) => look.troupe_of(this).assent().into(),
                None => look.game.format.assents & self.frame.side.units(),
            },
            Filter::OwnSummon => {
                (units & Units::SUMMONS).such_that(|unit| Some(state[unit].summoner) == this)
            }
            Filter::Size(kind) => units.such_that(|unit| look.card_of(unit).kind == *kind),
            Filter::Melee(melee) => units.such_that(|unit| {
                look.card_of(unit)
                    .weapon
                    .is_some_and(|weapon| (weapon.range == Range::Fields(1)) == *melee)
            }),
            Filter::OtherThan(group) => units - self.among(units, group),
            Filter::Distant { least, most, from } => {
                let anchors = if let [Filter::This] = from.0[..] {
                    Units::of(this)
                } else {
                    self.members(from)
                };
                let fits = |unit: Unit, anchor: Unit| {
                    (*least..=*most).contains(&state[unit].at.distance_to(state[anchor].at))
                };
                units.such_that(|unit| anchors.iter().any(|anchor| fits(unit, anchor)))
            }
            Filter::NearField(most) => units.such_that(|unit| {
                self.frame.field.is_some_and(|it| it.distance_to(state[unit].at) <= *most)
            }),
            Filter::InRange(range) => {
                this.map_or(Units::NONE, |this| look.reached(this, *range, units) | this.into())
            }
            Filter::Damaged => units.such_that(|unit| look.wounds(unit) > 0),
            Filter::Slain => units - state.in_play,
            Filter::Has(status) => units.such_that(|unit| state[unit].statuses.contains(*status)),
            Filter::HasTokens(name) => units.such_that(|unit| look.tokens(unit, name) > 0),
            Filter::ByCover => units.such_that(|unit| look.is_by_cover(unit)),
            Filter::InPit => {
                units.such_that(|unit| state.obstacles(Obstacle::Pit).contains(state[unit].at))
            }
            Filter::InEnemyHalf => units.such_that(|unit| {
                let east_of_centre = 2 * i32::from(state[unit].at.column()) + 1
                    - i32::from(look.game.format.columns);
                if unit.side() == Side::Red { east_of_centre > 0 } else { east_of_centre < 0 }
            }),
            _ => unreachable!("the other filters are plain sets"),
        }
    }
}

impl Reader<Words> for Scope<'_> {
    fn count(&self, group: &Group<Words>) -> i32 {
        self.members(group).len().into()
    }

    fn counter(&self, counter: &Counter) -> i32 {
        let (look, state) = (self.look, self.look.state);
        let total = |group, of: &dyn Fn(Unit) -> i32| self.living(group).iter().map(of).sum();
        let (attack, record) = (
            state.attacks.last().filter(|_| self.frame.attacker.is_some()),
            state[self.frame.side].record,
        );
        match counter {
            Counter::Tokens(name, group) => total(group, &|unit| look.tokens(unit, name)),
            Counter::Health(group) => total(group, &|unit| state[unit].health.into()),
            Counter::Wounds(group) => total(group, &|unit| look.wounds(unit)),
            Counter::Faces(face) => self.frame.faces[*face].into(),
            Counter::Specials => attack.map_or(0, |attack| attack.specials.into()),
            Counter::HealthLost => attack.map_or(0, |attack| attack.lost.into()),
            Counter::Round => state.round.into(),
            Counter::DamageDealt => record.damage_dealt.into(),
            Counter::Kills => record.kills.into(),
            Counter::AttacksMade => record.attacks_made.into(),
            Counter::BackAttacksMade => record.back_attacks_made.into(),
            Counter::MovesMade => record.moves_made.into(),
        }
    }

    fn test(&self, test: &Test) -> bool {
        let Frame { attacker, targets, faces, .. } = *self.frame;
        match test {
            Test::BackAttack => attacker.is_some_and(|it| {
                targets.iter().any(|target| self.look.is_back_attack(it, target))
            }),
            Test::Rolled(face) => faces[*face] > 0,
        }
    }

    fn rolled(&self) -> i32 {
        self.frame.rolled.into()
    }
}
