package dev.mipscope.app.demo.paint;

import static dev.mipscope.app.demo.paint.Colors.mix;
import static dev.mipscope.app.demo.paint.Colors.shade;
import static dev.mipscope.app.demo.paint.Colors.withAlpha;
import static dev.mipscope.app.demo.paint.Noise.smoothstep;

import dev.mipscope.app.demo.paint.PaintedImage.Size;
import java.util.Random;

/** Paints the textures of rock, and of what is carved into it or painted on it. */
public final class StoneTextures {
    private static final int OCHRE = 0x907C2A14;
    private static final int CHARCOAL = 0x90281C16;

    private StoneTextures() {}

    public static PaintedImage rock(Noise noise, Size size) {
        return new PaintedImage(size, (x, y) -> {
            int rock = rock(noise, x, y, 0x3A3A3A, 0x747068);
            double moss = smoothstep(0.56, 0.72, noise.cloud(y + 0.3, x + 0.6));
            return mix(rock, withAlpha(0x3A4A1E, Colors.alpha(rock)), 0.75 * moss);
        });
    }

    public static PaintedImage cliff(Noise noise, Size size) {
        return new PaintedImage(size, (x, y) -> {
            double broad = noise.cloud(x, y);
            double fine = noise.cloud(4 * y, 4 * x);
            double u = 0.04 * broad + 0.01 * fine + x;
            double v = 0.1 * broad + 0.015 * fine + 2 * y;
            double bed = noise.cloud(x, 5 * y + 0.2 * broad);
            double block = noise.facet(u, v);
            double joint = smoothstep(0.12, 0, noise.crack(u, v)) * smoothstep(0.35, 0.6, noise.swell(2 * x, 2 * y));
            int stone = mix(0x484440, 0x8C8270, 0.7 * bed + 0.45 * fine + 0.2 * block - 0.18);
            stone = mix(stone, 0x4C5428, 0.6 * smoothstep(0.58, 0.72, noise.cloud(y + 0.3, x + 0.6)));
            return withAlpha(shade(stone, 1 - 0.4 * joint), 0.1 + 0.4 * bed + 0.25 * fine + 0.2 * broad - 0.12 * joint);
        });
    }

    public static PaintedImage dripstone(Noise noise, Size size) {
        return new PaintedImage(size, (x, y) -> {
                    double streaks = 0.7 * noise.cloud(2 * x, 0.5 * y) + 0.3 * noise.cloud(3 * x, 3 * y);
                    return withAlpha(mix(0x8C7C68, 0xD8C8AC, streaks), streaks);
                })
                .embossed(0.06);
    }

    /**
     * Paints one strip of the cave's wall, four times as tall as wide, which joins the strip before it without a seam.
     * If {@code painted}, it has a cave painting of a hunt.
     */
    public static PaintedImage caveWall(Noise noise, Size size, int strip, boolean painted) {
        PaintedImage wall = new PaintedImage(
                        size, (x, y) -> rock(noise, 0.8 * (x + strip), y * 0.75, 0x70645A, 0xB8A890))
                .embossed(0.09);
        if (painted) {
            deer(wall, 0.24, 0.92, 0.13, OCHRE);
            deer(wall, 0.50, 0.84, 0.10, CHARCOAL);
            deer(wall, 0.52, 1.05, 0.07, OCHRE);
            for (int i = 0; i < 3; i++) {
                hunter(wall, 0.72 + 0.085 * i, 1 - 0.03 * (i % 2), 0.06);
            }
            wall.ring(0.72, 0.8, 0.025, 0.004, OCHRE);
            for (int i = 0; i < 12; i++) {
                wall.dot(
                        0.72 + 0.045 * Math.cos(i * Math.PI / 6),
                        0.8 + 0.045 * Math.sin(i * Math.PI / 6),
                        0.005,
                        OCHRE);
            }
        }
        return wall;
    }

    /** Paints the face of a standing stone, twice as tall as wide. Its smallest runes need the largest mip. */
    public static PaintedImage runeStone(Noise noise, Size size) {
        PaintedImage face = new PaintedImage(size, (x, y) -> dressedStone(noise, x, y)).embossed(0.012);
        Random random = new Random(4);
        int groove = 0x10642C1C;
        runeRing(face, random, 0.66, 0.27, 22, groove);
        runeRing(face, random, 0.66, 0.15, 30, 0x10282C2E);
        for (int i = 0; i < 6; i++) {
            face.leaf(0.5, 0.66, i * Math.PI / 3 + Math.PI / 6, 0.115, 0.022, groove);
        }
        double y = 1.02;
        for (double height = 0.07; height > 0.008; height *= 0.8) {
            for (double x = 0.22; x < 0.8; x += 0.75 * height) {
                rune(face, random, x, y, 0, -height, 0x10282C2E);
            }
            y += 1.25 * height;
        }
        return face;
    }

