//! Actions as text.

use lanista_core::bits;
use lanista_core::hint::find;
use lanista_core::notation::no_action;
use lanista_core::plane::{Point, inches};

use crate::Look;
use crate::action::{Action, Entry, MAX_POINTS, Points, Tag};
use crate::content::{MAX_BOXES, MAX_TACTICS, Tactic, TreeBox};
use crate::menu::{FLANKS, SHAPES};
use crate::model::{MAX_MODELS, Model, Side};
use crate::rules::{Reaction, Window};
use crate::step::Question;

const PLAIN: [(&str, Action); 10] = [
    ("end", Action::End),
    ("skip", Action::Skip),
    ("accept", Action::Accept),
    ("move", Action::Move),
    ("power", Action::Power),
    ("rest", Action::Rest),
    ("free push", Action::FreePush),
    ("take favor", Action::TakeFavor),
    ("stay", Action::Stay),
    ("reroll all", Action::RerollAll),
];

const EXAMPLES: [&str; 17] = [
    "to 3,-2.5 via 1,0",
    "first red",
    "ready R1",
    "activate R1",
    "choose R1",
    "wild R1",
    "mount R1",
    "dismount R1",
    "attack B1",
    "use R1 1",
    "react counter B1",
    "favor 2",
    "box push",
    "tactic recover",
    "suffer rim",
    "deploy -1,-14 1,-14",
    "place R1 0,-14",
];

pub(super) const COMPASS: [&str; 8] =
    ["east", "north-east", "north", "north-west", "west", "south-west", "south", "south-east"];

fn joined(points: &[Point]) -> String {
    points.iter().map(Point::to_string).collect::<Vec<_>>().join(" ")
}

fn read_points<'a>(words: impl IntoIterator<Item = &'a &'a str>) -> Result<Points, String> {
    let mut points = Points::new();
    for word in words {
        if points.try_push(word.parse()?).is_some() {
            return Err(format!("an action has at most {MAX_POINTS} points"));
        }
    }
    Ok(points)
}

fn count(word: &str) -> Result<u8, String> {
    word.parse()
        .ok()
        .filter(|&count| count < 100)
        .ok_or_else(|| format!("`{word}` is not a number from 0 to 99"))
}

