//! One thread's plans, each with what the piece cache knows for it.

use super::cache::Cutter;
use super::plan::{Plan, PlanKey, Shaper};
use crate::analysis::{FontSpan, Script};
use crate::font::Face;
use foldhash::HashMap;
use std::sync::Arc;

/// Only a stream of ever new languages, weights or scripts comes near these.
const MAX_PLANS: usize = 512;
const MAX_LEARNT_BYTES: usize = 8 << 20;
/// Adding up what was learnt visits every plan, so it is done once in this many texts.
const TEXTS_BETWEEN_CHECKS: u32 = 256;
/// Comparing with this many plans is quicker than hashing a key, and is all that most games have.
const SEARCHED_IN_ORDER: usize = 8;

pub(super) struct PlanTable {
    shaper: Shaper,
    plans: Vec<(Arc<Plan>, Cutter)>,
    indices: HashMap<PlanKey, usize>,
    texts_since_check: u32,
}

impl PlanTable {
    pub fn new(shaper: Shaper) -> Self {
        Self { shaper, plans: Vec::new(), indices: HashMap::default(), texts_since_check: 0 }
    }

    #[inline(always)]
    pub fn get(
        &mut self,
        face: &Arc<Face>,
        script: Script,
        level: u8,
        span: &FontSpan,
    ) -> (&Arc<Plan>, &mut Cutter) {
        let right_to_left = level % 2 == 1;
        let suits = |key: &PlanKey| {
            (key.face, key.script, key.right_to_left) == (face.id, script, right_to_left)
                && key.options == span.options
        };
        let index =
            self.plans.iter().take(SEARCHED_IN_ORDER).position(|(plan, _)| suits(&plan.key));
        let index = index.unwrap_or_else(|| {
            self.find_or_add(
                face,
                PlanKey { face: face.id, script, right_to_left, options: span.options.clone() },
            )
        });
        let (plan, cutter) = &mut self.plans[index];
        (plan, cutter)
    }

    #[inline(never)]
    fn find_or_add(&mut self, face: &Arc<Face>, key: PlanKey) -> usize {
        *self.indices.entry(key).or_insert_with_key(|key| {
            let index = self.plans.len();
            self.plans
                .push((Arc::new(Plan::new(self.shaper, face, key)), Cutter::new(index as u32)));
            index
        })
    }

    /// Call before each text. Returns whether the plans were dropped, and their ids with them.
    pub fn clear_if_too_large(&mut self) -> bool {
        self.texts_since_check = (self.texts_since_check + 1) % TEXTS_BETWEEN_CHECKS;
        let learnt_bytes = || self.plans.iter().map(|(_, cutter)| cutter.bytes()).sum::<usize>();
        let is_too_large = self.plans.len() > MAX_PLANS
            || (self.texts_since_check == 0 && learnt_bytes() > MAX_LEARNT_BYTES);
        if is_too_large {
            self.plans.clear();
            self.indices.clear();
        }
        is_too_large
    }
}
