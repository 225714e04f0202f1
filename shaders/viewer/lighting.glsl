// Sun and sky on a metallic-roughness surface. A light's colour is what a white, matt surface facing it would show.
const vec3 SUN = vec3(2.3, 2.1, 1.75);
const vec3 SKY = vec3(0.86, 0.90, 0.98);
const vec3 GROUND = vec3(0.42, 0.36, 0.29);

// One side of the horizon is brighter than the other, so that upright surfaces in shade still show their shape.
const vec3 GLOW = vec3(0.42, 0.39, 0.33);
const vec3 TO_GLOW = vec3(-0.48, 0.36, 0.80);

struct Surface {
    vec3 color;
    float metallic;
    float roughness;
    float occlusion;
    vec3 normal;
    // The interpolated normal, before normal mapping.
    vec3 smoothNormal;
};

float fifthPower(float x) {
    float square = x * x;
    return square * square * x;
}

// Returns the environment light from a direction. A blur of 0 suits a mirror, and 1 a diffuse surface.
vec3 surroundings(vec3 direction, float blur) {
    float up = clamp(0.5 + 0.5 * direction.y / mix(0.1, 1.0, blur), 0.0, 1.0);
    float glow = clamp(1.0 + (dot(direction, TO_GLOW) - 1.0) / mix(0.25, 2.0, blur), 0.0, 1.0);
    return mix(GROUND, SKY, up) + GLOW * glow * glow * mix(4.0, 1.0, blur);
}

// GGX with height-correlated Smith visibility, times pi.
float highlight(float roughness, float normalDotHalf, float normalDotView, float normalDotLight) {
    float alpha = roughness * roughness;
    float alpha2 = alpha * alpha;
    float slope = normalDotHalf * normalDotHalf * (alpha2 - 1.0) + 1.0;
    float masking = normalDotLight * sqrt(mix(normalDotView * normalDotView, 1.0, alpha2))
        + normalDotView * sqrt(mix(normalDotLight * normalDotLight, 1.0, alpha2));
    return 0.5 * alpha2 / max(slope * slope * masking, 1e-12);
}

vec3 shade(Surface surface, vec3 position) {
    // With less roughness, the sun's highlight would be a flickering dot.
    float roughness = clamp(surface.roughness, 0.06, 1.0);
    vec3 n = surface.normal;
    vec3 toEye = unit(-position);
    vec3 halfway = unit(toEye + frame.toSun);
    float normalDotView = clamp(abs(dot(n, toEye)), 1e-3, 1.0);
    float normalDotLight = clamp(dot(n, frame.toSun), 0.0, 1.0);
    vec3 diffuse = surface.color * (1.0 - surface.metallic);
    vec3 headOn = mix(vec3(0.04), surface.color, surface.metallic);

    vec3 fresnel = mix(headOn, vec3(1.0), fifthPower(1.0 - clamp(dot(toEye, halfway), 0.0, 1.0)));
    float specular = highlight(roughness, clamp(dot(n, halfway), 0.0, 1.0), normalDotView, normalDotLight);
    vec3 direct = mix(diffuse, vec3(specular), fresnel) * SUN * normalDotLight;

    float gloss = 1.0 - roughness;
    vec3 mirrored = mix(headOn, max(vec3(gloss * gloss), headOn), fifthPower(1.0 - normalDotView));
    vec3 reflection = surroundings(mix(reflect(-toEye, n), n, roughness * roughness), roughness);
    vec3 ambient = mix(diffuse * surroundings(n, 1.0), reflection, mirrored);

    return direct * sunlight(position, surface.smoothNormal) + ambient * surface.occlusion;
}

// The curve is linear up to a knee. Brighter colours keep their hue, approach 1 and desaturate.
vec3 toneMap(vec3 color) {
    const float KNEE = 0.5;
    // Every surface reflects a little sky. Subtracting most of that grey keeps colours vivid.
    float grey = max(min(color.r, min(color.g, color.b)), 0.0);
    color -= 0.025 * grey / (grey + 0.035);
    float peak = max(max(color.r, color.g), max(color.b, KNEE));
    float excess = peak - KNEE;
    float shown = KNEE + (1.0 - KNEE) * excess / (excess + 1.0 - KNEE);
    float lost = peak - shown;
    return mix(color * (shown / peak), vec3(shown), lost / (lost + 10.0));
}
