use std::pin::pin;
use std::task::{Context, Poll, Wake, Waker};
use std::thread;

use super::*;
use crate::require;

/// Keeps each number but 0, and asks for its double as an effect.
#[derive(Clone, Default)]
struct Numbers(Vec<u32>);

impl Reducer for Numbers {
    type Action = u32;
    type Effect = u32;

    fn reduce(&mut self, number: u32, effects: &mut Vec<u32>) -> Result<(), Rejection> {
        effects.push(number * 2);
        require(number != 0, "no zeros")?;
        self.0.push(number);
        Ok(())
    }
}

struct OnWake<F>(F);

impl<F: Fn()> Wake for OnWake<F> {
    fn wake(self: Arc<Self>) {
        self.0();
    }
}

/// Polls as an async task would, leaving `on_wake` to be called by the next notification.
fn poll(inbox: &mut Subscription, on_wake: impl Fn() + Send + Sync + 'static) -> Poll<Option<()>> {
    let waker = Waker::from(Arc::new(OnWake(on_wake)));
    pin!(inbox.recv()).poll(&mut Context::from_waker(&waker))
}

#[test]
fn a_state_that_was_handed_out_never_changes() {
    let (store, _) = Store::new(Numbers::default());
    let before = store.state();
    store.dispatch(1).unwrap();
    assert_eq!((&before.0[..], &store.state().0[..]), (&[][..], &[1][..]));
}

#[test]
fn a_refusal_reaches_its_sender_alone() {
    let (store, effects) = Store::new(Numbers::default());
    let subscription = store.subscribe();
    assert_eq!(store.dispatch(0), Err("no zeros".into()));
    assert_eq!((subscription.try_recv(), effects.try_recv()), (None, None));
}

#[test]
fn a_dispatch_from_a_subscriber_waits_its_turn() {
    let (store, _) = Store::new(Numbers::default());
    let (mut subscription, inner) = (store.subscribe(), store.clone());
    assert!(poll(&mut subscription, move || inner.dispatch(2).unwrap()).is_pending());
    store.dispatch(1).unwrap();
    assert_eq!(store.state().0, [1, 2]);
}

#[test]
fn a_slow_subscriber_stalls_nobody_and_is_woken_once() {
    let (store, _) = Store::new(Numbers::default());
    let slow = store.subscribe();
    (1..=1000).try_for_each(|number| store.dispatch(number)).unwrap();
    assert_eq!((slow.try_recv(), slow.try_recv()), (Some(()), None));
}

#[test]
fn dead_subscribers_do_not_pile_up() {
    let (store, _) = Store::new(Numbers::default());
    (0..100).for_each(|_| drop(store.subscribe()));
    store.dispatch(1).unwrap();
    assert_eq!(store.0.current.lock().subscribers.len(), 1);
}

#[test]
#[expect(clippy::disallowed_methods, reason = "it takes threads to race")]
fn racing_actions_all_count_and_their_effects_keep_their_order() {
    let (store, effects) = Store::new(Numbers::default());
    let subscription = store.subscribe();
    thread::scope(|threads| {
        for first in [1, 501] {
            let store = &store;
            threads.spawn(move || (first..first + 500).try_for_each(|n| store.dispatch(n)));
        }
        // This would wait for ever if the last change went unannounced.
        while store.state().0.len() < 1000 {
            subscription.recv_blocking();
        }
    });
    let halves: Vec<_> = std::iter::from_fn(|| effects.try_recv()).map(|n| n / 2).collect();
    assert_eq!(halves, store.state().0);
}

#[test]
fn a_waiting_task_is_woken_when_the_store_is_gone() {
    let (store, _) = Store::new(Numbers::default());
    let mut subscription = store.subscribe();
    let (wake, woken) = unbounded();
    assert!(poll(&mut subscription, move || wake.send(()).unwrap()).is_pending());
    drop(store);
    assert_eq!((woken.len(), poll(&mut subscription, || ())), (1, Poll::Ready(None)));
}

#[test]
fn projections_map_state_down_and_actions_up_through_each_other() {
    let (store, _) = Store::new(Numbers::default());
    let tens = store.project(|numbers| numbers.0.iter().sum::<u32>(), |n: u32| n * 10);
    let words = tens.project(u32::to_string, |word: &str| word.len() as u32);
    let subscription = words.subscribe();
    words.dispatch("four").unwrap();
    assert_eq!((words.get().as_str(), subscription.try_recv()), ("40", Some(())));
    assert_eq!(words.dispatch(""), Err("no zeros".into()));
}
