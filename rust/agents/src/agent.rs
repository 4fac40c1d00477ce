//! The built-in agents.

use lanista_core::{Judge, Rng, View};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    /// Uniform over the legal actions.
    Random,
    /// Takes what the game's rules of thumb rate highest, and breaks ties at random.
    Greedy,
    /// The rulebook's own enemy AI.
    Printed,
}

impl Kind {
    pub const ALL: [(&str, Self); 3] =
        [("random", Self::Random), ("greedy", Self::Greedy), ("printed", Self::Printed)];

    pub fn can_play<G: Judge>(self) -> bool {
        self != Self::Printed || G::PRINTED.is_some()
    }

    pub fn named(name: &str) -> Option<Self> {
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

    /// The index of its choice. The view is all that it can know, and is made only if it looks.
    ///
    /// Panics unless its kind [`Kind::can_play`] the game.
    #[inline]
    pub fn choose<G: Judge>(
        &mut self,
        game: &G,
        view: impl FnOnce() -> View<G>,
        actions: &[G::Action],
    ) -> usize {
        match self.kind {
            Kind::Random => self.rng.below(actions.len() as u32) as usize,
            Kind::Greedy => self.best(game, &view(), actions),
            Kind::Printed => G::PRINTED.expect("the game prints an AI")(game, &view(), actions),
        }
    }

    fn best<G: Judge>(&mut self, game: &G, view: &View<G>, actions: &[G::Action]) -> usize {
        self.ratings.clear();
        game.rate(view, actions, &mut self.ratings);
        let top = self.ratings.iter().max();
        let tied = || self.ratings.iter().enumerate().filter(|&(_, rating)| Some(rating) == top);
        let pick = self.rng.below(tied().count() as u32);
        tied().nth(pick as usize).map_or(0, |(index, _)| index)
    }
}
