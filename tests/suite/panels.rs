//! Panels: merging never changes the picture, and an update touches only what changed.

use crate::support::*;
use proptest::prelude::*;
use quadtext::glam::{Affine2, Vec2};
use quadtext::preview::{Picture, Textures};
use quadtext::*;

const SIDE: u32 = 40;

fn texture(number: u64) -> Texture {
    let id = TextureId::Host(number, AlphaMode::Straight);
    Texture { id, size: (1, 1).into(), filter: Filter::Nearest }
}

/// One texel each, and half clear, so that any change of order shows.
fn textures() -> Textures {
    let mut textures = Textures::default();
    for (number, color) in (0..).zip([RED, GREEN, BLUE, Color::WHITE]) {
        let pixels = Pixels::from_rgba((1, 1), vec![color.r, color.g, color.b, 150]).unwrap();
        textures.insert(texture(number).id, &pixels, Filter::Nearest);
    }
    textures
}

fn boxes(boxes: &[(u64, Rect)]) -> Mesh {
    let mut mesh = Mesh::default();
    for &(number, rect) in boxes {
        mesh.fill(&Sprite::whole(texture(number)), rect, Fill::simple()).unwrap();
    }
    mesh
}

/// A square of 10 pixels, `x` from the left.
fn square(texture: u64, x: f32) -> Item {
    Item::new(boxes(&[(texture, Rect::new(0.0, 0.0, 10.0, 10.0))])).at((x, 0.0))
}

fn panel_of<const COUNT: usize>(items: [Item; COUNT]) -> (Panel, [ItemId; COUNT]) {
    let mut panel = Panel::new();
    let ids = items.map(|item| panel.insert(item));
    (panel, ids)
}

/// A host whose external items cover everything, and whose materials swap textures.
struct Host {
    textures: Textures,
    /// Kept up to date from a frame's changes alone, as buffers on a GPU are.
    uploaded: Mesh,
    calls: Vec<DrawCall>,
}

impl Host {
    fn draw_external(&self, picture: &mut Picture) {
        picture.draw(
            &boxes(&[(3, Rect::new(0.0, 0.0, 99.0, 99.0))]),
            &self.textures,
            Affine2::IDENTITY,
        );
    }

    fn draw_merged(&mut self, frame: PanelFrame) -> Picture {
        self.uploaded.vertices.resize(frame.mesh.vertices.len(), Vertex::default());
        for range in frame.changes.vertices {
            self.uploaded.vertices[range.clone()]
                .copy_from_slice(&frame.mesh.vertices[range.clone()]);
        }
        if frame.changes.indices {
            self.uploaded.indices.clone_from(&frame.mesh.indices);
        }
        if frame.changes.calls {
            self.calls = frame.calls.to_vec();
        }
        let mut picture = Picture::new((SIDE, SIDE), Color::BLACK);
        for call in &self.calls {
            picture.set_clip(call.clip);
            match &call.content {
                CallContent::Triangles { batch, material } => picture.draw_batch(
                    &self.uploaded,
                    &shaded(batch, *material),
                    &self.textures,
                    Affine2::IDENTITY,
                ),
                CallContent::External(_) => self.draw_external(&mut picture),
            }
        }
        picture
    }

    /// `items` are in the order of insertion.
    fn draw_one_by_one(&self, mut items: Vec<Item>, clip: Option<Rect>) -> Picture {
        items.sort_by_key(|item| item.depth);
        let mut picture = Picture::new((SIDE, SIDE), Color::BLACK);
        for mut item in items.into_iter().filter(|item| item.is_visible) {
            let all = Rect::new(0.0, 0.0, 99.0, 99.0);
            picture.set_clip(Some(
                item.clip.unwrap_or(all).intersection(clip.unwrap_or(all)).unwrap_or_default(),
            ));
            if item.is_external {
                self.draw_external(&mut picture);
                continue;
            }
            let color = item.tint.faded(item.alpha).premultiplied();
            item.mesh.vertices.iter_mut().for_each(|vertex| vertex.color = color);
            for batch in &item.mesh.batches {
                picture.draw_batch(
                    &item.mesh,
                    &shaded(batch, item.material),
                    &self.textures,
                    item.transform,
                );
            }
        }
        picture
    }
}