impl Look<'_> {
    /// The boxes on offer that show the same as `kind`.
    pub(super) fn boxes_like(self, kind: TreeBox) -> Vec<u8> {
        let Some(attack) =
            self.state.work.attacks.last().filter(|_| self.state.question() == Some(Question::Box))
        else {
            return Vec::new();
        };
        bits(self.boxes_on_offer())
            .filter(|&number| self.stage(attack.attacker).tree.get(number) == Some(kind))
            .collect()
    }

    fn box_text(self, number: u8) -> String {
        let Some(kind) =
            self.state.work.attacks.last().and_then(|it| self.stage(it.attacker).tree.get(number))
        else {
            return "box".into();
        };
        match self.boxes_like(kind).iter().position(|&other| other == number) {
            Some(twin @ 1..) => format!("box {kind} {}", twin + 1),
            _ => format!("box {kind}"),
        }
    }

    pub fn action_text(self, action: &Action) -> String {
        let of = |verb: &str, model| format!("{verb} {}", self.name(model));
        match *action {
            Action::First(side) => format!("first {side}"),
            Action::Ready(model) => of("ready", model),
            Action::Activate(model) => of("activate", model),
            Action::Choose(model) => of("choose", model),
            Action::Wild(model) => of("wild", model),
            Action::Mount(model) => of("mount", model),
            Action::Dismount(model) => of("dismount", model),
            Action::Attack { target, by_rider } => {
                let is_a_pair = self.state.question() == Some(Question::Act)
                    && self.state.pair(self.actor()).len() == 2;
                match self.attacker(by_rider).filter(|_| is_a_pair) {
                    Some(attacker) => {
                        format!("{} with {}", of("attack", target), self.name(attacker))
                    }
                    None => of("attack", target),
                }
            }
            Action::Use { model, slot } => {
                format!("{} {}", of("use", model), self.slot_name(model, slot))
            }
            Action::React { model, reaction, swapped } => format!(
                "react {reaction} {}{}",
                self.name(model),
                if swapped { " for favor" } else { "" }
            ),
            Action::VoidAssist(model) => of("react assist", model),
            Action::Favor(dice) => format!("favor {dice}"),
            Action::Box(number) => self.box_text(number),
            Action::Tactic(number) => format!(
                "tactic {}",
                self.tactic(number).map_or("", |tactic| &self.game.power(tactic.power).id)
            ),
            Action::Suffer(hazard) => format!("suffer {}", self.obstruction_name(hazard)),
            Action::Go(points, _) => match points.split_last() {
                Some((to, via @ [_, ..])) => format!("to {to} via {}", joined(via)),
                _ => format!("to {}", joined(&points)),
            },
            Action::Deploy(points, _) => format!("deploy {}", joined(&points)),
            Action::Put(model, at) => format!("{} {at}", of("place", model)),
            Action::Reroll { plain, favor } => format!("reroll {plain} {favor}"),
            _ => PLAIN.iter().find(|it| it.1 == *action).map_or("", |it| it.0).to_owned(),
        }
    }

    /// What a menu calls a point. It can be typed in place of the point.
    pub fn entry_name(self, action: &Action) -> Option<String> {
        let (&Action::Go(_, Entry { tag, subject }) | &Action::Deploy(_, Entry { tag, subject })) =
            action
        else {
            return None;
        };
        let (subject, model) = (usize::from(subject), || {
            self.name(Model::from_index(usize::from(subject) % MAX_MODELS))
        });
        Some(match tag {
            Tag::Free => return None,
            Tag::Shove if subject >= MAX_MODELS => format!("{tag} {} 2", model()),
            Tag::Touch
            | Tag::Tip
            | Tag::Reach
            | Tag::Shove
            | Tag::Guard
            | Tag::Backstop
            | Tag::Advance
            | Tag::Trample => format!("{tag} {}", model()),
            Tag::Double | Tag::Aim if subject > 0 => format!("{tag} {}", subject + 1),
            Tag::Zone if matches!(self.state.question(), Some(Question::Zone(_))) => {
                format!("{tag} {}", subject + 1)
            }
            Tag::Zone => format!("{tag} {} {}", subject / 2 + 1, ["edge", "centre"][subject % 2]),
            Tag::Compass => COMPASS[subject % 8].to_owned(),
            Tag::Swing => format!("{tag} {}", ["left", "right"][subject % 2]),
            Tag::Formation => format!("{} {}", SHAPES[subject / 3 % 3], FLANKS[subject % 3]),
            _ => tag.to_string(),
        })
    }

    pub fn action_note(self, action: &Action) -> String {
        let name = self.entry_name(action).unwrap_or_default();
        match (self.state.question(), *action) {
            (Some(Question::Go { model, errand, .. }), Action::Go(points, _)) => {
                match self.mover(model, errand).path(&points) {
                    Ok(path) if path.waypoints().is_empty() => {
                        format!("{name}: {:.2}\"", inches(path.length))
                    }
                    Ok(path) => format!("{name}: {:.2}\" going round", inches(path.length)),
                    Err(_) => name,
                }
            }
            (_, Action::Use { model, slot }) => {
                self.power_in(model, slot).map_or(name, |power| self.game.power(power).text.clone())
            }
            (_, Action::Tactic(number)) => self
                .tactic(number)
                .map_or(name, |tactic| self.game.power(tactic.power).text.clone()),
            _ => name,
        }
    }

    /// The entry of the menu that these words name.
    fn entry_named(self, words: &[&str]) -> Option<Action> {
        self.state.question().filter(|question| question.takes_a_point())?;
        let full = |(at, word): (usize, &&str)| {
            self.model_named(word)
                .ok()
                .filter(|_| at == 1)
                .map_or((*word).to_owned(), |model| self.name(model))
        };
        let (name, mut menu) =
            (words.iter().enumerate().map(full).collect::<Vec<_>>().join(" "), Vec::new());
        self.legal(&mut menu);
        menu.into_iter().find(|action| {
            self.entry_name(action).is_some_and(|it| it == name || it == words.join(" "))
        })
    }

    fn tactic_named(self, word: &str) -> Result<u8, String> {
        let name = |tactic: &Tactic| self.game.power(tactic.power).id.clone();
        let is_anothers = || {
            self.game
                .library
                .ludi
                .iter()
                .flat_map(|ludus| &ludus.tactics)
                .any(|tactic| name(tactic) == word)
        };
        find(word, "Tactic", self.tactics(self.state.active).map(name).zip(0..))
            .or_else(|why| if is_anothers() { Ok(MAX_TACTICS as u8) } else { Err(why) })
    }

    fn reaction_named(self, reaction: &str, model: &str, swapped: bool) -> Result<Action, String> {
        let (reaction, model) = (
            Reaction::named(&reaction.replace("counterattack", "counter"))?,
            self.model_named(model)?,
        );
        // For a model that is not Ready there is only one price, so naming it changes nothing.
        let swapped = swapped && self.is_alert(model);
        let is_void = reaction == Reaction::Assist
            && !swapped
            && self.state.question() == Some(Question::React(Window::Attacked))
            && !self.can_assist(model);
        Ok(if is_void {
            Action::VoidAssist(model)
        } else {
            Action::React { model, reaction, swapped }
        })
    }

    pub fn parse_action(self, text: &str) -> Result<Action, String> {
        // A point may be typed with brackets, inch marks, or a space after its comma.
        let text =
            text.to_lowercase().replace("favour", "favor").replace(['(', ')', '[', ']', '"'], " ");
        let text = text.split(',').map(str::trim).collect::<Vec<_>>().join(",");
        let words: Vec<&str> = text.split_whitespace().collect();
        if let Some(action) = PLAIN
            .iter()
            .find(|it| it.0 == words.join(" "))
            .map(|it| it.1)
            .or_else(|| self.entry_named(&words))
        {
            return Ok(action);
        }
        let model = |word| self.model_named(word);
        let body = |word| model(word).map(|model| self.state.body(model));
        Ok(match words[..] {
            ["first", side] => Action::First(Side::named(side)?),
            ["ready", word] => Action::Ready(body(word)?),
            ["activate", word] => Action::Activate(body(word)?),
            ["choose", word] if self.state.question() == Some(Question::Next) => {
                Action::Choose(body(word)?)
            }
            ["choose", word] => Action::Choose(model(word)?),
            ["wild", word] => Action::Wild(model(word)?),
            ["mount", word] => Action::Mount(model(word)?),
            ["dismount", word] => Action::Dismount(model(word)?),
            ["attack", word] => Action::Attack { target: model(word)?, by_rider: false },
            ["attack", word, "with", with] => {
                let (target, with) = (model(word)?, model(with)?);
                match self.state.question() {
                    Some(Question::Act) if self.state.body(with) == self.actor() => {
                        Action::Attack { target, by_rider: with != self.actor() }
                    }
                    Some(Question::Target { attacker, .. } | Question::Incited(attacker))
                        if attacker == with =>
                    {
                        Action::Attack { target, by_rider: false }
                    }
                    _ => return Err(format!("{} is not the one to attack now", self.name(with))),
                }
            }
            ["use", word, ability] => {
                Action::Use { model: model(word)?, slot: self.slot_named(model(word)?, ability)? }
            }
            ["react", reaction, word] => self.reaction_named(reaction, word, false)?,
            ["react", reaction, word, "for", "favor"] => {
                self.reaction_named(reaction, word, true)?
            }
            ["favor", dice] => Action::Favor(count(dice)?),
            ["reroll", plain] => Action::Reroll { plain: count(plain)?, favor: 0 },
            ["reroll", plain, favor] => {
                Action::Reroll { plain: count(plain)?, favor: count(favor)? }
            }
            ["box", kind] | ["box", kind, _] => {
                let twin = words.get(2).map_or(Ok(1), |twin| count(twin))?;
                let found = self
                    .boxes_like(TreeBox::named(kind)?)
                    .get(usize::from(twin).wrapping_sub(1))
                    .copied();
                Action::Box(found.unwrap_or(MAX_BOXES as u8))
            }
            ["tactic", word] => Action::Tactic(self.tactic_named(word)?),
            ["suffer", word] => Action::Suffer(self.hazard_named(word)?),
            ["to" | "move" | "place", to] => Action::go(to.parse()?, Entry::default()),
            ["to" | "move", to, "via", _, ..] => {
                Action::Go(read_points(words[3..].iter().chain([&to]))?, Entry::default())
            }
            ["place", word, at] => Action::Put(body(word)?, at.parse()?),
            ["deploy", _, ..] => Action::Deploy(read_points(&words[1..])?, Entry::default()),
            [first, ..]
                if Tag::NAMES.contains(&first)
                    || COMPASS.contains(&first)
                    || SHAPES.contains(&first) =>
            {
                return Err(
                    "the menu has no such entry now; give a point, as in `to 3,-2.5`".into()
                );
            }
            _ => return Err(no_action(&words, &[&EXAMPLES[..], &PLAIN.map(|it| it.0)].concat())),
        })
    }
}
