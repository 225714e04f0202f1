package dev.mipscope.render.draw;

import dev.mipscope.api.MeshMaterial.UvTransform;
import dev.mipscope.api.StreamedTexture;
import dev.mipscope.api.TextureShape;
import dev.mipscope.feedback.LodChannels;
import dev.mipscope.feedback.MapFootprint;
import dev.mipscope.gpu.Gpu;
import dev.mipscope.gpu.TransientBuffer;
import dev.mipscope.gpu.command.CommandList;
import dev.mipscope.gpu.resource.BufferHandle;
import dev.mipscope.gpu.resource.Descriptor;
import dev.mipscope.gpu.resource.SamplerDesc;
import dev.mipscope.gpu.resource.TextureBinding;
import dev.mipscope.scene.mesh.Material;
import dev.mipscope.scene.mesh.TextureSlot;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** A material's constants and textures, laid out for {@code material.glsl}. */
public final class BoundMaterial {
    private static final int MAP_COUNT = 7;
    // These are the offsets of the Material block's fields, in floats.
    private static final int BASE_COLOR = 0;
    private static final int EMISSIVE = 4;
    private static final int ALPHA_CUTOFF = 7;
    private static final int METALLIC = 8;
    private static final int ROUGHNESS = 9;
    private static final int NORMAL_SCALE = 10;
    private static final int OCCLUSION_STRENGTH = 11;
    private static final int LIGHTMAP_INTENSITY = 12;
    private static final int LAYER_WEIGHT = 13;
    private static final int ALPHA_WEIGHT = 14;
    private static final int OPACITY = 15;
    private static final int FIRST_MAP = 16;

    // These are the size of one Map in that block, and the offsets of its fields, in floats.
    private static final int FLOATS_PER_MAP = 16;
    private static final int V_WEIGHTS = 4;
    private static final int OFFSET = 8;
    private static final int MIN_LOD = 10;
    private static final int IS_SIGNED = 11;
    private static final int ANISOTROPY = 12;
    private static final int LEVELS = 13;
    private static final int IS_SRGB_ENCODED = 14;
    private static final int UV_PAIR = 15;
    private static final int CONSTANT_BYTES = (FIRST_MAP + MAP_COUNT * FLOATS_PER_MAP) * Float.BYTES;

    /** The opacity of clear glass, which keeps enough of its shading to be seen. */
    private static final float GLASS_OPACITY = 0.2f;

    /** The names of the material's slots that the shaders read, by map number. */
    public static final List<String> SHADED_SLOTS = List.of(
            "baseColor", "metallicRoughness", "normal", "occlusion", "emissive", "lightmap", Material.OPACITY_SLOT);

    /** The texture unit of each map number. The shadow maps have units 6 to 8. */
    private static final int[] UNITS = {0, 1, 2, 3, 4, 5, 9};

    /** One map. {@code number} is its index in the shaders, or {@link #MAP_COUNT} if they do not read it. */
    public record BoundMap(int number, TextureSlot slot, TextureBinding binding, SamplerDesc requestedSampler) {
        public StreamedTexture texture() {
            return slot.texture();
        }

        public String name() {
            return number < MAP_COUNT ? SHADED_SLOTS.get(number) : slot.name();
        }

        MapFootprint footprint(SamplerDesc sampler) {
            return new MapFootprint(
                    slot.uvSet(), slot.transform(), texture().width(), texture().height(), sampler);
        }
    }

    private final float[] constants = new float[CONSTANT_BYTES / Float.BYTES];
    private final List<BoundMap> maps = new ArrayList<>();
    private final int shadedCount;
    private final @Nullable TextureSlot mask;
    private final @Nullable TextureSlot alphaMap;
    private final Descriptor[] views = new Descriptor[MAP_COUNT];
    private final Descriptor[] samplers = new Descriptor[MAP_COUNT];
    private @Nullable LodChannels channels;
    private @Nullable Descriptor shadowSampler;
    private @Nullable BufferHandle constantBuffer;
    private int constantOffsetBytes;
    private long readyPicture = -1;

    BoundMaterial(Material material, Function<StreamedTexture, TextureBinding> bindings) {
        for (int i = 0; i < 4; i++) {
            constants[BASE_COLOR + i] = material.baseColorFactor().get(i);
        }
        for (int i = 0; i < 3; i++) {
            constants[EMISSIVE + i] =
                    material.unlit() ? 0 : material.emissiveFactor().get(i);
        }
        constants[ALPHA_CUTOFF] = material.alphaCutoff();
        constants[METALLIC] = material.metallicFactor();
        constants[ROUGHNESS] = material.roughnessFactor();
        constants[NORMAL_SCALE] = material.normalScale();
        constants[OCCLUSION_STRENGTH] = material.occlusionStrength();
        constants[LIGHTMAP_INTENSITY] = material.lightmapIntensity();
        constants[LAYER_WEIGHT] =
                material.baseColor() != null && material.baseColor().readsEveryLayer() ? 1 : 0;
        constants[ALPHA_WEIGHT] = material.alphaMode() == Material.AlphaMode.BLEND ? 1 : 0;
        constants[OPACITY] = 1 - material.transmission() * (1 - GLASS_OPACITY);
        mask = material.alphaMode() == Material.AlphaMode.MASK ? material.alphaMap() : null;
        boolean opaque = material.alphaMode() == Material.AlphaMode.OPAQUE && material.kind() != Material.Kind.ADDITIVE;
        alphaMap = opaque ? null : material.alphaMap();
        addMap(0, baseColor(material), bindings);
        addMap(1, material.metallicRoughness(), bindings);
        addMap(2, material.normal(), bindings);
        addMap(3, material.occlusion(), bindings);
        addMap(4, material.emissive(), bindings);
        addMap(5, material.lightmap(), bindings);
        addMap(6, material.opacity(), bindings);
        shadedCount = maps.size();
        material.otherMaps().stream()
                .filter(slot -> !slot.equals(material.opacity()))
                .forEach(slot -> addMap(MAP_COUNT, slot, bindings));
    }

