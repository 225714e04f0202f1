package dev.mipscope.overlay.paint;

import dev.mipscope.api.TextureSampler;
import dev.mipscope.base.Units;
import dev.mipscope.console.text.Characters;
import dev.mipscope.console.text.Line;
import dev.mipscope.console.text.Span;
import dev.mipscope.console.text.Style;
import dev.mipscope.gpu.DynamicBuffer;
import dev.mipscope.gpu.Gpu;
import dev.mipscope.gpu.ShaderSources;
import dev.mipscope.gpu.command.CommandList;
import dev.mipscope.gpu.command.PassDesc;
import dev.mipscope.gpu.device.OutOfDeviceMemoryException;
import dev.mipscope.gpu.resource.Descriptor;
import dev.mipscope.gpu.resource.PipelineDesc;
import dev.mipscope.gpu.resource.PipelineDesc.Attribute;
import dev.mipscope.gpu.resource.PipelineDesc.ComponentType;
import dev.mipscope.gpu.resource.PipelineHandle;
import dev.mipscope.gpu.resource.ResourceState;
import dev.mipscope.gpu.resource.SamplerDesc;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.List;

/**
 * Batches rectangles and text into one draw call, which is split only where an image is drawn. Coordinates are whole
 * pixels from the top left, which keeps text crisp. Owned by the device's thread.
 */
public final class Canvas implements AutoCloseable {
    private static final int VERTEX_BYTES = 20;
    private static final int QUAD_BYTES = 6 * VERTEX_BYTES;
    private static final int CELL_WIDTH_POINTS = 8;
    private static final int LINE_HEIGHT_POINTS = 18;
    private static final int BASELINE_POINTS = 14;
    private static final float MIN_SCALE = 0.75f;
    private static final float MAX_SCALE = 4;
    private static final int VERTEX_BUFFER_BYTES = Units.MB;

    /**
     * The U coordinate that marks a solid rectangle. It is so negative that no part of the rectangle reaches the atlas.
     */
    private static final int SOLID = -(1 << 20);

    /** The vertex colour that tells the shader to copy an image's texels. No other quad has an alpha of 0. */
    private static final int PICTURE = 0;

    /** A quad that is drawn from an image other than the glyphs'. */
    private record Picture(CanvasImage image, int firstVertex) {}

    private final List<Picture> pictures = new ArrayList<>();
    private final Gpu gpu;
    private final Typeface regular = new Typeface("Regular");
    private final Typeface bold = new Typeface("Bold");
    private final PipelineHandle pipeline;
    private final Descriptor sampler;
    private final DynamicBuffer vertexBuffer;
    private GlyphAtlas atlas;
    private PassDesc pass = new PassDesc("overlay", null, null, false);
    private ByteBuffer vertices = ByteBuffer.allocate(256 * QUAD_BYTES).order(ByteOrder.nativeOrder());
    private int width;
    private int height;

    public Canvas(Gpu gpu) throws OutOfDeviceMemoryException {
        this.gpu = gpu;
        atlas = new GlyphAtlas(gpu, regular, bold, CELL_WIDTH_POINTS);
        sampler = gpu.sampler(SamplerDesc.clamped(TextureSampler.Filter.POINT));
        List<Attribute> attributes = List.of(
                new Attribute(ComponentType.FLOAT, 2, 0),
                new Attribute(ComponentType.FLOAT, 2, 8),
                new Attribute(ComponentType.UNORM8, 4, 16));
        pipeline = gpu.device()
                .createPipeline(new PipelineDesc(
                        "overlay",
                        ShaderSources.load("overlay.vert"),
                        ShaderSources.load("overlay.frag"),
                        VERTEX_BYTES,
                        attributes,
                        PipelineDesc.Topology.TRIANGLES,
                        PipelineDesc.Cull.NONE,
                        PipelineDesc.Depth.OFF,
                        PipelineDesc.Blend.ALPHA));
        vertexBuffer = new DynamicBuffer(gpu, "overlay text", VERTEX_BUFFER_BYTES);
    }

