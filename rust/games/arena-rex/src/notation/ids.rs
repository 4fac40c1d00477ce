//! Action ids: fixed blocks over slots, in the order below, and then a block for each tag of a menu.

use lanista_core::action_blocks;
use lanista_core::observe::ActionBlock;

use crate::action::{Action, Entry, Tag};
use crate::content::{MAX_BOXES, MAX_SLOTS, MAX_TACTICS, MAX_TERRAIN};
use crate::model::{MAX_MODELS, Model, Side};
use crate::rules::{MAX_FAVOR_DICE, Obstruction, Reaction};
use crate::state::TerrainId;

const PLAIN: [Action; 10] = [
    Action::End,
    Action::Skip,
    Action::Accept,
    Action::Move,
    Action::Power,
    Action::Rest,
    Action::FreePush,
    Action::TakeFavor,
    Action::Stay,
    Action::RerollAll,
];
const MODELS: u32 = MAX_MODELS as u32;

fn model(at: u32) -> Model {
    Model::from_index((at % MODELS) as usize)
}

action_blocks! {
    Action;
    /// In order: end, skip, accept, move, power, rest, free push, take Favor, stay, reroll all.
    "plain": PLAIN.len() as u32, |at| PLAIN[at as usize];
    /// Who goes first: red, blue.
    "first": 2, |at| Action::First(Side::from_index(at as usize));
    /// By row of `models`.
    "ready": MODELS, |at| Action::Ready(model(at));
    /// By row of `models`.
    "activate": MODELS, |at| Action::Activate(model(at));
    /// By row of `models`.
    "choose": MODELS, |at| Action::Choose(model(at));
    /// By row of `models`.
    "wild": MODELS, |at| Action::Wild(model(at));
    /// By row of `models`.
    "mount": MODELS, |at| Action::Mount(model(at));
    /// By row of `models`.
    "dismount": MODELS, |at| Action::Dismount(model(at));
    /// By the target's row of `models`, plus 32 if a mounted pair's rider attacks.
    "attack": 2 * MODELS, |at| Action::Attack { target: model(at), by_rider: at >= MODELS };
    /// By `32 * slot + model`, with the ability's slot on that model.
    "use": MAX_SLOTS as u32 * MODELS, |at| Action::Use {
        model: model(at),
        slot: (at / MODELS) as u8,
    };
    /// By `32 * reaction + model` (move, opportunity, counter, assist), plus 128 to pay an
    /// ability's price in place of fatigue.
    "react": 8 * MODELS, |at| Action::React {
        model: model(at),
        reaction: Reaction::from_index((at / MODELS % 4) as usize),
        swapped: at >= 4 * MODELS,
    };
    /// By the number of Favor dice, from 0.
    "favor": MAX_FAVOR_DICE as u32 + 1, |at| Action::Favor(at as u8);
    /// By row of `tree`.
    "box": MAX_BOXES as u32, |at| Action::Box(at as u8);
    /// By row of the viewer's `tactics`.
    "tactic": MAX_TACTICS as u32, |at| Action::Tactic(at as u8);
    /// 0 for the rim, then 1 plus the row of `terrain`.
    "suffer": MAX_TERRAIN as u32 + 2, |at| {
        Action::Suffer(if at == 0 {
            Obstruction::Rim
        } else {
            Obstruction::Terrain(TerrainId(at as u8 - 1))
        })
    };
}

const MENUS: u32 = STARTS[BLOCKS.len()];
pub const COUNT: u32 = MENUS + Tag::ALL.len() as u32 * Entry::SUBJECTS as u32;

/// What the subject of a menu's entry is, for each tag.
fn subject_of(tag: Tag) -> &'static str {
    use Tag::*;
    match tag {
        Free => "A point that is on no menu. It is never listed.",
        Touch | Tip | Reach | Backstop | Advance | Standoff => "By the enemy's row of `models`.",
        Guard | Mount => "By the friend's row of `models`.",
        Trample => "By the row of `models` of the one that is trampled.",
        Shove => "By the enemy's row of `models`, plus 32 for the second best point.",
        Double | Aim => "By rank, the best first.",
        Zone => {
            "Twice the row of `zones` for its edge, plus 1 for its centre; in set-up, 0 to 6 along the rim."
        }
        Compass => "0 to 7, anticlockwise from east.",
        Swing => "0 for left, and 1 for right.",
        Formation => "By `3 * shape + flank`: line, pairs or spread, at the left, middle or right.",
        Lead | Disengage | Flee | Safe | Straight | Keep | Nearest | Close | Brink => {
            "Only the first id is used."
        }
    }
}

/// The blocks that follow those of [`describe`].
pub fn describe_menus() -> impl Iterator<Item = ActionBlock> {
    Tag::ALL.iter().map(|tag| {
        ActionBlock::new(&format!("menu-{tag}"), subject_of(*tag), Entry::SUBJECTS.into())
    })
}

pub fn id(action: &Action) -> u32 {
    let of = |model: Model, row: u32| row * MODELS + model.index() as u32;
    let (block, at) = match *action {
        Action::First(side) => (1, side as u32),
        Action::Ready(model) => (2, of(model, 0)),
        Action::Activate(model) => (3, of(model, 0)),
        Action::Choose(model) => (4, of(model, 0)),
        Action::Wild(model) => (5, of(model, 0)),
        Action::Mount(model) => (6, of(model, 0)),
        Action::Dismount(model) => (7, of(model, 0)),
        Action::Attack { target, by_rider } => (8, of(target, by_rider.into())),
        Action::Use { model, slot } => (9, of(model, slot.into())),
        Action::React { model, reaction, swapped } => {
            (10, of(model, reaction as u32 + 4 * u32::from(swapped)))
        }
        Action::Favor(dice) => (11, dice.into()),
        Action::Box(number) => (12, number.into()),
        Action::Tactic(number) => (13, number.into()),
        Action::Suffer(Obstruction::Terrain(id)) => (14, u32::from(id.0) + 1),
        Action::Suffer(_) => (14, 0),
        Action::Go(_, entry) | Action::Deploy(_, entry) => {
            (BLOCKS.len(), entry.tag as u32 * u32::from(Entry::SUBJECTS) + u32::from(entry.subject))
        }
        // What is never listed shares the id of a point that is on no menu.
        _ => PLAIN
            .iter()
            .position(|plain| plain == action)
            .map_or((BLOCKS.len(), 0), |at| (0, at as u32)),
    };
    STARTS[block] + at
}
