package dev.mipscope.render.shadow;

import dev.mipscope.api.TextureSampler.Filter;
import dev.mipscope.api.TextureSampler.Wrap;
import dev.mipscope.gpu.Gpu;
import dev.mipscope.gpu.command.CommandList;
import dev.mipscope.gpu.device.OutOfDeviceMemoryException;
import dev.mipscope.gpu.resource.Descriptor;
import dev.mipscope.gpu.resource.SamplerDesc;
import dev.mipscope.render.cull.DrawQueue;
import dev.mipscope.render.draw.BoundMaterial;
import dev.mipscope.render.draw.DrawSection;
import dev.mipscope.render.draw.Drawable;
import dev.mipscope.render.draw.FrameConstants;
import dev.mipscope.render.draw.Frustum;
import dev.mipscope.render.draw.LightSpaceBox;
import dev.mipscope.render.draw.RenderLayer;
import dev.mipscope.render.draw.ShadowWindow;
import dev.mipscope.render.draw.Sun;
import java.util.ArrayList;
import java.util.List;
import org.joml.Vector3d;
import org.joml.Vector3fc;
import org.jspecify.annotations.Nullable;

/**
 * The sun's shadows, split into three maps so that the costly ones are seldom redrawn. The near map holds the static
 * objects round the eye, the far map holds all static objects if the near one cannot, and the moving map holds the
 * dynamic objects.
 */
public final class Shadows implements AutoCloseable {
    /** The near map's binding in {@code shadows.glsl}. The far and moving maps follow it. */
    private static final int FIRST_BINDING = 6;

    private static final int STATIC_SIDE = 2048;
    private static final double MIN_NEAR_WIDTH = 64;
    private static final double MIN_NEAR_FRACTION_OF_SCENE = 0.25;

    /**
     * A scene of at most this many times the near map's width needs no far map, and the near one is widened instead.
     */
    private static final double MAX_NEAR_WIDENING = 1.5;

    /**
     * How far from the eye the near map is sampled, as a fraction of its width. The rest lets the eye move without a
     * redraw.
     */
    private static final double NEAR_REACH = 0.36;

    /** How far the eye may move from the near map's centre before a redraw, as a fraction of the map's width. */
    private static final double NEAR_SLACK = 0.5 / ShadowWindow.MARGIN - NEAR_REACH;

    private final ShadowMap near;
    private final ShadowMap far;
    private final ShadowMap moving;
    private final List<ShadowMap> maps;
    private final Descriptor sampler;
    private final DynamicShadowCasters movingCasters = new DynamicShadowCasters();
    private final List<Drawable> staticCasters = new ArrayList<>();
    private final List<BoundMaterial> staticMasks = new ArrayList<>();
    private final LightSpaceBox staticBox = new LightSpaceBox();
    private final Vector3d eye = new Vector3d();
    private @Nullable List<List<Drawable>> staticSections;
    private int[] staticMaskMips = {};

    /** This rises when the static casters or their masks change, so other frames need not check each caster. */
    private long staticVersion;

    private long movingVersion;
    /** The window that holds all static casters. */
    private @Nullable ShadowWindow whole;

    public Shadows(Gpu gpu) {
        near = new ShadowMap(gpu, "near shadows", STATIC_SIDE);
        far = new ShadowMap(gpu, "far shadows", STATIC_SIDE);
        moving = new ShadowMap(gpu, "moving shadows", DynamicShadowCasters.MAP_SIDE);
        maps = List.of(near, far, moving);
        sampler = gpu.sampler(
                new SamplerDesc(Filter.LINEAR, Filter.LINEAR, Filter.POINT, Wrap.CLAMP, Wrap.CLAMP, 1, true));
    }

    /** Updates the casters after the world's objects have changed. The drawables must be prepared. */
    public void setObjects(List<DrawSection> sections) {
        List<List<Drawable>> statics = sections.stream()
                .map(DrawSection::statics)
                .filter(drawables -> !drawables.isEmpty())
                .toList();
        List<Drawable> dynamic =
                sections.stream().flatMap(section -> section.dynamic().stream()).toList();
        if (statics.isEmpty() && dynamic.isEmpty()) {
            // The maps would otherwise keep a scene that has been closed in memory until they are next aimed.
            maps.forEach(ShadowMap::disable);
        }
        movingCasters.setCandidates(dynamic.stream().filter(Shadows::casts).toList());
        // Lists that are the same objects compare as equal at once, which is the case after a spawn.
        if (!statics.equals(staticSections)) {
            setStaticCasters(statics);
        }
    }

