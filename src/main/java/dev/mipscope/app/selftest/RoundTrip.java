package dev.mipscope.app.selftest;

import dev.mipscope.gpu.device.OutOfDeviceMemoryException;
import dev.mipscope.gpu.resource.BufferDesc;
import dev.mipscope.gpu.resource.BufferHandle;
import dev.mipscope.gpu.resource.ResourceState;
import dev.mipscope.gpu.resource.TextureHandle;
import dev.mipscope.texture.Layers;
import dev.mipscope.texture.MipChain;
import dev.mipscope.texture.TextureFormat;
import java.nio.FloatBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.stream.IntStream;

/**
 * Grows a flat texture or a cube map of random blocks a mip at a time to its full chain, shrinks it again, and compares
 * its levels after each step.
 */
final class RoundTrip {
    /** Uploads come in slices of this many rows of blocks, as they do under the streamer's cap on uploads per frame. */
    private static final int SLICE_ROWS = 2;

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
        for (int level = 0; level < full.mipCount(); level++) {
            expected.add(plainTexels(bytes, level));
        }
    }

    /** Returns the texels that a level's blocks give when each face is a flat texture of whole blocks. */
    private float[] plainTexels(byte[] bytes, int level) throws OutOfDeviceMemoryException {
        int blockSide = full.format().blockSide();
        int blockColumns = full.rowBytes(level) / full.format().blockBytes();
        MipChain plain = new MipChain(full.format(), blockColumns * blockSide, full.layerRows(level) * blockSide, 1);
        int width = full.levelWidth(level);
        int height = full.levelHeight(level);
        FloatBuffer texels =
                FloatBuffer.allocate(4 * width * height * full.layers().count());
        for (int face = 0; face < full.layers().count(); face++) {
            int from = (int) (full.levelOffsetBytes(level) + face * full.layerBytes(level));
            byte[] blocks = Arrays.copyOfRange(bytes, from, from + (int) plain.sizeBytes());
            texels.put(bench.texels(bench.texture(plain, srgb, blocks), 0, width, height));
        }
        return texels.array();
    }

    /** Returns a description of the first wrong level, or nothing if all were right. */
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
            float[] wanted = expected.get(full.mipCount() - mips + level);
            boolean isRight = full.layers().equals(Layers.CUBE)
                    ? isNear(bench.faces(texture, level, chain.levelWidth(level)), wanted)
                    : Arrays.equals(
                            bench.texels(texture, level, chain.levelWidth(level), chain.levelHeight(level)), wanted);
            if (!isRight) {
                return Optional.of(
                        "the " + size(chain, level) + " level is wrong after " + step + " " + size(chain, 0));
            }
        }
        return Optional.empty();
    }

    /**
     * Compares with a tolerance, because a cube map has no texelFetch and a driver may round differently when it
     * samples.
     */
    private static boolean isNear(float[] texels, float[] wanted) {
        return IntStream.range(0, wanted.length).allMatch(i -> Math.abs(texels[i] - wanted[i]) <= 1.5f / 255);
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
