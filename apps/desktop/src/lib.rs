//! The screens of the shipped games. All their art is drawn here, in code.

#![expect(clippy::unreadable_literal, reason = "colours are known by their six digits")]

mod adventure;
mod bang;
mod bomber;
mod connect_four;
mod pen;
mod rts;

use turnback_ui::Entry;

/// The games in the app.
pub fn games() -> Vec<Entry> {
    vec![
        Entry::new::<_, bang::BangScreen>(turnback_bang::kit()).with_workshop(bang::CardShop),
        Entry::new::<_, bomber::BomberScreen>(turnback_bomber::kit()),
        Entry::new::<_, rts::RtsScreen>(turnback_rts_host::kit()),
        Entry::new::<_, adventure::AdventureScreen>(turnback_adventure::kit()),
        Entry::new::<_, connect_four::ConnectFourScreen>(turnback_connect_four::kit()),
    ]
}
