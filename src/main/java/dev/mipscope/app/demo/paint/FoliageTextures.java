package dev.mipscope.app.demo.paint;

import static dev.mipscope.app.demo.paint.Colors.OPAQUE;
import static dev.mipscope.app.demo.paint.Colors.mix;

import dev.mipscope.app.demo.paint.PaintedImage.Size;
import java.util.Random;

/** Paints square, alpha-tested foliage cards. Plants with a root grow up from the bottom edge. */
public final class FoliageTextures {
    private static final double UP = -Math.PI / 2;
    private static final int TWIG = 0xFF3A2E20;

    private FoliageTextures() {}

    /** Paints leafy twigs that spread from the middle of the card. */
    public static PaintedImage spray(Size size, int dark, int light, double leafLength) {
        PaintedImage card = blank(size, dark);
        Random random = new Random(light);
        int twigs = 40;
        for (int twig = 0; twig < twigs; twig++) {
            double heading = twig * 2.4;
            double reach = (0.47 - leafLength) * Math.sqrt(1 - (double) twig / twigs) * random.nextDouble(0.8, 1);
            double dx = reach * Math.cos(heading);
            double dy = reach * Math.sin(heading);
            card.stroke(0.5 + 0.3 * dx, 0.5 + 0.3 * dy, 0.5 + dx, 0.5 + dy, 0.003, 0.0015, TWIG);
            double tone = random.nextDouble(0.55) + 0.2 * twig / twigs;
            for (int leaf = 0; leaf < 0.5 / leafLength; leaf++) {
                double along = random.nextDouble(0.62, 1);
                card.leaf(
                        0.5 + along * dx + 0.012 * random.nextGaussian(),
                        0.5 + along * dy + 0.012 * random.nextGaussian(),
                        heading + random.nextDouble(-1.5, 1.5),
                        leafLength * random.nextDouble(0.7, 1),
                        0.28 * leafLength,
                        OPAQUE | mix(dark, light, tone + random.nextDouble(0.4)));
            }
        }
        return card;
    }

    public static PaintedImage spruceBough(Size size) {
        PaintedImage card = blank(size, 0x24401F);
        Random random = new Random(6);
        for (double y = 0.94; y > 0.14; y -= 0.042) {
            for (int side = -1; side <= 1; side += 2) {
                double length =
                        0.52 * Math.sqrt(y - 0.1) * Math.min(1, 0.3 + 3 * (0.95 - y)) * random.nextDouble(0.8, 1.1);
                shoot(card, random, 0.5, y, UP + side * random.nextDouble(0.8, 1), length, true);
            }
        }
        shoot(card, random, 0.5, 0.97, UP, 0.92, false);
        return card;
    }

    public static PaintedImage fern(Size size) {
        PaintedImage card = blank(size, 0x3C6226);
        card.stroke(0.5, 0.98, 0.5, 0.05, 0.008, 0.002, 0xFF46602A);
        for (double y = 0.86; y > 0.05; y -= 0.024 + 0.06 * y) {
            double length = 0.45 * Math.sin(Math.PI * Math.pow(y, 1.25) * 0.92) + 0.02;
            int color = mix(0xFF5A7C28, 0xFF30521A, y);
            for (int side = -1; side <= 1; side += 2) {
                double heading = UP + side * 1.35;
                for (double along = 0; along < 1; along += 0.07) {
                    double x = 0.5 + along * length * Math.cos(heading);
                    double rootY = y + along * length * Math.sin(heading);
                    double lobe = (0.008 + 0.028 * y) * (1.15 - along);
                    card.stroke(x, rootY - 0.6 * lobe, x, rootY + 0.6 * lobe, 0.03 * length, 0.03 * length, color);
                }
                card.leaf(0.5, y, heading, length, 0.008, color);
            }
        }
        return card;
    }

    /** Paints a tuft of grass, with flowers if any colours are given. */
    public static PaintedImage tuft(Size size, int... petalColors) {
        PaintedImage card = blank(size, 0x4C6826);
        Random random = new Random(7L + petalColors.length);
        for (int blade = 0; blade < 70; blade++) {
            double x = random.nextDouble(0.22, 0.78);
            double height = random.nextDouble(0.25, petalColors.length == 0 ? 0.92 : 0.55);
            stalk(
                    card,
                    x,
                    0.45 * (x - 0.5) + random.nextDouble(-0.13, 0.13) * height,
                    height,
                    0.009,
                    mix(0xFF486424, 0xFF788E3C, random.nextDouble()));
        }
        for (int i = 0; i < 9 && petalColors.length > 0; i++) {
            double x = 0.2 + 0.075 * i;
            double lean = random.nextDouble(-0.08, 0.08);
            double height = random.nextDouble(0.45, 0.88);
            stalk(card, x, lean, height, 0.006, 0xFF56742C);
            for (int petal = 0; petal < 9; petal++) {
                card.leaf(
                        x + lean,
                        0.98 - height,
                        petal * 0.7,
                        0.058,
                        0.015,
                        OPAQUE | petalColors[i % petalColors.length]);
            }
            card.dot(x + lean, 0.98 - height, 0.014, 0xFFB88A1C);
        }
        return card;
    }

    private static void stalk(PaintedImage card, double x, double lean, double height, double radius, int tipColor) {
        for (int part = 0; part < 6; part++) {
            double from = part / 6.0;
            double to = (part + 1) / 6.0;
            card.stroke(
                    x + lean * from * from,
                    0.98 - height * from,
                    x + lean * to * to,
                    0.98 - height * to,
                    radius * (1.1 - from * from),
                    radius * (1.1 - to * to),
                    mix(0xFF405C20, tipColor, to));
        }
    }

    private static void shoot(
            PaintedImage card, Random random, double x, double y, double heading, double length, boolean forks) {
        double cos = Math.cos(heading);
        double sin = Math.sin(heading);
        for (double along = 0.3 * length; forks && along < 0.85 * length; along += 0.035) {
            shoot(
                    card,
                    random,
                    x + along * cos,
                    y + along * sin,
                    heading + (random.nextBoolean() ? 0.7 : -0.7),
                    0.42 * (length - along),
                    false);
        }
        card.stroke(x, y, x + length * cos, y + length * sin, 0.005, 0.004, 0xFF263A1E);
        for (double along = 0; along < length; along += 0.0022) {
            double needle = heading + random.nextDouble(-1.1, 1.1);
            card.leaf(
                    x + along * cos,
                    y + along * sin,
                    needle,
                    0.026,
                    0.0028,
                    mix(0xFF122C16, 0xFF44682A, 0.65 * along / length + random.nextDouble(0.35)));
        }
    }

    /** Returns a transparent card. It has the plant's colour, so that filtering gives the leaves no dark fringe. */
    private static PaintedImage blank(Size size, int color) {
        return new PaintedImage(size, (x, y) -> color & ~OPAQUE);
    }
}
