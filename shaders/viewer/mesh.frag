// Shades a material into linear light, already tone-mapped, so that unlit colours can pass through untouched.
#include "viewer/frame.glsl"
#include "viewer/fragment.glsl"
#include "viewer/vectors.glsl"
#ifdef LIT
#include "viewer/shadows.glsl"
#include "viewer/lighting.glsl"
#endif

layout(binding = METALLIC_ROUGHNESS) uniform sampler2D metallicRoughnessMap;
layout(binding = NORMAL) uniform sampler2D normalMap;
layout(binding = OCCLUSION) uniform sampler2D occlusionMap;
layout(binding = EMISSIVE) uniform sampler2D emissiveMap;
layout(binding = BAKED_LIGHT) uniform sampler2D lightmap;

layout(location = 0) out vec4 result;

#ifdef NORMAL_MAP
vec3 mappedNormal(vec3 n) {
    vec2 xy = read(normalMap, NORMAL, normalUv).xy;
    xy = material.maps[NORMAL].isSigned > 0.0 ? xy : xy * 2.0 - 1.0;
    float z = sqrt(max(1.0 - dot(xy, xy), 1e-4));
    xy *= material.normalScale;

    vec3 right = vertexTangent.xyz;
    vec3 up = cross(n, right) * sign(vertexTangent.w);
#ifdef DERIVED_TANGENTS
    vec3 alongX = dFdx(relativePosition);
    vec3 alongY = dFdy(relativePosition);
    vec2 uvX = dFdx(normalUv);
    vec2 uvY = dFdy(normalUv);
    if (abs(vertexTangent.w) < 0.5) {
        // Up in the image is towards smaller v.
        float winding = sign(uvX.x * uvY.y - uvX.y * uvY.x);
        right = (alongX * uvY.y - alongY * uvX.y) * winding;
        up = (alongX * uvY.x - alongY * uvX.x) * winding;
        right -= n * dot(n, right);
        up -= n * dot(n, up);
    }
#endif
    return unit(xy.x * unit(right) + xy.y * unit(up) + z * n);
}
#endif

#ifdef LIT
Surface surfaceOf(vec3 color) {
    vec3 n = unit(vertexNormal);
    Surface surface = Surface(color, material.metallic, material.roughness, 1.0, n, n);
#ifdef METALLIC_ROUGHNESS_MAP
    vec3 channels = read(metallicRoughnessMap, METALLIC_ROUGHNESS, metallicRoughnessUv).rgb;
    surface.roughness *= channels.g;
    surface.metallic *= channels.b;
#ifdef PACKED_OCCLUSION
    surface.occlusion = mix(1.0, channels.r, material.occlusionStrength);
#endif
#endif
#ifdef OCCLUSION_MAP
    surface.occlusion = mix(1.0, read(occlusionMap, OCCLUSION, occlusionUv).r, material.occlusionStrength);
#endif
#ifdef NORMAL_MAP
    surface.normal = mappedNormal(n);
#endif
    float side = gl_FrontFacing ? 1.0 : -1.0;
    surface.normal *= side;
    surface.smoothNormal *= side;
    return surface;
}
#endif

void main() {
    vec4 base = baseFactor() * baseTexel();
    vec3 emissive = material.emissive;
#ifdef EMISSIVE_MAP
    emissive *= read(emissiveMap, EMISSIVE, emissiveUv).rgb;
#endif
#ifdef LIT
    vec3 color = toneMap(shade(surfaceOf(base.rgb), relativePosition) + emissive);
#elif defined(LIGHTMAP)
    vec3 color = base.rgb * read(lightmap, BAKED_LIGHT, lightmapUv).rgb * material.lightmapIntensity + emissive;
#else
    vec3 color = base.rgb + emissive;
#endif
#ifndef AT_INFINITY
    float kept = exp(-length(relativePosition * frame.fogDensity));
    color = min(color, 1.0) * kept;
#ifndef ADDITIVE
    color += frame.fogColor * (1.0 - kept);
#endif
#endif
    // A float target does not clamp, and blending and resolving need values that the screen can show.
    result = clamp(vec4(color, opacityOf(base.a)), 0.0, 1.0);
#ifdef ALPHA_MASK
    // The alpha test comes last because derivatives are undefined once a neighbour has been discarded.
    if (isHole()) {
        discard;
    }
#endif
}