fn shaded(batch: &Batch, material: u32) -> Batch {
    let TextureId::Host(number, _) = batch.texture else { panic!("not a test texture") };
    Batch { texture: texture((number + u64::from(material)) % 4).id, ..batch.clone() }
}

/// In quarters of a pixel, so that edges often touch each other and pixel centres.
fn any_rect(longest: u8) -> impl Strategy<Value = Rect> {
    [0..100, 0..100, 1..longest * 4, 1..longest * 4]
        .prop_map(|sides: [u8; 4]| sides.map(|quarters| f32::from(quarters) / 4.0))
        .prop_map(|[x, y, width, height]| Rect::new(x, y, width, height))
}

fn any_item() -> impl Strategy<Value = Item> {
    let mesh = prop::collection::vec((0..3u64, any_rect(12)), 0..3);
    let turn = prop_oneof![4 => Just(0.0), 1 => -0.5f32..0.5];
    let odds = [0.06, 0.9, 0.15].map(prop::bool::weighted);
    (mesh, 0..4, turn, prop::option::weighted(0.3, any_rect(30)), odds).prop_map(
        |(mesh, depth, turn, clip, [is_external, is_visible, is_shaded])| {
            let mut item = Item::new(boxes(&mesh)).depth(depth);
            (item.is_external, item.is_visible, item.material) =
                (is_external, is_visible, is_shaded.into());
            (item.transform, item.clip) = (Affine2::from_angle(turn), clip);
            item
        },
    )
}

#[derive(Clone, Debug)]
enum Edit {
    Insert(Item),
    Replace(Item),
    Remove,
    Move([i8; 2]),
    Fade(f32),
    ClipPanel(Option<Rect>),
}

fn any_edit() -> impl Strategy<Value = Edit> {
    prop_oneof![
        1 => any_item().prop_map(Edit::Insert),
        2 => any_item().prop_map(Edit::Replace),
        2 => Just(Edit::Remove),
        10 => [-12..12i8, -12..12i8].prop_map(Edit::Move),
        2 => (0.1f32..1.0).prop_map(Edit::Fade),
        1 => prop::option::of(any_rect(40)).prop_map(Edit::ClipPanel),
    ]
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn the_merged_picture_equals_the_unmerged_one_through_any_edits(
        items in prop::collection::vec(any_item(), 1..25),
        frames in prop::collection::vec(prop::collection::vec((any_edit(), 0..100usize), 0..3), 6),
    ) {
        let (mut panel, mut clip) = (Panel::new(), None);
        let mut ids: Vec<_> = items.into_iter().map(|item| panel.insert(item)).collect();
        let mut host = Host { textures: textures(), uploaded: Mesh::default(), calls: Vec::new() };
        for edits in frames {
            for (edit, index) in edits {
                let id = ids[index % ids.len()];
                match (edit, panel.get_mut(id)) {
                    (Edit::Insert(item), _) => ids.push(panel.insert(item)),
                    (Edit::Remove, _) => drop(panel.remove(id)),
                    (Edit::ClipPanel(new), _) => {
                        clip = new;
                        panel.set_clip(clip);
                    }
                    (Edit::Replace(new), Some(item)) => *item = new,
                    (Edit::Move(by), Some(item)) => item.transform.translation += Vec2::from(by.map(f32::from)),
                    (Edit::Fade(alpha), Some(item)) => (item.alpha, item.tint) = (alpha, Color::rgb(255, 200, 100)),
                    (_, None) => {}
                }
            }
            let items = ids.iter().filter_map(|&id| panel.get(id).cloned()).collect();
            prop_assert!(host.draw_merged(panel.update()).to_rgba() == host.draw_one_by_one(items, clip).to_rgba());
        }
    }
}

#[test]
fn a_crowd_of_overlapping_items_keeps_its_order() {
    // The red dot is buried under more items than the search for overlap looks at.
    let dot = |number, x| Item::new(boxes(&[(number, Rect::new(x, 0.0, 1.0, 1.0))]));
    let mut items =
        vec![dot(1, 30.0), dot(0, 0.0), Item::new(boxes(&[(1, Rect::new(0.0, 9.0, 9e3, 9e3))]))];
    items.extend((0..200).map(|_| dot(1, 2.0)).chain([dot(1, 0.0)]));
    let mut panel = Panel::new();
    items.iter().for_each(|item| _ = panel.insert(item.clone()));
    let mut host = Host { textures: textures(), uploaded: Mesh::default(), calls: Vec::new() };
    assert!(
        host.draw_merged(panel.update()).to_rgba() == host.draw_one_by_one(items, None).to_rgba()
    );
}

