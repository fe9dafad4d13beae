//! Draws one phase item.

use super::Frame;
use super::images::Images;
use super::textures::Textures;
use bevy::ecs::system::SystemParamItem;
use bevy::ecs::system::lifetimeless::SRes;
use bevy::render::render_phase::{
    PhaseItem, RenderCommand, RenderCommandResult, SetItemPipeline, TrackedRenderPass,
};
use bevy::render::render_resource::IndexFormat;

pub(super) type DrawPainting = (SetItemPipeline, DrawBatches);

pub(super) struct DrawBatches;

impl<P: PhaseItem> RenderCommand<P> for DrawBatches {
    type Param = (SRes<Frame>, SRes<Textures>, SRes<Images>);
    type ViewQuery = ();
    type ItemQuery = ();

    fn render<'w>(
        item: &P,
        (): (),
        _: Option<()>,
        (frame, textures, images): SystemParamItem<'w, '_, Self::Param>,
        pass: &mut TrackedRenderPass<'w>,
    ) -> RenderCommandResult {
        let drawn =
            draw(item, frame.into_inner(), textures.into_inner(), images.into_inner(), pass);
        drawn.map_or(RenderCommandResult::Skip, |()| RenderCommandResult::Success)
    }
}

fn draw<'w>(
    item: &impl PhaseItem,
    frame: &'w Frame,
    textures: &'w Textures,
    images: &'w Images,
    pass: &mut TrackedRenderPass<'w>,
) -> Option<()> {
    let buffers = frame.buffers.get(&item.entity())?;
    pass.set_vertex_buffer(0, buffers.vertices.buffer()?.slice(..));
    pass.set_vertex_buffer(1, frame.instances.buffer()?.slice(..));
    pass.set_index_buffer(buffers.indices.buffer()?.slice(..), IndexFormat::Uint32);
    for batch in &buffers.batches {
        let id = batch.texture;
        if let Some(bind_group) = textures.bind_group(id).or_else(|| images.bind_group(id)) {
            pass.set_bind_group(0, bind_group, &[]);
            pass.draw_indexed(batch.indices.clone(), 0, item.batch_range().clone());
        }
    }
    Some(())
}
