//! What the rules keep true at every decision, and at the end.

use lanista_core::grid::Cells;
use lanista_core::{Illegal, require};

use crate::Look;
use crate::content::Kind;
use crate::ledger::Key;
use crate::pieces::Face;
use crate::rules::Reach;
use crate::state::{Body, End, Hooks, Loadout, Phase};
use crate::step::{Question, Step};
use crate::unit::{Side, Unit, Units};

fn are_distinct<T: PartialEq>(mut items: impl Iterator<Item = T> + Clone) -> bool {
    while let Some(item) = items.next() {
        if items.clone().any(|other| other == item) {
            return false;
        }
    }
    true
}

impl Look<'_> {
    pub fn invariants(self) -> Result<(), Illegal> {
        self.state.carded.iter().try_for_each(|unit| self.check_gladiator(unit))?;
        self.check_table()?;
        self.check_pending()
    }

    /// Whether the dead may still be on the board and victory unjudged: a Silvestrem card has yet
    /// to hit both sides, or the match was capped in the middle of an effect.
    fn is_mid_lot(self) -> bool {
        self.is_card_open() || matches!(self.state.end, Some(End::Loop { .. }))
    }

    /// What holds of each place that has a card.
    pub fn check_gladiator(self, unit: Unit) -> Result<(), Illegal> {
        let (state, body) = (self.state, &self.state[unit]);
        let is_creature = self.game.format.creatures().contains(unit);
        let fits = match self.card_of(unit).kind {
            Kind::Assent => self.game.format.assents.contains(unit),
            Kind::Large | Kind::Medium => is_creature,
            Kind::Summon => unit.is_summon(),
            _ => false,
        };
        require(fits, "unit.kinds", "its card is of the wrong kind for its place")?;
        if state.in_play.contains(unit) {
            require(
                body.health > 0 || self.is_mid_lot(),
                "unit.slain",
                "it is on the board with no Health",
            )?;
        } else {
            // Its last Skill may count a use, and an attack on it may still be altered.
            let lingers = |key| matches!(key, Key::Uses(..) | Key::Blow(_));
            let is_bare = body.statuses.is_empty()
                && body.momentum.is_empty()
                && state.ledger.of(unit).all(|entry| lingers(entry.key));
            require(
                is_bare && (body.health == 0 || state.round == 0),
                "unit.slain",
                "off the board it has no Health, status, die, token or modifier",
            )?;
        }
        require(
            i32::from(body.health) <= self.full_health(unit).max(0),
            "heal.cap",
            "it has more than its full Health",
        )?;
        require(
            (body.biting - body.statuses).is_empty(),
            "status.expiry",
            "a status that it does not have is at work",
        )?;
        let dice = body.momentum;
        require(
            dice.is_empty() || is_creature,
            "momentum.creatures-only",
            "only a Creature holds Momentum dice",
        )?;
        require(
            dice.len() <= 2 && !dice.contains(Face::Healing) && !dice.contains(Face::Blank),
            "momentum.cap",
            "a Creature holds up to two of damage, defense and speed",
        )?;
        require(
            dice.is_empty() || !matches!(state.phase, Phase::SetUp | Phase::Start),
            "momentum.duration",
            "it holds a die before this round's are rolled",
        )?;
        if unit.is_summon() { self.check_summon(unit) } else { self.check_cards_on(unit) }
    }

    fn check_summon(self, summon: Unit) -> Result<(), Illegal> {
        let (state, Body { card, summoner, .. }) = (self.state, self.state[summon]);
        require(
            (state.carded & Units::FIELDED & summon.side().units()).contains(summoner),
            "unit.troupe",
            "its summoner is no Assent or Creature of its side",
        )?;
        if !state.in_play.contains(summon) {
            return Ok(());
        }
        require(state.in_play.contains(summoner), "summon.bound", "its summoner is off the board")?;
        let alike = self.summons_of(summoner).such_that(|other| state[other].card == card);
        require(
            alike.len() <= self.game.card(card).limit,
            "summon.limit",
            "its summoner has more of this Summon than the card's `limit`",
        )
    }

    fn check_cards_on(self, unit: Unit) -> Result<(), Illegal> {
        let Some(Loadout { skills, equipment }) = self.loadout(unit) else { return Ok(()) };
        require(
            are_distinct(skills.iter())
                && skills.iter().all(|skill| self.card_of(unit).skill_cards.contains(skill)),
            "unit.assent-skills",
            "it has a Skill card twice, or one that is not its own",
        )?;
        require(
            self.game.gear_fits(equipment.iter().copied().chain([self.state[unit].card])),
            "equip.slot-type",
            "its Equipment does not fit its slots",
        )
    }

    /// All that a typed position has, beyond each Gladiator alone.
    pub fn check_table(self) -> Result<(), Illegal> {
        let (format, state) = (&self.game.format, self.state);
        let marked = state.in_play | state.activated | state.fell | state.granted;
        require(
            (marked - state.carded).is_empty()
                && (Units::ALL - state.carded).iter().all(|unit| state[unit] == Body::default())
                && state.ledger.entries().iter().all(|entry| state.carded.contains(entry.unit)),
            "unit.troupe",
            "a place with no card is in use",
        )?;
        require(
            i32::from(state.round) <= self.game.options.round_limit.0,
            "match.round-limit",
            "`round` is past the last one that is played",
        )?;
        require(
            state.sides.iter().all(|bench| bench.first < format.players),
            "round.team-first",
            "a player who is not in the match goes first",
        )?;
        let picks = state.sides.iter().flat_map(|bench| &bench.picks).map(|pick| pick.card);
        require(
            state.round == 0 || picks.clone().next().is_none(),
            "setup.activation-order",
            "a drafted card is in no troupe",
        )?;
        require(are_distinct(picks), "draft.unique", "a card has been picked twice")?;
        self.check_board()?;
        self.check_deck()?;
        self.check_indices()?;
        self.check_result()
    }

    fn check_board(self) -> Result<(), Illegal> {
        let (board, state, obstacles) = (self.game.format.board, self.state, self.all_obstacles());
        let fields: Cells = state.in_play.iter().map(|unit| state[unit].at).collect();
        require(
            ((fields | obstacles) - board).is_empty(),
            "grid.size",
            "a Gladiator or an obstacle is off the board",
        )?;
        require(
            obstacles.len() == state.obstacles.iter().map(|kind| kind.len()).sum::<u32>(),
            "setup.obstacle-spacing",
            "two obstacles share a field",
        )?;
        require(
            fields.len() == u32::from(state.in_play.len()) && (fields & self.barriers()).is_empty(),
            "grid.unoccupied",
            "a Gladiator shares its field with another, with cover or with Blades",
        )?;
        require(fields == state.occupied, "grid.unoccupied", "the occupied fields are out of date")
    }

    fn check_deck(self) -> Result<(), Illegal> {
        let (state, size) = (self.state, self.game.format.deck.len() as u8);
        require(
            state.drawn.checked_shr(size.into()).unwrap_or(0) == 0,
            "deck.draw",
            "a card that is not in the deck has been drawn",
        )?;
        let drawn = |kind| {
            (0..size).filter(move |&place| {
                state.drawn >> place & 1 == 1 && self.game.deck_card(place).kind == kind
            })
        };
        require(
            drawn(Kind::Edict).count() == state.edicts.len()
                && drawn(Kind::Edict).all(|place| state.edicts.contains(&place)),
            "deck.edict-stays",
            "the Edicts in force are not those that have been drawn",
        )?;
        require(
            state.demand.is_none_or(|demand| drawn(Kind::Demand).any(|place| place == demand)),
            "deck.demand",
            "the Demand is none that has been drawn",
        )
    }

    fn check_indices(self) -> Result<(), Illegal> {
        let (state, mut hooks) = (self.state, Hooks::default());
        for unit in state.carded.iter() {
            self.each_card(unit, |_, card| hooks.add(unit, card));
        }
        hooks.edicts = state.edicts.iter().fold(0, |all, &it| all | self.game.deck_card(it).hooks);
        require(hooks == state.hooks, "skill.passive", "the index of abilities is out of date")?;
        require(
            state.ledger.is_sound(),
            "skill.unique-tokens",
            "a modifier or a count is out of order, out of bounds or not in the index",
        )
    }

    fn check_result(self) -> Result<(), Illegal> {
        let (state, lost) = (self.state, Side::BOTH.map(|side| self.has_lost(side)));
        let is_right = match state.end {
            _ if self.is_mid_lot() => true,
            None => state.round == 0 || lost == [false; 2],
            Some(End::WonBy(winner)) => lost == Side::BOTH.map(|side| side != winner),
            Some(End::BothFell) => lost == [true; 2],
            Some(_) => {
                lost == [false; 2] && i32::from(state.round) == self.game.options.round_limit.0
            }
        };
        require(is_right, "match.check-timing", "the result is not what the board shows")
    }

    /// What is in progress, which only a match or a save has.
    pub fn check_pending(self) -> Result<(), Illegal> {
        let (state, question) = (self.state, self.question());
        require(
            if state.end.is_some() { state.steps.top().is_none() } else { question.is_some() },
            "match.check-timing",
            "a match has a question to ask until it is over, and then nothing pending",
        )?;
        let count = |wanted: Step| state.steps.iter().filter(|&&step| step == wanted).count();
        require(
            state.frames.len() == count(Step::Resolve) + count(Step::Ask(Question::Confirm))
                && state.attacks.len() == count(Step::Attack),
            "attack.sequence",
            "the abilities and attacks in progress are not those that the steps carry on",
        )?;
        require(
            state.reach == question.map_or_else(Reach::default, |it| self.reach_on_offer(it)),
            "move.budget",
            "the move on offer is out of date",
        )?;
        require(
            (state.owed - (state.granted & state.in_play)).is_empty(),
            "keyword.free-activation",
            "a free activation is owed that was not granted, or to one off the board",
        )?;
        // The end of a match leaves all else as it was in the middle of its last effect.
        let Some(question) = question else { return Ok(()) };
        self.check_activations(question)?;
        self.check_leftovers(question)
    }

    fn check_activations(self, question: Question) -> Result<(), Illegal> {
        let (state, activating) = (self.state, self.activating().collect::<Units>());
        require(
            usize::from(activating.len()) == self.activating().count(),
            "act.free-activation-timing",
            "a Gladiator activates inside its own activation",
        )?;
        require(
            (state.carded - activating).iter().all(|unit| state[unit].biting.is_empty()),
            "status.expiry",
            "a status is at work outside its bearer's activation",
        )?;
        match question {
            Question::Turn { unit, .. } | Question::Climb(unit) => {
                require(
                    self.activating().next() == Some(unit) && self.goes_on(unit),
                    "act.move-then-act",
                    "a Gladiator is to move or act outside its activation",
                )?;
                require(
                    self.is_in_pit(unit) == matches!(question, Question::Climb(_)),
                    "pit.climb",
                    "a Gladiator climbs just if it is in a Pit",
                )
            }
            Question::Face { unit, .. }
            | Question::NextSummon(unit)
            | Question::Shift { unit, .. }
            | Question::Place { unit, .. }
            | Question::FreeAttack(unit) => require(
                state.in_play.contains(unit),
                "unit.slain",
                "the question is about a Gladiator that is off the board",
            ),
            _ => Ok(()),
        }
    }

    /// Nothing outlasts the roll, attack or card that it belongs to.
    fn check_leftovers(self, question: Question) -> Result<(), Illegal> {
        let state = self.state;
        let keys = || state.ledger.entries().iter().map(|entry| entry.key);
        let is_rolled = matches!(question, Question::Reroll(_) | Question::Assign(_));
        require(
            state.dice.is_sorted() && (is_rolled || state.dice.is_empty()),
            "momentum.sequence",
            "Momentum dice are out of order, or left over",
        )?;
        require(
            state.phase == Phase::Momentum || keys().all(|key| key != Key::Healing),
            "momentum.heal",
            "a Healing die has not healed",
        )?;
        let has_attack = |depth| usize::from(depth) < state.attacks.len();
        require(
            keys().all(|key| !matches!(key, Key::Blow(depth) if !has_attack(depth))),
            "attack.total",
            "a change to an attack's damage has outlasted the attack",
        )?;
        require(
            state.attacks.iter().all(|attack| {
                !attack.targets.contains(attack.attacker)
                    && (attack.hurt - (attack.targets - attack.ignoring)).is_empty()
            }),
            "attack.sequence",
            "an attack is on its attacker, or has hurt one that it did not strike",
        )?;
        require(
            self.is_card_open() || state.readings.iter().all(|side| side.is_empty()),
            "deck.end-order",
            "a Silvestrem card is still read after it is over",
        )
    }
}