    private static boolean casts(Drawable drawable) {
        return drawable.pipelines().shadow() != null;
    }

    private void setStaticCasters(List<List<Drawable>> statics) {
        staticSections = statics;
        staticCasters.clear();
        statics.stream().flatMap(List::stream).filter(Shadows::casts).forEach(staticCasters::add);
        staticBox.clear();
        staticCasters.forEach(caster -> staticBox.add(caster.transform.sunBox));
        staticMasks.clear();
        staticCasters.stream()
                .filter(caster -> caster.layer == RenderLayer.MASKED)
                .map(caster -> caster.material)
                .distinct()
                .forEach(staticMasks::add);
        staticMaskMips = new int[staticMasks.size()];
        staticVersion++;
        if (staticBox.isEmpty() || !(staticBox.width() > 0)) {
            staticBox.min.set(-1);
            staticBox.max.set(1);
        }
    }

    /** Chooses each map's window and casters for a view, and allocates the maps that are needed. It records nothing. */
    public void aim(Frustum frustum) throws OutOfDeviceMemoryException {
        double wholeWidth = staticBox.width() * ShadowWindow.MARGIN;
        double nearWidth = Math.max(MIN_NEAR_WIDTH, wholeWidth * MIN_NEAR_FRACTION_OF_SCENE);
        whole = ShadowWindow.at(staticBox.centerX(), staticBox.centerY(), wholeWidth, STATIC_SIDE, staticBox, whole);
        checkMaskMips();
        if (wholeWidth <= MAX_NEAR_WIDENING * nearWidth) {
            nearWidth = wholeWidth;
            near.aim(whole, staticCasters, staticVersion);
            far.disable();
        } else {
            near.aim(nearWindow(frustum.eye, nearWidth), staticCasters, staticVersion);
            far.aim(whole, staticCasters, staticVersion);
        }
        ShadowWindow window =
                movingCasters.choose(frustum, staticCasters.isEmpty() ? 0 : nearWidth / STATIC_SIDE, moving.window());
        if (window == null) {
            moving.disable();
        } else {
            moving.aim(window, movingCasters.chosen(), ++movingVersion);
        }
    }

    /** Submits the passes of the maps that are out of date. */
    public void refresh(DrawQueue queue) throws OutOfDeviceMemoryException {
        near.refresh(queue);
        far.refresh(queue);
        moving.refresh(queue);
    }

    /** Binds the maps, with the near map in place of any disabled one. Any thread may call it. */
    public void bind(CommandList commands) {
        for (int i = 0; i < maps.size(); i++) {
            ShadowMap map = maps.get(i);
            commands.setTexture(FIRST_BINDING + i, (map.window() == null ? near : map).view(), sampler);
        }
    }

    /** Writes the maps' matrices and the near map's range to the frame's constants. */
    public void writeConstants(FrameConstants constants) {
        for (int i = 0; i < maps.size(); i++) {
            constants.setShadowMap(i, maps.get(i).window(), maps.get(i).side);
        }
        ShadowWindow window = near.window();
        constants.setNearShadowReach(window == null || far.window() == null ? 0 : window.width() * NEAR_REACH);
    }

    @Override
    public void close() {
        near.close();
        far.close();
        moving.close();
    }

    private void checkMaskMips() {
        for (int i = 0; i < staticMaskMips.length; i++) {
            int mips = ShadowMap.maskMips(staticMasks.get(i));
            staticVersion += mips == staticMaskMips[i] ? 0 : 1;
            staticMaskMips[i] = mips;
        }
    }

    /** Keeps the old window while it covers the sampled area, since any window that does gives the same picture. */
    private ShadowWindow nearWindow(Vector3fc worldEye, double width) {
        Sun.VIEW.transformPosition(eye.set(worldEye));
        ShadowWindow last = near.window();
        return last != null && Math.max(Math.abs(eye.x - last.x()), Math.abs(eye.y - last.y())) <= NEAR_SLACK * width
                ? ShadowWindow.at(last.x(), last.y(), width, STATIC_SIDE, staticBox, last)
                : ShadowWindow.at(eye.x, eye.y, width, STATIC_SIDE, staticBox, last);
    }
}
