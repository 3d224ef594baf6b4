//! A module's games, and one of them with its options.

use std::sync::Arc;

use pyo3::prelude::*;
use serde_json::json;
use turnback_ai::encoding::Layout;
use turnback_ai::{Course, Means};
use turnback_core::{Files, Problem, Seats};
use turnback_rules::{AnyVariant, Games};
use turnback_storage::Disk;

use crate::boundary::{bad_argument, is_interrupted, released};
use crate::episode::Episode;
use crate::online::{Ending, Guest};

/// The package uses only modules that have the same.
const INTERFACE: u32 = 1;

/// Gives a module its games.
pub fn fill(module: &Bound<PyModule>, list: fn(Means) -> Games) -> PyResult<()> {
    module.add("INTERFACE", INTERFACE)?;
    module.add("library", Library(list(Means { is_interrupted, ..turnback_runtime::MEANS })))
}

#[pyclass(frozen, module = "turnback._native")]
struct Library(Games);

#[pymethods]
impl Library {
    /// Those of the games, and of the folders that come with them.
    fn names(&self) -> Vec<String> {
        let folders = self
            .0
            .iter()
            .filter_map(|rules| rules.about().folders)
            .flat_map(|it| Disk.list(it.shipped));
        self.0.iter().map(|rules| rules.about().name.to_owned()).chain(folders).collect()
    }

    fn set_up(
        &self,
        py: Python,
        name: &str,
        mut choices: Vec<(String, String)>,
    ) -> PyResult<Setup> {
        let set_up = || {
            let (rules, folder) = self.0.meant(name, &Disk)?;
            choices.splice(..0, folder);
            Setup::of(rules.set_up(&choices, &Disk)?, choices)
        };
        released(py, || { set_up }().map_err(bad_argument))
    }

    /// Plays a round online. `seat` is given the lobby's game and options, and gives a setup and a policy.
    fn join(&self, py: Python, link: &str, name: String, seat: Py<PyAny>) -> PyResult<Ending> {
        released(py, || Guest { games: self.0.clone(), name, seat }.play(link))
    }
}

#[pyclass(frozen, module = "turnback._native")]
#[derive(Clone)]
pub(crate) struct Setup(pub(crate) Arc<Facts>);

pub(crate) struct Facts {
    pub(crate) variant: AnyVariant,
    pub(crate) choices: Vec<(String, String)>,
    pub(crate) layout: Arc<Layout>,
    pub(crate) shape: Vec<usize>,
    pub(crate) seats: u8,
}

impl Setup {
    fn of(variant: AnyVariant, choices: Vec<(String, String)>) -> Result<Self, Problem> {
        let layout = variant.layout()?;
        Ok(Self(Arc::new(Facts {
            shape: layout.shape(),
            seats: variant.seats(),
            variant,
            choices,
            layout,
        })))
    }
}

#[pymethods]
impl Setup {
    /// In JSON.
    fn describe(&self) -> String {
        let Facts { variant, layout, shape, seats, .. } = &*self.0;
        let rules = variant.rules();
        let seat_names: Vec<_> =
            Seats::all(*seats).iter().map(|it| rules.about().seat_name(it)).collect();
        let description = json!({
            "rules": rules.about().name,
            "title": variant.billing().title,
            "seat_names": seat_names,
            "is_real_time": rules.about().ticks_per_second.is_some(),
            "bots": variant.bots(),
            "opponent": variant.opponent(),
            "warning": variant.warning().map(|problem| format!("{problem:#}")),
            "layout": **layout,
            "shape": shape,
        });
        description.to_string()
    }

    /// A `human` among the players is a learner.
    fn episode(
        &self,
        py: Python,
        players: Vec<String>,
        rotates: bool,
        max_steps: u32,
        is_recorded: bool,
    ) -> PyResult<Episode> {
        released(py, || {
            let variant = &self.0.variant;
            let players = variant.cast(&players).map_err(bad_argument)?;
            let episode = variant.episode(Course { players, rotates, max_steps, is_recorded });
            Ok(Episode::new(self.clone(), episode.map_err(bad_argument)?))
        })
    }
}
