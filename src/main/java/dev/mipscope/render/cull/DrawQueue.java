package dev.mipscope.render.cull;

import dev.mipscope.base.Units;
import dev.mipscope.gpu.DynamicBuffer;
import dev.mipscope.gpu.Gpu;
import dev.mipscope.gpu.ParallelRecorder;
import dev.mipscope.gpu.command.CommandList;
import dev.mipscope.gpu.device.OutOfDeviceMemoryException;
import dev.mipscope.gpu.resource.BufferHandle;
import dev.mipscope.gpu.resource.PipelineHandle;
import dev.mipscope.render.draw.BoundMaterial;
import dev.mipscope.render.draw.DrawList;
import dev.mipscope.render.draw.Drawable;
import dev.mipscope.render.draw.ObjectPipelines;
import dev.mipscope.render.draw.RenderLayer;
import dev.mipscope.render.draw.SplitPass;
import dev.mipscope.render.draw.UniformBlock;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Collects the draws of one pass as runs of whole draw lists. The device's thread first does everything that touches
 * the GPU or the streamer, so that the recording threads only read. That work is per visible mesh, material and moving
 * object, never per draw.
 */
public final class DrawQueue implements AutoCloseable {
    private static final int DEFORMED_PAGE_BYTES = 2 * Units.MB;

    /** Which of a drawable's pipelines to use. SHADOW and DEPTH bind the material only if it is alpha-tested. */
    public enum Role {
        SHADOW,
        DEPTH,
        COLOR
    }

    /** Which of a list's draws to take, by where their vertices lie. Draws from one kind of buffer batch together. */
    public enum Source {
        ARENA,
        OTHER_BUFFERS,
        ANY
    }

    /** A draw list or, if {@code draws} is null, a full-screen triangle. Runs are reused between passes. */
    private static final class Run {
        @Nullable
        DrawList draws;

        @Nullable
        PipelineHandle fullScreen;

        Role role = Role.COLOR;
        Source source = Source.ANY;
        int firstItem;
        int endItem;
    }

    private final Gpu gpu;

    /** The buffer for skinned and particle vertices, which are uploaded for each picture. */
    private final DynamicBuffer deformed;

    private final List<Run> runs = new ArrayList<>();
    private final ParallelRecorder.Job recording = this::record;
    private int runCount;
    private int itemCount;

    /** The number of the picture being drawn, by which materials and drawables are made ready only once in each. */
    private long picture;

    private boolean anyInArena;
    private boolean anyInOtherBuffers;
    private @Nullable SplitPass pass;
    private @Nullable Consumer<CommandList> bindings;

    public DrawQueue(Gpu gpu) {
        this.gpu = gpu;
        this.deformed = new DynamicBuffer(gpu, "particles and skinned vertices", DEFORMED_PAGE_BYTES);
    }

    /** Prepares the visible set for drawing. Its meshes must have been marked as used in this frame. */
    public void beginPicture(VisibleSet visible) throws OutOfDeviceMemoryException {
        picture++;
        clear();
        anyInArena = false;
        anyInOtherBuffers = false;
        for (int i = 0; i < visible.meshes().size(); i++) {
            noteVertexSource(visible.meshes().get(i).mesh().managed().vertices().isInArena());
        }
        for (int i = 0; i < visible.materials().size(); i++) {
            visible.materials().get(i).material.makeReady(picture, gpu);
        }
        for (int i = 0; i < visible.dynamic().size(); i++) {
            makeReady(visible.dynamic().get(i));
        }
    }

    /** Prepares a shadow caster for this picture. The caster need not be in view. */
    public void makeReadyForShadow(Drawable caster) throws OutOfDeviceMemoryException {
        caster.mesh().use();
        if (caster.layer == RenderLayer.MASKED) {
            caster.material.makeReady(picture, gpu);
            caster.material.makeReadyForShadow(gpu);
        }
        makeReady(caster);
    }

