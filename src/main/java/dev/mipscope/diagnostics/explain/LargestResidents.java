package dev.mipscope.diagnostics.explain;

import dev.mipscope.console.output.JsonFields;
import dev.mipscope.console.text.Formats;
import dev.mipscope.streaming.StatusReader;
import dev.mipscope.streaming.TextureStatus;
import dev.mipscope.streaming.plan.StreamType;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Collectors;

/** The textures that hold the most of the pool, which the advice names when another texture lacks room. */
record LargestResidents(List<TextureStatus> largest) {
    private static final int MOST_NAMED = 4;

    static LargestResidents of(StatusReader reader) {
        return new LargestResidents(reader.statuses().stream()
                .sorted(Comparator.comparingLong(status -> -status.residentBytes()))
                .limit(MOST_NAMED + 1)
                .toList());
    }

    List<JsonFields> fields(TextureStatus investigated) {
        return besides(investigated).stream()
                .map(status -> new JsonFields()
                        .put("name", status.name())
                        .put("residentBytes", status.residentBytes())
                        .put("streamType", status.streamType()))
                .toList();
    }

    /** Names the largest textures besides one, in a sentence that starts with a space, or returns an empty text. */
    String sentence(TextureStatus investigated) {
        List<TextureStatus> others = besides(investigated);
        return others.isEmpty()
                ? ""
                : others.stream()
                        .map(status ->
                                status.label() + " (" + Formats.megabytes(status.residentBytes()) + why(status) + ")")
                        .collect(Collectors.joining(", ", " The most room is held by ", "."));
    }

    private List<TextureStatus> besides(TextureStatus investigated) {
        return largest.stream()
                .filter(status -> !status.name().equals(investigated.name()) && status.residentBytes() > 0)
                .limit(MOST_NAMED)
                .toList();
    }

    private static String why(TextureStatus status) {
        if (status.streamType() == StreamType.FORCED || status.streamType() == StreamType.LAST_RENDER_TIME) {
            return ", " + status.streamType();
        }
        return status.streams() ? "" : ", non-streaming";
    }
}
