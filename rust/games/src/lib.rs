//! The registry. A game listed here is in the Python package and under every conformance check.

use lanista_core::Playable;

/// Something to do with each game, whatever its types.
pub trait Visitor {
    fn visit<G: Playable>(&mut self);
}

pub fn each_game(visitor: &mut impl Visitor) {
    visitor.visit::<lanista_arena_rex::ArenaRex>();
    visitor.visit::<lanista_ophidian::Ophidian>();
    visitor.visit::<lanista_radiant_tactics::RadiantTactics>();
    visitor.visit::<lanista_wild_assent::WildAssent>();
    visitor.visit::<lanista_wizard_duel::WizardDuel>();
}
