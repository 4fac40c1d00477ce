//! One simulation: from an action at the root to the horizon.

use lanista_core::{Judge, Rng, Status, Stream, Table, World};

use super::chances::{self, Chances};
use super::lines::Lines;
use super::tree::Tree;

/// A simulation is weighed after this many actions, wherever it has got to.
const MAX_DEPTH: usize = 400;

/// What makes the decisions below the root, and learns from how they turn out.
enum Guide<'a, G: Judge> {
    Tree(Tree<'a, G>),
    Lines(Lines<'a, G>),
}

pub struct Playouts<'a, G: Judge> {
    game: &'a G,
    budget: u32,
    guide: Guide<'a, G>,
}

impl<'a, G: Judge> Playouts<'a, G> {
    pub fn new(game: &'a G, budget: u32) -> Self {
        let guide = match G::POOLING {
            Some(pooling) => Guide::Lines(Lines::new(game, pooling)),
            None => Guide::Tree(Tree::new(game)),
        };
        Self { game, budget, guide }
    }

    /// Plays `first` in a copy of `root`, and plays on to the horizon.
    ///
    /// Each turn has dice of its own from `luck`, so that two actions are compared on the same rolls
    /// even after one of them has used more dice.
    pub fn simulate(&mut self, root: &G::State, first: Option<G::Action>, luck: u64) -> Chances {
        let (game, mut turn, mut world) = (self.game, self.game.turn(root), World::new(*root));
        let (horizon, mut turns, mut table) = (G::horizon(self.budget), 0, Table::paired(luck));
        if let Some(action) = first {
            game.apply(world.state_mut(), action, &mut table);
        }
        match &mut self.guide {
            Guide::Tree(tree) => tree.begin(),
            Guide::Lines(lines) => lines.begin(first),
        }
        let mut depth = 0;
        let chances = loop {
            let state = world.state();
            let seat = match game.status(state) {
                Status::Over(outcome) => break chances::at_the_end(game, outcome),
                Status::Decide(seat) => seat,
            };
            if turn != game.turn(state) {
                (turn, turns) = (game.turn(state), turns + 1);
                table.reseed(Rng::new(luck, turns.into(), Stream::Dice));
            }
            if turns >= horizon && !game.is_nearly_over(state)
                || game.is_at_a_break(root, state, self.budget)
                || depth == MAX_DEPTH
            {
                break chances::weighed(game, state);
            }
            let action = match &mut self.guide {
                Guide::Tree(tree) => world.show(game, seat, |view, state| tree.choose(state, view)),
                Guide::Lines(lines) => lines.choose(&mut world, seat),
            };
            game.apply(world.state_mut(), action, &mut table);
            depth += 1;
        };
        match &mut self.guide {
            Guide::Tree(tree) => tree.learn(&chances),
            Guide::Lines(lines) => lines.note(first, &chances),
        }
        chances
    }

    /// To be called once every action has been simulated in a world.
    pub fn end_world(&mut self) {
        if let Guide::Lines(lines) = &mut self.guide {
            lines.learn();
        }
    }
}
