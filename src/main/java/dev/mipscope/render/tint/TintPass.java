package dev.mipscope.render.tint;

import dev.mipscope.api.StreamedTexture;
import dev.mipscope.gpu.Gpu;
import dev.mipscope.gpu.command.CommandList;
import dev.mipscope.gpu.command.PassDesc;
import dev.mipscope.gpu.resource.BufferHandle;
import dev.mipscope.gpu.resource.PipelineDesc.Blend;
import dev.mipscope.gpu.resource.PipelineDesc.Depth;
import dev.mipscope.gpu.resource.PipelineHandle;
import dev.mipscope.render.cull.VisibleSet;
import dev.mipscope.render.draw.DrawList;
import dev.mipscope.render.draw.Drawable;
import dev.mipscope.render.draw.FrameConstants;
import dev.mipscope.render.draw.LodConstants;
import dev.mipscope.render.draw.Pipelines;
import dev.mipscope.render.draw.UniformBlock;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.WeakHashMap;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Predicate;

/**
 * Draws a view mode, which is a debug colouring, in place of the scene pass. It also draws the stripes that highlight a
 * texture, over the scene or over a view mode. The visible drawables must be ready.
 */
public final class TintPass {
    /** What the pass keeps for one drawable. One shader serves all sets of maps and all modes. */
    private record Entry(List<Tint.Sampled> sampled, List<String> paintDefines, List<String> highlightDefines) {}

    private final Gpu gpu;
    private final Pipelines pipelines;
    private final Map<Drawable, Entry> entries = new WeakHashMap<>();
    private final LodConstants lodConstants;
    private final TintConstants constants = new TintConstants();
    private final CommandList list = new CommandList("view mode");

    public TintPass(Gpu gpu, Pipelines pipelines) {
        this.gpu = gpu;
        this.pipelines = pipelines;
        lodConstants = new LodConstants(gpu);
    }

    /** Draws every visible object in the colours that a view mode's painter gives it. */
    public void paint(
            VisibleSet visible, FrameConstants frame, PassDesc pass, Function<List<Tint.Sampled>, Tint> painter) {
        draw(visible, frame, pass, false, drawable -> true, drawable -> {
            List<Tint.Sampled> sampled = entryOf(drawable).sampled();
            List<String> slots = sampled.stream().map(Tint.Sampled::slot).toList();
            Tint tint = painter.apply(sampled);
            if (tint instanceof Tint.Density density) {
                lodConstants.bind(drawable.material, List.of(slots.indexOf(density.slot())), list);
            } else {
                lodConstants.bind(drawable.material, list);
            }
            constants.bind(tint, slots, lodConstants.channels(drawable.material), list);
        });
    }

    /** Draws stripes on the surfaces that use these textures, over the finished {@code pass}. */
    public void highlight(
            VisibleSet visible, FrameConstants frame, PassDesc pass, Predicate<StreamedTexture> textures) {
        draw(
                visible,
                frame,
                new PassDesc("highlight", pass.color(), pass.depth(), false),
                true,
                drawable -> entryOf(drawable).sampled().stream().anyMatch(map -> textures.test(map.texture())),
                drawable -> {
                    UniformBlock.LOD.bindUnread(list);
                    UniformBlock.TINT.bindUnread(list);
                });
    }

    private void draw(
            VisibleSet visible,
            FrameConstants frame,
            PassDesc pass,
            boolean highlight,
            Predicate<Drawable> chosen,
            Consumer<Drawable> bindings) {
        list.beginPass(pass);
        frame.bind(list);
        Drawable last = null;
        BufferHandle indices = null;
        DrawList draws = visible.draws();
        for (int i = 0; i < draws.size(); i++) {
            Drawable drawable = draws.drawable(i);
            if (!drawable.equals(last)) {
                if (!chosen.test(drawable)) {
                    continue;
                }
                list.setPipeline(pipeline(drawable, highlight));
                drawable.material.bind(list);
                bindings.accept(drawable);
                last = drawable;
                indices = null;
            }
            indices = drawable.draw(list, draws.firstIndex(i), draws.indexCount(i), indices);
        }
        list.endPass();
        gpu.submit(list);
    }

    private PipelineHandle pipeline(Drawable drawable, boolean highlight) {
        Entry entry = entryOf(drawable);
        return pipelines.mesh(
                drawable,
                "viewer/tint.frag",
                highlight ? entry.highlightDefines() : entry.paintDefines(),
                drawable.layer.isSolid() && !highlight ? Depth.TEST_AND_WRITE : Depth.TEST,
                highlight ? Blend.ALPHA : Blend.OPAQUE);
    }

    private Entry entryOf(Drawable drawable) {
        return entries.computeIfAbsent(drawable, this::describe);
    }

    private Entry describe(Drawable drawable) {
        List<String> defines = new ArrayList<>(pipelines.coverageDefines(drawable));
        if (drawable.blend() != Blend.OPAQUE) {
            defines.add("BLENDED");
        }
        defines.add("MEASURING");
        List<String> paintDefines = List.copyOf(defines);
        defines.add("HIGHLIGHT");
        List<Tint.Sampled> sampled = drawable.material.maps().stream()
                .map(map -> new Tint.Sampled(map.name(), map.texture()))
                .toList();
        return new Entry(sampled, paintDefines, defines);
    }
}
