//! The pages. Each holds a projection of the store: what it shows, and what it may ask for.

mod game;
mod help;
mod hint;
mod home;
mod lab;
mod online;
mod settings;
mod setup;
mod studio;
mod visit;
mod workshop;

pub(crate) use game::GamePage;
pub(crate) use home::HomePage;
pub(crate) use lab::LabPage;
pub(crate) use online::OnlinePage;
pub(crate) use settings::SettingsPage;
pub(crate) use setup::SetupPage;
pub(crate) use studio::StudioPage;
use turnback_core::Projection;
pub(crate) use visit::VisitPage;
pub(crate) use workshop::WorkshopPage;

/// Dispatches what the user asked for in this frame, if anything. A page offers only what makes
/// sense, so a refusal means that the state moved on since it was drawn.
fn ask<V: 'static, A: 'static>(projection: &Projection<V, A>, wish: Option<A>) {
    if let Some(action) = wish {
        projection.dispatch(action).ok();
    }
}
