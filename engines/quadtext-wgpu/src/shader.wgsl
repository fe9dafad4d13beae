// Colours are premultiplied sRGB values up to the last step, as in the library's meshes and pages.

struct Source {
    is_straight: u32,
    is_linear: u32,
    is_nearest: u32,
    padding: u32,
}

@group(0) @binding(0) var image: texture_2d<f32>;
@group(0) @binding(1) var image_sampler: sampler;
@group(0) @binding(2) var<uniform> source: Source;

struct Fragment {
    @builtin(position) position: vec4f,
    @location(0) uv: vec2f,
    @location(1) color: vec4f,
    @location(2) point: vec2f,
    @location(3) @interpolate(flat, either) clip: vec4f,
}

@vertex
fn place(
    @location(0) point: vec2f,
    @location(1) uv: vec2f,
    @location(2) color: vec4f,
    @location(3) x_axis: vec4f,
    @location(4) y_axis: vec4f,
    @location(6) origin: vec4f,
    @location(7) clip: vec4f,
) -> Fragment {
    return Fragment(x_axis * point.x + y_axis * point.y + origin, uv, color, point, clip);
}

@fragment
fn srgb_values(in: Fragment) -> @location(0) vec4f {
    return shade(in);
}

@fragment
fn linear_light(in: Fragment) -> @location(0) vec4f {
    let color = shade(in);
    return vec4f(decode(color.rgb / max(color.a, 1e-5)) * color.a, color.a);
}

fn shade(in: Fragment) -> vec4f {
    var texel = textureSample(image, image_sampler, in.uv);
    if (source.is_straight | source.is_linear) != 0 {
        texel = convert_then_filter(in.uv);
    }
    // The nudge settles a pixel centre that lies exactly on an edge, as a scissor test would.
    let point = in.point + 1.0 / 256.0;
    let is_inside = all(point >= in.clip.xy) && all(point < in.clip.zw);
    return select(vec4f(), texel * in.color, is_inside);
}

// A sampler would mix in the colour of clear texels, which shows as a dark fringe.
fn convert_then_filter(uv: vec2f) -> vec4f {
    let at = uv * vec2f(textureDimensions(image));
    if source.is_nearest != 0 {
        return converted(floor(at));
    }
    let corner = floor(at - 0.5);
    let weight = at - 0.5 - corner;
    let top = mix(converted(corner), converted(corner + vec2f(1, 0)), weight.x);
    let bottom = mix(converted(corner + vec2f(0, 1)), converted(corner + 1), weight.x);
    return mix(top, bottom, weight.y);
}

fn converted(at: vec2f) -> vec4f {
    let last = vec2f(textureDimensions(image)) - 1;
    let texel = textureLoad(image, vec2i(clamp(at, vec2f(), last)), 0);
    let color = select(texel.rgb, encode(texel.rgb), source.is_linear != 0);
    return vec4f(color * select(1.0, texel.a, source.is_straight != 0), texel.a);
}

fn decode(value: vec3f) -> vec3f {
    return select(pow((value + 0.055) / 1.055, vec3f(2.4)), value / 12.92, value <= vec3f(0.04045));
}

fn encode(light: vec3f) -> vec3f {
    let curve = 1.055 * pow(light, vec3f(1 / 2.4)) - 0.055;
    return select(curve, light * 12.92, light <= vec3f(0.0031308));
}
