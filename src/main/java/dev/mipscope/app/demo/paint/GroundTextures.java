package dev.mipscope.app.demo.paint;

import static dev.mipscope.app.demo.paint.Colors.mix;
import static dev.mipscope.app.demo.paint.Colors.shade;
import static dev.mipscope.app.demo.paint.Colors.withAlpha;

import dev.mipscope.app.demo.paint.PaintedImage.Size;
import java.util.Random;

/**
 * Tiling ground textures, eight metres wide, from which terrain tiles are composed. They are read-only once painted.
 */
public record GroundTextures(PaintedImage grass, PaintedImage dirt, PaintedImage litter, PaintedImage rock) {
    public static GroundTextures paint(Noise noise, Size size) {
        return new GroundTextures(
                grass(noise, size), dirt(noise, size), litter(noise, size), StoneTextures.cliff(noise, size));
    }

    /** Paints the height field of the ground's detail normal map. */
    public static PaintedImage lumps(Noise noise, Size size) {
        return new PaintedImage(
                size, (x, y) -> withAlpha(0, 0.65 * noise.cloud(2 * x, 2 * y) + 0.35 * noise.cloud(5 * y, 5 * x)));
    }

    private static PaintedImage grass(Noise noise, Size size) {
        PaintedImage picture = new PaintedImage(size, (x, y) -> mix(0x30334A1C, 0x50465C24, noise.cloud(4 * x, 4 * y)));
        Random random = new Random(1);
        for (int i = 0; i < 110_000; i++) {
            double x = random.nextDouble();
            double y = random.nextDouble();
            double lean = 9 * noise.swell(3 * x, 3 * y) + random.nextGaussian() * 0.7;
            double length = random.nextDouble(0.004, 0.012);
            double light = 0.55 * random.nextDouble() + noise.cloud(3 * y, 3 * x) - 0.28;
            int color = random.nextInt(40) == 0 ? 0xE07C7A40 : mix(0x60364F1C, 0xF05F7A2E, light);
            picture.stroke(x, y, x + length * Math.cos(lean), y + length * Math.sin(lean), 0.0008, 0.0002, color);
        }
        return picture;
    }

    private static PaintedImage dirt(Noise noise, Size size) {
        PaintedImage picture = new PaintedImage(
                size,
                (x, y) -> shade(
                        mix(0x40584A38, 0x907A6A50, noise.cloud(2 * x, 2 * y)),
                        0.84 + 0.32 * noise.cloud(11 * y, 11 * x)));
        Random random = new Random(2);
        for (int i = 0; i < 9000; i++) {
            double x = random.nextDouble();
            double y = random.nextDouble();
            double radius = 0.0007 + 0.0036 * Math.pow(random.nextDouble(), 7);
            double endX = x + radius * random.nextGaussian() * 0.6;
            int color = mix(0xE0665A4A, 0xFF8E8572, random.nextDouble());
            picture.stroke(x - 0.0009, y, endX - 0.0009, y, radius, radius, 0x504A3C2C);
            picture.stroke(x, y, endX, y, radius, radius * 0.8, color);
        }
        return picture;
    }

    private static PaintedImage litter(Noise noise, Size size) {
        PaintedImage picture =
                new PaintedImage(size, (x, y) -> mix(0x30352B1C, 0x603A4420, 2 * noise.cloud(2 * x, 2 * y) - 0.5));
        Random random = new Random(3);
        for (int i = 0; i < 22_000; i++) {
            int color = random.nextInt(3) == 0
                    ? mix(0x903A4C20, 0xC04E5E28, random.nextDouble())
                    : mix(0x80443420, 0xF0705430, random.nextDouble());
            picture.leaf(
                    random.nextDouble(),
                    random.nextDouble(),
                    random.nextDouble(7),
                    random.nextDouble(0.007, 0.014),
                    0.003,
                    color);
        }
        return picture;
    }
}