    public static PaintedImage teleportPad(Noise noise, Size size) {
        PaintedImage face = new PaintedImage(size, (x, y) -> shade(dressedStone(noise, x, y), 0.6));
        Random random = new Random(5);
        runeRing(face, random, 0.5, 0.40, 36, 0xFF58D8E0);
        runeRing(face, random, 0.5, 0.22, 44, 0xFF58D8E0);
        for (int i = 0; i < 8; i++) {
            double from = i * Math.PI / 4;
            double to = from + 3 * Math.PI / 4;
            face.polyline(
                    0.5, 0.5, 0.18, 0.003, 0xFF9CF0F0, Math.cos(from), Math.sin(from), Math.cos(to), Math.sin(to));
        }
        return face;
    }

    private static int rock(Noise noise, double x, double y, int dark, int light) {
        double broad = noise.cloud(x, y);
        double fine = noise.cloud(4 * y, 4 * x);
        double u = x + 0.09 * broad;
        double v = y + 0.012 * fine + 0.1 * broad;
        double crack = smoothstep(0.07, 0, noise.crack(u, v)) * smoothstep(0.42, 0.62, noise.swell(2 * x, 2 * y));
        double tone = 0.45 * broad + 0.6 * fine + 0.16 * noise.facet(u, v) - 0.1;
        return withAlpha(
                shade(mix(dark, light, tone), 1 - 0.42 * crack), 0.1 + 0.55 * broad + 0.35 * fine - 0.14 * crack);
    }

    private static int dressedStone(Noise noise, double x, double y) {
        double fine = noise.cloud(5 * y, 5 * x);
        double broad = noise.cloud(0.7 * x, 0.7 * y);
        int stone = mix(
                mix(0x44484A, 0x7E7E76, 0.5 * (broad + fine)),
                0x6C7448,
                smoothstep(0.62, 0.8, broad + 0.3 * fine - 0.15));
        return withAlpha(stone, 0.5 + 0.4 * fine);
    }

    private static void runeRing(PaintedImage face, Random random, double y, double radius, int count, int color) {
        double height = 5.5 * radius / count;
        face.ring(0.5, y, radius + 0.75 * height, 0.06 * height, color);
        face.ring(0.5, y, radius - 0.75 * height, 0.06 * height, color);
        for (int i = 0; i < count; i++) {
            double cos = Math.cos(2 * Math.PI * i / count);
            double sin = Math.sin(2 * Math.PI * i / count);
            rune(face, random, 0.5 + radius * cos, y + radius * sin, height * cos, height * sin, color);
        }
    }

    private static void rune(PaintedImage face, Random random, double x, double y, double upX, double upY, int color) {
        double radius = 0.055 * Math.hypot(upX, upY);
        face.polyline(x, y, 0.5, radius, color, -upX, -upY, upX, upY);
        for (int twig = 0; twig < 2; twig++) {
            double from = random.nextInt(-1, 3) * 0.45;
            double to = from + (from > 0.5 || random.nextBoolean() ? -0.5 : 0.5);
            double side = random.nextBoolean() ? 0.55 : -0.55;
            face.polyline(
                    x, y, 0.5, radius, color, from * upX, from * upY, to * upX - side * upY, to * upY + side * upX);
        }
    }

    private static void deer(PaintedImage wall, double x, double y, double scale, int color) {
        wall.stroke(x - 0.45 * scale, y, x + 0.5 * scale, y, 0.22 * scale, 0.17 * scale, color);
        wall.stroke(x - 0.5 * scale, y, x - 0.8 * scale, y - 0.42 * scale, 0.14 * scale, 0.08 * scale, color);
        wall.leaf(x - 0.72 * scale, y - 0.46 * scale, 2.8, 0.42 * scale, 0.09 * scale, color);
        double line = 0.03 * scale;
        wall.polyline(x, y, scale, line, color, -0.95, 0.55, -0.75, 0.25, -0.45, 0.1, -0.5, 0.4, -0.42, 0.72);
        wall.polyline(x, y, scale, line, color, 0.4, 0.72, 0.52, 0.42, 0.45, 0.05, 0.75, 0.35, 0.98, 0.58);
        wall.polyline(x, y, scale, 0.7 * line, color, -1, -0.95, -0.85, -0.75, -0.8, -0.45, -0.6, -0.75, -0.3, -0.9);
        wall.polyline(x, y, scale, 0.7 * line, color, -0.8, -1, -0.85, -0.75, -0.7, -0.6, -0.6, -0.75, -0.58, -1);
    }

    private static void hunter(PaintedImage wall, double x, double y, double scale) {
        double line = 0.06 * scale;
        wall.dot(x - 0.08 * scale, y - 0.78 * scale, 0.16 * scale, CHARCOAL);
        wall.polyline(x, y, scale, line, CHARCOAL, -0.4, 0.9, -0.3, 0.45, 0, 0.15, 0.15, 0.55, 0.45, 0.85);
        wall.polyline(x, y, scale, line, CHARCOAL, 0, 0.15, -0.06, -0.55, 0.35, -0.5, 0.35, -0.95);
        wall.polyline(x, y, scale, 0.5 * line, OCHRE, 0.7, -0.9, -0.7, -1.15);
    }
}
