package dev.mipscope.diagnostics.report;

import dev.mipscope.base.FileKind;
import dev.mipscope.base.OutputFile;
import dev.mipscope.base.Units;
import dev.mipscope.console.output.JsonFields;
import dev.mipscope.diagnostics.trace.TraceFacts;
import dev.mipscope.streaming.trace.TraceEntry;
import dev.mipscope.streaming.trace.TraceException;
import dev.mipscope.streaming.trace.TraceReader;
import dev.mipscope.streaming.transfer.TransferEvent;
import dev.mipscope.texture.MipChain;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.BitSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.BooleanSupplier;

/**
 * Writes a trace's transfers in the JSON trace-event format, as they are read. In that format the slices of one thread
 * must nest, while loads overlap freely, so each load takes the first free lane, and each lane is written as a thread.
 */
final class TransferEvents {
    /** Other programs write this format too, so an export is recognised by its first event, which names the process. */
    static final FileKind KIND = new FileKind("an export of transfers", file -> {
        String[] lines = FileKind.head(file, 512).split("\r?\n", 3);
        return lines.length == 3
                && lines[0].equals("{\"traceEvents\":[")
                && lines[1].contains("\"args\":{\"name\":\"Mipscope\"}");
    });

    private static final int VERSION = 1;
    private static final int COMMANDS_THREAD = 2;
    private static final int STREAM_OUTS_THREAD = 3;
    private static final int FIRST_LOAD_THREAD = 10;

    record Counts(TraceFacts facts, long loads, long streamOuts) {}

    /** A load that has not ended yet. {@code beganEarlier} says that it began before the recording did. */
    private record Load(TraceEntry.Moved start, int lane, double seconds, boolean beganEarlier) {}

    private final OutputStream out;
    private final Map<Integer, TraceEntry.TextureAdded> textures = new HashMap<>();
    private final Map<Integer, Load> openLoads = new TreeMap<>();
    private final Set<Integer> movedTextures = new HashSet<>();
    private final BitSet busyLanes = new BitSet();

    /** How many lanes have been used, and so named in the file. It is also the number of the first unused lane. */
    private int namedLanes;

    private double firstSeconds = Double.NaN;
    private double nowSeconds;
    private long loads;
    private long streamOuts;

    private TransferEvents(OutputStream out) {
        this.out = out;
    }

    static Counts export(Path trace, OutputFile file, BooleanSupplier cancelled) throws TraceException, IOException {
        TraceFacts facts = TraceFacts.read(trace, cancelled, entry -> {});
        AtomicReference<Counts> counts = new AtomicReference<>();
        file.write(out -> {
            TransferEvents events = new TransferEvents(out);
            events.begin();
            events.copy(trace, cancelled);
            events.end();
            counts.set(new Counts(facts, events.loads, events.streamOuts));
        });
        return Objects.requireNonNull(counts.get());
    }

    private void copy(Path trace, BooleanSupplier cancelled) throws IOException {
        try {
            TraceReader.read(trace, cancelled, entry -> {
                try {
                    accept(entry);
                } catch (IOException e) {
                    throw new UncheckedIOException(e);
                }
            });
        } catch (TraceException e) {
            throw e.getCause() instanceof UncheckedIOException full
                    ? Objects.requireNonNull(full.getCause())
                    : new IOException(e.getMessage(), e);
        }
    }

    private void begin() throws IOException {
        print("{\"traceEvents\":[\n");
        print(nameEvent("process_name", 1, "Mipscope").toJson());
        write(nameEvent("thread_name", COMMANDS_THREAD, "Commands"));
        write(nameEvent("thread_name", STREAM_OUTS_THREAD, "Stream-outs and faults"));
    }

    private void accept(TraceEntry entry) throws IOException {
        if (entry instanceof TraceEntry.Moved moved && textures.containsKey(moved.texture())) {
            advanceTo(moved.seconds());
            move(moved);
        } else if (entry instanceof TraceEntry.Figures figures) {
            advanceTo(figures.seconds());
            writeCounters(figures);
        } else if (entry instanceof TraceEntry.Frame frame) {
            advanceTo(frame.seconds());
        } else if (entry instanceof TraceEntry.Planned planned) {
            advanceTo(planned.seconds());
        } else if (entry instanceof TraceEntry.Command command) {
            advanceTo(command.seconds());
            write(event("i", "command", command.text(), COMMANDS_THREAD, nowSeconds)
                    .put("s", "t"));
        } else if (entry instanceof TraceEntry.TextureAdded added) {
            textures.put(added.texture(), added);
        } else if (entry instanceof TraceEntry.TextureGone gone) {
            endLoad(gone.texture(), label(TransferEvent.CANCELLED));
            textures.remove(gone.texture());
        }
    }

    private void end() throws IOException {
        for (int texture : List.copyOf(openLoads.keySet())) {
            endLoad(texture, "Unfinished");
        }
        print("\n],\"otherData\":{\"mipscopeTransfersVersion\":" + VERSION + "}}\n");
    }

    private void advanceTo(double seconds) {
        firstSeconds = Double.isNaN(firstSeconds) ? seconds : firstSeconds;
        nowSeconds = Math.max(nowSeconds, seconds - firstSeconds);
    }

