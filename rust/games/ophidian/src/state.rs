//! All that changes in a match. Saves hold it by name, so a change here is a change of format.

use std::ops::{Index, IndexMut};

use lanista_core::{Seat, Steps, follows_from_the_rest, named};
use serde::{Deserialize, Serialize};
use tinyvec::ArrayVec;

use crate::ability::{Frame, Happening, Moment, PowerId, Stat, Until, Waiting};
use crate::content::{CardId, MAX_REINFORCEMENTS, MAX_TEAM};
use crate::invariants::Census;
use crate::piles::{Held, Piles};
use crate::rules::{Attack, Deed};
use crate::step::{Question, Step};
use crate::thing::{MAX_PIECES, MAX_SEATS, Thing, Things};

pub const MAX_STATUSES: usize = 48;
pub const MAX_UNDER: usize = 32;

named!(Field { Support = "support", Action = "action" });
named!(Pool { Resources = "resources", Cheer = "cheer", Vp = "vp" });
named!(Phase { Setup = "setup", Wave = "wave", Breather = "breather" });

/// A card in play. It keeps its place until the Action in which it left is over.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Piece {
    pub card: CardId,
    pub owner: Seat,
    pub controller: Seat,
    /// Which of its owner's copies it is, from 1.
    pub copy: u8,
    /// An index of its card's faces.
    pub face: u8,
    pub wounds: u8,
    pub counters: u8,
    /// The X that was chosen when it was played.
    pub x: u8,
    /// The Patron Discount that it took.
    pub discount: u8,
    pub host: Option<Thing>,
    /// Who has damaged it since the last check.
    pub hurt_by: Option<Seat>,
    /// The slots of the abilities that it has used in this Action, this Wave and this match.
    pub used: [u8; 3],
    /// By [`State::clock`].
    pub arrival: u16,
}

/// A Gladiator in a Funeral Pyre.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Fallen {
    pub card: CardId,
    pub face: u8,
    /// Those that it had when it fell.
    pub wounds: u8,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Player {
    pub piles: Piles,
    pub stack: ArrayVec<[Held; MAX_REINFORCEMENTS]>,
    pub pyre: ArrayVec<[Fallen; MAX_TEAM + MAX_REINFORCEMENTS]>,
    /// By [`Pool`].
    pub pools: [u16; 3],
    /// The VP of its losses that no opponent has been credited with (`multi.vp-pool`).
    pub unclaimed: u16,
    /// How many Gladiators it started with.
    pub team: u8,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Under {
    pub cover: Thing,
    pub owner: Seat,
    pub held: Held,
}

/// Something that an ability has given a card or a player for a time.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Status {
    pub thing: Thing,
    pub stat: Stat,
    pub value: i8,
    /// Whether the stat becomes the value, and is not changed by it.
    pub becomes: bool,
    pub until: Until,
    pub arrival: u16,
}

impl Status {
    /// Whether it is a loan of this card. Its value is then the lender.
    pub fn lends(&self, piece: Thing) -> bool {
        self.stat == Stat::Control && self.thing == piece
    }

    /// The card that it passes Damage to.
    pub fn stand_in(&self) -> Option<Thing> {
        (Stat::Passes..=Stat::PassesDirect)
            .contains(&self.stat)
            .then(|| Thing::from_index(self.value as usize))
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Victory {
    Annihilation,
    Riot,
    Twelve,
    Points,
    DeckOut,
    WaveCap,
}

/// With more than one leader it is a draw.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct End {
    pub leaders: Things,
    pub by: Victory,
}

/// What is under way.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Work {
    pub steps: Steps<Step, 128>,
    pub frames: ArrayVec<[Frame; 12]>,
    pub attacks: ArrayVec<[Attack; 4]>,
    /// What has happened that an ability could answer. Those before `told` are being answered.
    pub news: ArrayVec<[Happening; 48]>,
    pub told: u8,
    /// Triggered abilities that have not begun.
    pub waiting: ArrayVec<[Waiting; 48]>,
    /// The abilities that have been used as Responses to news that is still open.
    pub answered: ArrayVec<[Waiting; 24]>,
    /// The Action.
    pub deed: Deed,
    /// Who is credited with a Gladiator that falls undamaged.
    pub cause: Option<Seat>,
    /// Those that have been wounded since the last check.
    pub hurt: Things,
    /// Those whose Destruction has been replaced since the last check that left nobody dying.
    pub reprieved: Things,
    /// Those who have failed a Draw, the first first.
    pub starved: ArrayVec<[Seat; MAX_SEATS]>,
    pub end: Option<End>,
}

/// A cap that has cut play short. The match goes on, and is reported as capped (`end.action-cap`).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Cut {
    /// The last ability to begin before it.
    pub ability: Option<PowerId>,
}

/// Which cards have abilities for what. It follows from the rest of the state, and is not saved.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Indexes {
    pub standing: [Things; 64],
    pub listeners: [Things; Moment::ALL.len()],
    /// For each stat, all that a standing ability could change it for, or that have it as X.
    pub reached: [Things; 64],
    /// The printed Life and Rage of each card. A number that it lacks is more than wounds can be.
    pub limits: [[u8; 2]; 64],
    /// The stats that a status changes, and the things that have one.
    pub statuses: u64,
    pub marked: Things,
}

follows_from_the_rest!(Indexes);

