// Samples a material's maps, with the mip fade and with sRGB decoding where the GPU has none. It needs material.glsl.
#include "feedback.glsl"

// The level of detail at which a map is sampled, counted from its largest resident level, which has this size. The
// columns of `steps` are the change in UV along x and along y.
float residentLod(ivec2 size, int map, mat2 steps) {
    return feedbackLevel(steps[0], steps[1], vec4(size, material.maps[map].anisotropy, -FEEDBACK_LEAST_WEIGHT));
}

// A mip fade clamps the LOD with a bias, since an explicit LOD would turn anisotropy off.
float fadeBias(ivec2 size, int map, mat2 steps) {
    return clamp(material.maps[map].minLod - residentLod(size, map, steps), 0.0, 32.0);
}

vec4 toLinear(vec4 texel, int map) {
    if ((map == BASE_COLOR || map == EMISSIVE || map == BAKED_LIGHT) && material.maps[map].isSrgbEncoded > 0.0) {
        vec3 curve = pow((texel.rgb + 0.055) / 1.055, vec3(2.4));
        texel.rgb = mix(curve, texel.rgb / 12.92, lessThan(texel.rgb, vec3(0.04045)));
    }
    return texel;
}

vec4 read(sampler2D image, int map, vec2 uv) {
    float bias = 0.0;
    if (material.maps[map].minLod > 0.0) {
        bias = fadeBias(textureSize(image, 0), map, mat2(dFdx(uv), dFdy(uv)));
    }
    return toLinear(texture(image, uv, bias), map);
}
