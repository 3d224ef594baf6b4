//! What characters look for in rooms. A crowded room is searched once in a turn, and not once for
//! each of its crowd.

use std::cell::RefCell;
use std::collections::BTreeMap;

use smallvec::SmallVec;

use crate::Sort;
use crate::atlas::Id;
use crate::scene::Scene;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Sought {
    Exit,
    Weapon,
    /// Someone who is hostile to the player.
    Foe,
}

impl Sought {
    fn fits(self, scene: Scene, id: Id) -> bool {
        match self {
            Self::Exit => scene.prospect(id).is_some(),
            Self::Weapon => scene.atlas[id].impact < 0 && scene.atlas[id].sort != Sort::Character,
            Self::Foe => scene.is_alive(id) && scene.state(id).trust < 0,
        }
    }
}

/// In list order.
type Found = SmallVec<[Id; 8]>;

#[derive(Default)]
pub(super) struct Lookout(RefCell<BTreeMap<(Id, Sought), Found>>);

impl Lookout {
    pub(super) fn find<'a>(
        &self,
        scene: Scene<'a>,
        room: Id,
        sought: Sought,
    ) -> impl Iterator<Item = Id> + use<'a> {
        let contents = scene.state(room).contents.iter().copied();
        let search = || contents.filter(|&id| sought.fits(scene, id)).collect();
        let found = self.0.borrow_mut().entry((room, sought)).or_insert_with(search).clone();
        let is_still_there = move |&id: &Id| scene.state(id).place == Some(room);
        found.into_iter().filter(is_still_there).filter(move |&id| scene.is_present(id))
    }

    /// The exits of a room, each with where it appears to lead.
    pub(super) fn exits<'a>(
        &self,
        scene: Scene<'a>,
        room: Id,
    ) -> impl Iterator<Item = (Id, Id)> + use<'a> {
        self.find(scene, room, Sought::Exit)
            .filter_map(move |exit| Some((exit, scene.prospect(exit)?)))
    }

    pub(super) fn note_arrival(&self, scene: Scene, id: Id, room: Id) {
        for sought in [Sought::Exit, Sought::Foe].into_iter().filter(|it| it.fits(scene, id)) {
            self.0.borrow_mut().remove(&(room, sought));
        }
    }

    pub(super) fn forget_all(&self) {
        self.0.borrow_mut().clear();
    }
}
