package dev.mipscope.streaming;

import static org.assertj.core.api.Assertions.assertThat;

import dev.mipscope.config.layers.ReplayOverrides;
import dev.mipscope.streaming.replay.Replanner;
import dev.mipscope.streaming.trace.Framing;
import dev.mipscope.streaming.trace.TraceException;
import dev.mipscope.streaming.trace.TraceReader;
import dev.mipscope.streaming.trace.TraceWriter;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Random;
import java.util.zip.DeflaterOutputStream;
import java.util.zip.InflaterInputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Spoils a trace's entries and gives them a good checksum, so that the damage reaches the parser and the planner. */
class MutatedTraceTest {
    private static final int HEADER_BYTES = 12;

    @Test
    void theOutcomeIsAResultOrAnErrorThatNamesTheFile(@TempDir Path folder) throws Exception {
        Path file = folder.resolve("spoilt.trace");
        try (Rig rig = new Rig("PoolSize=2");
                TraceWriter writer = TraceWriter.create(file)) {
            ManagedTexture wall = rig.placed("wall", 1024, 5, 2);
            rig.streamer.startRecording(writer::add, Framing.NONE);
            for (int step = 0; step < 8; step++) {
                rig.measure(new Rig.Seen(100, step % 3, wall, rig.placed("t" + step, 512, step, 2)));
                rig.frames(7);
            }
            rig.streamer.stopRecording();
        }
        byte[] header = Arrays.copyOf(Files.readAllBytes(file), HEADER_BYTES);
        byte[] entries = entriesOf(file);

        Random random = new Random(5);
        int refused = 0;
        for (int round = 0; round < 150; round++) {
            byte[] spoilt = entries.clone();
            // The settings fill most of a short trace, so half of the rounds keep to its end.
            int reach = round % 2 == 0 ? spoilt.length : spoilt.length / 4;
            spoilt[spoilt.length - 1 - random.nextInt(reach)] = (byte) random.nextInt(256);
            write(file, header, spoilt);
            try {
                TraceReader.read(file, new Replanner()::accept);
                TraceTest.rerun(file, ReplayOverrides.NONE);
            } catch (TraceException e) {
                assertThat(e.getMessage()).contains("spoilt.trace").doesNotContain("Exception", "java.");
                refused++;
            }
        }
        assertThat(refused).isBetween(10, 140);
    }

    private static byte[] entriesOf(Path file) throws IOException {
        ByteArrayOutputStream entries = new ByteArrayOutputStream();
        try (DataInputStream in = new DataInputStream(Files.newInputStream(file))) {
            in.skipNBytes(HEADER_BYTES);
            while (in.available() > 0) {
                new InflaterInputStream(new ByteArrayInputStream(in.readNBytes(in.readInt()))).transferTo(entries);
            }
        }
        return entries.toByteArray();
    }

    private static void write(Path file, byte[] header, byte[] entries) throws IOException {
        ByteArrayOutputStream packed = new ByteArrayOutputStream();
        try (OutputStream zlib = new DeflaterOutputStream(packed)) {
            zlib.write(entries);
        }
        try (DataOutputStream out = new DataOutputStream(Files.newOutputStream(file))) {
            out.write(header);
            out.writeInt(packed.size());
            packed.writeTo(out);
        }
    }
}
