package dev.mipscope.render;

import dev.mipscope.gpu.CommandList;
import dev.mipscope.gpu.Descriptor;
import dev.mipscope.gpu.Gpu;
import dev.mipscope.gpu.OutOfDeviceMemoryException;
import dev.mipscope.gpu.PassDesc;
import dev.mipscope.gpu.RenderTarget;
import dev.mipscope.gpu.ResourceState;
import dev.mipscope.gpu.TextureDesc;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Depth as the sun sees it through one window. It is drawn again only when the window moves, or when something in it
 * comes, goes, moves or gets other small mips for its mask. Larger mips are never read, so streaming leaves it alone.
 */
final class ShadowMap implements AutoCloseable {
    /** As in {@code mask.glsl}: a mask is read at the largest of this many mips, which a default tail holds. */
    private static final int MASK_MIPS = 7;

    final int side;

    private final Gpu gpu;
    private final String label;
    private final List<Drawable> casters = new ArrayList<>();
    private final DrawList draws = DrawList.whole(casters);
    private final FrameConstants constants = new FrameConstants();
    private final Consumer<CommandList> bindings = constants::bind;
    private final CommandList commands = new CommandList("shadows");
    private long[] stamps = {};
    private @Nullable RenderTarget target;
    private @Nullable SplitPass pass;
    private @Nullable SunWindow window;
    private long candidatesVersion;
    private boolean stale;

    ShadowMap(Gpu gpu, String label, int side) {
        this.gpu = gpu;
        this.label = label;
        this.side = side;
    }

    /** How many of a mask's resident mips a shadow depends on. */
    static int maskMips(BoundMaterial material) {
        return Math.min(material.alphaMips(), MASK_MIPS);
    }

    /** Null while the map is not in use. */
    @Nullable
    SunWindow window() {
        return window;
    }

    /** Puts the map out of use. It keeps its storage. */
    void rest() {
        window = null;
        casters.clear();
    }

    /**
     * Says what it is to show: those of the candidates that lie in a window. Storage is made at the first call.
     *
     * @param version the same as last time only if the candidates, their places and their masks are
     */
    void aim(SunWindow next, List<Drawable> candidates, long version) throws OutOfDeviceMemoryException {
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
        if (stamps.length < candidates.size()) {
            stamps = Arrays.copyOf(stamps, 2 * candidates.size());
        }
        int count = 0;
        for (int i = 0; i < candidates.size(); i++) {
            if (next.shows(candidates.get(i).placement.sunBox)) {
                note(count++, candidates.get(i));
            }
        }
        while (casters.size() > count) {
            casters.remove(casters.size() - 1);
            stale = true;
        }
    }

    /** Submits its pass if it is in use and out of date. */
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
        queue.add(draws, DrawQueue.Role.SHADOW, DrawQueue.Source.ELSEWHERE);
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

    /** Gives up the storage. Aiming it makes that again. */
    @Override
    public void close() {
        if (target != null) {
            target.close();
            target = null;
        }
    }

    private void note(int position, Drawable caster) {
        long stamp = caster.placement.version() * (MASK_MIPS + 1) + maskMips(caster.material);
        if (position == casters.size()) {
            casters.add(caster);
            stale = true;
        }
        stale |= !caster.equals(casters.set(position, caster)) || stamps[position] != stamp;
        stamps[position] = stamp;
    }
}
