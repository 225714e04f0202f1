package dev.mipscope.app.demo.paint;

import static dev.mipscope.app.demo.paint.Colors.mix;
import static dev.mipscope.app.demo.paint.Colors.shade;
import static dev.mipscope.app.demo.paint.Colors.withAlpha;
import static dev.mipscope.app.demo.paint.Noise.smoothstep;

import dev.mipscope.app.demo.paint.PaintedImage.Size;

/** Paints tiling bark textures, which are twice as tall as wide, and things made of planks. */
public final class WoodTextures {
    private static final int INK = 0xFF140C06;
    private static final int RED_INK = 0xFF6A1C10;

    private WoodTextures() {}

    public static PaintedImage oakBark(Noise noise, Size size) {
        return furrowed(noise, size, 2, 0x2E261E, 0x6E604C);
    }

    public static PaintedImage spruceBark(Noise noise, Size size) {
        return furrowed(noise, size, 1, 0x33241C, 0x76543C);
    }

    public static PaintedImage birchBark(Noise noise, Size size) {
        return new PaintedImage(size, (x, y) -> {
            double scar = smoothstep(0.6, 0.68, noise.cloud(x, 1.5 * y));
            double pore = smoothstep(0.66, 0.74, noise.cloud(2 * x, 12 * y));
            int paper = mix(0xA8A294, 0xD2CEC2, noise.cloud(x, 4 * y));
            return withAlpha(mix(mix(paper, 0x5E5448, pore), 0x2C2824, scar), 0.6 - 0.25 * scar + 0.1 * pore);
        });
    }

    public static PaintedImage sign(Noise noise, Size size, String title, String lead, String detail, String command) {
        PaintedImage board = planks(noise, size, 0.125);
        board.polyline(0, 0, 1, 0.0016, RED_INK, 0.02, 0.02, 0.98, 0.02, 0.98, 0.48, 0.02, 0.48, 0.02, 0.02);
        try (Lettering pen = new Lettering(board)) {
            double y = pen.paragraph(title, 0.035, 0.9, 0.085, INK);
            y = pen.paragraph(lead, y, 0.92, 0.035, INK) + 0.016;
            y = pen.paragraph(detail, y, 0.88, 0.022, INK) + 0.016;
            pen.paragraph(command, y, 0.9, 0.03, RED_INK);
            pen.paragraph(
                    "This line is the finest print in the forest. If you can read it, the largest mip of this sign is resident.",
                    0.45,
                    0.9,
                    0.009,
                    INK);
        }
        return board;
    }

    public static PaintedImage crate(Noise noise, Size size) {
        PaintedImage side = planks(noise, size, 0.2);
        side.polyline(0, 0, 1, 0.035, 0xFF4A3624, 0.04, 0.04, 0.96, 0.04, 0.96, 0.96, 0.04, 0.96, 0.04, 0.04);
        try (Lettering pen = new Lettering(side)) {
            double y = pen.paragraph("MIPS", 0.2, 0.8, 0.24, RED_INK);
            pen.paragraph(
                    "Largest on top. If the owner leaves, keep for ten seconds in case of a return.",
                    y,
                    0.72,
                    0.04,
                    INK);
        }
        return side;
    }

    private static PaintedImage planks(Noise noise, Size size, double plankWidth) {
        return new PaintedImage(size, (x, y) -> {
            int plank = (int) (y / plankWidth);
            double across = y / plankWidth - plank;
            double grain = noise.cloud(0.25 * x + 0.37 * plank, 7 * y + 0.1 * noise.swell(x, y));
            double joint = smoothstep(0.475, 0.5, Math.abs(across - 0.5));
            return shade(mix(0x846844, 0xBCA276, grain), 1 - 0.25 * joint);
        });
    }

    private static PaintedImage furrowed(Noise noise, Size size, int ridges, int dark, int light) {
        return new PaintedImage(size, (x, y) -> {
            double fine = noise.cloud(4 * x, 2 * y);
            double plate = smoothstep(-0.05, 0.45, noise.crack(ridges * x + 0.05 * fine, 0.5 * y + 0.03 * fine));
            double height = 0.55 * plate + 0.45 * fine;
            int bark = mix(dark, light, height);
            return withAlpha(mix(bark, 0x4C5830, 0.6 * smoothstep(0.55, 0.75, noise.cloud(x, 0.5 * y))), height);
        });
    }
}
