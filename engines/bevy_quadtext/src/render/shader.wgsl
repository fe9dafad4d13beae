// Vertex colours and the engine's texels are premultiplied sRGB values, and the app's images are
// converted to those. There is an entry point for each space that a camera can blend in.

#import bevy_render::color_operations::{linear_rgb_to_oklab, linear_to_srgb, srgb_to_linear_rgb}

struct Source {
    is_straight: u32,
    is_linear: u32,
    is_nearest: u32,
    is_mask: u32,
    // WebGL 2 needs the size to be a multiple of 16 bytes.
    @size(16) last_level: u32,
}

@group(0) @binding(0) var page: texture_2d<f32>;
@group(0) @binding(1) var page_sampler: sampler;
@group(0) @binding(2) var<uniform> source: Source;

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
    let uv = safe_uv(in);
    let across = dpdx(in.uv);
    let down = dpdy(in.uv);
    var texel = textureSampleGrad(page, page_sampler, uv, across, down);
    if source.is_mask != 0 {
        texel = texel.rrrr;
    } else if (source.is_straight | source.is_linear) != 0 {
        texel = convert_then_filter(uv, mip_level(across, down));
    }
    return texel * f32(is_inside);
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

// The level that a sampler would pick, for a UV that changes by this much from pixel to pixel.
fn mip_level(across: vec2f, down: vec2f) -> i32 {
    let size = vec2f(textureDimensions(page));
    let texels_per_pixel = max(length(across * size), length(down * size));
    return i32(min(round(log2(max(texels_per_pixel, 1))), f32(source.last_level)));
}

// A sampler would mix in the colour of clear texels, which shows as a dark fringe.
fn convert_then_filter(uv: vec2f, level: i32) -> vec4f {
    let at = uv * vec2f(textureDimensions(page, level));
    if source.is_nearest != 0 {
        return converted(floor(at), level);
    }
    let corner = floor(at - 0.5);
    let weight = at - 0.5 - corner;
    let top = mix(converted(corner, level), converted(corner + vec2f(1, 0), level), weight.x);
    let bottom = mix(converted(corner + vec2f(0, 1), level), converted(corner + 1, level), weight.x);
    return mix(top, bottom, weight.y);
}

fn converted(at: vec2f, level: i32) -> vec4f {
    let last = vec2f(textureDimensions(page, level)) - 1;
    let texel = textureLoad(page, vec2i(clamp(at, vec2f(), last)), level);
    let color = select(texel.rgb, linear_to_srgb(texel.rgb), source.is_linear != 0);
    return vec4f(color * select(1.0, texel.a, source.is_straight != 0), texel.a);
}

fn light(color: vec4f) -> vec3f {
    return srgb_to_linear_rgb(color.rgb / max(color.a, 1e-5));
}