    private void move(TraceEntry.Moved moved) throws IOException {
        TransferEvent event = moved.event();
        boolean isFirstMove = movedTextures.add(moved.texture());
        if (event == TransferEvent.LOAD_STARTED) {
            endLoad(moved.texture(), label(TransferEvent.CANCELLED));
            beginLoad(moved, busyLanes.nextClearBit(0), nowSeconds, /* beganEarlier= */ false);
        } else if (event == TransferEvent.STREAMED_IN && !openLoads.containsKey(moved.texture())) {
            // A load that began before the recording has run for all of it, so it needs a lane that nothing has used.
            beginLoad(
                    moved,
                    isFirstMove ? namedLanes : busyLanes.nextClearBit(0),
                    isFirstMove ? 0 : nowSeconds,
                    isFirstMove);
        }
        switch (event) {
            case STREAMED_IN, STREAMED_OUT, TAIL_REMADE, CANCELLED, READ_FAILED ->
                endLoad(moved.texture(), label(event));
            default -> {}
        }
        boolean shrank = event != TransferEvent.LOAD_STARTED && moved.toMips() < moved.fromMips();
        if (shrank || event == TransferEvent.READ_FAILED || event == TransferEvent.ALLOCATION_FAILED) {
            streamOuts += shrank ? 1 : 0;
            write(event("i", shrank ? "stream-out" : "fault", texture(moved).name(), STREAM_OUTS_THREAD, nowSeconds)
                    .put("s", "t")
                    .put("args", sizes(moved).put("cause", label(event))));
        }
    }

    private void beginLoad(TraceEntry.Moved moved, int lane, double seconds, boolean beganEarlier) throws IOException {
        busyLanes.set(lane);
        if (lane == namedLanes) {
            write(nameEvent("thread_name", FIRST_LOAD_THREAD + lane, "Loads"));
            namedLanes++;
        }
        openLoads.put(moved.texture(), new Load(moved, lane, seconds, beganEarlier));
    }

    private void endLoad(int texture, String result) throws IOException {
        Load load = openLoads.remove(texture);
        if (load != null) {
            busyLanes.clear(load.lane());
            loads++;
            write(event("X", "load", texture(load.start()).name(), FIRST_LOAD_THREAD + load.lane(), load.seconds())
                    .put("dur", micros(nowSeconds) - micros(load.seconds()))
                    .put("args", sizes(load.start()).put("result", result).put("beganEarlier", load.beganEarlier())));
        }
    }

    private void writeCounters(TraceEntry.Figures figures) throws IOException {
        JsonFields pool = new JsonFields()
                .put("used", Units.toMegabytes(figures.poolUsedBytes()))
                .put("wanted", Units.toMegabytes(figures.demandBytes()))
                .put("limit", Units.toMegabytes(figures.poolSizeBytes()));
        write(event("C", "pool", "Pool MB", 1, nowSeconds).put("args", pool));
        if (Double.isFinite(figures.sharpPercent())) {
            write(event("C", "pool", "Sharp", 1, nowSeconds)
                    .put("args", new JsonFields().put("percent", figures.sharpPercent())));
        }
    }

    private JsonFields sizes(TraceEntry.Moved moved) {
        MipChain chain = texture(moved).chain();
        return new JsonFields()
                .put("fromMips", moved.fromMips())
                .put("toMips", moved.toMips())
                .put(
                        "bytes",
                        Math.abs(chain.bytesOfSmallest(moved.toMips()) - chain.bytesOfSmallest(moved.fromMips())));
    }

    private TraceEntry.TextureAdded texture(TraceEntry.Moved moved) {
        return Objects.requireNonNull(textures.get(moved.texture()), "a texture that was never added");
    }

    private static String label(TransferEvent event) {
        return switch (event) {
            case LOAD_STARTED, STREAMED_IN -> "Loaded";
            case STREAMED_OUT -> "StreamedOut";
            case DROPPED_FOR_ROOM -> "DroppedForRoom";
            case TAIL_REMADE -> "TailRemade";
            case PANIC -> "Panic";
            case EVICTED -> "Evicted";
            case CANCELLED -> "Cancelled";
            case READ_FAILED -> "ReadError";
            case ALLOCATION_FAILED -> "OutOfMemory";
        };
    }

    private static JsonFields nameEvent(String what, int thread, String name) {
        return event("M", "__metadata", what, thread, 0).put("args", new JsonFields().put("name", name));
    }

    /** Returns an event. Its phase is X for a slice of time, i for an instant, C for counters and M for metadata. */
    private static JsonFields event(String phase, String category, String name, int thread, double seconds) {
        return new JsonFields()
                .put("ph", phase)
                .put("cat", category)
                .put("name", name)
                .put("pid", 1)
                .put("tid", thread)
                .put("ts", micros(seconds));
    }

    private static long micros(double seconds) {
        return Math.round(seconds * 1e6);
    }

    private void write(JsonFields event) throws IOException {
        print(",\n" + event.toJson());
    }

    private void print(String text) throws IOException {
        out.write(text.getBytes(StandardCharsets.UTF_8));
    }
}
