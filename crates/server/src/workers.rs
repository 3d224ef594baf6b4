//! Threads for a game's own code, which may take any time. A job queues only with jobs of about its
//! cost, and the dearer a lane is, the lower is its threads' priority. A job that takes far longer
//! than was expected keeps its thread, and the lane gets another.

use std::collections::VecDeque;
use std::num::NonZero;
use std::sync::Arc;
use std::time::{Duration, Instant};

use parking_lot::{Mutex, MutexGuard};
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
    /// How many threads work on its queue as a rule, and how many once a job has had to wait.
    usual_threads: usize,
    max_threads: usize,
    crew: Arc<Mutex<Crew>>,
}

#[derive(Default)]
struct Crew {
    jobs: VecDeque<Job>,
    awake: usize,
    /// The last to fall asleep is the first to be woken, as its caches are warm.
    asleep: Vec<std::thread::Thread>,
    is_dismissed: bool,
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
    pub(crate) const OF_A_HINT: Self = Self(BOUNDS[3]);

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
            let max_threads = if niceness == 0 { cores.max(FIRST_LANE_THREADS) } else { cores };
            Lane { niceness, usual_threads: cores, max_threads, crew: Arc::default() }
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
        let finished = loop {
            let Some(patience) = BOUNDS.get(rank).map(|&bound| bound * LEEWAY) else {
                break result.await;
            };
            match tokio::time::timeout(patience, &mut result).await {
                Ok(finished) => break finished,
                Err(_) if watch.set_aside_after(patience, NICENESS[rank + 1]) => rank += 1,
                Err(_) => watch.hurry(),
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
        let stage = Arc::new(Mutex::new(Stage::Queued));
        self.crew.lock().jobs.push_back(Job { work, stage: stage.clone() });
        self.call_one(self.usual_threads);
        Watch { lane: self, stage, has_result: false }
    }

    /// Wakes or starts a thread, if there is work for it and fewer than so many are awake.
    fn call_one(&self, threads: usize) {
        let mut crew = self.crew.lock();
        if crew.awake >= threads || crew.jobs.is_empty() {
            return;
        }
        crew.awake += 1;
        let sleeper = crew.asleep.pop();
        drop(crew);
        if let Some(sleeper) = sleeper {
            return sleeper.unpark();
        }
        let crew = self.crew.clone();
        let niceness = self.niceness;
        let worker = std::thread::Builder::new().name("worker".to_owned());
        if let Err(error) = worker.spawn(move || work(&crew, niceness)) {
            tracing::error!(%error, "no thread could be started");
            self.crew.lock().awake -= 1;
        }
    }

    /// Goes on without a thread that has been set aside.
    fn replace_one(&self) {
        self.crew.lock().awake -= 1;
        self.call_one(self.max_threads);
    }
}

impl Drop for Lane {
    fn drop(&mut self) {
        let mut crew = self.crew.lock();
        crew.is_dismissed = true;
        crew.asleep.drain(..).for_each(|sleeper| sleeper.unpark());
    }
}

/// The life of a lane's thread.
fn work(crew: &Mutex<Crew>, niceness: i32) {
    let thread = Thread::current();
    thread.lower(niceness);
    let sleeper = std::thread::current();
    let mut crew = crew.lock();
    while !crew.is_dismissed {
        if let Some(job) = crew.jobs.pop_front() {
            if MutexGuard::unlocked(&mut crew, || job.run_on(thread)) {
                continue;
            }
            return;
        }
        crew.awake -= 1;
        crew.asleep.push(sleeper.clone());
        // Parking may end for no reason.
        while crew.asleep.iter().any(|it| it.id() == sleeper.id()) {
            MutexGuard::unlocked(&mut crew, std::thread::park);
        }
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
    /// Calls one more thread, if the job has not been begun.
    fn hurry(&self) {
        if let Stage::Queued = *self.stage.lock() {
            self.lane.call_one(self.lane.max_threads);
        }
    }

    /// Lowers the job's priority if it has been running for so long, and says whether it did.
    fn set_aside_after(&self, patience: Duration, niceness: i32) -> bool {
        let mut stage = self.stage.lock();
        let (Stage::Running(thread, since) | Stage::SetAside(thread, since)) = *stage else {
            return false;
        };
        if since.elapsed() < patience {
            return false;
        }
        if let Stage::Running(..) = std::mem::replace(&mut *stage, Stage::SetAside(thread, since)) {
            self.lane.replace_one();
        }
        thread.lower(niceness);
        true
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
        for _ in 0..3 * workers.0[0].max_threads {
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