    /** Adds draws that have been made ready. The list must not change until it is submitted. */
    public void add(DrawList draws, Role role, Source source) {
        boolean mayHaveDraws =
                switch (source) {
                    case ARENA -> anyInArena;
                    case OTHER_BUFFERS -> anyInOtherBuffers;
                    case ANY -> true;
                };
        if (mayHaveDraws) {
            Run run = next(draws.size());
            run.draws = draws;
            run.role = role;
            run.source = anyInArena && anyInOtherBuffers ? source : Source.ANY;
        }
    }

    public void addFullScreen(PipelineHandle pipeline) {
        next(1).fullScreen = pipeline;
    }

    /**
     * Records the draws, on several threads if there are many, and submits them.
     *
     * @param passBindings binds what the whole pass reads; it is called for each command list, on that list's thread
     */
    public void submit(SplitPass targets, Consumer<CommandList> passBindings) {
        pass = targets;
        bindings = passBindings;
        gpu.parallelRecorder().recordAndSubmit(itemCount, recording);
        clear();
    }

    @Override
    public void close() {
        deformed.close();
    }

    private void makeReady(Drawable drawable) throws OutOfDeviceMemoryException {
        drawable.makeReady(picture, deformed);
        noteVertexSource(drawable.isInArena());
    }

    private void noteVertexSource(boolean inArena) {
        anyInArena |= inArena;
        anyInOtherBuffers |= !inArena;
    }

    private Run next(int items) {
        if (runCount == runs.size()) {
            runs.add(new Run());
        }
        Run run = runs.get(runCount++);
        run.draws = null;
        run.firstItem = itemCount;
        itemCount += items;
        run.endItem = itemCount;
        return run;
    }

    private void clear() {
        runCount = 0;
        itemCount = 0;
    }

    /** Records one thread's share of the pass. The items of all runs are numbered one after another. */
    private void record(CommandList list, int from, int to) {
        SplitPass targets = Objects.requireNonNull(pass);
        if (from == 0) {
            list.beginPass(targets.whole());
        } else {
            list.resumePass(targets.resumed());
        }
        Objects.requireNonNull(bindings).accept(list);
        UniformBlock.MATERIAL.bindUnread(list);
        for (int i = 0; i < runCount; i++) {
            Run run = runs.get(i);
            int first = Math.max(from, run.firstItem) - run.firstItem;
            int end = Math.min(to, run.endItem) - run.firstItem;
            if (run.draws != null) {
                record(list, run.draws, run.role, run.source, first, end);
            } else if (first < end) {
                list.setPipeline(Objects.requireNonNull(run.fullScreen));
                list.draw(0, 3);
            }
        }
        list.endPass();
    }

    /** Binds only the state that changed since the previous draw, so that the list can batch draws. */
    private static void record(CommandList list, DrawList draws, Role role, Source source, int from, int to) {
        PipelineHandle bound = null;
        BoundMaterial material = null;
        BufferHandle indices = null;
        for (int i = from; i < to; i++) {
            Drawable drawable = draws.drawable(i);
            PipelineHandle pipeline = pipeline(drawable.pipelines(), role);
            if (pipeline == null || (source != Source.ANY && drawable.isInArena() != (source == Source.ARENA))) {
                continue;
            }
            if (!pipeline.equals(bound)) {
                bound = pipeline;
                indices = null;
                list.setPipeline(pipeline);
            }
            if ((role == Role.COLOR || drawable.layer == RenderLayer.MASKED) && !drawable.material.equals(material)) {
                material = drawable.material;
                if (role == Role.SHADOW) {
                    material.bindForShadow(list);
                } else {
                    material.bind(list);
                }
            }
            indices = drawable.draw(list, draws.firstIndex(i), draws.indexCount(i), indices);
        }
    }

    private static @Nullable PipelineHandle pipeline(ObjectPipelines pipelines, Role role) {
        return switch (role) {
            case SHADOW -> pipelines.shadow();
            case DEPTH -> pipelines.depth();
            case COLOR -> pipelines.color();
        };
    }
}
