package dev.mipscope.gpu;

import dev.mipscope.gpu.command.CommandList;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.IntConsumer;
import org.jspecify.annotations.Nullable;

/**
 * Records a long run of commands on several threads, one list per chunk, and submits the lists in order. Call it on the
 * device's thread.
 */
public final class ParallelRecorder {
    /** Records items {@code from} up to {@code to}. Chunks run concurrently, so a job may only read shared state. */
    public interface Job {
        void record(CommandList list, int from, int to);
    }

    /** With fewer items, waking a thread takes longer than the recording that it would save. */
    private static final int MIN_ITEMS_PER_THREAD = 32;

    /** Items differ in cost, so a long run is cut into more chunks than threads to balance the load. */
    private static final int ITEMS_PER_CHUNK = 4096;

    private final Gpu gpu;
    private final List<CommandList> lists = new ArrayList<>();
    private final FrameWorkers workers = new FrameWorkers();
    private final IntConsumer recordChunk = this::record;
    private @Nullable Job job;
    private int items;
    private int chunks;

    ParallelRecorder(Gpu gpu) {
        this.gpu = gpu;
    }

    /** Returns the most threads that record at once, counting the device's thread. */
    public int threads() {
        return workers.threads();
    }

    public void setThreads(int count) {
        workers.setThreads(count);
    }

    /** Returns the recording threads, so that other work of the frame can use them. */
    public FrameWorkers workers() {
        return workers;
    }

    /** Records and submits all the items before it returns. If recording any chunk throws, no chunk is submitted. */
    public void recordAndSubmit(int itemCount, Job recording) {
        int threads = Math.max(1, Math.min(threads(), itemCount / MIN_ITEMS_PER_THREAD));
        job = recording;
        items = itemCount;
        chunks = Math.max(threads, itemCount / ITEMS_PER_CHUNK);
        while (lists.size() < chunks) {
            lists.add(new CommandList("recording share " + lists.size()));
        }
        try {
            workers.run(chunks, recordChunk);
            for (int chunk = 0; chunk < chunks; chunk++) {
                gpu.submit(lists.get(chunk));
            }
        } catch (RuntimeException e) {
            lists.forEach(CommandList::discard);
            throw e;
        } finally {
            job = null;
        }
    }

    void close() {
        workers.close();
    }

    private void record(int chunk) {
        CommandList list = lists.get(chunk);
        int from = (int) ((long) items * chunk / chunks);
        int to = (int) ((long) items * (chunk + 1) / chunks);
        Objects.requireNonNull(job).record(list, from, to);
        list.close();
    }
}
