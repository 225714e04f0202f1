package dev.mipscope.gpu.command;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.mipscope.api.TextureSampler;
import dev.mipscope.gpu.Bench;
import dev.mipscope.gpu.Gpu;
import dev.mipscope.gpu.SystemImage;
import dev.mipscope.gpu.device.OutOfDeviceMemoryException;
import dev.mipscope.gpu.resource.BrokenRuleException;
import dev.mipscope.gpu.resource.BufferDesc;
import dev.mipscope.gpu.resource.BufferDesc.Placement;
import dev.mipscope.gpu.resource.BufferHandle;
import dev.mipscope.gpu.resource.MemoryClass;
import dev.mipscope.gpu.resource.PipelineDesc;
import dev.mipscope.gpu.resource.PipelineDesc.Attribute;
import dev.mipscope.gpu.resource.ResourceState;
import dev.mipscope.gpu.resource.SamplerDesc;
import dev.mipscope.gpu.resource.TextureDesc;
import dev.mipscope.gpu.resource.TextureDesc.TargetFormat;
import dev.mipscope.gpu.resource.TextureHandle;
import dev.mipscope.gpu.resource.Usage;
import dev.mipscope.gpu.resource.ValidationRule;
import dev.mipscope.texture.MipChain;
import dev.mipscope.texture.TextureFormat;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.function.BiConsumer;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

class RulesTest {
    private static final MipChain SMALL = MipChain.full(TextureFormat.RGBA8, 2, 2);

    /** A misuse, and the name that its error must give. */
    private record Misuse(String culprit, ThrowingCallable action) {}

    private final Bench bench = new Bench();
    private final Gpu gpu = bench.gpu;
    private final CommandList list = bench.list;
    private final TextureHandle moss = bench.texture(new TextureDesc.Sampled("moss", SMALL, false));
    private BufferHandle stones;

    @BeforeEach
    void makeBuffer() throws OutOfDeviceMemoryException {
        stones = bench.buffer("stones", Placement.HOST_VISIBLE);
    }

    @ParameterizedTest
    @EnumSource
    void eachRuleIsTrippedAndNamesItselfAndTheResource(ValidationRule rule) {
        Misuse misuse = misuse(rule);
        assertThatThrownBy(misuse.action())
                .isInstanceOf(BrokenRuleException.class)
                .hasMessageStartingWith(rule + " broken by ")
                .hasMessageContaining(misuse.culprit());
    }

    @ParameterizedTest
    @CsvSource({
        "DEFAULT, RENDER_TARGET DEPTH_STENCIL DYNAMIC AUTO_MIPMAP",
        "MANAGED, AUTO_MIPMAP",
        "SYSTEMMEM, DYNAMIC",
        "SCRATCH, nothing"
    })
    void aClassAllowsItsUsagesAndNoOther(MemoryClass memoryClass, String allowed) {
        for (Usage usage : Usage.values()) {
            Runnable making = memoryClass.isOnGpu()
                    ? () -> bench.texture(new TextureDesc.Sampled("it", SMALL, false, memoryClass, Set.of(usage)))
                    : () -> new SystemImage(gpu, "it", 2, 2, memoryClass, usage);
            if (allowed.contains(usage.name())) {
                making.run();
            } else {
                assertThatThrownBy(making::run).hasMessageContainingAll("USAGE_NOT_IN_CLASS", usage.name());
            }
        }
    }

    @Test
    void aTargetCannotBeSampledWhileItIsDrawnInto() {
        assertThatThrownBy(() -> bench.inPass(() -> sample(bench.target)))
                .hasMessageContainingAll("MISSING_TRANSITION", "canvas", "state=RENDER_TARGET", "needed=SHADER_READ");
    }

    @Test
    void aRefusedListChangesNoStateAndLeavesTheListUsable() {
        list.transition(moss, ResourceState.SHADER_READ);
        list.endPass();
        assertThatThrownBy(() -> gpu.submit(list)).hasMessageContaining("PASS_ORDER");
        assertThatThrownBy(() -> bench.inPass(() -> sample(moss))).hasMessageContaining("state=UNDEFINED");
        list.transition(moss, ResourceState.SHADER_READ);
        bench.inPass(() -> sample(moss));
    }

    @Test
    void anAttributeThatPassesTheStrideIsRefusedWithItsPipeline() {
        assertThatThrownBy(() -> gpu.device()
                        .createPipeline(Bench.pipeline(new Attribute(PipelineDesc.ComponentType.FLOAT, 2, 0))))
                .hasMessageContainingAll("VERTEX_FORMAT", "dots");
    }

    @Test
    void everyDrawOfABatchIsChecked() throws Exception {
        BufferHandle stones = bench.buffer("stones", Placement.HOST_VISIBLE);
        BufferHandle corners = bench.buffer("corners", Placement.SYSTEM);
        BiConsumer<Integer, Integer> secondDraw = (offsetBytes, firstIndex) -> bench.inPass(() -> {
            list.setIndexBuffer(corners);
            list.drawBatched(0, new float[4], stones, 0, 8, Bench.STRIDE_BYTES, 0, 2);
            list.drawBatched(0, new float[4], stones, offsetBytes, 8, Bench.STRIDE_BYTES, firstIndex, 2);
        });

        secondDraw.accept(56, 14);
        assertThatThrownBy(() -> secondDraw.accept(60, 14)).hasMessageContainingAll("OUT_OF_RANGE", "stones");
        assertThatThrownBy(() -> secondDraw.accept(56, 15)).hasMessageContainingAll("OUT_OF_RANGE", "corners");
    }

