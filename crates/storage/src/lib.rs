//! Files: reading them as people save them, the user's data folder, and logs that grow. It knows
//! nothing of what any of them means.

mod disk;
mod folder;
mod log_file;
mod save;

pub use disk::{Disk, io_problem, read_end, read_start, read_whole};
pub use folder::{DataFolder, make_private_folder};
pub use log_file::{LogFile, Tail};
pub use save::{save_new_folder, save_together, save_whole};
