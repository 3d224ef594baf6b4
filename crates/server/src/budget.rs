//! The memory that the matches take, and which of them must leave it. It only keeps the books.

use std::collections::BTreeMap;

use tokio::time::Instant;

use crate::callers::Caller;

pub(crate) struct Budget {
    limit: usize,
    used: usize,
    accounts: BTreeMap<String, Account>,
    /// How many matches have each setup, which is paid for once.
    sharers: BTreeMap<Shared, usize>,
}

/// What one match takes.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct Account {
    /// Who has made it, unless it was loaded.
    pub(crate) maker: Option<Caller>,
    pub(crate) setup: Shared,
    pub(crate) own_bytes: usize,
    /// Since when nobody is in it.
    pub(crate) idle_since: Option<Instant>,
}

/// Memory that several matches may have in common.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Shared {
    pub(crate) id: u64,
    pub(crate) bytes: usize,
}

impl Budget {
    pub(crate) fn new(limit: usize) -> Self {
        Self { limit, used: 0, accounts: BTreeMap::new(), sharers: BTreeMap::new() }
    }

    pub(crate) fn used(&self) -> usize {
        self.used
    }

    /// Says whether a new match fits, once those that it adds to `leaving` have left. The last quarter
    /// is for matches to grow and return in, and a caller who has an eighth gets none of the last half.
    pub(crate) fn admit(
        &mut self,
        code: &str,
        account: Account,
        leaving: &mut Vec<String>,
    ) -> bool {
        self.enter(code, Account { idle_since: None, ..account });
        let half = self.limit / 2;
        let is_greedy = self.used > half && self.held_by(account.maker) > self.limit / 8;
        let ceiling = if is_greedy { half } else { half + half / 2 };
        // One that could never fit must not empty the server first.
        let can_fit = account.own_bytes + account.setup.bytes <= ceiling;
        if can_fit {
            self.thin_out(ceiling, Self::longest_idle, leaving);
        }
        let fits = can_fit && self.used <= ceiling;
        if !fits {
            self.forget(code);
        }
        fits
    }

    /// Whether a match that there is may have another setup: if a new one with that would fit.
    pub(crate) fn has_room_for(
        &mut self,
        maker: Caller,
        setup: Shared,
        leaving: &mut Vec<String>,
    ) -> bool {
        const NO_CODE: &str = "";
        let account = Account { maker: Some(maker), setup, own_bytes: 0, idle_since: None };
        let fits = self.admit(NO_CODE, account, leaving);
        self.forget(NO_CODE);
        fits
    }

    /// Takes a match's new weight, and adds to `leaving` those that must make room for it.
    pub(crate) fn revise(&mut self, code: &str, account: Account, leaving: &mut Vec<String>) {
        self.enter(code, account);
        self.thin_out(self.limit, |it| it.longest_idle().or_else(|| it.heaviest()), leaving);
    }

    pub(crate) fn forget(&mut self, code: &str) {
        let Some(Account { setup, own_bytes, .. }) = self.accounts.remove(code) else { return };
        self.used -= own_bytes;
        let sharers = self.sharers.entry(setup).or_default();
        *sharers -= 1;
        if *sharers == 0 {
            self.sharers.remove(&setup);
            self.used -= setup.bytes;
        }
    }

    fn enter(&mut self, code: &str, account: Account) {
        self.forget(code);
        self.used += account.own_bytes;
        let sharers = self.sharers.entry(account.setup).or_default();
        *sharers += 1;
        if *sharers == 1 {
            self.used += account.setup.bytes;
        }
        self.accounts.insert(code.to_owned(), account);
    }

    fn thin_out(
        &mut self,
        ceiling: usize,
        next: impl Fn(&Self) -> Option<&String>,
        leaving: &mut Vec<String>,
    ) {
        while self.used > ceiling
            && let Some(code) = next(self).cloned()
        {
            self.forget(&code);
            leaving.push(code);
        }
    }

    fn weight(&self, account: &Account) -> usize {
        account.own_bytes + account.setup.bytes / self.sharers[&account.setup]
    }

    fn held_by(&self, maker: Option<Caller>) -> usize {
        self.accounts.values().filter(|it| it.maker == maker).map(|it| self.weight(it)).sum()
    }

    fn longest_idle(&self) -> Option<&String> {
        let idle = self.accounts.iter().filter_map(|(code, it)| Some((it.idle_since?, code)));
        idle.min().map(|(_, code)| code)
    }

    fn heaviest(&self) -> Option<&String> {
        self.accounts.iter().max_by_key(|(_, it)| self.weight(it)).map(|(code, _)| code)
    }
}

#[cfg(test)]
mod tests {
    use std::net::IpAddr;
    use std::time::Duration;

    use super::*;

    /// They all share a setup of 100.
    fn in_use(maker: u8, own_bytes: usize) -> Account {
        let maker = Some(IpAddr::from([192, 0, 2, maker]).into());
        Account { maker, setup: Shared { id: 0, bytes: 100 }, own_bytes, idle_since: None }
    }

    fn idle(seconds: u64, own_bytes: usize) -> Account {
        let idle_since = Some(Instant::now() + Duration::from_secs(seconds));
        Account { idle_since, ..in_use(0, own_bytes) }
    }

    #[test]
    fn a_setup_is_paid_for_once_until_its_last_match_has_left() {
        let mut budget = Budget::new(1000);
        for code in ["a", "b", "b"] {
            budget.revise(code, in_use(1, 10), &mut Vec::new());
        }
        assert_eq!(budget.used(), 120);
        let after = ["a", "b"].map(|code| {
            budget.forget(code);
            budget.used()
        });
        assert_eq!(after, [110, 0]);
    }

    #[test]
    fn idle_matches_leave_first_and_then_the_heaviest() {
        let mut budget = Budget::new(1000);
        let mut leaving = Vec::new();
        budget.revise("heavy", in_use(1, 600), &mut leaving);
        budget.revise("idle", idle(9, 100), &mut leaving);
        budget.revise("long idle", idle(0, 100), &mut leaving);
        budget.revise("growing", in_use(2, 150), &mut leaving);
        assert_eq!(leaving, ["long idle"]);
        budget.revise("growing", in_use(2, 350), &mut leaving);
        assert_eq!(leaving, ["long idle", "idle", "heavy"]);
    }

    #[test]
    fn a_new_match_turns_nobody_out_and_one_caller_cannot_take_all_the_room() {
        let mut budget = Budget::new(1000);
        let mut leaving = Vec::new();
        budget.revise("idle", idle(0, 100), &mut leaving);
        assert!(!budget.admit("huge", in_use(3, 800), &mut leaving) && leaving.is_empty());
        let mut admit = |code, maker, bytes| budget.admit(code, in_use(maker, bytes), &mut leaving);
        assert!(admit("a", 1, 350));
        assert!(!admit("b", 1, 90));
        assert!(admit("c", 2, 50) && admit("d", 3, 50));
        assert_eq!(leaving, ["idle"]);
    }
}