#[test]
fn an_item_joins_an_earlier_call_only_past_what_it_does_not_overlap() {
    let calls =
        |middle: Item| panel_of([square(0, 0.0), middle, square(0, 20.0)]).0.update().calls.len();
    assert_eq!(calls(square(0, 15.0)), 1);
    assert_eq!(calls(square(1, 10.0)), 2);
    assert_eq!(calls(square(1, 15.0)), 3);
    assert_eq!(calls(square(1, 15.0).clip(Rect::new(0.0, 0.0, 20.0, 10.0))), 2);
    assert_eq!(calls(square(0, 15.0).clip(Rect::new(0.0, 0.0, 50.0, 10.0))), 1);
    assert_eq!(calls(Item::external()), 3);
}

#[test]
fn fifty_chat_bubbles_take_three_draw_calls() {
    let (mut engine, mut panel) = (engine(), Panel::new());
    let (bubble, mut top) = (Sprite::whole(texture(0)).bordered(Borders::all(0.25)), 0.0);
    let mut items = Vec::new();
    for number in 0..50 {
        let text = format!("<b>Player {number}</b>: {}<sprite=blink>", "gg wp ".repeat(number % 9));
        let mut label = label(&text).width(200.0);
        let size = label.measure(&mut engine) + 16.0;
        let mut back = Item::default().at((0.0, top));
        assert_eq!(
            back.mesh.fill(&bubble, Rect::from_min_size(Vec2::ZERO, size), Fill::sliced()),
            Ok(0..36)
        );
        items.push(panel.insert(back));
        let item = panel.insert(Item::default().at((8.0, top + 8.0)));
        label.draw_in(&mut panel, item, &mut engine, START);
        items.push(item);
        top += size.y;
    }
    assert_eq!(panel.update().calls.len(), 3);

    // As a list that cuts through its first and last lines.
    for item in items {
        panel.get_mut(item).unwrap().clip = Some(Rect::new(0.0, 20.0, 300.0, top - 40.0));
    }
    assert_eq!(panel.update().calls.len(), 3);
}

#[test]
fn a_change_rewrites_only_its_own_vertices() {
    let (mut panel, [_, middle, _]) = panel_of([square(0, 0.0), square(1, 30.0), square(0, 60.0)]);
    panel.update();
    let idle = allocation_counter::measure(|| assert!(!panel.update().changes.any()));
    assert_eq!(idle.count_total, 0);

    let mut change = |edit: fn(&mut Item)| {
        edit(panel.get_mut(middle).unwrap());
        let changes = panel.update().changes;
        (Vec::from_iter(changes.vertices.iter().cloned().flatten()), changes.calls)
    };
    assert_eq!(change(|_| {}), (vec![], false));
    assert_eq!(change(|item| item.tint = RED), (vec![4, 5, 6, 7], false));
    assert_eq!(change(|item| item.transform.translation.x = 5.0), (vec![4, 5, 6, 7], false));
    assert_eq!(change(|item| item.transform.translation.x = 55.0), (vec![4, 5, 6, 7], true));
    assert_eq!(change(|item| item.depth = 1), (vec![], true));
}

#[test]
fn an_animation_rewrites_only_the_sprites_whose_frame_changed() {
    let (mut engine, (mut panel, [item])) = (engine(), panel_of([Item::default()]));
    let mut label = label("gg <sprite=blink><sprite=b><sprite name=a#b><sprite=blink>");
    let mut written_at = |time| {
        label.draw_in(&mut panel, item, &mut engine, millis(time));
        let changes = panel.update().changes;
        (changes.vertices.iter().map(|range| range.len() / 4).sum::<usize>(), changes.calls)
    };
    written_at(0);
    assert_eq!([50, 150, 250, 450].map(written_at), [0, 2, 1, 3].map(|quads| (quads, false)));
}

#[test]
fn items_that_come_and_go_do_not_grow_the_buffer() {
    let (mut panel, _) = panel_of([square(0, 0.0)]);
    for _ in 0..100 {
        let id = panel.insert(square(1, 0.0));
        assert!(panel.update().mesh.vertices.len() <= 2 * 8, "more than twice what is in use");
        assert!(panel.remove(id).is_some() && panel.remove(id).is_none());
    }
}

