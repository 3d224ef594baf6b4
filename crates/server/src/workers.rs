//! Threads for a game's own code, which may take any time. A job queues only with jobs of about its
//! cost, and the dearer a lane is, the lower is its threads' priority. A job that takes far longer
//! than was expected keeps its thread, and the lane gets another.

use std::collections::VecDeque;
use std::num::NonZero;
use std::sync::{Arc, Once};
use std::time::{Duration, Instant};

use parking_lot::{Condvar, Mutex, MutexGuard};
use tokio::sync::oneshot;
use turnback_core::catch_panic;

use crate::system::{Thread, time_spent};

/// For each lane but the last, the most that a job in it should cost.
const BOUNDS: [Duration; 4] = [
    Duration::from_millis(1),
    Duration::from_millis(10),
    Duration::from_millis(100),
    Duration::from_secs(1),
];
const NICENESS: [i32; 5] = [0, 6, 12, 16, 19];
/// A job has overrun once it has taken this many times its lane's bound.
const LEEWAY: u32 = 5;
/// Every surprise begins in the first lane, and a few at once must not fill it.
const FIRST_LANE_THREADS: usize = 8;
/// Roughly what it takes to make a setup or a match from a byte of text.
const COST_PER_BYTE: Duration = Duration::from_nanos(100);

pub(crate) struct Workers([Lane; NICENESS.len()]);

/// The processor's time that the next job of some kind is expected to take.
#[derive(Clone, Copy, Default)]
pub(crate) struct Cost(Duration);

struct Lane {
    niceness: i32,
    threads: usize,
    staffed: Once,
    queue: Arc<Queue>,
}

#[derive(Default)]
struct Queue {
    waiting: Mutex<Waiting>,
    bell: Condvar,
}

#[derive(Default)]
struct Waiting {
    jobs: VecDeque<Job>,
    is_closed: bool,
}

struct Job {
    work: Box<dyn FnOnce() + Send>,
    stage: Arc<Mutex<Stage>>,
}

#[derive(Clone, Copy)]
enum Stage {
    Queued,
    Running(Thread, Instant),
    /// Its thread is no longer the lane's, and ends with it.
    SetAside(Thread, Instant),
    Over,
}

/// Whoever waits for a job watches it too.
struct Watch<'a> {
    lane: &'a Lane,
    stage: Arc<Mutex<Stage>>,
    has_result: bool,
}

impl Cost {
    pub(crate) fn of_reading(bytes: usize) -> Self {
        Self(COST_PER_BYTE * bytes as u32)
    }

    /// Even with no text, that is dearer than a move.
    pub(crate) fn of_opening(bytes: usize) -> Self {
        Self(BOUNDS[0] * 2 + Self::of_reading(bytes).0)
    }

    fn lane(self) -> usize {
        BOUNDS.partition_point(|&bound| bound < self.0)
    }

    /// A dear job is forgiven over the next few.
    fn learn(&mut self, spent: Duration) {
        self.0 = spent.max(self.0 / 4);
    }
}

impl Workers {
    pub(crate) fn new() -> Self {
        let cores = std::thread::available_parallelism().map_or(1, NonZero::get);
        Self(NICENESS.map(|niceness| {
            let threads = if niceness == 0 { cores.max(FIRST_LANE_THREADS) } else { cores };
            Lane { niceness, threads, staffed: Once::new(), queue: Arc::default() }
        }))
    }

    /// Does some work, and corrects its cost. It fails with the message of a panic.
    pub(crate) async fn run<T: Send + 'static>(
        &self,
        cost: &mut Cost,
        work: impl FnOnce() -> T + Send + 'static,
    ) -> Result<T, String> {
        let (done, mut result) = oneshot::channel();
        let timed = move || {
            let before = time_spent();
            let outcome = catch_panic(work);
            done.send((outcome, time_spent().saturating_sub(before))).ok();
        };
        let mut rank = cost.lane();
        let mut watch = self.0[rank].enqueue(Box::new(timed));
        // Waking a thread costs more than a move, so the other tasks that are ready add theirs first.
        tokio::task::yield_now().await;
        watch.call_a_thread();
        let finished = loop {
            let Some(patience) = BOUNDS.get(rank).map(|&bound| bound * LEEWAY) else {
                break result.await;
            };
            match tokio::time::timeout(patience, &mut result).await {
                Ok(finished) => break finished,
                Err(_) if watch.set_aside_after(patience, NICENESS[rank + 1]) => rank += 1,
                Err(_) => {}
            }
        };
        watch.has_result = true;
        let (outcome, spent) = finished.map_err(|error| error.to_string())?;
        cost.learn(spent);
        outcome
    }
}

