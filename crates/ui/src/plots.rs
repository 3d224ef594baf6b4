//! What the plots have in common.

use egui::Color32;
use egui_plot::{Axis, AxisHints, GridInput, GridMark};

/// An axis whose labels do not fade, however close they stand.
pub fn plain_axis<'a>(axis: Axis, ink: Color32) -> AxisHints<'a> {
    AxisHints::new(axis).label_spacing(1.0..=2.0).tick_label_color(ink)
}

/// A few marks at round numbers. The usual ones are too far apart for a small plot.
pub fn whole_marks(GridInput { bounds: (low, high), .. }: GridInput) -> Vec<GridMark> {
    let mut rounds =
        (0..19).flat_map(|power| [1.0, 2.0, 5.0].map(|digit| digit * 10_f64.powi(power)));
    let Some(step_size) = rounds.find(|size| (high - low) / size < 4.5) else { return Vec::new() };
    let values = (0..5).map(|place| ((low / step_size).ceil() + f64::from(place)) * step_size);
    values.filter(|&value| value <= high).map(|value| GridMark { value, step_size }).collect()
}