#[test]
fn broken_meshes_are_left_out() {
    let mut items = [0; 4].map(|_| square(0, 0.0));
    items[0].mesh.indices[0] = 99;
    items[1].mesh.batches[0].indices = 0..99;
    items[2].transform.translation.x = f32::NAN;
    items[3].alpha = f32::NAN;
    let (mut panel, _) = panel_of(items);
    assert_eq!(panel.update().calls, []);
    panel.insert(Item::new(boxes(&[
        (0, Rect::new(-1e38, -1e38, 2e38, 2e38)),
        (1, Rect::new(0.0, 0.0, 1e-9, 1e-9)),
    ])));
    assert_eq!(panel.update().calls.len(), 2);
}

#[test]
fn panels_share_a_render_queue() {
    let modes = [
        QueueMode::Automatic,
        QueueMode::StartAt(3500),
        QueueMode::Explicit(2000),
        QueueMode::Automatic,
    ];
    let mut queue = RenderQueue::new();
    let numbers = modes.map(|mode| {
        let (mut panel, _) = panel_of([square(0, 0.0), square(1, 0.0)]);
        panel.set_queue_mode(mode);
        Vec::from_iter(panel.update_in(&mut queue).calls.iter().map(|call| call.queue))
    });
    assert_eq!(numbers, [[3000, 3001], [3500, 3501], [2000, 2000], [3502, 3503]]);
}

#[test]
fn the_host_learns_when_an_external_item_is_renumbered() {
    let (mut panel, [_, sparks]) = panel_of([square(0, 0.0), Item::external().depth(5)]);
    assert_eq!(panel.update().changes.externals, [(sparks, 3001)]);
    panel.insert(square(1, 0.0).depth(9));
    assert_eq!(panel.update().changes.externals, []);
    panel.insert(square(1, 0.0));
    assert_eq!(panel.update().changes.externals, [(sparks, 3002)]);
    assert_eq!(
        panel.update_in(&mut RenderQueue::starting_at(10)).changes.externals,
        [(sparks, 12)]
    );
}

#[test]
fn a_hit_finds_the_frontmost_item_within_the_clips() {
    let clipped = square(0, 0.0).depth(1).clip(Rect::new(0.0, 0.0, 5.0, 10.0));
    let (mut panel, [front, back, later]) = panel_of([clipped, square(0, 0.0), square(0, 8.0)]);
    let hits = |panel: &Panel| [2.0, 6.0, 9.0, 20.0].map(|x| Some(panel.hit((x, 5.0))?.item));
    assert_eq!(hits(&panel), [Some(front), Some(back), Some(later), None]);
    panel.get_mut(front).unwrap().blocks_pointer = false;
    panel.get_mut(later).unwrap().is_visible = false;
    panel.set_clip(Rect::new(0.0, 0.0, 8.0, 10.0));
    panel.update();
    assert_eq!(hits(&panel), [Some(back), Some(back), None, None]);
}

#[test]
fn a_label_in_a_panel_looks_the_same_and_its_links_answer() {
    let (mut screen, (mut panel, [item])) = (Screen::new(engine()), panel_of([Item::default()]));
    let mut label = label("<a href=one>first</a> <sprite=a> <a href=two>second</a>");
    label.set_position((3.0, 2.0));
    let alone = screen.show(&mut label, START);
    let link = label
        .draw_in(&mut panel, item, &mut screen.engine, START)
        .layout
        .link_rects()
        .last()
        .unwrap()
        .1;
    let mut picture = Picture::new(alone.size(), Color::BLACK);
    picture.draw(panel.update().mesh, &screen.textures, Affine2::IDENTITY);
    assert_eq!(picture, alone);

    panel.get_mut(item).unwrap().transform = Affine2::from_scale(Vec2::splat(3.0));
    let tag = panel.hit(link.center() * 3.0).unwrap().tag.unwrap();
    assert_eq!(label.document().links()[tag].target(), "two");
    label.set_visible(false);
    label.draw_in(&mut panel, item, &mut screen.engine, START);
    assert_eq!(panel.hit(link.center() * 3.0), None);
}
