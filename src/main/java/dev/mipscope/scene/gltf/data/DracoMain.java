package dev.mipscope.scene.gltf.data;

import dev.mipscope.scene.model.ChildJvm;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import org.lwjgl.assimp.Assimp;

/**
 * The child process in which Draco runs. It answers the requests of a {@link DracoProcess} until its input closes, and
 * ends itself when a stream takes far longer than a valid one of its size would. It counts CPU time, so that a busy
 * machine does not refuse a good file.
 */
final class DracoMain {
    private static final long BASE_NANOS = 2_000_000_000L;

    /** The CPU time allowed for each index, on top of the base. It is about ten times what a valid stream takes. */
    private static final long NANOS_PER_CORNER = 3_000;

    private static final long WATCH_MILLIS = 50;

    private static volatile long deadlineNanos = Long.MAX_VALUE;

    private DracoMain() {}

    public static void main(String[] args) throws IOException {
        Thread decoding = Thread.currentThread();
        try (DataInputStream in = new DataInputStream(System.in);
                DataOutputStream out = ChildJvm.openAnswerStream()) {
            new Thread(() -> watch(decoding), "mipscope-deadline").start();
            // Loading the library does not count against the first stream.
            Assimp.aiGetVersionMajor();
            while (true) {
                answer(in, out);
            }
        } finally {
            Runtime.getRuntime().halt(0);
        }
    }

    private static void answer(DataInputStream in, DataOutputStream out) throws IOException {
        int statedVertices = in.readInt();
        int statedCorners = in.readInt();
        List<DracoDecoder.Attribute> attributes = new ArrayList<>();
        for (int count = in.readInt(); count > 0; count--) {
            attributes.add(new DracoDecoder.Attribute(in.readInt(), in.readInt()));
        }
        ByteBuffer stream = ChildJvm.readBytes(in, in.readInt());
        DracoHeader header = DracoHeader.read(stream, "the stream");
        long corners = Math.min(statedCorners, 3L * header.triangles());
        deadlineNanos = processorNanos(Thread.currentThread()) + BASE_NANOS + corners * NANOS_PER_CORNER;
        Optional<DracoDecoder.Decoded> decoded = new DracoDecoder(stream, header).decode(attributes, statedVertices);
        deadlineNanos = Long.MAX_VALUE;

        out.writeBoolean(decoded.isPresent());
        if (decoded.isPresent()) {
            out.writeInt(decoded.get().vertices());
            for (ByteBuffer values : decoded.get().attributes()) {
                ChildJvm.writeBytes(out, values);
            }
            ChildJvm.writeBytes(out, decoded.get().indices());
        }
        out.flush();
    }

    private static void watch(Thread decoding) {
        while (processorNanos(decoding) <= deadlineNanos) {
            LockSupport.parkNanos(TimeUnit.MILLISECONDS.toNanos(WATCH_MILLIS));
        }
        Runtime.getRuntime().halt(1);
    }

    private static long processorNanos(Thread thread) {
        return ManagementFactory.getThreadMXBean().getThreadCpuTime(thread.getId());
    }
}