    private Misuse misuse(ValidationRule rule) {
        return switch (rule) {
            case USAGE_NOT_IN_CLASS ->
                new Misuse(
                        "sparks",
                        () -> new BufferDesc(
                                "sparks", 4, Placement.SYSTEM, MemoryClass.MANAGED, Set.of(Usage.DYNAMIC)));
            case CLASS_LIVES_ELSEWHERE ->
                new Misuse("dump", () -> new TextureDesc.Sampled("dump", SMALL, false, MemoryClass.SCRATCH, Set.of()));
            case AUTO_MIPMAP_FORMAT -> new Misuse("auto", () -> autoMipmapped(TextureFormat.BC1));
            case AUTO_MIPMAP_LEVEL -> new Misuse("auto", () -> upload(autoMipmapped(TextureFormat.RGBA8), 1, 1));
            case NOT_MAPPABLE ->
                new Misuse("video", () -> gpu.device().mapped(bench.buffer("video", Placement.DEVICE_LOCAL)));
            case UPDATE_CLASSES ->
                new Misuse(
                        "moss",
                        () -> new SystemImage(gpu, "ram", 2, 2, MemoryClass.SYSTEMMEM).updateTexture(list, moss));
            case STALE_HANDLE ->
                new Misuse("TextureHandle", () -> {
                    gpu.device().destroy(moss);
                    upload(moss, 0, 1);
                });
            case WRONG_HEAP ->
                new Misuse(
                        "RENDER_TARGET", () -> gpu.descriptors().depthStencils().get(bench.pass.color()));
            case HEAP_FULL ->
                new Misuse("RENDER_TARGET", () -> {
                    for (int i = 0; i < 64; i++) {
                        gpu.descriptors().renderTargets().allocate(bench.target);
                    }
                });
            case MISSING_TRANSITION -> new Misuse("moss", () -> bench.inPass(() -> sample(moss)));
            case STATE_NOT_ALLOWED ->
                new Misuse("moss", () -> submit(() -> list.transition(moss, ResourceState.RENDER_TARGET)));
            case PASS_ORDER -> new Misuse("test list", () -> submit(() -> list.draw(0, 3)));
            case DRAW_INCOMPLETE -> new Misuse("dots", () -> bench.inPass(() -> list.draw(0, 3)));
            case VERTEX_FORMAT ->
                new Misuse("stones", () -> bench.inPass(() -> list.setVertexBuffer(stones, 0, 64, 8)));
            case CONSTANT_ALIGNMENT -> new Misuse("stones", () -> submit(() -> list.setConstants(0, stones, 4, 16)));
            case OUT_OF_RANGE -> new Misuse("moss", () -> upload(moss, 0, 3));
            case SHAPES_DIFFER ->
                new Misuse("wide", () -> {
                    TextureHandle wide = bench.texture(new TextureDesc.Target("wide", TargetFormat.RGBA8, 8, 4, 1));
                    list.transition(bench.target, ResourceState.COPY_SOURCE);
                    list.transition(wide, ResourceState.COPY_DEST);
                    submit(() -> list.resolve(bench.target, wide));
                });
            case COPY_OVERLAP ->
                new Misuse("stones", () -> {
                    list.transition(stones, ResourceState.COPY_DEST);
                    submit(() -> list.copyBuffer(stones, 15, stones, 0, 16));
                });
            case DESTROYED_IN_USE ->
                new Misuse("stones", () -> {
                    bench.draw(stones, 0, 64);
                    bench.endFrames(2);
                    gpu.device().destroy(stones);
                });
            case LIST_SHARED ->
                new Misuse("test list", () -> {
                    list.endPass();
                    onAnotherThread(list::endPass);
                });
            case LIST_CLOSED ->
                new Misuse("test list", () -> {
                    list.close();
                    list.endPass();
                });
            case ALLOCATOR_IN_FLIGHT ->
                new Misuse("allocator", () -> {
                    CommandAllocator allocator = list.allocator();
                    bench.draw(stones, 0, 64);
                    allocator.reset(gpu.timeline().passedFence());
                });
            case WRONG_THREAD -> new Misuse("test list", () -> onAnotherThread(() -> gpu.submit(list)));
            case DEFAULT_HELD_AT_RESET -> new Misuse("canvas", () -> gpu.reset(() -> {}));
        };
    }

    private TextureHandle autoMipmapped(TextureFormat format) {
        return bench.texture(new TextureDesc.Sampled(
                "auto", MipChain.full(format, 4, 4), false, MemoryClass.DEFAULT, Set.of(Usage.AUTO_MIPMAP)));
    }

    private void upload(TextureHandle texture, int level, int rows) {
        list.transition(texture, ResourceState.COPY_DEST);
        submit(() -> list.uploadRows(texture, level, 0, rows, stones, 0));
    }

    private void sample(TextureHandle texture) {
        list.setTexture(
                0,
                gpu.descriptors().shaderResources().allocate(texture),
                gpu.sampler(SamplerDesc.clamped(TextureSampler.Filter.POINT)));
    }

    private void submit(Runnable recording) {
        recording.run();
        gpu.submit(list);
    }

    private static void onAnotherThread(Runnable action) throws Throwable {
        try {
            CompletableFuture.runAsync(action, task -> new Thread(task).start()).join();
        } catch (CompletionException e) {
            throw e.getCause();
        }
    }
}