    /** Starts a frame. {@code scale} is the display's pixels per point. */
    public void begin(int widthPixels, int heightPixels, float scale) {
        width = widthPixels;
        height = heightPixels;
        vertices.clear();
        pictures.clear();
        int cellWidth = Math.round(CELL_WIDTH_POINTS * (scale > MIN_SCALE ? Math.min(MAX_SCALE, scale) : MIN_SCALE));
        if (cellWidth != atlas.cellWidthPixels() || atlas.isFull()) {
            try {
                GlyphAtlas fresh = new GlyphAtlas(gpu, regular, bold, cellWidth);
                atlas.close();
                atlas = fresh;
            } catch (OutOfDeviceMemoryException e) {
                // Text at the old size is still readable, and the next frame tries again.
            }
        }
    }

    public int width() {
        return width;
    }

    public int height() {
        return height;
    }

    /** Converts points, which are pixels at a display scale of 1, to pixels, returning at least one. */
    public int pixels(int points) {
        return Math.max(1, points * cellWidth() / CELL_WIDTH_POINTS);
    }

    public int cellWidth() {
        return atlas.cellWidthPixels();
    }

    public int lineHeight() {
        return pixels(LINE_HEIGHT_POINTS);
    }

    public void fill(int x, int y, int w, int h, int rgba) {
        if ((rgba & 0xff) != 0) {
            quad(x, y, w, h, SOLID, 0, rgba);
        }
    }

    public void fill(PixelBox box, int rgba) {
        fill(box.x(), box.y(), box.width(), box.height(), rgba);
    }

    /** Stretches an image over {@code place}, unfiltered, and draws the part that lies within {@code clip}. */
    public void picture(CanvasImage image, PixelBox place, PixelBox clip) {
        PixelBox shown = place.clippedTo(clip);
        if (shown.isEmpty()) {
            return;
        }
        float scaleU = (float) image.width() / place.width();
        float scaleV = (float) image.height() / place.height();
        float u = (shown.x() - place.x()) * scaleU;
        float v = (shown.y() - place.y()) * scaleV;
        pictures.add(new Picture(image, vertices.position() / VERTEX_BYTES));
        quad(shown.x(), shown.y(), shown.width(), shown.height(), u, v, scaleU, scaleV, PICTURE);
    }

    /** Fills a rectangle, and outlines it. */
    public void card(int x, int y, int w, int h, int rgba) {
        int edge = pixels(1);
        fill(x, y, w, h, rgba);
        fill(x, y, w, edge, OverlayColors.EDGE);
        fill(x, y + h - edge, w, edge, OverlayColors.EDGE);
        fill(x, y + edge, edge, h - 2 * edge, OverlayColors.EDGE);
        fill(x + w - edge, y + edge, edge, h - 2 * edge, OverlayColors.EDGE);
    }

    /** Draws a line whose top is at {@code y}. If it is wider than {@code columns}, it ends in an ellipsis. */
    public void text(int x, int y, Line line, int columns) {
        int room = line.columns() > columns ? columns - 1 : columns;
        int column = 0;
        for (int s = 0; s < line.spans().size(); s++) {
            Span span = line.spans().get(s);
            int rgba = span.rgb().isPresent() ? span.rgb().getAsInt() << 8 | 0xff : OverlayColors.of(span.style());
            for (int i = 0; i < span.text().length(); ) {
                int codePoint = span.text().codePointAt(i);
                int cells = Characters.columns(codePoint);
                if (column + cells > room) {
                    character(x + column * cellWidth(), y, '…', Style.DIM, OverlayColors.DIM);
                    return;
                }
                // The font's combining marks have no advance and reach back over the letter before.
                character(x + column * cellWidth(), y, codePoint, span.style(), rgba);
                column += cells;
                i += Character.charCount(codePoint);
            }
        }
    }

    /** Draws lines below each other, as {@link #text} does. */
    public void rows(int x, int top, List<Line> lines, int columns) {
        for (int i = 0; i < lines.size(); i++) {
            text(x, top + i * lineHeight(), lines.get(i), columns);
        }
    }

    /** Returns the columns of the widest line. It makes no garbage, as it is called in every frame. */
    public static int widest(List<Line> lines) {
        int columns = 0;
        for (int i = 0; i < lines.size(); i++) {
            columns = Math.max(columns, lines.get(i).columns());
        }
        return columns;
    }

    public boolean isBlank() {
        return vertices.position() == 0;
    }