    /** Returns the resident mips of the texture whose alpha masks or blends the material, or 0 if there is none. */
    public int alphaMips() {
        return alphaMap == null ? 0 : alphaMap.texture().residentMips();
    }

    /** Returns every map, with those that the shaders read first. */
    public List<BoundMap> maps() {
        return maps;
    }

    /**
     * Returns how the maps share a feedback texel. The result is the same instance until the maps' sizes or samplers
     * require a new assignment.
     */
    LodChannels channels(Function<BoundMap, SamplerDesc> samplerOf) {
        if (channels == null || maps.size() > LodChannels.COUNT) {
            channels = LodChannels.of(
                    maps.stream()
                            .map(map -> map.footprint(samplerOf.apply(map)))
                            .toList(),
                    channels);
        }
        return channels;
    }

    public void markDrawn(boolean tracked) {
        for (int i = 0; i < maps.size(); i++) {
            if (tracked) {
                maps.get(i).texture().markDrawn();
            } else {
                maps.get(i).texture().markDrawnUntracked();
            }
        }
    }

    /**
     * Looks up each texture's view, sampler and minimum LOD for this picture, and writes the constants that all the
     * material's draws share. It asks the streamer, so only the frame's thread may call it.
     */
    public void makeReady(long picture, Gpu gpu) {
        if (readyPicture == picture) {
            return;
        }
        for (int i = 0; i < shadedCount; i++) {
            BoundMap map = maps.get(i);
            TextureBinding binding = map.binding();
            views[i] = binding.view();
            samplers[i] = binding.sampler(map.requestedSampler());
            int at = FIRST_MAP + map.number() * FLOATS_PER_MAP;
            constants[at + MIN_LOD] = binding.minLod();
            constants[at + IS_SIGNED] = binding.isSigned() ? 1 : 0;
            constants[at + IS_SRGB_ENCODED] = binding.isSrgbEncoded() ? 1 : 0;
            constants[at + ANISOTROPY] = gpu.device()
                    .caps()
                    .drawnAnisotropy(gpu.descriptors().samplers().get(samplers[i]));
            // A texture with nothing resident shows a placeholder of one level.
            constants[at + LEVELS] = Math.max(1, map.texture().residentMips());
        }
        TransientBuffer frameData = gpu.frameData();
        frameData.writer(CONSTANT_BYTES).put(constants, 0, constants.length);
        constantBuffer = frameData.buffer();
        constantOffsetBytes = frameData.offsetBytes();
        readyPicture = picture;
    }

    /** Finds the sampler for {@link #bindForShadow}. Only the frame's thread may call it. */
    public void makeReadyForShadow(Gpu gpu) {
        if (mask != null && shadowSampler == null) {
            shadowSampler = gpu.sampler(SamplerDesc.of(mask.sampler()));
        }
    }

    /**
     * Binds the material for a shadow map. Its alpha mask gets no anisotropy, because with it the llvmpipe software
     * rasteriser takes half a minute to draw a forest's shadow maps.
     */
    public void bindForShadow(CommandList commands) {
        bind(commands);
        for (int i = 0; i < shadedCount && shadowSampler != null; i++) {
            if (maps.get(i).slot().equals(mask)) {
                commands.setTexture(UNITS[maps.get(i).number()], views[i], shadowSampler);
            }
        }
    }

    /** Binds the material, after {@link #makeReady}. Any thread may call it. */
    public void bind(CommandList commands) {
        for (int i = 0; i < shadedCount; i++) {
            commands.setTexture(UNITS[maps.get(i).number()], views[i], samplers[i]);
        }
        commands.setConstants(
                UniformBlock.MATERIAL.binding,
                Objects.requireNonNull(constantBuffer),
                constantOffsetBytes,
                CONSTANT_BYTES);
    }

    private void addMap(int number, @Nullable TextureSlot slot, Function<StreamedTexture, TextureBinding> bindings) {
        if (slot == null) {
            return;
        }
        maps.add(new BoundMap(number, slot, bindings.apply(slot.texture()), SamplerDesc.of(slot.sampler())));
        if (number < MAP_COUNT) {
            int at = FIRST_MAP + number * FLOATS_PER_MAP;
            constants[at + UV_PAIR] = putUvWeights(slot, constants, at);

            constants[at + OFFSET] = slot.transform().uOffset();
            constants[at + OFFSET + 1] = slot.transform().vOffset();
        }
    }

    /**
     * Writes a slot's UV transform as two vec4s, whose dot products with a pair of UV sets give u and v. The eight
     * floats from {@code at} must be zero beforehand. Returns the index of that pair.
     */
    static int putUvWeights(TextureSlot slot, float[] values, int at) {
        UvTransform transform = slot.transform();
        int set = at + 2 * (slot.uvSet() % 2);
        values[set] = transform.uu();
        values[set + 1] = transform.uv();
        values[set + V_WEIGHTS] = transform.vu();
        values[set + V_WEIGHTS + 1] = transform.vv();
        return slot.uvSet() / 2;
    }

    /**
     * Returns the base colour map. A sky's cube map takes no UVs, and lod.glsl measures it in place of the first set.
     */
    private static @Nullable TextureSlot baseColor(Material material) {
        TextureSlot slot = material.baseColor();
        return slot != null
                        && material.kind() == Material.Kind.SKY
                        && slot.texture().shape() == TextureShape.CUBE
                ? new TextureSlot(slot.name(), slot.texture(), 0, slot.sampler(), UvTransform.NONE)
                : slot;
    }
}
