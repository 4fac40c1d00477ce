//! The question on top of the steps: whose it is, and which answers are legal.

use lanista_core::bits;
use lanista_core::grid::{Cells, Direction};
use lanista_core::{Illegal, Seat, require};

use crate::Look;
use crate::action::Action;
use crate::pieces::Obstacle;
use crate::step::{Question, Step};
use crate::unit::{Troupe, Units};

impl Look<'_> {
    /// `None` once the match is over.
    #[inline]
    pub fn question(self) -> Option<Question> {
        match self.state.steps.top() {
            Some(&Step::Ask(question)) => Some(question),
            _ => None,
        }
    }

    /// The home team has the even seats.
    #[inline]
    pub fn seat_of(self, troupe: Troupe) -> Seat {
        (troupe.side as Seat ^ Seat::from(self.state.away_is_red)) + 2 * troupe.player
    }

    /// `match.who-decides`
    #[inline]
    pub fn decider(self) -> Troupe {
        use Question::*;
        match self.question() {
            Some(
                Pick { side, .. }
                | Share(side)
                | Obstacle { side, .. }
                | ObstacleField(side, _)
                | Deploy(side)
                | First(side),
            ) => side.captain(),
            Some(
                Skills(troupe)
                | Next(troupe)
                | Reroll(troupe)
                | Assign(troupe)
                | Face { by: troupe, .. },
            ) => troupe,
            Some(
                DeployField(unit)
                | NextSummon(unit)
                | Climb(unit)
                | Turn { unit, .. }
                | FreeAttack(unit),
            ) => self.troupe_of(unit),
            Some(Shift { unit, .. }) => self.mover_of(unit),
            Some(Confirm | May { .. } | Choose | Place { .. } | Field { .. } | SummonField)
            | None => self.owner_of_frame(),
        }
    }

    #[inline]
    pub fn legal(self, out: &mut Vec<Action>) {
        let Some(question) = self.question() else { return };
        let choose =
            |out: &mut Vec<Action>, units: Units| out.extend(units.iter().map(Action::Choose));
        let place = |out: &mut Vec<Action>, fields: Cells| fields.list(out, Action::Place);
        match question {
            Question::Pick { side, stage } => {
                out.extend(self.picks_on_offer(side, stage).map(Action::Pick))
            }
            Question::Share(side) => out.extend(
                (0..2).filter(|&it| self.check_share(side, it).is_ok()).map(Action::Player),
            ),
            Question::Skills(_) => {
                out.extend((0..32u8).filter(|bits| bits.count_ones() == 2).map(Action::Skills))
            }
            Question::Next(troupe) => out.extend(self.unlined(troupe).map(Action::Next)),
            Question::Obstacle { kinds, .. } => out
                .extend(bits(kinds).map(|kind| Action::Obstacle(Obstacle::ALL[usize::from(kind)]))),
            Question::ObstacleField(side, _) => place(out, self.obstacle_fields(side)),
            Question::Deploy(side) => choose(out, self.undeployed(side)),
            Question::DeployField(unit) => place(out, self.deploy_fields(unit.side())),
            Question::Face { ways, .. } => {
                out.extend(bits(ways).map(|way| Action::Face(Direction::ALL[usize::from(way) % 4])))
            }
            Question::Reroll(_) => self.reroll_options(out),
            Question::Assign(troupe) => {
                choose(out, self.takers(troupe));
                out.push(Action::Skip);
            }
            Question::First(_) => out.extend([Action::Player(0), Action::Player(1)]),
            Question::NextSummon(_) => choose(out, self.summons_waiting()),
            Question::Climb(unit) => self.climb_fields(unit).list(out, Action::Move),
            Question::Turn { unit, moved } => self.turn_options(unit, moved, out),
            Question::Confirm | Question::May { .. } => out.extend([Action::Accept, Action::Skip]),
            Question::Choose => choose(out, self.choices()),
            Question::Shift { unit, .. } => {
                self.move_options(unit, out);
                out.push(Action::Skip);
            }
            Question::Place { around, within, .. } => {
                place(out, self.unoccupied_within(around, within))
            }
            Question::Field { within, sighted } => place(out, self.fields_to_pick(within, sighted)),
            Question::SummonField => place(out, self.summon_fields()),
            Question::FreeAttack(unit) => self.attack_options(unit, 0, out),
        }
    }

    pub fn check(self, action: Action) -> Result<(), Illegal> {
        let Some(question) = self.question() else {
            return require(false, "match.check-timing", "the match is over");
        };
        match (question, action) {
            (Question::Pick { side, stage }, Action::Pick(at)) => self.check_pick(side, stage, at),
            (Question::Share(side), Action::Player(player)) => self.check_share(side, player),
            (Question::Skills(_), Action::Skills(bits)) => require(
                bits < 32 && bits.count_ones() == 2,
                "unit.assent-skills",
                "an Assent takes two of its own five Skill cards",
            ),
            (Question::Next(troupe), Action::Next(at)) => require(
                self.unlined(troupe).any(|it| it == at),
                "setup.activation-order",
                "that is none of this player's waiting Creatures",
            ),
            (Question::Obstacle { kinds, .. }, Action::Obstacle(kind)) => require(
                kinds >> kind as u8 & 1 == 1,
                "setup.obstacle-set",
                "this side has placed its obstacle of that kind",
            ),
            (Question::ObstacleField(side, _), Action::Place(cell)) => {
                self.game.format.check_obstacle(side, cell, self.all_obstacles())
            }
            (Question::Deploy(side), Action::Choose(unit)) => require(
                self.undeployed(side).contains(unit),
                "setup.deploy-turns",
                "that is none of this side's waiting Gladiators",
            ),
            (Question::DeployField(unit), Action::Place(cell)) => {
                self.game.format.check_deployment(unit.side(), cell, self.state.occupied)
            }
            (Question::Face { ways, .. }, Action::Face(way)) => require(
                ways >> way as u8 & 1 == 1,
                "move.rotate",
                "it cannot end that move facing that way",
            ),
            (Question::Reroll(_), Action::Reroll(dice)) => self.check_reroll(dice),
            (Question::Assign(troupe), Action::Choose(unit)) => self.check_taker(troupe, unit),
            (Question::Assign(_), Action::Reroll(_)) => {
                require(false, "momentum.reroll", "the dice stand")
            }
            (Question::First(_), Action::Player(player)) => {
                require(player < 2, "round.team-first", "a team has two players")
            }
            (Question::NextSummon(_), Action::Choose(unit)) => require(
                self.summons_waiting().contains(unit),
                "summon.order",
                "that is none of the Summons still to activate",
            ),
            (Question::Climb(unit), Action::Move(to)) => require(
                self.climb_fields(unit).contains(to),
                "pit.climb-detail",
                "a climb goes to an unoccupied adjacent field",
            ),
            (Question::Turn { unit, moved }, _) => self.check_turn(unit, moved, action),
            (Question::Choose, Action::Choose(unit)) => self.check_choice(unit),
            (Question::Shift { unit, speed }, Action::Move(to)) => {
                self.check_move(unit, speed.into(), to)
            }
            (Question::Shift { unit, speed }, Action::Face(way)) => {
                self.check_turning(unit, speed.into(), way)
            }
            (Question::Place { around, within, .. }, Action::Place(cell)) => {
                self.check_unoccupied(cell)?;
                require(
                    around.distance_to(cell) <= within.into(),
                    "keyword.place",
                    "that field is too far",
                )
            }
            (Question::Field { within, sighted }, Action::Place(cell)) => {
                self.check_field(within, sighted, cell)
            }
            (Question::SummonField, Action::Place(cell)) => {
                self.check_unoccupied(cell)?;
                require(
                    self.summon_fields().contains(cell),
                    "summon.placement",
                    "a Summon enters adjacent to its summoner",
                )
            }
            (Question::FreeAttack(unit), Action::Attack { target, weapon }) => {
                require(weapon == 0, "keyword.free-attack", "a free attack is the default attack")?;
                self.check_attack(unit, 0, target)
            }
            (Question::Confirm | Question::May { .. }, Action::Accept)
            | (
                Question::Confirm
                | Question::May { .. }
                | Question::Shift { .. }
                | Question::Assign(_),
                Action::Skip,
            ) => Ok(()),
            _ => Err(out_of_turn(question)),
        }
    }
}

