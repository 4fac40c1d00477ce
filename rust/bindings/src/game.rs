//! The registry, and a compiled game.

use std::sync::{Arc, LazyLock};

use lanista_core::ability::{Gloss, SyntaxError};
use lanista_core::content::{Faults, Path, Spec, read};
use lanista_core::{Playable, Rng, Stream};
use lanista_games::{Visitor, each_game};
use pyo3::prelude::*;
use pyo3::types::PyString;
use serde_json::{Value, json};

use crate::erased::{AnyDraw, AnyGame, AnyState, Dice, new_draw};
use crate::errors::{faulty, guard, refuse};
use crate::matches::Match;

type NewDraw = fn(Spec, &[String], u64) -> Result<Box<dyn AnyDraw>, Faults>;

struct Registered {
    id: &'static str,
    compile: fn(&Spec) -> Result<Arc<dyn AnyGame>, Faults>,
    draw: NewDraw,
    describe: fn() -> Value,
    glosses: fn(&str, &str) -> Result<Vec<Gloss>, SyntaxError>,
}

struct Registry(Vec<Registered>);

impl Visitor for Registry {
    fn visit<G: Playable>(&mut self) {
        self.0.push(Registered {
            id: G::ID,
            compile: |spec| Ok(Arc::new(G::compile(spec)?)),
            draw: new_draw::<G>,
            glosses: G::glosses,
            describe: || json!({ "rules_revision": G::RULES_REVISION, "schema": G::schema(), "vocabulary": G::vocabulary() }),
        });
    }
}

static REGISTRY: LazyLock<Registry> = LazyLock::new(|| {
    let mut registry = Registry(Vec::new());
    each_game(&mut registry);
    registry
});

fn registered(id: &str) -> PyResult<&'static Registered> {
    REGISTRY
        .0
        .iter()
        .find(|game| game.id == id)
        .map_or_else(|| refuse(format!("there is no game {id}")), Ok)
}

fn parse(text: &str) -> PyResult<Value> {
    serde_json::from_str(text)
        .or_else(|error| refuse(format!("this content cannot be read: {error}")))
}

#[pyfunction]
pub fn game_ids() -> Vec<&'static str> {
    REGISTRY.0.iter().map(|game| game.id).collect()
}

#[pyfunction]
pub fn describe(id: &str) -> PyResult<String> {
    Ok((registered(id)?.describe)().to_string())
}

#[pyfunction]
pub fn glosses(id: &str, form: &str, text: &str) -> PyResult<String> {
    let found = guard(|| Ok((registered(id)?.glosses)(form, text)))?;
    found.map(|it| json!(it).to_string()).map_err(|error| faulty(error.at(&Path::default())))
}

#[pyfunction]
pub fn nearest(word: &Bound<'_, PyString>, options: Vec<String>) -> Option<String> {
    let options = options.iter().map(String::as_str);
    lanista_core::hint::nearest(&word.to_string_lossy(), options).map(str::to_owned)
}

#[pyfunction]
pub fn advice(word: &Bound<'_, PyString>, options: Vec<String>) -> String {
    lanista_core::hint::advice(&word.to_string_lossy(), options.iter().map(String::as_str))
}

#[pyclass(frozen, module = "lanista._engine")]
pub struct Game(pub Arc<dyn AnyGame>);

#[pyclass(frozen, module = "lanista._engine")]
pub struct Position(pub AnyState);

/// The random rosters of a run.
#[pyclass(frozen, module = "lanista._engine")]
pub struct Draw(pub Arc<dyn AnyDraw>);

#[pymethods]
impl Draw {
    #[new]
    fn new(id: &str, spec: &str, focus: Vec<String>, seed: u64) -> PyResult<Self> {
        let spec: Spec = read(&parse(spec)?, &Path::default()).map_err(faulty)?;
        guard(|| {
            (registered(id)?.draw)(spec, &focus, seed).map(|it| Self(it.into())).map_err(faulty)
        })
    }

    fn recruits(&self) -> String {
        self.0.recruits().to_string()
    }

    fn staging(&self, number: u64) -> PyResult<String> {
        guard(|| self.0.staging(number).map(|it| it.to_string()).or_else(refuse))
    }
}

impl Game {
    fn begin(&self, position: Option<&Position>, dice: Dice) -> PyResult<Match> {
        let inner =
            guard(|| Ok(self.0.clone().new_match(position.map(|position| &position.0), dice)))?;
        Ok(Match { game: self.0.clone(), inner })
    }
}

#[pymethods]
impl Game {
    #[new]
    fn new(id: &str, spec: &str) -> PyResult<Self> {
        let spec: Spec = read(&parse(spec)?, &Path::default()).map_err(faulty)?;
        guard(|| (registered(id)?.compile)(&spec).map(Self).map_err(faulty))
    }

    fn restaged(&self, setup: &str) -> PyResult<Self> {
        guard(|| match self.0.restage(&parse(setup)?) {
            Some(game) => game.map(Self).map_err(faulty),
            None => refuse("this game must be compiled again for another setup"),
        })
    }

    fn facts(&self, position: Option<&Position>) -> String {
        self.0.facts(position.map(|position| &position.0)).to_string()
    }

    fn read_position(&self, position: &str) -> PyResult<Position> {
        guard(|| self.0.read_position(&parse(position)?).map(Position).map_err(faulty))
    }

    fn seeded_match(&self, position: Option<&Position>, seed: u64, number: u64) -> PyResult<Match> {
        self.begin(position, Dice::Seeded(Rng::new(seed, number, Stream::Dice)))
    }

    fn resumed_match(&self, position: &Position, generator: [u8; 32]) -> PyResult<Match> {
        self.begin(Some(position), Dice::Seeded(Rng::from_bytes(generator)))
    }

    fn taped_match(&self, position: Option<&Position>, dice: Vec<u8>) -> PyResult<Match> {
        self.begin(position, Dice::Taped(dice))
    }
}
