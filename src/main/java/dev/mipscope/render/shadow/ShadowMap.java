package dev.mipscope.render.shadow;

import dev.mipscope.gpu.Gpu;
import dev.mipscope.gpu.RenderTarget;
import dev.mipscope.gpu.command.CommandList;
import dev.mipscope.gpu.command.PassDesc;
import dev.mipscope.gpu.device.OutOfDeviceMemoryException;
import dev.mipscope.gpu.resource.Descriptor;
import dev.mipscope.gpu.resource.ResourceState;
import dev.mipscope.gpu.resource.TextureDesc;
import dev.mipscope.render.cull.DrawQueue;
import dev.mipscope.render.draw.BoundMaterial;
import dev.mipscope.render.draw.DrawList;
import dev.mipscope.render.draw.Drawable;
import dev.mipscope.render.draw.FrameConstants;
import dev.mipscope.render.draw.ShadowWindow;
import dev.mipscope.render.draw.SplitPass;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * A cached shadow map of one {@link ShadowWindow}. It is redrawn only when the window moves, or when a caster is added,
 * is removed, moves, or has its alpha mask's smallest mips change. Larger mips are never read, so streaming them causes
 * no redraw.
 */
final class ShadowMap implements AutoCloseable {
    /**
     * Shadows sample the largest of this many smallest mips of an alpha mask, as in {@code mask.glsl}. The default mip
     * tail holds them.
     */
    private static final int MASK_MIPS = 7;

    final int side;

    private final Gpu gpu;
    private final String label;
    private final List<Drawable> casters = new ArrayList<>();
    private final DrawList draws = DrawList.whole(casters);
    private final FrameConstants constants = new FrameConstants();
    private final Consumer<CommandList> bindings = constants::bind;
    private final CommandList commands = new CommandList("shadows");
    private long[] casterVersions = {};
    private @Nullable RenderTarget target;
    private @Nullable SplitPass pass;
    private @Nullable ShadowWindow window;
    private long candidatesVersion;
    private boolean stale;

    ShadowMap(Gpu gpu, String label, int side) {
        this.gpu = gpu;
        this.label = label;
        this.side = side;
    }

    static int maskMips(BoundMaterial material) {
        return Math.min(material.alphaMips(), MASK_MIPS);
    }

    /** Returns the map's window, or null while the map is disabled. */
    @Nullable
    ShadowWindow window() {
        return window;
    }

    /** Disables the map but keeps its storage. */
    void disable() {
        window = null;
        casters.clear();
    }

    /**
     * Sets the window, and selects the candidates inside it as casters. The first call allocates the map.
     *
     * @param version must differ from the last call's if the candidates, their transforms or their masks have changed
     */
    void aim(ShadowWindow next, List<Drawable> candidates, long version) throws OutOfDeviceMemoryException {
        if (target == null) {
            target = new RenderTarget(
                    gpu, new TextureDesc.Target(label, TextureDesc.TargetFormat.DEPTH32F, side, side, 1));
            pass = new SplitPass(new PassDesc(label, null, target.attachment, true));
            stale = true;
        }
        if (next.equals(window) && version == candidatesVersion) {
            return;
        }
        candidatesVersion = version;
        stale |= !next.equals(window);
        window = next;
        if (casterVersions.length < candidates.size()) {
            casterVersions = Arrays.copyOf(casterVersions, 2 * candidates.size());
        }
        int count = 0;
        for (int i = 0; i < candidates.size(); i++) {
            if (next.shows(candidates.get(i).transform.sunBox)) {
                setCaster(count++, candidates.get(i));
            }
        }
        while (casters.size() > count) {
            casters.remove(casters.size() - 1);
            stale = true;
        }
    }

    void refresh(DrawQueue queue) throws OutOfDeviceMemoryException {
        if (!stale || window == null) {
            return;
        }
        constants.setSun(window);
        RenderTarget map = Objects.requireNonNull(target);
        for (int i = 0; i < casters.size(); i++) {
            queue.makeReadyForShadow(casters.get(i));
        }
        queue.add(draws, DrawQueue.Role.SHADOW, DrawQueue.Source.ARENA);
        queue.add(draws, DrawQueue.Role.SHADOW, DrawQueue.Source.OTHER_BUFFERS);
        commands.transition(map.texture, ResourceState.DEPTH_WRITE);
        gpu.submit(commands);
        queue.submit(Objects.requireNonNull(pass), bindings);
        commands.transition(map.texture, ResourceState.SHADER_READ);
        gpu.submit(commands);
        stale = false;
    }

    Descriptor view() {
        return Objects.requireNonNull(target).view;
    }

    /** Releases the storage, which the next {@link #aim} recreates. */
    @Override
    public void close() {
        if (target != null) {
            target.close();
            target = null;
        }
    }

    private void setCaster(int position, Drawable caster) {
        long casterVersion = caster.transform.version() * (MASK_MIPS + 1) + maskMips(caster.material);
        if (position == casters.size()) {
            casters.add(caster);
            stale = true;
        }
        stale |= !caster.equals(casters.set(position, caster)) || casterVersions[position] != casterVersion;
        casterVersions[position] = casterVersion;
    }
}
