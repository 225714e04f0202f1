package dev.mipscope.bench.town;

import dev.mipscope.api.Bounds;
import dev.mipscope.texture.MipChain;
import dev.mipscope.texture.TextureFormat;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;

/**
 * Boxes on a square plain, ten for each texture. A larger town is wider, not denser, so an eye in the middle sees the
 * same in any town. The layout gives the processor's caches no help: the boxes come in no order, and those of one
 * texture lie anywhere.
 */
public record Town(List<MipChain> textures, List<Instance> instances) {
    public static final int FULL_TEXTURES = 100_000;
    public static final int MOVING_OBJECTS = 1000;
    public static final int TAIL_MIPS = 7;

    private static final int INSTANCES_PER_TEXTURE = 10;
    private static final double SPACING = 4;

    /** This is less than the view wants, so that the budget has to choose. */
    private static final long STREAMING_BYTES = 32 << 20;

    public record Instance(int texture, float x, float z, float side, float texelFactor) {
        public Bounds box() {
            return boxMovedBy(0);
        }

        public Bounds boxMovedBy(float alongX) {
            return new Bounds(x + alongX, 0, z, x + alongX + side, side, z + side);
        }
    }

    public static Town of(int textureCount) {
        Random random = new Random(1);
        List<MipChain> textures = new ArrayList<>();
        List<Instance> instances = new ArrayList<>();
        double width = SPACING * Math.sqrt((double) textureCount * INSTANCES_PER_TEXTURE);
        for (int texture = 0; texture < textureCount; texture++) {
            int sideTexels = 256 << random.nextInt(5);
            textures.add(MipChain.full(
                    random.nextInt(4) == 0 ? TextureFormat.BC3 : TextureFormat.BC1, sideTexels, sideTexels));
            for (int i = 0; i < INSTANCES_PER_TEXTURE; i++) {
                instances.add(new Instance(
                        texture,
                        (float) (width * (random.nextDouble() - 0.5)),
                        (float) (width * (random.nextDouble() - 0.5)),
                        0.5f + 3 * random.nextFloat(),
                        1 + 7 * random.nextFloat()));
            }
        }
        Collections.shuffle(instances, random);
        return new Town(textures, instances);
    }

    /** Returns where the eye is on the X axis. It walks to and fro at up to 5 units a second. */
    public static float eyeX(double seconds) {
        return (float) (50 * Math.sin(seconds / 10));
    }

    /** Returns how far the moving instances are from their places. */
    public static float sway(double seconds) {
        return (float) (2 * Math.sin(seconds));
    }

    /** Returns a pool that holds every tail, and has the same room for streaming in a town of any size. */
    public long poolBytes() {
        return STREAMING_BYTES
                + textures.stream()
                        .mapToLong(chain -> chain.bytesOfSmallest(TAIL_MIPS))
                        .sum();
    }

    /** Returns the numbers of the instances that move, which are spread evenly through the list. */
    public IntStream moving() {
        return IntStream.range(0, MOVING_OBJECTS).map(i -> i * (instances.size() / MOVING_OBJECTS));
    }
}
