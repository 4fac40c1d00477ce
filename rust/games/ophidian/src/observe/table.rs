//! The Wave, the players, and the cards in play and in hand.

use lanista_core::observe::numbered;
use lanista_core::{Seat, features};

use super::cards::{Summary, Whole};
use super::known;
use super::pending::Roles;
use crate::Look;
use crate::ability::{Right, Stat};
use crate::content::{CardId, Kind, Sign};
use crate::piles::Pile;
use crate::state::{Phase, Pool};
use crate::thing::{MAX_SEATS, Thing};

impl Look<'_> {
    /// A seat's Deck and what it has put under cards unseen, which it cannot tell apart.
    fn undrawn(self, seat: Seat) -> impl Iterator<Item = CardId> {
        let piles = [Pile::Top, Pile::Deck, Pile::Bottom].map(|it| self.state[seat].piles.get(it));
        let under = self.state.under.iter().filter(move |it| it.owner == seat).map(|it| &it.held);
        let unseen = under.filter(move |held| !held.known().contains(seat));
        piles.into_iter().flatten().chain(unseen).filter_map(known)
    }
}

features! {
    pub Wave(look: Look<'_>, me: Seat) with {
        let (state, deed, attack) =
            (look.state, &look.state.work.deed, look.state.work.attacks.last());
    } {
        one_of("phase", Phase::NAMES) => state.phase.index(),
        number("wave", 8) => state.wave,
        number("passes in a row", 8) => state.passes,
        number("actions in this wave", 100) => state.actions,
        one_of("action", Sign::NAMES) => deed.sign.index(),
        flag("action is a pass") => deed.is_pass,
        flag("action cannot be roared") => deed.cannot_be_roared,
        number("attacks in progress", 4) => state.work.attacks.len(),
        flag("attack is mine") => attack.is_some_and(|it| it.seat == me),
        flag("attack is covered") => attack.is_some_and(|it| it.is_covered),
        flag("attack is intercepted") => attack.is_some_and(|it| it.is_intercepted),
        flag("attack is cancelled") => attack.is_some_and(|it| it.is_cancelled),
        flag("attack has struck") => attack.is_some_and(|it| it.has_struck),
        flag("shield is declined") => attack.is_some_and(|it| it.declines_shield),
        amounts("my undrawn cards", Kind::NAMES.split_at(Kind::Minion.index()).1, 40) => look
            .undrawn(me)
            .filter_map(|card| look.game.card(card).kind.index().checked_sub(Kind::Minion.index()))
            .map(|kind| (kind, 1)),
    }

    pub Player(look: Look<'_>, seat: Seat, me: Seat, roles: &Roles) with {
        let (state, player, thing) = (look.state, &look.state[seat], Thing::player(seat));
    } {
        flag("in the match") => true,
        flag("me") => seat == me,
        flag("has momentum") => state.momentum == seat,
        flag("opened") => state.opener == seat,
        flag("crowd favorite") => look.favorite() == Some(seat),
        amounts("", Pool::NAMES, 20) => player.pools.into_iter().enumerate(),
        number("unclaimed vp", 20) => player.unclaimed,
        number("hand", 15) => player.piles.len(Pile::Hand),
        number("deck", 60) => player.piles.deck_len(),
        number("discard pile", 60) => player.piles.len(Pile::Discard),
        number("reinforcements", 3) => player.stack.len(),
        number("funeral pyre", 7) => player.pyre.len(),
        number("gladiators", 4) => (state.of(seat) & state.gladiators).len(),
        number("max hand size", 15) => look.stat(thing, Stat::HandSize),
        number("change in play costs", 6) => look.bonus(thing, Stat::Cost),
        flag("asked about") => roles.asked.contains(thing),
        flag("target or chosen") => roles.targets.contains(thing),
    }

    pub Piece(look: Look<'_>, piece: Thing, me: Seat, roles: &Roles) with {
        let (state, card) = (look.state, &look.state[piece]);
        let (stat, bonus) = (|stat| look.stat(piece, stat), |stat| look.bonus(piece, stat));
    } {
        flag("mine") => card.controller == me,
        one_of("controller", numbered(MAX_SEATS)) => usize::from(card.controller),
        flag("gladiator") => state.gladiators.contains(piece),
        number("1 + host's row", 60) => card.host.map_or(0, |host| host.index() + 1),
        flag("in the action field") => state.in_action.contains(piece),
        flag("set") => state.set.contains(piece),
        flag("raging") => state.raging.contains(piece),
        number("level", 4) => look.face(piece).level,
        number("wounds", 20) => card.wounds,
        number("counters and cards under it", 6) =>
            usize::from(card.counters) + state.under.iter().filter(|it| it.cover == piece).count(),
        number("life", 20) => stat(Stat::Life),
        number("rage", 20) => stat(Stat::Rage),
        number("attack", 10) => stat(Stat::Attack),
        number("defense", 10) => stat(Stat::Defense),
        number("shield", 6) => stat(Stat::Shield),
        number("worth", 6) => stat(Stat::Vp),
        number("maintain cost", 6) => stat(Stat::Maintain),
        number("change in attack damage dealt", 6) => bonus(Stat::Deals) + bonus(Stat::DealsAttack),
        number("change in attack damage taken", 6) =>
            bonus(Stat::Takes) + bonus(Stat::TakesAttack)
                - bonus(Stat::Ward) - bonus(Stat::WardAttack),
        flag("cannot attack") => look.not_forbidden(Right::Attack, piece.into()).is_empty(),
        flag("has used an ability") => card.used != [0; 3],
        flag("asked about") => roles.asked.contains(piece),
        flag("attacker or user") => roles.sources.contains(piece),
        flag("defender or target") => roles.targets.contains(piece),
        part::<Summary>("") => |row| {
            if look.having(Stat::Blank, piece.into()).is_empty() {
                look.game.sheets.faces(card.card).copy(row, card.face);
            }
        },
    }

    pub InHand(look: Look<'_>, card: CardId, provided: u64, is_asked: bool) {
        flag("asked about") => is_asked,
        flag("disciplines met") => look.game.card(card).requires & !provided == 0,
        part::<Whole>("") => |row| look.game.sheets.cards.copy(row, card.0),
    }
}
