package dev.mipscope.app.inspector;

import dev.mipscope.console.output.JsonFields;
import dev.mipscope.streaming.ManagedTexture;
import dev.mipscope.streaming.journal.Measurement;
import dev.mipscope.texture.MipChain;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;

/**
 * What the streamer knows of one mip level.
 *
 * @param wanted whether the texture would hold it in an unlimited pool
 * @param allowed whether the settings let it load
 * @param pixels how many pixels have it as the largest mip that they read; empty if nothing has been measured
 */
record MipRow(
        int mip,
        int width,
        int height,
        long sizeBytes,
        boolean resident,
        boolean wanted,
        boolean allowed,
        OptionalLong pixels) {
    /** Returns a row for each mip of a texture, the largest first. */
    static List<MipRow> of(ManagedTexture texture, Optional<Measurement> measurement) {
        MipChain chain = texture.chain();
        Optional<long[]> pixels = measurement.map(each -> pixelsByMip(texture, each));
        List<MipRow> rows = new ArrayList<>();
        for (int mip = 0; mip < chain.mipCount(); mip++) {
            int mips = chain.mipCount() - mip;
            rows.add(new MipRow(
                    mip,
                    chain.levelWidth(mip),
                    chain.levelHeight(mip),
                    chain.levelBytes(mip),
                    mips <= texture.residentMips(),
                    mips <= texture.wantedMips(),
                    mips <= texture.policy().rules().allowedMips(),
                    pixels.isPresent() ? OptionalLong.of(pixels.get()[mip]) : OptionalLong.empty()));
        }
        return rows;
    }

    JsonFields fields() {
        return new JsonFields()
                .put("mip", mip)
                .put("width", width)
                .put("height", height)
                .put("sizeBytes", sizeBytes)
                .put("resident", resident)
                .put("wanted", wanted)
                .put("allowed", allowed)
                .put("pixels", pixels);
    }

    private static long[] pixelsByMip(ManagedTexture texture, Measurement measurement) {
        int mipCount = texture.chain().mipCount();
        long[] pixels = new long[mipCount];
        for (Measurement.Surface surface : measurement.surfaces()) {
            for (int column = 0; column < surface.columns(); column++) {
                if (surface.texture(column) == texture.id) {
                    count(surface, column, pixels);
                    break;
                }
            }
        }
        return pixels;
    }

    /**
     * Adds a surface's pixels to the count of the mip that each reads. A surface has a column for each texture read of
     * its shader, and {@code firstColumn} is the first that reads this texture. A pixel may read it in later columns
     * too, and then counts once, at the largest mip.
     */
    private static void count(Measurement.Surface surface, int firstColumn, long[] pixels) {
        for (int row = 0; row < surface.rows(); row++) {
            int lod = Integer.MAX_VALUE;
            for (int column = firstColumn; column < surface.columns(); column++) {
                if (surface.texture(column) == surface.texture(firstColumn)) {
                    lod = Math.min(lod, surface.lod(row, column));
                }
            }
            pixels[pixels.length - Measurement.mipsFor(pixels.length, lod)] += surface.pixels(row);
        }
    }
}
