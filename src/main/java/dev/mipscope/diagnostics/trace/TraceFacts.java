package dev.mipscope.diagnostics.trace;

import dev.mipscope.console.output.JsonFields;
import dev.mipscope.console.text.Formats;
import dev.mipscope.console.text.Style;
import dev.mipscope.console.text.Text;
import dev.mipscope.diagnostics.shared.PanelCells;
import dev.mipscope.streaming.replay.TraceSummary;
import dev.mipscope.streaming.trace.TraceEntry;
import dev.mipscope.streaming.trace.TraceException;
import dev.mipscope.streaming.trace.TraceReader;
import java.nio.file.Path;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;

/**
 * The facts that every command which reads a trace prints about it.
 *
 * @param ending whether the recording was stopped properly, was cut short or is damaged
 */
public record TraceFacts(Path file, TraceSummary summary, TraceReader.Ending ending) {
    /** Reads a trace once, and passes each entry to {@code entries} too. */
    public static TraceFacts read(Path file, BooleanSupplier cancelled, Consumer<TraceEntry> entries)
            throws TraceException {
        TraceSummary summary = new TraceSummary();
        return of(file, summary, TraceReader.read(file, cancelled, summary.andThen(entries)));
    }

    /** Returns the facts of a trace that has been read, or refuses one that has no entry. */
    static TraceFacts of(Path file, TraceSummary summary, TraceReader.Ending ending) throws TraceException {
        TraceFacts facts = new TraceFacts(file, summary, ending);
        if (summary.firstSettings().isEmpty()) {
            throw new TraceException(file + " " + facts.fault() + " before its first entry.");
        }
        return facts;
    }

    /** Returns these facts under the file name that the user knows, for when a copy was read. */
    public TraceFacts named(Path name) {
        return new TraceFacts(name, summary, ending);
    }

    public Text describe(String title) {
        Text text = new Text()
                .heading(title + file)
                .row(
                        "Trace",
                        Formats.decimal(summary.seconds(), 1) + " s, " + Formats.count(summary.frames(), "frame")
                                + ", "
                                + Formats.count(summary.textures(), "texture") + ", anisotropy "
                                + PanelCells.anisotropy(summary.anisotropy()));
        if (ending != TraceReader.Ending.STOPPED) {
            text.row("", Style.WARNING.of("It " + fault() + " there. All before that is used."));
        }
        return text;
    }

    /** Says what is wrong with a trace that was not stopped properly, as the predicate of a sentence. */
    public String fault() {
        return ending == TraceReader.Ending.DAMAGED ? "is damaged" : "was cut short";
    }

    public JsonFields fields() {
        return new JsonFields()
                .put("file", file)
                .put("seconds", summary.seconds())
                .put("frames", summary.frames())
                .put("textures", summary.textures())
                .put("measurements", summary.measurements())
                .put("anisotropy", summary.anisotropy())
                .put("cutShort", ending != TraceReader.Ending.STOPPED);
    }
}