impl Default for Indexes {
    fn default() -> Self {
        Self {
            standing: [Things::NONE; 64],
            listeners: [Things::NONE; Moment::ALL.len()],
            reached: [Things::NONE; 64],
            limits: [[0; 2]; 64],
            statuses: 0,
            marked: Things::NONE,
        }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct State {
    pub pieces: ArrayVec<[Piece; MAX_PIECES]>,
    pub players: [Player; MAX_SEATS],
    /// The cards in play, and the players who are not out.
    pub present: Things,
    /// The cards that have left play in this Action.
    pub gone: Things,
    pub gladiators: Things,
    pub pumps: Things,
    pub controlled: [Things; MAX_SEATS],
    pub set: Things,
    pub in_action: Things,
    /// As of the last check.
    pub raging: Things,
    pub under: ArrayVec<[Under; MAX_UNDER]>,
    pub statuses: ArrayVec<[Status; MAX_STATUSES]>,
    pub phase: Phase,
    pub wave: u16,
    pub momentum: Seat,
    /// Who opened the first Wave.
    pub opener: Seat,
    /// The Passes in a row, and the Actions in this Wave.
    pub passes: u8,
    pub actions: u16,
    /// Counts arrivals, for `card.modifiers`.
    pub clock: u16,
    pub last_ability: Option<PowerId>,
    pub cut: Option<Cut>,
    pub work: Work,
    /// In a view, whose it is.
    pub viewer: Option<Seat>,
    #[serde(skip)]
    pub indexes: Indexes,
    #[serde(skip)]
    pub census: Census,
}

impl State {
    #[inline]
    pub fn question(&self) -> Option<(Seat, Question)> {
        if let Some(&Step::Ask(seat, question)) = self.work.steps.top() {
            Some((seat, question))
        } else {
            None
        }
    }

    #[inline]
    pub fn in_play(&self) -> Things {
        self.present & Things::PIECES
    }

    /// `general.characters`
    #[inline]
    pub fn characters(&self) -> Things {
        self.in_play() - self.pumps
    }

    #[inline]
    pub fn survivors(&self) -> Things {
        self.present & Things::PLAYERS
    }

    #[inline]
    pub fn is_in(&self, seat: Seat) -> bool {
        self.present.contains(Thing::player(seat))
    }

    /// The cards in play that a seat controls.
    #[inline]
    pub fn of(&self, seat: Seat) -> Things {
        self.controlled[usize::from(seat) % MAX_SEATS] & self.present
    }

    /// Of a card, or else the player itself.
    #[inline]
    pub fn controller(&self, thing: Thing) -> Seat {
        thing.seat().unwrap_or_else(|| self[thing].controller)
    }

    /// The next survivor clockwise (`multi.free-for-all`).
    #[inline]
    pub fn after(&self, seat: Seat) -> Seat {
        let survivors = (self.present.0 >> MAX_PIECES) as u8;
        (seat + 1 + ((survivors | survivors << MAX_SEATS) >> (seat + 1)).trailing_zeros() as u8)
            % MAX_SEATS as u8
    }

    /// The survivors clockwise, from `first` if it is one.
    pub fn clockwise(&self, first: Seat) -> impl DoubleEndedIterator<Item = Seat> + use<> {
        let survivors = self.survivors();
        (first..first + MAX_SEATS as u8)
            .map(|seat| seat % MAX_SEATS as u8)
            .filter(move |&seat| survivors.contains(Thing::player(seat)))
    }

    #[inline]
    pub fn field(&self, piece: Thing) -> Field {
        if self.in_action.contains(piece) { Field::Action } else { Field::Support }
    }

    #[inline]
    pub fn in_field(&self, field: Field) -> Things {
        if field == Field::Action { self.in_action } else { self.characters() - self.in_action }
    }

    #[inline]
    pub fn pool(&self, seat: Seat, pool: Pool) -> i32 {
        self[seat].pools[pool.index()].into()
    }

    /// The innermost attack. Only its own steps ask for it.
    #[inline]
    pub fn attack(&self) -> &Attack {
        self.work.attacks.last().expect("an attack's steps come with it")
    }

    #[inline]
    pub fn attack_mut(&mut self) -> &mut Attack {
        self.work.attacks.last_mut().expect("an attack's steps come with it")
    }

    /// The innermost card or ability. Only its own steps ask for it.
    #[inline]
    pub fn frame(&self) -> &Frame {
        self.work.frames.last().expect("an ability's steps come with it")
    }

    #[inline]
    pub fn frame_mut(&mut self) -> &mut Frame {
        self.work.frames.last_mut().expect("an ability's steps come with it")
    }

    pub fn tick(&mut self) -> u16 {
        self.clock = self.clock.saturating_add(1);
        self.clock
    }
}

impl Index<Thing> for State {
    type Output = Piece;

    #[inline]
    fn index(&self, piece: Thing) -> &Piece {
        &self.pieces[piece.index()]
    }
}

impl IndexMut<Thing> for State {
    #[inline]
    fn index_mut(&mut self, piece: Thing) -> &mut Piece {
        &mut self.pieces[piece.index()]
    }
}

impl Index<Seat> for State {
    type Output = Player;

    #[inline]
    fn index(&self, seat: Seat) -> &Player {
        &self.players[usize::from(seat) % MAX_SEATS]
    }
}

impl IndexMut<Seat> for State {
    #[inline]
    fn index_mut(&mut self, seat: Seat) -> &mut Player {
        &mut self.players[usize::from(seat) % MAX_SEATS]
    }
}
