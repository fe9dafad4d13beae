//! The shaper behind the feature `rustybuzz`.

use super::ShapedGlyph;
use super::plan::{Input, PlanKey};
use crate::GlyphId;
use crate::font::Face;
use rustybuzz::ttf_parser::Tag;
use rustybuzz::{Direction, Face as ParsedFace, Script, ShapePlan, UnicodeBuffer};
use skrifa::raw::model::Blob;
use std::cell::Cell;

thread_local! {
    static BUFFER: Cell<Option<UnicodeBuffer>> = const { Cell::new(None) };
}

self_cell::self_cell! {
    struct OwnedFace {
        owner: Blob,
        #[covariant]
        dependent: ParsedFace,
    }
}

pub(super) struct Plan {
    face: OwnedFace,
    plan: ShapePlan,
    direction: Direction,
    script: Script,
}

impl Plan {
    pub fn new(face: &Face, key: &PlanKey) -> Option<Self> {
        let (bytes, index) = face.font.file.clone();
        let parsed = OwnedFace::try_new(bytes, |bytes| {
            // With overflow checks on, it panics on a damaged coverage table.
            let bytes = &bytes[..];
            let parsed = std::panic::catch_unwind(|| ParsedFace::from_slice(bytes, index));
            let mut parsed = parsed.ok().flatten().ok_or(())?;
            for axis in &face.variations {
                parsed.set_variation(Tag::from_bytes(&axis.tag.to_be_bytes()), axis.value);
            }
            Ok::<_, ()>(parsed)
        });
        let face = parsed.ok()?;
        let direction =
            if key.right_to_left { Direction::RightToLeft } else { Direction::LeftToRight };
        let script = Script::from_iso15924_tag(Tag::from_bytes(&key.script.0))?;
        let language = key.language().and_then(|language| language.parse().ok());
        let features: Vec<_> = key.features().filter_map(|setting| setting.parse().ok()).collect();
        let plan = ShapePlan::new(
            face.borrow_dependent(),
            direction,
            Some(script),
            language.as_ref(),
            &features,
        );
        Some(Self { face, plan, direction, script })
    }

    pub fn shape(&self, input: &Input<'_>, glyphs: &mut Vec<ShapedGlyph>) {
        let mut buffer = BUFFER.take().unwrap_or_default();
        buffer.push_str(input.text);
        buffer.set_pre_context(input.before);
        buffer.set_post_context(input.after);
        buffer.set_direction(self.direction);
        buffer.set_script(self.script);
        let shaped = rustybuzz::shape_with_plan(self.face.borrow_dependent(), &self.plan, buffer);
        glyphs.extend(shaped.glyph_infos().iter().zip(shaped.glyph_positions()).map(
            |(info, at)| ShapedGlyph {
                id: GlyphId(info.glyph_id as u16),
                unsafe_to_break: info.unsafe_to_break(),
                cluster: input.first_cluster + info.cluster,
                advance: at.x_advance,
                x_offset: at.x_offset,
                y_offset: at.y_offset,
            },
        ));
        BUFFER.set(Some(shaped.clear()));
    }
}
