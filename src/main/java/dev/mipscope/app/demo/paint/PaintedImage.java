package dev.mipscope.app.demo.paint;

import dev.mipscope.api.TextureKind;
import dev.mipscope.texture.cook.DdsFiles;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;

/**
 * An image to paint on, for one thread. Positions and lengths are fractions of its width, from the top left, so a
 * painter works at any size. Painting wraps round the edges.
 */
public final class PaintedImage {
    /** An image's size in texels. Both sides are powers of two. */
    public record Size(int width, int height) {
        public Size dividedBy(int divisor) {
            return new Size(Math.max(4, width / divisor), Math.max(4, height / divisor));
        }
    }

    /** Gives the 0xAARRGGBB texel at a position, whose x and y are both fractions of the image's width. */
    @FunctionalInterface
    public interface Pattern {
        int at(double x, double y);
    }

    private final int width;
    private final int height;
    private final int[] texels;

    public PaintedImage(Size size) {
        width = size.width();
        height = size.height();
        texels = new int[width * height];
    }

    public PaintedImage(Size size, Pattern pattern) {
        this(size);
        double step = 1.0 / width;
        for (int y = 0; y < height; y++) {
            for (int x = 0; x < width; x++) {
                texels[y * width + x] = pattern.at((x + 0.5) * step, (y + 0.5) * step);
            }
        }
    }

    int width() {
        return width;
    }

    public int texel(int column, int row) {
        return texels[index(column, row)];
    }

    public void set(int column, int row, int color) {
        texels[index(column, row)] = color;
    }

    void blend(int column, int row, int color, double opacity) {
        if (opacity > 0) {
            int index = index(column, row);
            texels[index] = Colors.mix(texels[index], color, opacity);
        }
    }

    void dot(double x, double y, double radius, int color) {
        stroke(x, y, x, y, radius, radius, color);
    }

    /** Paints a line with round ends, whose radius changes from one end to the other. */
    void stroke(double x0, double y0, double x1, double y1, double radius0, double radius1, int color) {
        double dx = (x1 - x0) * width;
        double dy = (y1 - y0) * width;
        double inverseSquare = 1 / Math.max(1e-9, dx * dx + dy * dy);
        double reach = Math.max(radius0, radius1);
        int left = firstTexel(Math.min(x0, x1) - reach);
        int right = firstTexel(Math.max(x0, x1) + reach) + 2;
        int bottom = firstTexel(Math.max(y0, y1) + reach) + 2;
        for (int row = firstTexel(Math.min(y0, y1) - reach); row <= bottom; row++) {
            for (int column = left; column <= right; column++) {
                double x = column + 0.5 - x0 * width;
                double y = row + 0.5 - y0 * width;
                double along = (x * dx + y * dy) * inverseSquare;
                along = along < 0 ? 0 : along > 1 ? 1 : along;
                x -= along * dx;
                y -= along * dy;
                blend(column, row, color, Noise.lerp(radius0, radius1, along) * width + 0.5 - Math.sqrt(x * x + y * y));
            }
        }
    }

    /** Joins points given as x, y, x, y and so on, after scaling them and moving them to an origin. */
    void polyline(double originX, double originY, double scale, double radius, int color, double... points) {
        for (int i = 2; i < points.length; i += 2) {
            stroke(
                    originX + scale * points[i - 2],
                    originY + scale * points[i - 1],
                    originX + scale * points[i],
                    originY + scale * points[i + 1],
                    radius,
                    radius,
                    color);
        }
    }

    void ring(double x, double y, double radius, double lineRadius, int color) {
        int steps = 96;
        for (int i = 0; i < steps; i++) {
            double from = 2 * Math.PI * i / steps;
            double to = 2 * Math.PI * (i + 1) / steps;
            polyline(x, y, radius, lineRadius, color, Math.cos(from), Math.sin(from), Math.cos(to), Math.sin(to));
        }
    }

    /** Paints a pointed leaf that grows from a position. One half is a little darker, as if it were folded. */
    void leaf(double x, double y, double radians, double length, double halfWidth, int color) {
        double cos = Math.cos(radians);
        double sin = Math.sin(radians);
        int darker = Colors.shade(color, 0.86);
        int left = firstTexel(x + Math.min(0, cos * length) - halfWidth);
        int right = firstTexel(x + Math.max(0, cos * length) + halfWidth) + 2;
        int bottom = firstTexel(y + Math.max(0, sin * length) + halfWidth) + 2;
        for (int row = firstTexel(y + Math.min(0, sin * length) - halfWidth); row <= bottom; row++) {
            for (int column = left; column <= right; column++) {
                double dx = column + 0.5 - x * width;
                double dy = row + 0.5 - y * width;
                double along = (dx * cos + dy * sin) / (length * width);
                double across = dy * cos - dx * sin;
                if (along > 0 && along < 1) {
                    double edge = halfWidth * width * 4 * along * (1 - along) * (1.25 - 0.5 * along);
                    blend(column, row, across > 0 ? color : darker, edge + 0.5 - Math.abs(across));
                }
            }
        }
    }

    /**
     * Returns the normal map of the height field in alpha, whose full range is {@code depth} times the image's width.
     */
    public PaintedImage normals(double depth) {
        PaintedImage normals = new PaintedImage(new Size(width, height));
        float scale = (float) (depth * width / 2);
        for (int row = 0; row < height; row++) {
            for (int column = 0; column < width; column++) {
                float x = scale * (Colors.alpha(texel(column - 1, row)) - Colors.alpha(texel(column + 1, row)));
                float y = scale * (Colors.alpha(texel(column, row + 1)) - Colors.alpha(texel(column, row - 1)));
                float half = 0.5f / (float) Math.sqrt(x * x + y * y + 1);
                normals.set(column, row, Colors.of(0.5f + x * half, 0.5f + y * half, 0.5f + half));
            }
        }
        return normals;
    }

    /** Returns a copy with lighting baked in from the height field in alpha, for surfaces that have no normal map. */
    PaintedImage embossed(double depth) {
        PaintedImage shaded = new PaintedImage(new Size(width, height));
        double scale = depth * width / 2;
        for (int row = 0; row < height; row++) {
            for (int column = 0; column < width; column++) {
                double slope =
                        scale * (Colors.alpha(texel(column + 1, row + 1)) - Colors.alpha(texel(column - 1, row - 1)));
                shaded.set(column, row, Colors.shade(texel(column, row), 1 + 0.5 * slope / (1 + Math.abs(slope))));
            }
        }
        return shaded;
    }

    public byte[] dds(TextureKind kind) {
        ByteArrayOutputStream file = new ByteArrayOutputStream(texels.length);
        try {
            DdsFiles.write(width, height, texels, kind, file);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return file.toByteArray();
    }

    private int firstTexel(double position) {
        return (int) Math.floor(position * width) - 1;
    }

    private int index(int column, int row) {
        return (row & (height - 1)) * width + (column & (width - 1));
    }
}
