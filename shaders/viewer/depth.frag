// Writes only depth. With ALPHA_MASK it applies the alpha test.
#include "viewer/material.glsl"
#include "viewer/read.glsl"
#define VARYING in
#include "viewer/varyings.glsl"

layout(binding = BASE_COLOR) uniform sampler2D baseColorMap;

#include "viewer/mask.glsl"

void main() {
#ifdef ALPHA_MASK
    if (isHole()) {
        discard;
    }
#endif
}
