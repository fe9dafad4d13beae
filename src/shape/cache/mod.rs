//! Shapes a run as pieces that were shaped before, with exactly the glyphs of shaping it whole.
//!
//! A run is cut only where the face's own [rules](super::rules) prove that nothing reaches across:
//! into [`words`], and a new word into [`clusters`] or [`syllables`]. East Asian text goes straight to clusters.
//! Where nothing can be proved, the whole run is the piece.

mod clusters;
mod letters;
mod store;
mod syllables;
mod words;

use super::rules::Rules;
use super::{Plan, ShapedGlyph};
use crate::Document;
use crate::font::FaceId;
use foldhash::HashMap;
use letters::{EdgeId, Letters};
use std::ops::Range;
use std::sync::Arc;
use store::{Scope, Store};

/// Reading a face's rules takes up to a few milliseconds. Waiting for this much text keeps that
/// out of the first frame, and spares it for a font that is hardly used.
const BYTES_BEFORE_READING_RULES: usize = 2048;

pub(super) struct PieceCache {
    store: Store,
    /// By face, and by whether they include those for particular languages.
    rules: HashMap<(FaceId, bool), Option<Arc<Rules>>>,
    /// The last piece of one byte and one glyph: in Korean, nearly every space.
    last_tiny: Option<(Scope, u8, ShapedGlyph)>,
    /// Of text that had to go to the shaper.
    pub bytes_missed: u64,
    /// Set for a text that turns on lookups which the rules leave out.
    pub is_bypassed: bool,
}

/// What the cache knows for one plan.
pub(super) struct Cutter {
    /// Sets the plan's pieces apart from those of other plans.
    id: u32,
    method: Method,
}

enum Method {
    Waiting { bytes_shaped: usize },
    Whole,
    Words(Box<Letters>),
    Clusters(Box<Letters>),
}

impl Cutter {
    pub fn new(id: u32) -> Self {
        Self { id, method: Method::Waiting { bytes_shaped: 0 } }
    }

    /// Roughly the memory for what has been learnt of characters and their seams.
    pub fn bytes(&self) -> usize {
        match &self.method {
            Method::Words(letters) | Method::Clusters(letters) => letters.bytes(),
            _ => 0,
        }
    }
}

impl PieceCache {
    pub fn new(budget: usize) -> Self {
        Self {
            store: Store::new(budget),
            rules: HashMap::default(),
            last_tiny: None,
            bytes_missed: 0,
            is_bypassed: false,
        }
    }

    pub fn clear(&mut self) {
        self.store.clear();
        self.last_tiny = None;
        self.rules.clear();
    }

    /// Does what [`Plan::shape_in`] does. Glyphs may be marked unsafe to break where it would not.
    #[inline]
    pub fn shape(
        &mut self,
        plan: &Plan,
        cutter: &mut Cutter,
        document: &Document,
        run: Range<usize>,
        glyphs: &mut Vec<ShapedGlyph>,
    ) {
        let text = document.text();
        if plan.may_join_outside(text, &run) {
            self.bytes_missed += run.len() as u64;
            return plan.shape_in(document, run, glyphs);
        }
        let is_cached = self.store.has_budget() && !self.is_bypassed;
        if is_cached && let Method::Waiting { bytes_shaped } = &mut cutter.method {
            *bytes_shaped += run.len();
            if *bytes_shaped >= BYTES_BEFORE_READING_RULES {
                cutter.method = self.method_for(plan);
            }
        }
        let mut pieces = Pieces { cache: self, plan, plan_id: cutter.id, text, glyphs };
        match &mut cutter.method {
            Method::Words(letters) if is_cached => words::shape(&mut pieces, letters, run),
            Method::Clusters(letters) if is_cached => {
                if !clusters::shape(&mut pieces, letters, run.clone()) {
                    words::shape(&mut pieces, letters, run);
                }
            }
            Method::Whole if is_cached => {
                pieces.push_between(Neighbour::NONE, run, Neighbour::NONE)
            }
            _ => pieces.shape(run),
        }
    }

