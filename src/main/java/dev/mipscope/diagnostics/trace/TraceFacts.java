package dev.mipscope.diagnostics.trace;

import dev.mipscope.console.output.JsonFields;
import dev.mipscope.console.text.Formats;
import dev.mipscope.console.text.Style;
import dev.mipscope.console.text.Text;
import dev.mipscope.streaming.replay.TraceSummary;
import dev.mipscope.streaming.trace.TraceEntry;
import dev.mipscope.streaming.trace.TraceException;
import dev.mipscope.streaming.trace.TraceReader;
import java.nio.file.Path;
import java.util.function.Consumer;

/** What every command that reads a trace says of it. */
public record TraceFacts(Path file, TraceSummary overview, TraceReader.Ending ending) {
    /** Reads it once, and shows each entry to {@code entries} too. */
    public static TraceFacts read(Path file, Consumer<TraceEntry> entries) throws TraceException {
        TraceSummary overview = new TraceSummary();
        TraceReader.Ending ending = TraceReader.read(file, overview.andThen(entries));
        if (overview.firstSettings().isEmpty()) {
            throw new TraceException(file + (ending == TraceReader.Ending.DAMAGED ? " is damaged" : " was cut short")
                    + " before its first entry.");
        }
        return new TraceFacts(file, overview, ending);
    }

    /** Under the name that the user knows, if what was read is a copy. */
    public TraceFacts named(Path name) {
        return new TraceFacts(name, overview, ending);
    }

    public Text describe(String title) {
        Text text = new Text()
                .heading(title + file)
                .row(
                        "Trace",
                        Formats.decimal(overview.seconds(), 1) + " s, " + Formats.count(overview.frames(), "frame")
                                + ", "
                                + Formats.count(overview.textures(), "texture") + ", anisotropy "
                                + (overview.anisotropy() > 1 ? overview.anisotropy() + "x" : "off"));
        if (ending != TraceReader.Ending.STOPPED) {
            String fault = ending == TraceReader.Ending.DAMAGED ? "is damaged" : "was cut short";
            text.row("", Style.WARNING.of("It " + fault + " there. All before that is used."));
        }
        return text;
    }

    public JsonFields fields() {
        return new JsonFields()
                .put("file", file)
                .put("seconds", overview.seconds())
                .put("frames", overview.frames())
                .put("textures", overview.textures())
                .put("measurements", overview.measurements())
                .put("anisotropy", overview.anisotropy())
                .put("cutShort", ending != TraceReader.Ending.STOPPED);
    }
}
