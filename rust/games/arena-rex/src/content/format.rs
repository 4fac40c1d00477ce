//! The setup: a scenario, and cohorts that it allows.

use lanista_core::content::{Faults, Path, Pool, Spec, refuse};
use lanista_core::named;
use lanista_core::plane::{INCH, Point, Shape};

use super::library::{Shelves, listed, listed_tactics};
use super::schema::{ChainSpec, CohortCard, Setup};
use super::{Card, CardId, Kind, LudusId, Tactic};
use crate::ArenaRex;
use crate::model::MAX_COHORT;
use crate::rules::SMALL_ZONE;
use crate::state::{Anchor, Chain, MAX_CHAINS, State};

named!(Scenario {
    Munus = "munus",
    Primus = "primus-superiorum",
    Venatio = "venatio",
    Damnatio = "damnatio",
    Vinculi = "vinculi",
    Duellum = "duellum",
    Geminae = "geminae",
    Open = "open",
});

named!(Executioner { First = "first-player", Second = "second-player", Red = "red", Blue = "blue" });

pub struct Format {
    pub scenario: Scenario,
    pub cohorts: [Vec<CardId>; 2],
    pub tactics: Vec<Tactic>,
    /// Those who can be drawn, in the order of their ids (`timing.dice-order`).
    pub condemned: Vec<CardId>,
    pub executioner: Executioner,
    pub chains: Vec<Chain>,
    /// As it was given, for what can be settled only once the game exists.
    pub setup: Setup,
}

pub(super) fn read_cohorts(
    spec: &Spec,
    shelves: &Shelves,
    faults: &mut Faults,
) -> Pool<Vec<CardId>> {
    Pool::read(spec, "cohort", faults, |_, card: CohortCard, path| {
        let models = listed(&shelves.models, &card.models, MAX_COHORT - 1, &path.join("models"))?;
        let is_second = |&at: &usize| {
            shelves.library.cards[usize::from(models[at].0)].is_unique
                && models[..at].contains(&models[at])
        };
        match (0..models.len()).find(is_second) {
            Some(at) => Err(Faults::one(
                path.join("models").join(at),
                format!("{} is unique (school.count)", card.models[at]),
            )),
            None if models.is_empty() => {
                refuse(path, "models", "a cohort needs a model (cohort.size)")
            }
            None => Ok(models),
        }
    })
}

impl Card {
    /// Whether it can be condemned, or fight a duel.
    pub fn is_simple_gladiator(&self) -> bool {
        self.kind == Kind::Gladiator && self.stages.len() == 1
    }
}

/// The Ludus that three quarters of a cohort's Gladiators are from (`school.count`).
pub fn school_of<'a, I: Iterator<Item = &'a Card>>(cohort: impl Fn() -> I) -> Option<LudusId> {
    let ludi = || cohort().filter(|card| card.kind == Kind::Gladiator).map(|card| card.ludus);
    ludi()
        .flatten()
        .find(|&ludus| 4 * ludi().filter(|&it| it == Some(ludus)).count() >= 3 * ludi().count())
}

impl Format {
    pub(super) fn new(
        setup: Setup,
        shelves: &Shelves,
        cohorts: &Pool<Vec<CardId>>,
    ) -> Result<Self, Faults> {
        let (mut faults, path) = (Faults::default(), Path::new("setup"));
        let tactics =
            faults.keep(listed_tactics(&shelves.tactics, &setup.tactics, &path.join("tactics")));
        let pool =
            faults.keep(listed(&shelves.models, &setup.condemned, 200, &path.join("condemned")));
        let cohorts = faults.keep(listed(cohorts, &setup.cohorts, 2, &path.join("cohorts")));
        let Some(((tactics, mut condemned), cohorts)) = tactics.zip(pool).zip(cohorts) else {
            return Err(faults);
        };
        let Ok(cohorts) = <[_; 2]>::try_from(cohorts) else {
            return refuse(&path, "cohorts", "name two cohorts: red's and blue's");
        };

        let card = |id: &CardId| &shelves.library.cards[usize::from(id.0)];
        let lists = cohorts.each_ref().map(|cohort| cohort.iter().map(card).collect::<Vec<_>>());
        if let Err(why) = check_lists(&setup, &lists) {
            faults.add(path.join("cohorts"), why);
        }
        let rule = if setup.scenario == Scenario::Vinculi {
            "vinculi.condemned"
        } else {
            "damnatio.condemned"
        };
        for (at, id) in
            condemned.iter().enumerate().filter(|(_, id)| !card(id).is_simple_gladiator())
        {
            faults.add(
                path.join("condemned").join(at),
                format!("{} is not a Gladiator with one Stage ({rule})", card(id).id),
            );
        }
        condemned.retain(|id| !cohorts.iter().any(|cohort| cohort.contains(id)));
        condemned.sort_by_key(|id| &card(id).id);
        condemned.dedup();
        let needed = setup.scenario.condemned();
        if condemned.len() < needed {
            let why = format!(
                "this scenario draws {needed} from those in neither cohort, and there are {} ({rule})",
                condemned.len()
            );
            faults.add(path.join("condemned"), why);
        }
        let (scenario, executioner) = (setup.scenario, setup.executioner);
        faults.or(Self {
            scenario,
            cohorts,
            tactics,
            condemned,
            executioner,
            chains: Vec::new(),
            setup,
        })
    }
}

