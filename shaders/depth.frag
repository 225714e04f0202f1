// Writes only depth. With ALPHA_MASK it applies the alpha test.
#include "material.glsl"
#include "read.glsl"
#define VARYING in
#include "varyings.glsl"

layout(binding = BASE_COLOR) uniform sampler2D baseColorMap;

#include "mask.glsl"

void main() {
#ifdef ALPHA_MASK
    if (isHole()) {
        discard;
    }
#endif
}