    #[cold]
    fn method_for(&mut self, plan: &Plan) -> Method {
        // Against a script's own direction, the shaper reverses the run or not by what is in it.
        if !super::harfrust::is_native_direction(&plan.key) {
            return Method::Whole;
        }
        // The rules know only the features that are on by default.
        if plan.key.options.as_ref().is_some_and(|options| options.features.is_some()) {
            return Method::Whole;
        }
        let with_languages = plan.key.language().is_some();
        let rules = self.rules.entry((plan.face.id, with_languages));
        let Some(rules) =
            rules.or_insert_with(|| Rules::read(&plan.face, with_languages).map(Arc::new))
        else {
            return Method::Whole;
        };
        let letters = Box::new(Letters::new(rules.clone(), plan));
        if plan.key.script.is_east_asian() {
            Method::Clusters(letters)
        } else {
            Method::Words(letters)
        }
    }
}

/// Appends the pieces of one run, from the store or else from the shaper.
struct Pieces<'a> {
    cache: &'a mut PieceCache,
    plan: &'a Plan,
    plan_id: u32,
    text: &'a str,
    glyphs: &'a mut Vec<ShapedGlyph>,
}

/// A character beside a piece that the piece's glyphs depend on, but that does not depend on them.
#[derive(Clone, Copy)]
struct Neighbour {
    edge: EdgeId,
    len: usize,
}

impl Neighbour {
    const NONE: Self = Self { edge: EdgeId::FREE, len: 0 };
}

impl Pieces<'_> {
    /// Appends `piece`, for which `make` appends the glyphs if they are not known.
    #[inline]
    fn push_with(&mut self, piece: Range<usize>, make: impl FnOnce(&mut Self)) {
        self.push_in(Scope::new(self.plan_id, EdgeId::FREE, EdgeId::FREE), piece, make);
    }

    /// Like [`push_between`](Self::push_between), where the same tiny piece comes again and again.
    #[inline]
    fn push_short(&mut self, before: Neighbour, piece: Range<usize>, after: Neighbour) {
        let &[byte] = &self.text.as_bytes()[piece.clone()] else {
            return self.push_between(before, piece, after);
        };
        let (scope, first) = (Scope::new(self.plan_id, before.edge, after.edge), self.glyphs.len());
        match self.cache.last_tiny {
            Some((own_scope, own_byte, glyph)) if (own_scope, own_byte) == (scope, byte) => {
                self.glyphs.push(ShapedGlyph { cluster: piece.start as u32, ..glyph });
            }
            _ => {
                self.push_between(before, piece, after);
                if let [glyph] = self.glyphs[first..] {
                    self.cache.last_tiny = Some((scope, byte, glyph));
                }
            }
        }
    }

    #[inline(never)]
    fn push_between(&mut self, before: Neighbour, piece: Range<usize>, after: Neighbour) {
        self.push_in(Scope::new(self.plan_id, before.edge, after.edge), piece.clone(), |pieces| {
            let first = pieces.glyphs.len();
            pieces.shape(piece.start - before.len..piece.end + after.len);
            let glyphs = &mut *pieces.glyphs;
            let [start, end] = [piece.start, piece.end]
                .map(|at| glyphs[first..].partition_point(|glyph| glyph.offset() < at));
            glyphs.truncate(first + end);
            glyphs.drain(first..first + start);
        });
    }

    #[inline]
    fn push_in(&mut self, scope: Scope, piece: Range<usize>, make: impl FnOnce(&mut Self)) {
        let (text, offset) = (&self.text.as_bytes()[piece.clone()], piece.start as u32);
        if !self.cache.store.append(scope, text, offset, self.glyphs) {
            let first = self.glyphs.len();
            make(self);
            self.cache.store.insert(scope, text, offset, &self.glyphs[first..]);
        }
    }

    fn shape(&mut self, range: Range<usize>) {
        self.cache.bytes_missed += range.len() as u64;
        self.plan.shape(self.text, range, self.glyphs);
    }
}
