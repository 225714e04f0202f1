package dev.mipscope.render.tint;

import dev.mipscope.base.Scalars;
import dev.mipscope.feedback.LodChannels;
import dev.mipscope.gpu.command.CommandList;
import dev.mipscope.render.draw.UniformBlock;
import java.util.Arrays;
import java.util.List;

/** Lays out the Tint uniform block of {@code tint.frag}. */
final class TintConstants {
    private static final int MOST_MAPS = 32;
    private static final int INKS = 4 * MOST_MAPS;
    private static final int CAPPED_INK = 7;
    private static final int SCALE = INKS + 64;
    private static final int MIDDLE_DENSITY = SCALE + 1;
    private static final int MAP_COUNT = SCALE + 2;

    // These are the values of the field at the offset SCALE, where 0 means a flat colour.
    private static final int MIP_BALANCE = 1;
    private static final int TEXELS_PER_UNIT = 2;
    private static final int TEXELS_PER_PIXEL = 3;

    private final float[] values = new float[SCALE + 4];

    /**
     * Writes and binds the block for one object. {@code slots} names the material's maps, in the order in which
     * {@code channels} knows them.
     */
    void bind(Tint paint, List<String> slots, LodChannels channels, CommandList commands) {
        Arrays.fill(values, 0);
        if (paint instanceof Tint.Flat flat) {
            putInk(0, flat.ink());
        } else if (paint instanceof Tint.MipBalance balance) {
            putScale(MIP_BALANCE, balance.scale());
            putInk(CAPPED_INK, balance.capped());
            int count = Math.min(balance.slots().size(), MOST_MAPS);
            values[MAP_COUNT] = count;
            for (int i = 0; i < count; i++) {
                Tint.Levels levels = balance.slots().get(i);
                int map = slots.indexOf(levels.slot());
                int at = 4 * i;
                // The shader finds the channel in the low three bits, and the offset above them.
                values[at] = 8 * channels.offsetQuarters(map) + channels.channel(map);
                values[at + 1] = levels.shown();
                values[at + 2] = levels.allowed();
                values[at + 3] = levels.last();
            }
        } else if (paint instanceof Tint.TexelsPerUnit density) {
            putScale(TEXELS_PER_UNIT, density.scale());

            values[MIDDLE_DENSITY] = (float) density.middle();
        } else if (paint instanceof Tint.TexelsPerPixel density) {
            putScale(TEXELS_PER_PIXEL, density.scale());
        }
        UniformBlock.TINT.bind(values, commands);
    }

    private void putScale(int scale, List<Tint.Ink> inks) {
        values[SCALE] = scale;
        for (int i = 0; i < inks.size(); i++) {
            putInk(i, inks.get(i));
        }
    }

    private void putInk(int number, Tint.Ink ink) {
        for (int channel = 0; channel < 3; channel++) {
            int shift = 16 - 8 * channel;
            values[INKS + 8 * number + channel] = linear(ink.rgb() >> shift & 0xff);
            values[INKS + 8 * number + 4 + channel] = linear(ink.stripeRgb() >> shift & 0xff);
        }
    }

    private static float linear(int srgb) {
        return (float) Scalars.srgbToLinear(srgb / 255.0);
    }
}
