package dev.mipscope.app.views;

import dev.mipscope.overlay.paint.LegendColor;
import dev.mipscope.render.tint.Tint;
import dev.mipscope.streaming.plan.StreamType;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;

/** Colours materials by stream type, which is the rule that decides a texture's demand. */
final class StreamTypeMode implements ViewMode {
    @Override
    public String title() {
        return "Stream type";
    }

    @Override
    public List<LegendEntry> legend() {
        return Stream.of(StreamType.values())
                .sorted(Comparator.comparing(StreamTypeMode::shade))
                .map(StreamTypeMode::entryFor)
                .toList();
    }

    @Override
    public Tint paint(List<Use> uses) {
        return entryFor(uses.get(0).texture().streamType()).paint();
    }

    private static LegendEntry entryFor(StreamType type) {
        return LegendEntry.of(type == StreamType.NONE ? "non-streaming" : type.toString(), shade(type));
    }

    /** Lighter shades are for types whose demand depends less on distance. */
    private static LegendColor shade(StreamType type) {
        return switch (type) {
            case NONE -> LegendColor.NAVY;
            case STATIC -> LegendColor.STEEL;
            case ORPHANED -> LegendColor.GREY;
            case DYNAMIC -> LegendColor.ORANGE;
            case LAST_RENDER_TIME -> LegendColor.YELLOW;
            case FORCED -> LegendColor.CREAM;
        };
    }
}
