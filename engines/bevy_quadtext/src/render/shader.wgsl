// Texels and vertex colours are premultiplied sRGB values. There is an entry point for each space
// that a camera can blend in.

#import bevy_render::color_operations::{linear_rgb_to_oklab, srgb_to_linear_rgb}

@group(0) @binding(0) var page: texture_2d<f32>;
@group(0) @binding(1) var page_sampler: sampler;
// Its first number says whether the page has one channel. WebGL 2 needs the other three.
@group(0) @binding(2) var<uniform> is_mask: vec4u;

struct Corner {
    @location(0) point: vec2f,
    @location(1) uv: vec2f,
    @location(2) color: vec4f,
    @location(3) right: vec4f,
    @location(4) down: vec4f,
    @location(6) origin: vec4f,
    @location(7) clip: vec4f,
}

struct Pixel {
    @builtin(position) position: vec4f,
    @location(0) uv: vec2f,
    @location(1) color: vec4f,
    @location(2) @interpolate(flat) clip: vec4f,
    @location(3) @interpolate(perspective, centroid) centroid_uv: vec2f,
}

@vertex
fn place(in: Corner) -> Pixel {
    let position = in.origin + in.right * in.point.x + in.down * in.point.y;
    return Pixel(position, in.uv, in.color, in.clip, in.uv);
}

@fragment
fn srgb_values(in: Pixel) -> @location(0) vec4f {
    return sample(in) * in.color;
}

@fragment
fn linear_light(in: Pixel) -> @location(0) vec4f {
    let color = for_linear_light(sample(in), in.color) * in.color;
    return vec4f(light(color), 1) * color.a;
}

@fragment
fn oklab(in: Pixel) -> @location(0) vec4f {
    let color = sample(in) * in.color;
    return vec4f(linear_rgb_to_oklab(light(color)), 1) * color.a;
}

// Clear outside the clip.
fn sample(in: Pixel) -> vec4f {
    let is_inside = all(in.position.xy >= in.clip.xy) && all(in.position.xy < in.clip.zw);
    let texel = textureSample(page, page_sampler, safe_uv(in));
    return select(texel, texel.rrrr, is_mask.x != 0) * f32(is_inside);
}

// With multisampling, a pixel on a quad's edge may have its centre outside, where the UV is on the
// next sprite. The centroid is always inside. But it also strays along the diagonal that a quad's
// triangles share, so it is not used where texels lie exactly on pixels.
fn safe_uv(in: Pixel) -> vec2f {
    let at = in.uv * vec2f(textureDimensions(page));
    let misfit = abs(fract(at) - 0.5) + abs(fwidth(at) - 1);
    return select(in.centroid_uv, in.uv, all(misfit < vec2f(0.02)));
}

// Edges blended in linear light make light text bolder and dark text thinner than fonts are drawn
// for. This bends a mask's coverage to undo that on a background that contrasts with the text.
fn for_linear_light(texel: vec4f, color: vec4f) -> vec4f {
    let lightness = smoothstep(0.2, 0.6, max(color.r, max(color.g, color.b)) / max(color.a, 1e-5));
    // A mask is white. Art that shades into white must get no step.
    let whiteness = smoothstep(0.5, 1.0, min(texel.r, min(texel.g, texel.b)) / max(texel.a, 1e-5));
    return texel * (1 + whiteness * (1 - texel.a) * (1 - 2 * lightness));
}

fn light(color: vec4f) -> vec3f {
    return srgb_to_linear_rgb(color.rgb / max(color.a, 1e-5));
}