impl Lane {
    fn enqueue(&self, work: Box<dyn FnOnce() + Send>) -> Watch<'_> {
        self.staffed.call_once(|| (0..self.threads).for_each(|_| _ = self.hire()));
        let stage = Arc::new(Mutex::new(Stage::Queued));
        self.queue.waiting.lock().jobs.push_back(Job { work, stage: stage.clone() });
        Watch { lane: self, stage, has_result: false }
    }

    /// Says whether the system had another thread to give.
    fn hire(&self) -> bool {
        let queue = self.queue.clone();
        let niceness = self.niceness;
        let serve = move || {
            let thread = Thread::current();
            thread.lower(niceness);
            while queue.next().is_some_and(|job| job.run_on(thread)) {}
        };
        let hired = std::thread::Builder::new().name("worker".to_owned()).spawn(serve);
        hired.inspect_err(|error| tracing::error!(%error, "no thread could be started")).is_ok()
    }
}

impl Drop for Lane {
    fn drop(&mut self) {
        self.queue.waiting.lock().is_closed = true;
        self.queue.bell.notify_all();
    }
}

impl Queue {
    fn next(&self) -> Option<Job> {
        let mut waiting = self.waiting.lock();
        self.bell.wait_while(&mut waiting, |it| it.jobs.is_empty() && !it.is_closed);
        waiting.jobs.pop_front()
    }
}

impl Job {
    /// Says whether the thread is still its lane's.
    fn run_on(self, thread: Thread) -> bool {
        let mut stage = self.stage.lock();
        if let Stage::Queued = *stage {
            *stage = Stage::Running(thread, Instant::now());
            MutexGuard::unlocked(&mut stage, self.work);
        }
        !matches!(std::mem::replace(&mut *stage, Stage::Over), Stage::SetAside(..))
    }
}

impl Watch<'_> {
    fn call_a_thread(&self) {
        if let Stage::Queued = *self.stage.lock() {
            self.lane.queue.bell.notify_one();
        }
    }

    /// Lowers the job's priority if it has been running for so long, and says whether it did.
    fn set_aside_after(&self, patience: Duration, niceness: i32) -> bool {
        let mut stage = self.stage.lock();
        let (Stage::Running(thread, since) | Stage::SetAside(thread, since)) = *stage else {
            return false;
        };
        let is_due = since.elapsed() >= patience
            && (matches!(*stage, Stage::SetAside(..)) || self.lane.hire());
        if is_due {
            *stage = Stage::SetAside(thread, since);
            thread.lower(niceness);
        }
        is_due
    }
}

/// A job that nobody waits for is not begun, or is left to run when nothing else does.
impl Drop for Watch<'_> {
    fn drop(&mut self) {
        if self.has_result {
            return;
        }
        let mut stage = self.stage.lock();
        if let Stage::Queued = *stage {
            *stage = Stage::Over;
        }
        drop(stage);
        self.set_aside_after(Duration::ZERO, NICENESS[BOUNDS.len()]);
    }
}

#[cfg(test)]
mod tests {
    use std::sync::mpsc;

    use tokio::task::JoinSet;

    use super::*;

    #[tokio::test]
    async fn jobs_that_do_not_end_leave_the_lane_to_the_rest() {
        let workers = Arc::new(Workers::new());
        let mut stuck = JoinSet::new();
        let mut holds = Vec::new();
        for _ in 0..3 * workers.0[0].threads {
            let (hold, gate) = mpsc::channel::<()>();
            let workers = workers.clone();
            holds.push(hold);
            stuck
                .spawn(async move { workers.run(&mut Cost::default(), move || gate.recv()).await });
        }
        tokio::task::yield_now().await;
        assert_eq!(workers.run(&mut Cost::default(), || 7).await, Ok(7));
        assert!(stuck.try_join_next().is_none());
        drop(holds);
        assert!(stuck.join_all().await.iter().all(Result::is_ok));
    }

    #[tokio::test]
    async fn a_panic_is_the_jobs_alone() {
        let workers = Workers::new();
        let failed = workers.run(&mut Cost::default(), || panic!("a bug")).await;
        assert!(failed.is_err_and(|message: String| message.contains("a bug")));
        assert_eq!(workers.run(&mut Cost::default(), || 7).await, Ok(7));
    }

    #[test]
    fn a_dear_job_sends_the_next_ones_to_a_slow_lane_and_cheap_ones_bring_them_back() {
        let mut cost = Cost::default();
        let lanes = [2000, 0, 0, 0, 0, 0, 0].map(|millis| {
            cost.learn(Duration::from_millis(millis));
            cost.lane()
        });
        assert_eq!(lanes, [4, 3, 3, 2, 1, 1, 0]);
    }
}
