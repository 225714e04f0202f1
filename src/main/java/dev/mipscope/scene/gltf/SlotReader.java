package dev.mipscope.scene.gltf;

import de.javagl.jgltf.impl.v2.Texture;
import de.javagl.jgltf.impl.v2.TextureInfo;
import dev.mipscope.api.MeshMaterial.UvTransform;
import dev.mipscope.api.TextureSampler;
import dev.mipscope.scene.gltf.data.GltfDocument;
import dev.mipscope.scene.gltf.data.ImageLocator;
import dev.mipscope.scene.gltf.data.Json;
import dev.mipscope.scene.gltf.data.SchemaFields;
import dev.mipscope.scene.mesh.Mesh;
import dev.mipscope.scene.mesh.TextureSlot;
import java.util.Collections;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Reads a material's reference to a texture: its image, sampler, UV set and transform. */
final class SlotReader {
    private static final String TRANSFORM = "KHR_texture_transform";
    private static final int NEAREST = 9728;
    private static final int LINEAR = 9729;
    private static final int NEAREST_MIPMAP_NEAREST = 9984;
    private static final int LINEAR_MIPMAP_NEAREST = 9985;
    private static final int NEAREST_MIPMAP_LINEAR = 9986;
    private static final int CLAMP_TO_EDGE = 33071;
    private static final int MIRRORED_REPEAT = 33648;
    private static final int MAX_CINEMATIC_MIPS = 15;

    /** A slot whose texture is planned but not loaded. {@code uvSet} is the file's TEXCOORD number. */
    record PlannedSlot(String name, TexturePlan.Entry entry, int uvSet, TextureSampler sampler, UvTransform transform) {
        TextureSlot resolve(UvSets kept) {
            return new TextureSlot(name, entry.texture(), kept.meshSetOf(uvSet), sampler, transform);
        }
    }

    /** Filled by Jackson, so the fields have the extension's names. */
    private static final class TransformExtension {
        float @Nullable [] offset;
        float @Nullable [] scale;

        @Nullable
        Float rotation;

        @Nullable
        Integer texCoord;
    }

    private final GltfDocument document;
    private final ImageLocator images;
    final TexturePlan plan;

    SlotReader(GltfDocument document, TexturePlan plan) {
        this.document = document;
        this.images = new ImageLocator(document);
        this.plan = plan;
    }

    /** Adds a use of an image to the {@link TexturePlan}, under the name that its texture is to have. */
    interface Planner {
        TexturePlan.Entry plan(ImageLocator.Source source, String name);
    }

    /**
     * Reads a reference and plans its texture. Returns empty if there is no reference, or no usable image.
     *
     * @param material the material's name
     * @param usedSets the UV sets of the material's earlier slots
     */
    Optional<PlannedSlot> read(
            @Nullable TextureInfo info, String material, String slot, Set<Integer> usedSets, Planner planner) {
        if (info == null) {
            return Optional.empty();
        }
        Texture texture = SchemaFields.element(document.gltf.getTextures(), info.getIndex(), "texture");
        TransformExtension transform =
                Json.extension(info, TRANSFORM, TransformExtension.class).orElseGet(TransformExtension::new);
        int statedSet =
                SchemaFields.offset(transform.texCoord == null ? info.getTexCoord() : transform.texCoord, "a texCoord");
        boolean fits = usedSets.size() < Mesh.MAX_UV_SETS || usedSets.contains(statedSet);
        int uvSet = fits ? statedSet : Collections.min(usedSets);
        if (!fits) {
            document.warn(
                    "the " + slot + " texture of " + material + " is mapped by TEXCOORD_" + uvSet + ", not TEXCOORD_"
                            + statedSet + ": Mipscope reads " + Mesh.MAX_UV_SETS + " UV sets for each material");
        }
        Extras extras = Extras.of(document, texture, "textures", info.getIndex(), "group", "cinematicMips");
        String group = extras.has("group") ? extras.text("group") : null;
        int cinematicMips = extras.integer("cinematicMips", 0, 0, MAX_CINEMATIC_MIPS);
        return images.of(texture, info.getIndex()).map(source -> {
            String name = source.name().isEmpty() ? SchemaFields.name(texture, material + "_" + slot) : source.name();
            TexturePlan.Entry entry = planner.plan(source, name);
            entry.configure(group, cinematicMips);
            return new PlannedSlot(slot, entry, uvSet, sampler(texture), matrix(transform));
        });
    }

    private static UvTransform matrix(TransformExtension transform) {
        float[] offset = SchemaFields.numbers(transform.offset, TRANSFORM + "'s offset", 0, 0);
        float[] scale = SchemaFields.numbers(transform.scale, TRANSFORM + "'s scale", 1, 1);
        float radians = SchemaFields.number(transform.rotation, 0, TRANSFORM + "'s rotation");
        float cos = (float) Math.cos(radians);
        float sin = (float) Math.sin(radians);
        // The rotation is counter-clockwise in the image, whose v runs down. Subtracting from 0 avoids a negative zero,
        // which equals() would tell from 0.
        return new UvTransform(
                cos * scale[0], sin * scale[1], offset[0], 0 - sin * scale[0], cos * scale[1], offset[1]);
    }

    /** Reads a sampler. One that asks for no mips gets the nearest mip, since mip 0 may not be resident. */
    private TextureSampler sampler(Texture texture) {
        if (texture.getSampler() == null) {
            return TextureSampler.DEFAULT;
        }
        var sampler = SchemaFields.element(document.gltf.getSamplers(), texture.getSampler(), "sampler");
        int min = Objects.requireNonNullElse(sampler.getMinFilter(), 0);
        return new TextureSampler(
                wrap(sampler.getWrapS()),
                wrap(sampler.getWrapT()),
                filter(Objects.equals(sampler.getMagFilter(), NEAREST)),
                filter(min == NEAREST || min == NEAREST_MIPMAP_NEAREST || min == NEAREST_MIPMAP_LINEAR),
                filter(min == NEAREST
                        || min == LINEAR
                        || min == NEAREST_MIPMAP_NEAREST
                        || min == LINEAR_MIPMAP_NEAREST));
    }

    private static TextureSampler.Filter filter(boolean isNearest) {
        return isNearest ? TextureSampler.Filter.POINT : TextureSampler.Filter.LINEAR;
    }

    private static TextureSampler.Wrap wrap(@Nullable Integer code) {
        return switch (code == null ? 0 : code) {
            case CLAMP_TO_EDGE -> TextureSampler.Wrap.CLAMP;
            case MIRRORED_REPEAT -> TextureSampler.Wrap.MIRROR;
            default -> TextureSampler.Wrap.REPEAT;
        };
    }
}
