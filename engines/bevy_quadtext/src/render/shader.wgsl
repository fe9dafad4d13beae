// Texels and vertex colours are premultiplied sRGB values. There is an entry point for each space
// that a camera can blend in.

#import bevy_render::color_operations::{linear_rgb_to_oklab, srgb_to_linear_rgb}

@group(0) @binding(0) var page: texture_2d<f32>;
@group(0) @binding(1) var page_sampler: sampler;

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
}

@vertex
fn place(in: Corner) -> Pixel {
    return Pixel(in.origin + in.right * in.point.x + in.down * in.point.y, in.uv, in.color, in.clip);
}

@fragment
fn srgb_values(in: Pixel) -> @location(0) vec4f {
    return shade(in);
}

@fragment
fn linear_light(in: Pixel) -> @location(0) vec4f {
    let color = shade(in);
    return vec4f(light(color), 1) * color.a;
}

@fragment
fn oklab(in: Pixel) -> @location(0) vec4f {
    let color = shade(in);
    return vec4f(linear_rgb_to_oklab(light(color)), 1) * color.a;
}

fn shade(in: Pixel) -> vec4f {
    let is_inside = all(in.position.xy >= in.clip.xy) && all(in.position.xy < in.clip.zw);
    return textureSample(page, page_sampler, in.uv) * in.color * f32(is_inside);
}

fn light(color: vec4f) -> vec3f {
    return srgb_to_linear_rgb(color.rgb / max(color.a, 1e-5));
}
