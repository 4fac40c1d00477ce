//! Action ids: fixed blocks over slots, in the order below, and then a block for each tag of a menu.

use lanista_core::notation::{Block, block_start};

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

pub const BLOCKS: [Block<Action>; 15] = [
    (PLAIN.len() as u32, |at| PLAIN[at as usize]),
    (2, |at| Action::First(Side::from_index(at as usize))),
    (MODELS, |at| Action::Ready(model(at))),
    (MODELS, |at| Action::Activate(model(at))),
    (MODELS, |at| Action::Choose(model(at))),
    (MODELS, |at| Action::Wild(model(at))),
    (MODELS, |at| Action::Mount(model(at))),
    (MODELS, |at| Action::Dismount(model(at))),
    (2 * MODELS, |at| Action::Attack { target: model(at), by_rider: at >= MODELS }),
    (MAX_SLOTS as u32 * MODELS, |at| Action::Use { model: model(at), slot: (at / MODELS) as u8 }),
    (8 * MODELS, |at| Action::React {
        model: model(at),
        reaction: Reaction::from_index((at / MODELS % 4) as usize),
        swapped: at >= 4 * MODELS,
    }),
    (MAX_FAVOR_DICE as u32 + 1, |at| Action::Favor(at as u8)),
    (MAX_BOXES as u32, |at| Action::Box(at as u8)),
    (MAX_TACTICS as u32, |at| Action::Tactic(at as u8)),
    // The rim, the terrain and the pillar.
    (MAX_TERRAIN as u32 + 2, |at| {
        Action::Suffer(if at == 0 {
            Obstruction::Rim
        } else {
            Obstruction::Terrain(TerrainId(at as u8 - 1))
        })
    }),
];

const MENUS: u32 = block_start(&BLOCKS, BLOCKS.len());
pub const COUNT: u32 = MENUS + Tag::ALL.len() as u32 * Entry::SUBJECTS as u32;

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
    block_start(&BLOCKS, block) + at
}
