package dev.mipscope.app.demo.paint;

import dev.mipscope.app.demo.paint.PaintedImage.Size;
import java.util.List;

/** The walker's texture atlas, with one horizontal band for each material. */
public enum WalkerAtlas {
    COAT(0x9C3020),
    TROUSERS(0x34405A),
    LEATHER(0x54381E),
    CANVAS(0x94804E),
    SKIN(0xC08E6C);

    private final int color;

    WalkerAtlas(int color) {
        this.color = color;
    }

    /** Maps a v from 0 to 1 into this band, short of its edges so that mips do not mix it with the next. */
    public double v(double t) {
        return (List.of(values()).indexOf(this) + 0.15 + 0.7 * t) / values().length;
    }

    public static PaintedImage paint(Noise noise, Size size) {
        WalkerAtlas[] bands = values();
        return new PaintedImage(size, (x, y) -> {
            WalkerAtlas band = bands[(int) (y * bands.length)];
            double check = band == COAT ? 0.16 * ((int) (x * 24) % 2 + (int) (y * 70) % 2) : 0;
            double weave = band == SKIN ? 0.5 : noise.cloud(8 * x, 16 * y);
            return Colors.shade(band.color, 0.85 + 0.3 * weave - check);
        });
    }
}
