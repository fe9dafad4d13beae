//! The default shaper.

use super::ShapedGlyph;
use super::plan::{Input, PlanKey};
use crate::GlyphId;
use crate::font::Face;
use harfrust::{
    Buffer, Direction, Feature, Language, Script, ShapeOptions, ShapePlan, ShaperFont, Tag,
};
use std::cell::RefCell;

thread_local! {
    static BUFFER: RefCell<Buffer> = RefCell::new(Buffer::new());
}

pub(super) struct Plan {
    plan: ShapePlan,
    features: Vec<Feature>,
}

impl Plan {
    pub fn new(face: &Face, key: &PlanKey) -> Self {
        let direction =
            if key.right_to_left { Direction::RightToLeft } else { Direction::LeftToRight };
        let script = Script::from_iso15924_tag(Tag::new(&key.script.0));
        let language = key.language().and_then(Language::new);
        let features: Vec<_> = key.features().filter_map(|setting| setting.parse().ok()).collect();
        Self {
            plan: ShapePlan::new(&face.tables, direction, script, language.as_ref(), &features),
            features,
        }
    }

    pub fn shape(&self, face: &Face, input: &Input<'_>, glyphs: &mut Vec<ShapedGlyph>) {
        BUFFER.with_borrow_mut(|buffer| {
            buffer.clear();
            buffer.push_str(input.text);
            buffer.set_pre_context(input.before);
            buffer.set_post_context(input.after);
            buffer.set_direction(self.plan.direction());
            buffer.set_script(self.plan.script());
            let options = ShapeOptions::new().plan(Some(&self.plan)).features(&self.features);
            harfrust::shape(&ShaperFont::new(&face.tables), buffer, options)
                .expect("the buffer is set up from the plan");

            let shaped = buffer.glyph_infos().iter().zip(buffer.glyph_positions());
            glyphs.extend(shaped.map(|(info, position)| ShapedGlyph {
                id: GlyphId(info.glyph_id as u16),
                unsafe_to_break: info.unsafe_to_break(),
                cluster: input.first_cluster + info.cluster,
                advance: position.x_advance,
                x_offset: position.x_offset,
                y_offset: position.y_offset,
            }));
        });
    }
}

/// Whether text for `key` runs the way that its script does.
pub(super) fn is_native_direction(key: &PlanKey) -> bool {
    let mut buffer = Buffer::new();
    buffer.set_script(Script::from_iso15924_tag(Tag::new(&key.script.0)));
    buffer.guess_segment_properties();
    key.right_to_left == (buffer.direction() == Direction::RightToLeft)
}