/// The refusal of an action that is no answer to the question.
fn out_of_turn(question: Question) -> Illegal {
    use Question::*;
    let (rule, reason) = match question {
        Pick { .. } => ("draft.stages", "a card must be picked"),
        Share(_) => ("draft.team-split", "the team must say which player takes the card"),
        Skills(_) => ("unit.assent-skills", "the Assent's Skill cards must be chosen"),
        Next(_) => ("setup.activation-order", "the next Creature in the line must be named"),
        Obstacle { .. } | ObstacleField(..) => {
            ("setup.obstacle-turns", "an obstacle must be picked, then placed")
        }
        Deploy(_) | DeployField(_) => {
            ("setup.deploy-turns", "a Gladiator must be chosen, then placed")
        }
        Face { .. } => ("grid.footprint", "the Gladiator must be given its facing"),
        Reroll(_) => ("momentum.sequence", "first say which Momentum dice to reroll"),
        Assign(_) => ("momentum.sequence", "each Momentum die must be assigned or skipped"),
        First(_) => ("round.team-first", "the team must say which player goes first"),
        NextSummon(_) => ("summon.timing", "Summons activate before their summoner moves or acts"),
        Climb(_) => ("pit.climb", "this whole activation goes on climbing out of the Pit"),
        Place { .. } => ("keyword.place", "the Gladiator must be placed on a field"),
        SummonField => ("summon.placement", "the Summon must be placed on a field"),
        FreeAttack(_) => ("keyword.free-attack", "the free attack must be given its target"),
        _ => ("skill.trigger-order", "a Skill or card is waiting for its choice"),
    };
    Illegal { rule, reason }
}
