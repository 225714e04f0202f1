package dev.mipscope.app.views;

import dev.mipscope.overlay.paint.Shades;
import dev.mipscope.render.Paint;
import dev.mipscope.streaming.plan.StreamType;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;

/** Colours materials by stream type, which is the rule that decides a texture's demand. */
final class StreamTypeMode implements Mode {
    @Override
    public String title() {
        return "Stream type";
    }

    @Override
    public List<Key> legend() {
        return Stream.of(StreamType.values())
                .sorted(Comparator.comparing(StreamTypeMode::shade))
                .map(StreamTypeMode::key)
                .toList();
    }

    @Override
    public Paint paint(List<Use> uses) {
        return key(uses.get(0).texture().streamType()).paint();
    }

    private static Key key(StreamType type) {
        return Key.of(type == StreamType.NONE ? "non-streaming" : type.toString(), shade(type));
    }

    /** Lighter shades are for types whose demand depends less on distance. */
    private static Shades shade(StreamType type) {
        return switch (type) {
            case NONE -> Shades.NAVY;
            case STATIC -> Shades.STEEL;
            case ORPHANED -> Shades.GREY;
            case DYNAMIC -> Shades.ORANGE;
            case LAST_RENDER_TIME -> Shades.YELLOW;
            case FORCED -> Shades.CREAM;
        };
    }
}
