//! The pictures of a game's folder, each read once on another thread.

use std::collections::HashMap;
use std::sync::Arc;

use egui::mutex::Mutex;
use egui::{ColorImage, Context, Id, TextureHandle, TextureOptions};
use turnback_cards_press::{Art, read_picture};
use turnback_storage::Disk;

/// Past so many, all are read afresh as they are needed.
const MAX_KEPT: usize = 300;

/// By their paths. One is none while it is being read, or if it cannot be.
type Pictures = Arc<Mutex<HashMap<String, Option<TextureHandle>>>>;

fn all(ctx: &Context) -> Pictures {
    ctx.data_mut(|data| data.get_temp_mut_or_default::<Pictures>(Id::unique("pictures")).clone())
}

/// Has them all read again, as they may have changed.
pub fn forget_pictures(ctx: &Context) {
    let forgotten = std::mem::take(&mut *all(ctx).lock());
    drop(forgotten);
}

/// The picture that a cell of `art` names, once it is to hand.
pub fn picture(ctx: &Context, folder: &str, art: &str) -> Option<TextureHandle> {
    let Art::File(file) = Art::of(Some(art).filter(|it| it.contains('.'))?).ok()? else {
        return None;
    };
    let path = format!("{folder}/{file}");
    let pictures = all(ctx);
    if let Some(known) = pictures.lock().get(&path) {
        return known.clone();
    }
    if pictures.lock().len() >= MAX_KEPT {
        forget_pictures(ctx);
    }
    pictures.lock().insert(path.clone(), None);
    let ctx = ctx.clone();
    std::thread::spawn(move || {
        // One at a time, as a photograph takes much memory until it has been scaled down.
        static READING: std::sync::Mutex<()> = std::sync::Mutex::new(());
        let _turn = READING.lock();
        let Ok(picture) = read_picture(&path, &Disk) else { return };
        let image = ColorImage::from_rgba_unmultiplied(picture.size(), picture.bytes());
        let options = TextureOptions::LINEAR.with_mipmap_mode(Some(egui::TextureFilter::Linear));
        let texture = ctx.load_texture(&path, image, options);
        pictures.lock().insert(path, Some(texture));
        ctx.request_repaint();
    });
    None
}
