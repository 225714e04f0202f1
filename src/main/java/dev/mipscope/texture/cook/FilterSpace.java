package dev.mipscope.texture.cook;

import dev.mipscope.base.Scalars;
import dev.mipscope.texture.texel.HalfFloats;

/** A linear space in which texels can be averaged. Rows convert to and from it at four floats a texel. */
enum FilterSpace {
    /** Opaque sRGB colour, converted to linear. */
    COLOR {
        @Override
        void decode(byte[] rgba, float[] row) {
            for (int i = 0; i < rgba.length; i += 4) {
                row[i] = srgbToLinear(rgba[i]);
                row[i + 1] = srgbToLinear(rgba[i + 1]);
                row[i + 2] = srgbToLinear(rgba[i + 2]);
            }
        }

        @Override
        void encode(float[] row, byte[] rgba) {
            for (int i = 0; i < rgba.length; i += 4) {
                rgba[i] = linearToSrgb(row[i]);
                rgba[i + 1] = linearToSrgb(row[i + 1]);
                rgba[i + 2] = linearToSrgb(row[i + 2]);
            }
        }
    },

    /** sRGB colour, converted to linear, with an unrelated linear value in alpha. */
    COLOR_AND_DATA {
        @Override
        void decode(byte[] rgba, float[] row) {
            COLOR.decode(rgba, row);
            for (int i = 3; i < rgba.length; i += 4) {
                row[i] = fromUnorm8(rgba[i]);
            }
        }

        @Override
        void encode(float[] row, byte[] rgba) {
            COLOR.encode(row, rgba);
            for (int i = 3; i < rgba.length; i += 4) {
                rgba[i] = toUnorm8(row[i]);
            }
        }
    },

    /** Linear colour premultiplied by alpha, so that transparent texels do not tint visible ones. */
    PREMULTIPLIED_COLOR {
        @Override
        void decode(byte[] rgba, float[] row) {
            for (int i = 0; i < rgba.length; i += 4) {
                float weight = fromUnorm8(rgba[i + 3]) + MIN_WEIGHT;
                row[i] = srgbToLinear(rgba[i]) * weight;
                row[i + 1] = srgbToLinear(rgba[i + 1]) * weight;
                row[i + 2] = srgbToLinear(rgba[i + 2]) * weight;
                row[i + 3] = weight;
            }
        }

        @Override
        void encode(float[] row, byte[] rgba) {
            for (int i = 0; i < rgba.length; i += 4) {
                float scale = 1 / row[i + 3];
                rgba[i] = linearToSrgb(row[i] * scale);
                rgba[i + 1] = linearToSrgb(row[i + 1] * scale);
                rgba[i + 2] = linearToSrgb(row[i + 2] * scale);
                rgba[i + 3] = toUnorm8(row[i + 3]);
            }
        }
    },

    /** Normals, which are renormalised when they are stored. */
    NORMAL {
        @Override
        void decode(byte[] rgba, float[] row) {
            for (int i = 0; i < rgba.length; i += 4) {
                float x = 2 * fromUnorm8(rgba[i]) - 1;
                float y = 2 * fromUnorm8(rgba[i + 1]) - 1;
                // A two-channel normal map leaves blue at 0.
                float z = rgba[i + 2] == 0
                        ? (float) Math.sqrt(Math.max(0, 1 - x * x - y * y))
                        : 2 * fromUnorm8(rgba[i + 2]) - 1;
                float scale = inverseLength(x, y, z);
                row[i] = x * scale;
                row[i + 1] = y * scale;
                row[i + 2] = z * scale;
            }
        }

        @Override
        void encode(float[] row, byte[] rgba) {
            for (int i = 0; i < rgba.length; i += 4) {
                float scale = 0.5f * inverseLength(row[i], row[i + 1], row[i + 2]);
                rgba[i] = toUnorm8(row[i] * scale + 0.5f);
                rgba[i + 1] = toUnorm8(row[i + 1] * scale + 0.5f);
                rgba[i + 2] = toUnorm8(row[i + 2] * scale + 0.5f);
            }
        }
    },

    /** Data that is already linear. */
    DATA {
        @Override
        void decode(byte[] rgba, float[] row) {
            for (int i = 0; i < rgba.length; i++) {
                row[i] = fromUnorm8(rgba[i]);
            }
        }

        @Override
        void encode(float[] row, byte[] rgba) {
            for (int i = 0; i < rgba.length; i++) {
                rgba[i] = toUnorm8(row[i]);
            }
        }
    },

    /** RGBA16F, which is already linear. */
    HALF_FLOAT {
        @Override
        void decode(byte[] rgba, float[] row) {
            for (int i = 0; i < row.length; i++) {
                row[i] = HalfFloats.toFloat((rgba[2 * i] & 0xFF) | rgba[2 * i + 1] << 8);
            }
        }

        @Override
        void encode(float[] row, byte[] rgba) {
            for (int i = 0; i < row.length; i++) {
                short half = HalfFloats.of(row[i]);
                rgba[2 * i] = (byte) half;
                rgba[2 * i + 1] = (byte) (half >> 8);
            }
        }
    };

    /** Added to alpha so that colour stays defined where all texels are transparent. It is far below 1/255. */
    private static final float MIN_WEIGHT = 1e-7f;

    private static final int LINEAR_STEPS = 0xFFFF;

    private static final float[] SRGB_TO_LINEAR = new float[256];
    private static final byte[] LINEAR_TO_SRGB = new byte[LINEAR_STEPS + 1];

    static {
        int step = 0;
        for (int code = 0; code < 256; code++) {

            SRGB_TO_LINEAR[code] = (float) light(code);
            double lastStep = Math.min(LINEAR_STEPS, light(code + 0.5) * LINEAR_STEPS);
            while (step <= lastStep) {
                LINEAR_TO_SRGB[step++] = (byte) code;
            }
        }
    }

    abstract void decode(byte[] rgba, float[] row);

    abstract void encode(float[] row, byte[] rgba);

    /** Converts an sRGB code from 0 to 255 into linear light. */
    private static double light(double srgbCode) {
        return Scalars.srgbToLinear(srgbCode / 255);
    }

    private static float srgbToLinear(byte srgb) {
        return SRGB_TO_LINEAR[srgb & 0xFF];
    }

    private static byte linearToSrgb(float light) {
        return LINEAR_TO_SRGB[Math.min(LINEAR_STEPS, (int) (light * LINEAR_STEPS + 0.5f))];
    }

    private static float fromUnorm8(byte code) {
        return (code & 0xFF) * (1f / 255);
    }

    private static byte toUnorm8(float value) {
        return (byte) Math.min(255, (int) (value * 255 + 0.5f));
    }

    /** Returns 0 for normals that cancelled out, which are then stored as flat. */
    private static float inverseLength(float x, float y, float z) {
        float squared = x * x + y * y + z * z;
        return squared < 1e-12f ? 0 : 1 / (float) Math.sqrt(squared);
    }
}
