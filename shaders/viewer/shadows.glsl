// Samples the sun's shadow maps, which Shadows draws.
#define NEAR 0
#define FAR 1
#define MOVING 2

layout(binding = 6) uniform sampler2DShadow nearShadows;
layout(binding = 7) uniform sampler2DShadow farShadows;
layout(binding = 8) uniform sampler2DShadow movingShadows;

// Returns a point's shadow map coordinates, after an offset that prevents self-shadowing.
vec3 shadowPoint(int map, vec3 position, vec3 lift) {
    vec3 at = (frame.shadowFromRelative[map] * vec4(position + lift * frame.shadowTexelSizes[map], 1.0)).xyz;
    // The clamp keeps a point beyond all the casters lit where the map is empty.
    return vec3(at.xy, max(at.z, 0.0));
}

// Returns the fraction of sunlight that reaches a point.
float sunlight(vec3 position, vec3 normal) {
    vec3 lift = 2.0 * normal + frame.toSun;
    vec3 at = shadowPoint(NEAR, position, lift);
    vec2 spread = vec2(0.5, -0.5) / float(textureSize(nearShadows, 0).x);
    float near = texture(nearShadows, vec3(at.xy + spread.xx, at.z))
        + texture(nearShadows, vec3(at.xy + spread.xy, at.z))
        + texture(nearShadows, vec3(at.xy + spread.yx, at.z))
        + texture(nearShadows, vec3(at.xy + spread.yy, at.z));
    float far = texture(farShadows, shadowPoint(FAR, position, lift));
    float outwards = length(cross(position * frame.perNearShadowReach, frame.toSun));
    float lit = mix(0.25 * near, far, clamp(5.0 * outwards - 4.0, 0.0, 1.0));
    lit = min(lit, texture(movingShadows, shadowPoint(MOVING, position, lift)));
    // A normal map must not catch the sun on the far side of an object.
    return lit * clamp(8.0 * dot(normal, frame.toSun), 0.0, 1.0);
}
