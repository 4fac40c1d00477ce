//! The question that the deciding side is asked.

use lanista_core::ability::Op;

use crate::Look;
use crate::ability::Frame;
use crate::content::SpellId;
use crate::step::Question;
use crate::work::{Task, Work};

impl<'a> Look<'a> {
    pub(super) fn spell_name(self, spell: SpellId) -> &'a str {
        &self.library()[self.library()[spell].card].name
    }

    /// What a unit is keeping up, as a phrase.
    pub(super) fn describe_work(self, work: &Work) -> String {
        let library = self.library();
        match work.task {
            Task::Waiting { target, style, .. } => {
                format!("winding up {} at {target}", library[library[style].card].name)
            }
            Task::Repeating { target, style, .. } => {
                format!("keeping up {} on {target}", library[library[style].card].name)
            }
            Task::Echo { tile, .. } => format!("echoing on {tile}"),
            Task::Charging(it) => {
                format!("charging {} (level {})", self.spell_name(it.spell), it.potency.level)
            }
            Task::Stored(it) => format!("storing {}", self.spell_name(it.spell)),
            Task::Channel(it) if self.library()[it.spell].attack.is_some() => {
                let tiles: Vec<String> =
                    self.covered_tiles(&it).into_iter().map(String::from).collect();
                format!("channelling {} over {}", self.spell_name(it.spell), tiles.join(" "))
            }
            Task::Channel(it) => format!("channelling {}", self.spell_name(it.spell)),
            Task::Mass { casting, at } => {
                format!("with {} on {at}", self.spell_name(casting.spell))
            }
            Task::Melody { ability, .. } => format!("playing {}", library[ability].name),
            Task::Egress { .. } => "preparing to retreat".to_owned(),
        }
    }

    fn about_ability(self, frame: &Frame) -> String {
        let power = &self.library()[frame.ability];
        format!("{} ({})", power.name, power.text)
    }

    pub fn prompt(self) -> String {
        let (state, Some(question)) = (self.state, self.question()) else {
            return self.state.end.map(|end| self.ending(end)).unwrap_or_default();
        };
        let (sequence, blow) = (
            state.sequences.last().copied().unwrap_or_default(),
            self.blow().copied().unwrap_or_default(),
        );
        let (attacker, target) = (sequence.attacker, sequence.target);
        match question {
            Question::First => "Go first or second, in every phase?".to_owned(),
            Question::FightOn => {
                "The count is level. Fight another turn, or take the draw?".to_owned()
            }
            Question::Order(_) => "Whose phased attack or spell goes on next?".to_owned(),
            Question::Work(work) => {
                format!("{} is {}. What now?", work.unit, self.describe_work(&work))
            }
            Question::Activate { .. } => {
                format!("Which unit activates in the {} phase?", state.phase)
            }
            Question::Menu => {
                let now = state.activation.unwrap_or_default();
                let (unit, action) =
                    (now.unit, if self.may_act(now).is_ok() { "its" } else { "no" });
                let (movement, focus) = (self.movement_left(unit), state[unit].focus);
                format!(
                    "{unit} ({}) has {movement} movement, {focus} focus and {action} attack action.",
                    self.kit(unit).name
                )
            }
            Question::Style { unit, target } => format!("How does {unit} attack {target}?"),
            Question::ChargeTile { unit, target } => {
                format!("Where does {unit} end its charge on {target}?")
            }
            Question::Charge(unit) => format!("{unit} may charge."),
            Question::Step(unit) => format!("{unit} may step one tile."),
            Question::Pull { unit, .. } => format!("How far is {unit} pulled?"),
            Question::Throw(_) => {
                format!("{attacker} may pay 1 focus to throw a weapon at {target}.")
            }
            Question::React => format!(
                "{attacker} attacks {target}. A Counter or a Kite drops the defence that it names."
            ),
            Question::Answer => format!("Does {target} strike back, or keep going?"),
            Question::Grip => format!("How does {attacker} grip its weapon?"),
            Question::Pick => format!(
                "{attacker} attacks {target} at {:+} advantage. Which effect?",
                blow.advantage
            ),
            Question::Row => format!("{attacker} attacks {target}. Which row of the Burst table?"),
            Question::Splash(_) => format!("Which foe beside {target} is splashed?"),
            Question::Weapon { unit, target, .. } => {
                format!("What does {unit} attack {target} with?")
            }
            Question::Riposte => format!("What does {target} strike back with?"),
            Question::Hand(unit) => format!("Which hand does {unit} lose?"),
            Question::Break { victim, .. } => format!("Which of {victim}'s items breaks?"),
            Question::Limb { victim, .. } => format!("Which of {victim}'s limbs is restored?"),
            Question::Lower { by, .. } => {
                format!("Which of {}'s defences is {by} lower?", blow.victim)
            }
            Question::Hone(_) => "Which kind of weapon is masterwork for this battle?".to_owned(),
            Question::Form { unit, slot } => {
                format!("How does {unit} cast {}?", self.spell_name(self.known(unit, slot).0.spell))
            }
            Question::Origin(it) => format!("Whom does {} start from?", self.spell_name(it.spell)),
            Question::Target(it) => format!("Where is {} aimed?", self.spell_name(it.spell)),
            Question::Cover { casting, tile } => {
                format!("Which tiles round {tile} does {} cover?", self.spell_name(casting.spell))
            }
            Question::Equip { unit, .. } => format!("Which spell does {unit} equip?"),
            Question::Unequip { unit, .. } => {
                format!("Which spell does {unit} give up to make room?")
            }
            Question::Precast { unit, .. } => format!("Which buff does {unit} begin with?"),
            Question::Raise { left, .. } => format!("Which fallen ally is raised? {left} may try."),
            Question::Offer(frame) => {
                format!("{} may use {}.", frame.holder, self.about_ability(&frame))
            }
            Question::May(frame) | Question::Choose(frame) => {
                let is_choice = matches!(
                    self.library()[frame.ability].script.clauses[usize::from(frame.clause)].op,
                    Op::Choose(_)
                );
                let asks =
                    if is_choice { "Choose a unit for" } else { "Go on with the optional part of" };
                format!("{asks} {}'s {}.", frame.holder, self.about_ability(&frame))
            }
        }
    }
}
