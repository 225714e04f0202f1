// Writes only depth. With ALPHA_MASK it applies the alpha test.
#include "viewer/fragment.glsl"

void main() {
#ifdef ALPHA_MASK
    if (isHole()) {
        discard;
    }
#endif
}
