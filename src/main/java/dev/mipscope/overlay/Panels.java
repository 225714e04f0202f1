package dev.mipscope.overlay;

import dev.mipscope.console.text.Line;
import dev.mipscope.overlay.paint.Canvas;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * The live panels of text and graphs, such as those of the Stat command, in the order in which they were switched on.
 * Needs no GPU. Owned by the frame thread.
 */
public final class Panels {
    private static final double REFRESH_SECONDS = 0.25;

    /** A panel's lines and their greatest width so far, so that changing numbers do not make the card jitter. */
    record Content(List<Line> lines, int columns, List<PanelFigure.Box> boxes) {}

    private static final class Panel {
        final String name;
        final Supplier<PanelFigure> source;
        int columns;

        Panel(String name, Supplier<PanelFigure> source) {
            this.name = name;
            this.source = source;
        }

        Content content() {
            PanelFigure figure = source.get();
            columns = Math.max(columns, Canvas.widest(figure.lines()));
            return new Content(figure.lines(), columns, figure.boxes());
        }
    }

    private final List<Panel> shown = new ArrayList<>();
    private @Nullable Panel legend;
    private List<Content> contents = List.of();
    private boolean stale;
    private double refreshedSeconds;

    /** Toggles a panel and returns whether it is now on. The frame thread calls {@code source} a few times a second. */
    public boolean toggle(String name, Supplier<List<Line>> source) {
        return toggleFigure(name, () -> PanelFigure.of(source.get()));
    }

    public boolean toggleFigure(String name, Supplier<PanelFigure> source) {
        stale = true;
        boolean wasOn = shown.removeIf(panel -> panel.name.equals(name));
        if (!wasOn) {
            shown.add(new Panel(name, source));
        }
        return !wasOn;
    }

    /** Sets the view mode's legend, or removes it if null. The legend comes first, and {@link #hideAll} leaves it. */
    public void setLegend(@Nullable Supplier<List<Line>> source) {
        legend = source == null ? null : new Panel("Legend", () -> PanelFigure.of(source.get()));
        stale = true;
    }

    public void hideAll() {
        shown.clear();
        stale = true;
    }

    List<Content> contents(double nowSeconds) {
        if (stale || (!contents.isEmpty() && Math.abs(nowSeconds - refreshedSeconds) >= REFRESH_SECONDS)) {
            refreshedSeconds = nowSeconds;
            return refresh();
        }
        return contents;
    }

    List<Content> refresh() {
        List<Content> fresh = new ArrayList<>();
        if (legend != null) {
            fresh.add(legend.content());
        }
        shown.forEach(panel -> fresh.add(panel.content()));
        contents = fresh;
        stale = false;
        return contents;
    }
}
