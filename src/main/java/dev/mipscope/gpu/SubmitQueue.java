package dev.mipscope.gpu;

import dev.mipscope.gpu.command.CommandAllocator;
import dev.mipscope.gpu.command.CommandList;
import dev.mipscope.gpu.device.Device;
import dev.mipscope.gpu.device.FenceTimeline;
import dev.mipscope.gpu.device.FrameMeter;
import dev.mipscope.gpu.resource.DescriptorHeaps;
import dev.mipscope.gpu.resource.ValidationRule;
import java.util.ArrayDeque;

/** Passes command lists to the device in submission order, and recycles their allocators once their fences pass. */
final class SubmitQueue {
    /**
     * Loading can submit one list thousands of times between two fences, but no later frame needs so many allocators.
     */
    private static final int MAX_ALLOCATORS_KEPT = 256;

    private final Thread deviceThread = Thread.currentThread();
    private final Device device;
    private final DescriptorHeaps descriptors;
    private final FenceTimeline timeline;
    private final TransientBuffer frameData;
    private final FrameMeter meter;

    SubmitQueue(
            Device device,
            DescriptorHeaps descriptors,
            FenceTimeline timeline,
            TransientBuffer frameData,
            FrameMeter meter) {
        this.device = device;
        this.descriptors = descriptors;
        this.timeline = timeline;
        this.frameData = frameData;
        this.meter = meter;
    }

    void submit(CommandList list) {
        if (!Thread.currentThread().equals(deviceThread)) {
            throw ValidationRule.WRONG_THREAD.broken(
                    list.label(), "thread=" + Thread.currentThread().getName() + " device=" + deviceThread.getName());
        }
        list.close();
        CommandAllocator recorded = list.allocator();
        if (recorded.objects.isEmpty()) {
            list.reopen(recorded);
            return;
        }
        long startNanos = System.nanoTime();
        try {
            if (recorded.constantBytes() > 0) {
                recorded.writeConstants(frameData.writer(recorded.constantBytes()));
                list.placeConstants(frameData.buffer(), frameData.offsetBytes());
            }
            device.submit(list, descriptors);
            meter.submitted(recorded, System.nanoTime() - startNanos);
        } finally {
            list.reopen(nextAllocator(recorded, list.usedAllocators));
        }
    }

    private CommandAllocator nextAllocator(CommandAllocator recorded, ArrayDeque<CommandAllocator> used) {
        recorded.submitted(timeline.currentFence());
        if (used.size() < MAX_ALLOCATORS_KEPT) {
            used.add(recorded);
        }
        if (!timeline.hasPassed(used.element().fence())) {
            return new CommandAllocator();
        }
        CommandAllocator oldest = used.remove();
        oldest.reset(timeline.hasPassed(oldest.fence()));
        return oldest;
    }
}
