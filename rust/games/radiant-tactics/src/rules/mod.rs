//! The rules, a chapter a file.

mod activation;
mod advantage;
mod areas;
mod attack;
mod casting;
mod channelling;
mod charging;
mod conditions;
mod defences;
mod dice;
mod engaging;
mod gear;
mod movement;
mod phased;
mod reactions;
mod repertoire;
mod routes;
mod saves;
mod sequence;
mod songs;
mod stealth;
mod summons;
mod targeting;
mod turn;
mod winning;

pub use areas::MAX_COVERS;
pub use charging::FULL_CHARGE;
pub use dice::Roll;
pub use sequence::MOST_CHAINED;
pub use winning::LAST_TURN;
