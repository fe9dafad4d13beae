//! The size of a [`RichText`] for Bevy's layout, and then the width that its label wraps in.
//! Both go by one rule, so a node is as high as the lines that it draws.

use crate::painting::to_bevy;
use crate::{RichText, TextEngine};
use bevy::prelude::*;
use bevy::ui::{AvailableSpace, ContentSize, Measure, MeasureArgs, NodeMeasure};
use quadtext::{Label, Layouter, Style};
use std::sync::{Arc, Mutex, PoisonError};

/// In a node of fewer ems than this, broken words would be a column of letters.
const LEAST_EMS_TO_BREAK_WORDS: f32 = 5.0;
/// In a node of fewer ems than this, a label that is cut would show next to nothing.
const LEAST_EMS_TO_CUT: f32 = 2.0;

/// What a label's measure and width were last worked out for.
#[derive(Component, Default)]
pub(crate) struct Fit {
    is_stretched: bool,
    /// The width of the content box, or `None` after the label has changed.
    room: Option<f32>,
}

/// The width that there is for a label, in layout pixels.
#[derive(Clone, Copy)]
enum Room {
    /// The node has this width, whatever its text.
    Fixed(f32),
    /// The node may grow past this width, as Bevy's own text does to hold its widest word.
    Offered(f32),
}

/// Wraps `label` in `room` or, where that would not do, in the width of its widest word.
fn wrap(label: &mut Label, layouter: &mut impl AsMut<Layouter>, room: Room) {
    let (Room::Fixed(width) | Room::Offered(width)) = room;
    label.set_width(width);
    let layout = label.layout(layouter);
    let ems = width / layout.glyph_runs().next().map_or(Style::DEFAULT_SIZE, |run| run.size);
    let is_settled = match layout.lines().len() {
        0 => false,
        _ if layout.is_cut() => ems >= LEAST_EMS_TO_CUT,
        1 => true,
        _ => matches!(room, Room::Fixed(_)) && ems >= LEAST_EMS_TO_BREAK_WORDS,
    };
    if !is_settled {
        // A label with no width has no lines, and even empty text is one line high.
        let widest_word = layout.shaped().min_content_width().max(1.0);
        label.set_width(width.max(widest_word));
    }
}

/// Bevy's layout hands a measure none of our state, so it has a copy of the label. Unlike the
/// shaped text alone, that also knows how many lines it may have.
struct TextMeasure {
    label: Label,
    layouter: SharedLayouter,
    scale: f32,
    is_stretched: bool,
}

type SharedLayouter = Arc<Mutex<Layouter>>;

impl Measure for TextMeasure {
    fn measure(&mut self, arguments: MeasureArgs<'_>) -> Vec2 {
        let layouter = &mut *self.layouter.lock().unwrap_or_else(PoisonError::into_inner);
        let MeasureArgs { known_width, available_width, style, .. } = arguments;
        let has_own_width = !(style.size.width.is_auto() && style.max_size.width.is_auto());
        match available_width {
            // This is the content box already, within the node's least and greatest width.
            AvailableSpace::Definite(pixels) => {
                // Layout rounds the node's edges afterwards, which may take away the fraction.
                let width = pixels.floor() / self.scale;
                let is_fixed = known_width.is_some() || has_own_width || self.is_stretched;
                let room = if is_fixed { Room::Fixed(width) } else { Room::Offered(width) };
                wrap(&mut self.label, layouter, room);
            }
            AvailableSpace::MinContent => wrap(&mut self.label, layouter, Room::Offered(0.0)),
            AvailableSpace::MaxContent => self.label.set_width(None),
        }
        to_bevy(self.label.measure(layouter)).map(|length| {
            let pixels = (length * self.scale).ceil();
            if pixels / self.scale < length { pixels + 1.0 } else { pixels }
        })
    }
}

type Measured<'a> = (&'a mut RichText, &'a mut ContentSize, &'a mut Fit);
type Placed<'a> = (&'a Node, Option<&'a ChildOf>, Ref<'a, ComputedUiRenderTargetInfo>);

/// Before layout, gives a new measure to each node whose text may have another size.
pub(crate) fn set_measures(
    mut engine: ResMut<TextEngine>,
    mut layouter: Local<Option<SharedLayouter>>,
    mut nodes: Query<(Measured, Placed)>,
    parents: Query<&Node>,
) {
    let has_new_assets = engine.is_changed();
    layouter.take_if(|_| has_new_assets);
    let layouter = layouter.get_or_insert_with(|| Arc::new(engine.new_layouter().into()));
    for ((mut text, mut size, mut fit), (node, child_of, target)) in &mut nodes {
        let parent = child_of.and_then(|child_of| parents.get(child_of.parent()).ok());
        let is_stretched = is_stretched(node, parent);
        // An image on the node clears the measure or sets its own.
        let is_changed = text.is_changed() || target.is_changed() || size.is_changed();
        if has_new_assets || is_changed || is_stretched != fit.is_stretched {
            *fit = Fit { is_stretched, room: None };
            // Shaping comes before the copy, so that it is done once.
            text.bypass_change_detection().layout(&mut engine.bypass_change_detection().0);
            size.set(NodeMeasure::Custom(Box::new(TextMeasure {
                label: text.0.clone(),
                layouter: layouter.clone(),
                scale: target.scale_factor(),
                is_stretched,
            })));
        }
    }
}

/// Whether a node's place sets its width. Blocks and grids do not tell its measure of that.
fn is_stretched(node: &Node, parent: Option<&Node>) -> bool {
    match node.position_type {
        PositionType::Absolute => node.left != Val::Auto && node.right != Val::Auto,
        PositionType::Relative => {
            parent.is_some_and(|parent| matches!(parent.display, Display::Block | Display::Grid))
        }
    }
}

/// After layout, wraps each label in the width that its node was given.
pub(crate) fn set_widths(
    mut engine: ResMut<TextEngine>,
    mut nodes: Query<(&mut RichText, &mut Fit, &ComputedNode, &ComputedUiRenderTargetInfo)>,
) {
    let engine = &mut engine.bypass_change_detection().0;
    for (mut text, mut fit, node, target) in &mut nodes {
        let width = node.content_box().width() / target.scale_factor();
        if fit.room.replace(width) == Some(width) {
            continue;
        }
        let label = &mut text.bypass_change_detection().0;
        if node.is_empty() {
            // Such a node is not drawn, so its glyphs need not be rasterised.
            label.set_width(0.0);
            fit.room = None;
        } else {
            wrap(label, engine, Room::Fixed(width));
        }
    }
}
