//! A store in an app that is no game: a shopping list whose prices are looked up on another thread,
//! and whose past can be returned to.

use std::collections::BTreeMap;

use turnback::store::{History, Reducer, Store, Travel};
use turnback::{Rejection, require};

/// Each item, with its price in cents once that is known.
#[derive(Clone, Debug, Default, PartialEq)]
struct List(BTreeMap<&'static str, Option<usize>>);

enum Edit {
    Add(&'static str),
    Priced(&'static str, usize),
}

struct LookUp(&'static str);

impl Reducer for List {
    type Action = Edit;
    type Effect = LookUp;

    fn reduce(&mut self, edit: Edit, effects: &mut Vec<LookUp>) -> Result<(), Rejection> {
        match edit {
            Edit::Add(item) => {
                require(!self.0.contains_key(item), "that is on the list already")?;
                self.0.insert(item, None);
                effects.push(LookUp(item));
            }
            Edit::Priced(item, cents) => {
                let price = self.0.get_mut(item).ok_or(Rejection::Stale)?;
                *price = Some(cents);
            }
        }
        Ok(())
    }
}

fn main() -> Result<(), Rejection> {
    let (store, effects) = Store::new(History::new(List::default()));

    // An effect asks the outside world for something, and what comes back is an action.
    let shop = store.project(|_| (), Travel::Do);
    std::thread::spawn(move || {
        while let Some(LookUp(item)) = effects.recv_blocking() {
            shop.dispatch(Edit::Priced(item, 45 * item.len())).ok();
        }
    });

    // The till sees the total and can add an item, and can do nothing else.
    let total = |history: &History<List>| history.now().0.values().copied().sum::<Option<usize>>();
    let till = store.project(total, |item| Travel::Do(Edit::Add(item)));
    let changes = till.subscribe();
    for item in ["bread", "tea"] {
        till.dispatch(item)?;
        while till.get().is_none() {
            changes.recv_blocking();
        }
    }
    assert_eq!(till.get(), Some(360));
    assert!(till.dispatch("tea").is_err());

    // Going back runs no effect.
    for step in (0..=store.state().last_step()).rev() {
        store.dispatch(Travel::Seek(step))?;
        println!("step {step}: {:?}", store.state().now());
    }
    assert_eq!(till.get(), Some(0));
    Ok(())
}

#[test]
fn it_runs() {
    assert_eq!(main(), Ok(()));
}