    /**
     * Records a pass that blends the canvas over the target, unless the GPU is out of memory. Call it outside a pass.
     */
    public void record(CommandList list, Descriptor target) {
        if (isBlank() || width < 1 || height < 1) {
            return;
        }
        if (!target.equals(pass.color())) {
            pass = new PassDesc(pass.label(), target, null, false);
        }
        try {
            atlas.image().upload(list);
            for (int i = 0; i < pictures.size(); i++) {
                pictures.get(i).image().upload(list);
            }
            vertexBuffer.append(vertices.position()).put(vertices.array(), 0, vertices.position());
        } catch (OutOfDeviceMemoryException e) {
            // The scene is still worth showing, and the next frame tries again.
            return;
        }
        list.transition(gpu.descriptors().renderTargets().get(target), ResourceState.RENDER_TARGET);
        list.beginPass(pass);
        list.setPipeline(pipeline);
        list.setVertexBuffer(vertexBuffer.buffer(), vertexBuffer.offsetBytes(), vertices.position(), VERTEX_BYTES);
        int next = 0;
        for (int i = 0; i < pictures.size(); i++) {
            Picture picture = pictures.get(i);
            draw(list, atlas.image(), next, picture.firstVertex());
            next = picture.firstVertex() + QUAD_BYTES / VERTEX_BYTES;
            draw(list, picture.image(), picture.firstVertex(), next);
        }
        draw(list, atlas.image(), next, vertices.position() / VERTEX_BYTES);
        list.endPass();
    }

    private void draw(CommandList list, CanvasImage image, int firstVertex, int endVertex) {
        if (firstVertex < endVertex) {
            list.setTexture(0, image.view(), sampler);
            list.draw(firstVertex, endVertex - firstVertex);
        }
    }

    @Override
    public void close() {
        atlas.close();
        vertexBuffer.close();
        gpu.destroyBehindFence(pipeline);
        regular.close();
        bold.close();
    }

    /**
     * Draws one character. Bars and rules are drawn as rectangles, since their glyphs would leave seams between cells.
     */
    private void character(int x, int y, int codePoint, Style style, int rgba) {
        switch (codePoint) {
            case ' ' -> {}
            case '█' -> fill(x, y + pixels(5), cellWidth(), pixels(8), rgba);
            case '▓' -> fill(x, y + pixels(7), cellWidth(), pixels(6), rgba);
            case '▒' -> {
                fill(x, y + pixels(5), cellWidth(), pixels(4), OverlayColors.EDGE);
                fill(x, y + pixels(9), cellWidth(), pixels(4), rgba);
            }
            case '▁', '▂', '▃', '▄', '▅', '▆', '▇' -> {
                int height = pixels(2 * (codePoint - '▁') + 1);
                fill(x, y + pixels(15) - height, cellWidth(), height, rgba);
            }
            case '░' -> fill(x, y + pixels(5), cellWidth(), pixels(8), OverlayColors.EDGE);
            case '─' -> fill(x, y + pixels(9), cellWidth(), pixels(1), OverlayColors.EDGE);
            default -> {
                GlyphAtlas.Glyph glyph = atlas.glyph(codePoint, style == Style.HEADING);
                int top = y + pixels(BASELINE_POINTS) + glyph.top();
                quad(x + glyph.left(), top, glyph.width(), glyph.height(), glyph.atlasX(), glyph.atlasY(), rgba);
            }
        }
    }

    private void quad(int x, int y, int w, int h, int u, int v, int rgba) {
        quad(x, y, w, h, u, v, 1, 1, rgba);
    }

    private void quad(int x, int y, int w, int h, float u, float v, float scaleU, float scaleV, int rgba) {
        if (w < 1 || h < 1) {
            return;
        }
        if (vertices.remaining() < QUAD_BYTES) {
            vertices = ByteBuffer.allocate(2 * vertices.capacity())
                    .order(ByteOrder.nativeOrder())
                    .put(vertices.flip());
        }
        float endU = u + w * scaleU;
        float endV = v + h * scaleV;
        vertex(x, y, u, v, rgba);
        vertex(x, y + h, u, endV, rgba);
        vertex(x + w, y, endU, v, rgba);
        vertex(x + w, y, endU, v, rgba);
        vertex(x, y + h, u, endV, rgba);
        vertex(x + w, y + h, endU, endV, rgba);
    }

    private void vertex(int x, int y, float u, float v, int rgba) {
        vertices.putFloat(2f * x / width - 1).putFloat(1 - 2f * y / height);
        vertices.putFloat(u).putFloat(v);
        vertices.put((byte) (rgba >> 24))
                .put((byte) (rgba >> 16))
                .put((byte) (rgba >> 8))
                .put((byte) rgba);
    }
}
