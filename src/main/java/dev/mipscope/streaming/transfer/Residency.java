package dev.mipscope.streaming.transfer;

import dev.mipscope.gpu.resource.Descriptor;
import dev.mipscope.gpu.resource.DescriptorHeap;
import dev.mipscope.gpu.resource.TextureHandle;
import dev.mipscope.streaming.plan.Plan;
import dev.mipscope.texture.MipChain;
import dev.mipscope.texture.MipChainSource;
import org.jspecify.annotations.Nullable;

/**
 * The GPU storage of one texture. The <em>tail</em> holds its smallest mips in storage of their own, so that there is
 * always something to show. The <em>body</em>, if any, is a second chain with more mips. The texture's descriptor
 * points at the body, else the tail, else a placeholder.
 */
public final class Residency {
    final int id;
    final String label;
    MipChainSource source;

    /** The levels in use, which start at the source's level 0. */
    MipChain chain;
    /** The serial of the first plan that knows this texture with this chain. Targets of earlier plans do not apply. */
    long firstPlan;

    @Nullable
    TextureStorage tail;

    @Nullable
    TextureStorage body;

    /** The transfer that is filling new storage for the texture, or null if there is none. */
    @Nullable
    Transfer transfer;

    /** Whether a failed read or allocation keeps the texture from gaining mips. */
    boolean frozen;

    /** Whether the GPU refused the texture's last allocation, so that a shrink must not rely on new storage either. */
    boolean refused;

    boolean closed;

    ReloadWatch reloads = new ReloadWatch();

    private final DescriptorHeap<TextureHandle> heap;
    private final Descriptor view;
    private TextureHandle placeholder;

    public Residency(
            int id,
            String label,
            MipChainSource source,
            long firstPlan,
            DescriptorHeap<TextureHandle> heap,
            TextureHandle placeholder) {
        this.id = id;
        this.label = label;
        this.source = source;
        this.chain = source.chain();
        this.firstPlan = firstPlan;
        this.heap = heap;
        this.placeholder = placeholder;
        this.view = heap.allocate(placeholder);
    }

    public Descriptor view() {
        return view;
    }

    public long firstPlan() {
        return firstPlan;
    }

    /** Returns whether a plan was made late enough to have a decision for this texture and its present chain. */
    public boolean isKnownTo(Plan plan) {
        return firstPlan <= plan.serial();
    }

    public int tailMips() {
        return tail == null ? 0 : tail.mips();
    }

    public int residentMips() {
        return body == null ? tailMips() : body.mips();
    }

    /** Returns the size of the tail and the body, without storage that is being filled or waits for a fence. */
    public long residentBytes() {
        return (tail == null ? 0 : tail.sizeBytes()) + (body == null ? 0 : body.sizeBytes());
    }

    /** Returns what evicting the texture to its tail would free: its body, and a new body that is being filled. */
    public long evictableBytes() {
        if (transfer != null && transfer.replacesTail) {
            // A tail that is being remade still has to copy from the body.
            return 0;
        }
        return (transfer == null ? 0 : transfer.storage.sizeBytes()) + (body == null ? 0 : body.sizeBytes());
    }

    /** Returns the mip count of the storage that is being filled, or 0 if there is none. */
    public int loadingMips() {
        return transfer == null ? 0 : transfer.storage.mips();
    }

    /** Returns whether the texture has been removed. */
    public boolean isClosed() {
        return closed;
    }

    /** Returns whether the texture is barred from gaining mips, as it is after a failed read or allocation. */
    public boolean isFrozen() {
        return frozen;
    }

    public void setFrozen(boolean isFrozen) {
        frozen = isFrozen;
        refused &= isFrozen;
    }

    /** Switches to another format of the same image. {@link TransferScheduler#reshape} must follow at once. */
    public void setSource(MipChainSource newSource) {
        source = newSource;
    }

    public void setPlaceholder(TextureHandle texture) {
        placeholder = texture;
        pointView();
    }

    @Nullable
    TextureStorage shown() {
        return body == null ? tail : body;
    }

    /** Points the texture's descriptor at the storage that is to be shown. */
    void pointView() {
        TextureStorage shown = shown();
        heap.point(view, shown == null ? placeholder : shown.handle());
    }

    void freeView() {
        heap.free(view);
    }
}
