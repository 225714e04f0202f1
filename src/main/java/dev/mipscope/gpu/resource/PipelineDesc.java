package dev.mipscope.gpu.resource;

import java.util.List;

/**
 * The shaders and fixed-function state of a draw. Shaders start with {@code #version 330 core}, and the device adds
 * three things to that language: {@code layout(binding = N)} on a sampler and {@code layout(std140, binding = N)} on a
 * block, spelt just so; {@code gl_DrawID} in a vertex shader; and clip depth that runs from 0 to 1.
 *
 * @param attributes the vertex attributes, by location; empty when the shader needs no vertex buffer
 */
public record PipelineDesc(
        String label,
        String vertexSource,
        String fragmentSource,
        int strideBytes,
        List<Attribute> attributes,
        Topology topology,
        Cull cull,
        Depth depth,
        Blend blend) {

    /** One vertex attribute, and its offset within a vertex. */
    public record Attribute(ComponentType type, int components, int offsetBytes) {
        public static Attribute floats(int components, int offsetFloats) {
            return new Attribute(ComponentType.FLOAT, components, offsetFloats * Float.BYTES);
        }

        /** Returns whether the attribute is well formed, aligned, and lies within a vertex of this size. */
        public boolean fits(int strideBytes) {
            int endBytes = offsetBytes + components * (type == ComponentType.FLOAT ? Float.BYTES : 1);
            return components >= 1
                    && components <= 4
                    && offsetBytes >= 0
                    && offsetBytes % Float.BYTES == 0
                    && strideBytes % Float.BYTES == 0
                    && endBytes <= strideBytes;
        }
    }

    public enum ComponentType {
        FLOAT,
        UNORM8
    }

    public enum Topology {
        TRIANGLES,
        LINES,
        /** The vertex shader sets the point size. */
        POINTS
    }

    public enum Cull {
        BACK,
        NONE,
        /** The MIRRORED modes are for transforms that flip the winding, so that clockwise faces are the front. */
        BACK_MIRRORED,
        NONE_MIRRORED
    }

    /** Depth is reversed, for precision: clip depth runs from 1 at the near plane to 0, and greater or equal passes. */
    public enum Depth {
        OFF,
        TEST,
        /** Passes only where an earlier draw left the very same depth. */
        EQUAL,
        TEST_AND_WRITE
    }

    public enum Blend {
        OPAQUE,
        /** Source over destination, with alpha that is not premultiplied. */
        ALPHA,
        /** Source times its alpha, added to destination. */
        ADDITIVE,
        /** Writes no colour, as in a depth-only pass. */
        NO_COLOR
    }

    public PipelineDesc {
        attributes = List.copyOf(attributes);
    }
}
