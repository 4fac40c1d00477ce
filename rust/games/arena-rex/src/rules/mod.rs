//! The rules, a chapter to a file.

mod activation;
mod attack;
mod beasts;
mod clear_turn;
mod damage_tree;
mod deployment;
mod displacement;
mod favor;
mod measuring;
mod mounts;
mod movement;
mod mover;
mod placement;
mod pushing;
mod reactions;
mod setup;
mod sweep;
mod terrain;
mod turn;
mod victory;
mod vitality;

pub use attack::{Attack, AttackKind, Stake};
pub use beasts::NOTICE;
pub use deployment::{CENTRE_GROUP, Deployment, HALF_SEPARATION, Post, Station};
pub use favor::{MAX_FAVOR_DICE, MODEL_LIMIT, STARTING_FAVOR};
pub use measuring::EPS;
pub use movement::Errand;
pub use mover::{Mover, UNLIMITED};
pub use placement::{Area, Placer};
pub use reactions::{Reaction, Window};
pub use sweep::Sweep;
pub use terrain::{LARGE_ZONE, Obstruction, RING, SMALL_ZONE, berth};
pub use victory::LAST_ROUND;
