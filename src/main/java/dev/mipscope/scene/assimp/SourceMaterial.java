package dev.mipscope.scene.assimp;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** What an OBJ or FBX file says of a material. Its reader fills the fields that the file gives. */
final class SourceMaterial {
    float[] color = {0.6f, 0.6f, 0.6f};
    float[] emissive = {0, 0, 0};
    float opacity = 1;
    float metallic;

    /** The Phong exponent, which stands in for a roughness that is not given. */
    float shininess;

    /** The roughness, or NaN if the file gives none. */
    float roughness = Float.NaN;

    /** OPAQUE, MASK or BLEND, if the file states one. Otherwise the mode follows from the opacity and the maps. */
    Optional<String> alphaMode = Optional.empty();

    float alphaCutoff = 0.5f;

    /**
     * The material's maps. Several may share a slot, as the layers of a blend do, and then only the first is shaded.
     */
    final List<SourceMap> maps = new ArrayList<>();
}
