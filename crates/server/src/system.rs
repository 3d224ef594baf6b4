//! What the server asks of the operating system, where that has it.

pub(crate) use threads::{Thread, time_spent};

/// How many files the process may have open, once it has asked for so many.
#[cfg(unix)]
pub(crate) fn ask_for_files(wanted: u64) -> u64 {
    use rustix::process::{Resource, Rlimit, getrlimit, setrlimit};
    let limit = getrlimit(Resource::Nofile);
    let allowed = limit.current.unwrap_or(wanted);
    let raised = wanted.min(limit.maximum.unwrap_or(wanted));
    let is_raised = raised > allowed
        && setrlimit(Resource::Nofile, Rlimit { current: Some(raised), ..limit }).is_ok();
    if is_raised { raised } else { allowed.min(wanted) }
}

#[cfg(not(unix))]
pub(crate) fn ask_for_files(wanted: u64) -> u64 {
    wanted
}

#[cfg(target_os = "linux")]
mod threads {
    use std::time::Duration;

    use rustix::process::{Pid, getpid, getpriority_process, setpriority_process};
    use rustix::time::{ClockId, clock_gettime};

    #[derive(Clone, Copy)]
    pub(crate) struct Thread(Pid);

    impl Thread {
        pub(crate) fn current() -> Self {
            Self(rustix::thread::gettid())
        }

        /// Puts it so many steps below the main thread. It cannot be raised again.
        pub(crate) fn lower(self, niceness: i32) {
            let usual = getpriority_process(Some(getpid())).unwrap_or_default();
            setpriority_process(Some(self.0), usual + niceness).ok();
        }
    }

    /// The processor's time that this thread has had.
    pub(crate) fn time_spent() -> Duration {
        clock_gettime(ClockId::ThreadCPUTime).try_into().unwrap_or_default()
    }
}

/// Elsewhere all threads are equal, and the wall's clock stands for the processor's.
#[cfg(not(target_os = "linux"))]
mod threads {
    use std::sync::LazyLock;
    use std::time::{Duration, Instant};

    #[derive(Clone, Copy)]
    pub(crate) struct Thread;

    impl Thread {
        pub(crate) fn current() -> Self {
            Self
        }

        #[expect(clippy::unused_self, reason = "Linux needs it")]
        pub(crate) fn lower(self, _niceness: i32) {}
    }

    pub(crate) fn time_spent() -> Duration {
        static START: LazyLock<Instant> = LazyLock::new(Instant::now);
        START.elapsed()
    }
}
