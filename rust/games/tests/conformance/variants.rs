//! The ways in which each game is set up for the checks.

use std::fs;
use std::path::{Path, PathBuf};

use lanista_core::Playable;
use lanista_core::content::Spec;
use serde_json::{Value, json};

fn read(path: &Path) -> Value {
    let text =
        fs::read_to_string(path).unwrap_or_else(|error| panic!("{}: {error}", path.display()));
    toml::from_str(&text).unwrap()
}

fn files(folder: &Path) -> Vec<PathBuf> {
    let mut paths: Vec<PathBuf> =
        fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()).collect();
    paths.sort();
    paths
}

fn lay(under: &mut Value, over: Value) {
    match (under, over) {
        (Value::Object(under), Value::Object(over)) => {
            over.into_iter()
                .for_each(|(key, value)| lay(under.entry(key).or_insert(Value::Null), value));
            under.retain(|_, value| value != "");
        }
        (under, over) => *under = over,
    }
}

fn folder<G: Playable>(within: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../..").join(within).join(G::ID)
}

/// The pack's cards and default setup.
pub fn starter<G: Playable>() -> Value {
    let pack = folder::<G>("python/lanista/packs");
    let mut starter =
        json!({ "cards": {}, "setup": read(&pack.join("setups/default.toml")), "options": {} });
    files(&pack.join("cards")).iter().for_each(|path| lay(&mut starter["cards"], read(path)));
    starter
}

pub fn compiled<G: Playable>(name: &str, starter: &Value, layer: Value) -> G {
    let mut spec = starter.clone();
    lay(&mut spec, layer);
    spec["setup"].as_object_mut().unwrap().remove("description");
    let spec: Spec = serde_json::from_value(spec).unwrap();
    G::compile(&spec).unwrap_or_else(|faults| panic!("{name}: {faults:?}"))
}

/// Every setup of the pack and of the tests, and the stress content that uses all of the vocabulary.
pub fn variants<G: Playable>() -> Vec<(String, G)> {
    let (pack, own) = (folder::<G>("python/lanista/packs"), folder::<G>("tests/conformance"));
    let starter = starter::<G>();
    let folders = [pack.join("setups"), own.join("setups")].into_iter().filter(|it| it.is_dir());
    let setups = folders.flat_map(|it| files(&it)).map(|it| (json!({ "setup": read(&it) }), it));
    let stress = own.join("stress.toml");
    let compile = |(layer, path): (Value, PathBuf)| {
        let name = format!("{} {}", G::ID, path.file_stem().unwrap().display());
        let game = compiled(&name, &starter, layer);
        (name, game)
    };
    setups.chain([(json!({ "cards": read(&stress) }), stress)]).map(compile).collect()
}
