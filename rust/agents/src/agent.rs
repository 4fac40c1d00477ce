//! The built-in agents.

use lanista_core::{Judge, Rng, Seat, View, World};

use crate::search::Search;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    /// Uniform over the legal actions.
    Random,
    /// Takes what the game's rules of thumb rate highest, and breaks ties at random.
    Greedy,
    /// The rulebook's own enemy AI.
    Printed,
    /// Searches, with at most this many simulations for each decision.
    Mcts(u32),
}

impl Kind {
    pub const ALL: [(&str, Self); 4] = [
        ("random", Self::Random),
        ("greedy", Self::Greedy),
        ("mcts", Self::Mcts(400)),
        ("printed", Self::Printed),
    ];

    pub fn can_play<G: Judge>(self) -> bool {
        self != Self::Printed || G::PRINTED.is_some()
    }

    pub fn named(name: &str) -> Option<Self> {
        if let Some(budget) = name.strip_prefix("mcts:") {
            return budget.parse().ok().filter(|&budget| budget > 0).map(Self::Mcts);
        }
        Self::ALL.into_iter().find(|(known, _)| *known == name).map(|(_, kind)| kind)
    }
}

#[derive(Clone, Debug)]
pub struct Agent {
    pub kind: Kind,
    pub rng: Rng,
    ratings: Vec<i32>,
}

impl Agent {
    pub fn new(kind: Kind, rng: Rng) -> Self {
        Self { kind, rng, ratings: Vec::new() }
    }

    /// The index of its choice. The seat's view is all that it is shown. A search is cut short once
    /// `go_on` answers no.
    ///
    /// Panics unless its kind [`Kind::can_play`] the game.
    #[inline]
    pub fn choose<G: Judge>(
        &mut self,
        game: &G,
        world: &mut World<G>,
        seat: Seat,
        actions: &[G::Action],
        go_on: &mut dyn FnMut() -> bool,
    ) -> usize {
        match self.kind {
            Kind::Random => self.rng.below(actions.len() as u32) as usize,
            _ => world.show(game, seat, |view, _| self.think(game, view, actions, None, go_on)),
        }
    }

    /// The index of its choice, which is one of `among` if that is given. The rules of thumb still
    /// see every action, since they rate some by others.
    pub fn think<G: Judge>(
        &mut self,
        game: &G,
        view: &View<G>,
        actions: &[G::Action],
        among: Option<&[usize]>,
        go_on: &mut dyn FnMut() -> bool,
    ) -> usize {
        let is_allowed = |at: &usize| among.is_none_or(|among| among.contains(at));
        if self.kind == Kind::Printed {
            let choice = G::PRINTED.expect("the game prints an AI")(game, view, actions);
            if is_allowed(&choice) {
                return choice;
            }
        }
        self.ratings.clear();
        match self.kind {
            Kind::Random => self.ratings.resize(actions.len(), 0),
            _ => game.rate(view, actions, &mut self.ratings),
        }
        let rated = || self.ratings.iter().copied().enumerate().filter(|(at, _)| is_allowed(at));
        if let Kind::Mcts(budget) = self.kind {
            return Search { game, view, actions, budget, go_on }
                .choose(rated().collect(), &mut self.rng);
        }
        let top = rated().map(|(_, rating)| rating).max();
        let tied = || rated().filter(|&(_, rating)| Some(rating) == top);
        let pick = self.rng.below(tied().count() as u32);
        tied().nth(pick as usize).map_or(0, |(index, _)| index)
    }
}
