package dev.mipscope.api;

import java.util.List;
import java.util.Objects;
import java.util.OptionalDouble;

/**
 * What a host's shader does with textures on a mesh: which it reads, at which UVs, and where the mesh hides what lies behind
 * it. See {@link Mipscope#addMesh}.
 *
 * @param name the material's name, for diagnostics
 * @param slots the textures that are read, which may be none. Masking and blending use the first one's alpha
 * @param alphaCutoff a fragment whose texel has less alpha than this is discarded; 0 keeps all
 * @param opacity what the texel's alpha is multiplied by, if the material is blended
 * @param isTwoSided whether back faces are drawn
 */
public record MeshMaterial(
        String name, List<Slot> slots, float alphaCutoff, OptionalDouble opacity, boolean isTwoSided) {
    /**
     * One texture of a material.
     *
     * @param name what the material uses it for, such as {@code baseColor}, for diagnostics
     * @param texture the texture that is sampled
     * @param uvSet 0 for the mesh's first UVs, and 1 for its second if it has them
     * @param transform what the shader does to those UVs
     */
    public record Slot(String name, StreamedTexture texture, int uvSet, UvTransform transform) {
        /** Checks that the UV set is 0 or 1. */
        public Slot {
            Objects.requireNonNull(name, "name");
            Objects.requireNonNull(texture, "texture");
            Objects.requireNonNull(transform, "transform");
            if (uvSet != 0 && uvSet != 1) {
                throw new IllegalArgumentException("uvSet=" + uvSet + " must be 0 or 1");
            }
        }

        /** Creates a slot that is read at the first UVs, as they are. */
        public Slot(String name, StreamedTexture texture) {
            this(name, texture, 0, UvTransform.NONE);
        }
    }

    /**
     * Takes a mesh's u and v to {@code uu * u + uv * v + uOffset} and {@code vu * u + vv * v + vOffset}.
     *
     * @param uu the scale of u
     * @param uv the share of v in the new u
     * @param uOffset what is added to u
     * @param vu the share of u in the new v
     * @param vv the scale of v
     * @param vOffset what is added to v
     */
    public record UvTransform(float uu, float uv, float uOffset, float vu, float vv, float vOffset) {
        /** Leaves UVs as they are. */
        public static final UvTransform NONE = new UvTransform(1, 0, 0, 0, 1, 0);

        /** Checks that every number is finite. */
        public UvTransform {
            if (!Double.isFinite((double) uu + uv + uOffset + vu + vv + vOffset)) {
                throw new IllegalArgumentException(
                        "a UV transform must be finite: " + List.of(uu, uv, uOffset, vu, vv, vOffset));
            }
        }
    }

    /** Keeps an unmodifiable copy of the slots, and checks that the numbers are finite. */
    public MeshMaterial {
        Objects.requireNonNull(name, "name");
        slots = List.copyOf(slots);
        if (!Double.isFinite(alphaCutoff + opacity.orElse(1))) {
            throw new IllegalArgumentException(
                    "alphaCutoff=" + alphaCutoff + " and opacity=" + opacity + " must be finite");
        }
    }

    /** Creates an opaque material whose back faces are culled. */
    public MeshMaterial(String name, List<Slot> slots) {
        this(name, slots, 0, OptionalDouble.empty(), false);
    }

    /** Returns this material with an alpha test. */
    public MeshMaterial masked(float cutoff) {
        return new MeshMaterial(name, slots, cutoff, opacity, isTwoSided);
    }

    /**
     * Returns this material as a blended one, which hides only where its texel's alpha times {@code alphaFactor} is 1. Give
     * less than 1 for any blend that always lets something through, such as an additive one.
     */
    public MeshMaterial blended(float alphaFactor) {
        return new MeshMaterial(name, slots, alphaCutoff, OptionalDouble.of(alphaFactor), isTwoSided);
    }

    /** Returns this material with its back faces drawn. */
    public MeshMaterial twoSided() {
        return new MeshMaterial(name, slots, alphaCutoff, opacity, true);
    }
}
