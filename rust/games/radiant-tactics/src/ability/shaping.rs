//! The effects that change the attack being made.

use super::Frame;
use super::meaning::Shaping;
use crate::Play;
use crate::terms::Defence;

impl Play<'_> {
    pub fn shape(&mut self, shaping: &Shaping, amount: u8, frame: &Frame) {
        let others = match shaping {
            Shaping::Spread(_, who) => self.pick_out(who, frame),
            _ => Default::default(),
        };
        let Some(blow) = self.state.sequences.last_mut().and_then(|it| it.blow.as_mut()) else {
            return;
        };
        let changes = &mut blow.changes;
        match *shaping {
            Shaping::Halve(defence) => {
                changes.halvings[defence.index()] =
                    changes.halvings[defence.index()].saturating_add(1)
            }
            Shaping::Double(defence) => changes.doubled |= defence,
            Shaping::Undouble(defence) => changes.doubled -= defence,
            Shaping::Lower(defence, _) => self.lower_save(defence, amount),
            Shaping::Treat(defence, _) => {
                let most = &mut changes.at_most[defence.index()];
                *most = Some(most.map_or(amount, |most| most.min(amount)));
            }
            Shaping::Raise(defence, _) => {
                changes.at_least[defence.index()] = changes.at_least[defence.index()].max(amount)
            }
            Shaping::Forbid(defence) => changes.forbidden |= defence,
            Shaping::Reroll(defences) => changes.hindered |= defences,
            Shaping::Favor(defence) => changes.favored |= defence,
            Shaping::Only(defence) => changes.only = Some(defence.into()),
            Shaping::WillFor(defence) => changes.will_for |= defence,
            Shaping::HalveCover => changes.half_cover = true,
            Shaping::Add(condition, _) if blow.stacks(condition) > 0 => blow.add(condition, amount),
            Shaping::DoubleStacks(condition) => blow.add(condition, blow.stacks(condition)),
            Shaping::DoubleFirst => {
                if let Some(&(condition, stacks)) = blow.effects.first() {
                    blow.add(condition, stacks);
                }
            }
            Shaping::Replace(old, new) if blow.stacks(old) > 0 => {
                blow.effects.retain(|effect| effect.0 != old);
                blow.add(new, 1);
            }
            Shaping::Pierce(_) => blow.pierce = blow.pierce.max(amount),
            Shaping::Splash => blow.splashes |= !blow.bystander,
            Shaping::BreakOnBlock => blow.breaks = true,
            Shaping::Straight => blow.scatters_straight = true,
            Shaping::Spread(condition, _) if blow.stacks(condition) > 0 => {
                blow.spreading |= condition;
                blow.spread_to |= others;
            }
            Shaping::Add(..) | Shaping::Replace(..) | Shaping::Spread(..) => {}
        }
    }

    pub fn lower_save(&mut self, defence: Defence, by: u8) {
        let lowered = &mut self.blow_mut().changes.lowered[defence.index()];
        *lowered = lowered.saturating_add(by);
    }
}
