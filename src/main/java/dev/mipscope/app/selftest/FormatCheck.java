package dev.mipscope.app.selftest;

import dev.mipscope.gpu.device.DeviceFeature;
import dev.mipscope.gpu.device.OutOfDeviceMemoryException;
import dev.mipscope.gpu.resource.BufferDesc;
import dev.mipscope.gpu.resource.BufferHandle;
import dev.mipscope.gpu.resource.ResourceState;
import dev.mipscope.gpu.resource.TextureHandle;
import dev.mipscope.texture.MipChain;
import dev.mipscope.texture.TextureFormat;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.Random;

/**
 * Streams a texture of random blocks from 1 x 1 to its full size and back, and reads every level after each step. A
 * level must give the very texels that its blocks give as a plain texture of whole blocks. One block of a known colour
 * shows that the plain texture can be trusted.
 */
record FormatCheck(TextureFormat format) implements DriverCheck {
    /** Uploads come in slices of this many rows of blocks, as they do under the streamer's cap. */
    private static final int SLICE_ROWS = 2;

    @Override
    public String name() {
        return format.name();
    }

    @Override
    public CheckResult run(TestBench bench) throws OutOfDeviceMemoryException {
        if (format.isBptc() && !bench.gpu.device().caps().has(DeviceFeature.BPTC)) {
            return CheckResult.skipped("the driver lacks it, so such textures are decoded");
        }
        KnownBlock known = KnownBlock.of(format);
        MipChain square = new MipChain(format, 4, 4, 1);
        for (boolean srgb : hasSrgbForm() ? List.of(false, true) : List.of(false)) {
            String space = srgb ? "as sRGB, " : "";
            float[] texels = bench.texels(bench.texture(square, srgb, known.fill(square)), 0, 4, 4);
            if (!known.shows(texels, srgb)) {
                return CheckResult.failed(
                        space + "a block of a known colour reads as " + Arrays.toString(Arrays.copyOf(texels, 4)));
            }
            // The first chain has whole blocks down to 4 x 4, and the second has none.
            for (MipChain chain : List.of(MipChain.full(format, 16, 16), MipChain.full(format, 29, 54))) {
                Optional<String> fault = new RoundTrip(bench, chain, srgb).run();
                if (fault.isPresent()) {
                    return CheckResult.failed(space + fault.get());
                }
            }
        }
        return CheckResult.passed("uploaded, grown from 1 x 1 and shrunk again" + (hasSrgbForm() ? ", sRGB too" : ""));
    }

    private boolean hasSrgbForm() {
        return switch (format) {
            case BC1, BC2, BC3, BC7, RGBA8 -> true;
            default -> false;
        };
    }

    /**
     * Grows one texture a mip at a time to its full chain, shrinks it again, and compares its levels after each step.
     */
    private static final class RoundTrip {
        private final TestBench bench;
        private final MipChain full;
        private final boolean srgb;
        private final BufferHandle staging;
        private final List<float[]> expected = new ArrayList<>();

        RoundTrip(TestBench bench, MipChain full, boolean srgb) throws OutOfDeviceMemoryException {
            this.bench = bench;
            this.full = full;
            this.srgb = srgb;
            byte[] bytes = noise();
            staging = bench.buffer(bytes, BufferDesc.Placement.SYSTEM);
            int blockSide = full.format().blockSide();
            for (int level = 0; level < full.mipCount(); level++) {
                int blockColumns = full.rowBytes(level) / full.format().blockBytes();
                MipChain plain =
                        new MipChain(full.format(), blockColumns * blockSide, full.blockRows(level) * blockSide, 1);
                int from = (int) full.levelOffsetBytes(level);
                byte[] blocks = Arrays.copyOfRange(bytes, from, from + (int) plain.sizeBytes());
                expected.add(bench.texels(
                        bench.texture(plain, srgb, blocks), 0, full.levelWidth(level), full.levelHeight(level)));
            }
        }

        /** Returns what went wrong first. */
        Optional<String> run() throws OutOfDeviceMemoryException {
            TextureHandle texture = bench.texture(full.smallest(1), srgb);
            uploadLargest(texture, 1);
            Optional<String> fault = compare(texture, 1, "uploading");
            for (int mips = 2; mips <= full.mipCount() && fault.isEmpty(); mips++) {
                texture = resized(texture, mips, mips - 1);
                uploadLargest(texture, mips);
                fault = compare(texture, mips, "growing to");
            }
            for (int mips = full.mipCount() - 1; mips >= 1 && fault.isEmpty(); mips--) {
                texture = resized(texture, mips, mips);
                fault = compare(texture, mips, "shrinking to");
            }
            return fault;
        }

        private TextureHandle resized(TextureHandle old, int mips, int keptMips) throws OutOfDeviceMemoryException {
            TextureHandle texture = bench.texture(full.smallest(mips), srgb);
            bench.list.transition(old, ResourceState.COPY_SOURCE);
            bench.list.copySmallestLevels(old, texture, keptMips);
            return texture;
        }

        private void uploadLargest(TextureHandle texture, int mips) {
            int level = full.mipCount() - mips;
            for (int row = 0; row < full.blockRows(level); row += SLICE_ROWS) {
                int rows = Math.min(SLICE_ROWS, full.blockRows(level) - row);
                int offsetBytes = (int) full.levelOffsetBytes(level) + row * full.rowBytes(level);
                bench.list.uploadRows(texture, 0, row, rows, staging, offsetBytes);
            }
        }

        private Optional<String> compare(TextureHandle texture, int mips, String step) {
            MipChain chain = full.smallest(mips);
            for (int level = 0; level < mips; level++) {
                float[] texels = bench.texels(texture, level, chain.levelWidth(level), chain.levelHeight(level));
                if (!Arrays.equals(texels, expected.get(full.mipCount() - mips + level))) {
                    return Optional.of(
                            "the " + size(chain, level) + " level is wrong after " + step + " " + size(chain, 0));
                }
            }
            return Optional.empty();
        }

        /** Each chain has its own noise, so that memory left over from another cannot pass for a copy. */
        private byte[] noise() {
            byte[] bytes = new byte[(int) full.sizeBytes()];
            new Random((full + " " + srgb).hashCode()).nextBytes(bytes);
            if (full.format() == TextureFormat.RGBA16F) {
                // A driver may change a NaN or flush a denormal, so exponents are kept away from both ends.
                for (int high = 1; high < bytes.length; high += 2) {
                    bytes[high] = (byte) ((bytes[high] & ~0x40) | 0x04);
                }
            }
            return bytes;
        }

        private static String size(MipChain chain, int level) {
            return chain.levelWidth(level) + " x " + chain.levelHeight(level);
        }
    }
}