impl Scenario {
    /// How many are condemned.
    pub fn condemned(self) -> usize {
        usize::from(self == Self::Damnatio) + 2 * usize::from(self == Self::Vinculi)
    }
}

pub(super) fn check_lists(setup: &Setup, lists: &[Vec<&Card>; 2]) -> Result<(), String> {
    // `cohort.stage-cost`
    let [red, blue] =
        lists.each_ref().map(|list| list.iter().map(|card| card.stages.len()).sum::<usize>());
    let sizes = format!("the cohorts have {red} and {blue} combatants, counting each Stage as one");
    match setup.size {
        Some(size) if [red, blue] != [size.0 as usize; 2] => {
            return Err(format!("{sizes}, and the size is {} (cohort.size)", size.0));
        }
        _ if red != blue => return Err(format!("{sizes}, and must be equal (scenario.equal)")),
        _ => {}
    }
    let count =
        |list: &[&Card], test: fn(Kind) -> bool| list.iter().filter(|card| test(card.kind)).count();
    let gladiators = |list: &[&Card]| count(list, |kind| kind == Kind::Gladiator);
    let is_hunt = |hunters: &[&Card], prey: &[&Card]| {
        gladiators(hunters) == hunters.len() && count(prey, Kind::is_beast) == prey.len()
    };
    let (allowed, why) = match setup.scenario {
        Scenario::Primus => (
            lists.iter().all(|list| {
                count(list, Kind::is_titan) == 1 && gladiators(list) == (list.len() - 1).max(1)
            }),
            "each cohort must be one Titan, and Gladiators (primus.list)",
        ),
        Scenario::Venatio => (
            is_hunt(&lists[0], &lists[1]) || is_hunt(&lists[1], &lists[0]),
            "one cohort must be all Beasts, and the other all Gladiators (venatio.list)",
        ),
        Scenario::Duellum => (
            lists.iter().all(|list| list.iter().any(|card| card.is_simple_gladiator())),
            "each cohort needs a Gladiator with one Stage (duellum.pick)",
        ),
        _ => (true, ""),
    };
    if allowed { Ok(()) } else { Err(why.to_owned()) }
}

impl ArenaRex {
    /// Adds the scenario's zones and the setup's chains, and makes sure that all will fit.
    pub(super) fn finish_setup(&mut self) -> Result<(), Faults> {
        let (path, setup) = (Path::new("setup"), &self.format.setup);
        let centres = match setup.scenario {
            Scenario::Duellum => vec![Point::ORIGIN],
            Scenario::Geminae => {
                setup.zones.unwrap_or([Point::new(-7 * INCH, 0), Point::new(7 * INCH, 0)]).into()
            }
            _ => Vec::new(),
        };
        if centres.iter().any(|&centre| self.arena.rim.gap(centre) < 0) {
            return refuse(
                &path,
                "zones",
                "the centre of each zone must be in the arena (scene.geminae)",
            );
        }
        self.arena.zones.extend(centres.into_iter().map(|centre| Shape::disc(centre, SMALL_ZONE)));
        self.fit_cohorts()
    }

    /// Chains the cohorts as the setup says, and makes sure that they can be deployed.
    pub(super) fn fit_cohorts(&mut self) -> Result<(), Faults> {
        let path = Path::new("setup");
        self.format.chains.clear();
        // Two are kept for the condemned.
        self.format.chains = self.read_chains(
            &self.mustered(),
            &self.format.setup.chains,
            MAX_CHAINS - 2,
            &path.join("chains"),
        )?;
        self.rehearse().map_err(|why| Faults::one(path.join("arena"), why))
    }

    pub fn read_chains(
        &self,
        state: &State,
        specs: &[ChainSpec],
        most: usize,
        path: &Path,
    ) -> Result<Vec<Chain>, Faults> {
        if specs.len() > most {
            return Err(Faults::one(
                path.clone(),
                format!("this lists {}, and the most is {most}", specs.len()),
            ));
        }
        let look = self.look(state);
        let chain = |(at, spec): (usize, &ChainSpec)| {
            let path = path.join(at);
            let model = look.model_named(&spec.model).or_else(|why| refuse(&path, "model", why))?;
            let to = look.anchor_named(&spec.to).or_else(|why| refuse(&path, "to", why))?;
            match spec.length.map_or(4 * INCH, |length| length.0) {
                _ if to == Anchor::Model(model) => {
                    refuse(&path, "to", "a model cannot be chained to itself")
                }
                length if length < 0 => refuse(&path, "length", "a length cannot be below 0"),
                length => Ok(Chain { model, to, length }),
            }
        };
        specs.iter().enumerate().map(chain).collect()
    }
}
