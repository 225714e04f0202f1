package dev.mipscope.scene.gltf;

import dev.mipscope.api.StreamedTexture;
import dev.mipscope.api.TextureKind;
import dev.mipscope.api.TextureRequest;
import dev.mipscope.scene.gltf.data.ImageLocator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Collects how materials use each image, so that compatible uses share one cooked texture. */
final class TexturePlan {
    /** Texture kinds that can share a cooked texture. Within a family, each kind also serves those before it. */
    private enum Family {
        COLOR("", TextureKind.COLOR, TextureKind.MASKED_COLOR, TextureKind.BLENDED_COLOR),
        NORMAL("NormalMap", TextureKind.NORMAL),
        LINEAR("Specular", TextureKind.SCALAR, TextureKind.DATA);

        private final String characterGroup;

        @SuppressWarnings("ImmutableEnumChecker") // List.of is immutable, which the checker cannot see.
        private final List<TextureKind> kinds;

        Family(String groupSuffix, TextureKind... kinds) {
            this.characterGroup = "TEXTUREGROUP_Character" + groupSuffix;
            this.kinds = List.of(kinds);
        }
    }

    private record Key(Object image, Family family) {}

    /** A planned texture, whose {@link StreamedTexture} is available after {@link #bind}. */
    static final class Entry {
        private final ImageLocator.Source source;
        private final String name;
        private final Family family;
        private TextureKind kind;
        private float alphaCutoff;
        private boolean skinned;
        private @Nullable String group;
        private int cinematicMips;
        private @Nullable StreamedTexture texture;

        private Entry(ImageLocator.Source source, String name, Family family, TextureKind kind, float alphaCutoff) {
            this.source = source;
            this.name = name;
            this.family = family;
            this.kind = kind;
            this.alphaCutoff = alphaCutoff;
        }

        void markSkinned() {
            skinned = true;
        }

        /** Applies a texture's extras. A group named there wins over one that its use suggests. */
        void configure(@Nullable String namedGroup, int namedCinematicMips) {
            group = namedGroup == null ? group : namedGroup;
            cinematicMips = Math.max(cinematicMips, namedCinematicMips);
        }

        void suggestGroup(String suggested) {
            group = group == null ? suggested : group;
        }

        StreamedTexture texture() {
            return Objects.requireNonNull(texture, "the plan is not loaded");
        }

        private TextureRequest request() {
            TextureRequest request = source.request().apply(name, kind);
            request = kind == TextureKind.MASKED_COLOR ? request.withAlphaCutoff(alphaCutoff) : request;
            request = cinematicMips > 0 ? request.withCinematicMips(cinematicMips) : request;
            if (group != null) {
                return request.withGroup(group);
            }
            return skinned ? request.withGroup(family.characterGroup) : request;
        }
    }

    private final Map<Key, Entry> entries = new LinkedHashMap<>();

    /** Records one use of an image. The first use gives the name, and the first masked use gives the cutoff. */
    Entry use(ImageLocator.Source source, String name, TextureKind kind, float alphaCutoff) {
        Family family =
                switch (kind) {
                    case COLOR, MASKED_COLOR, BLENDED_COLOR -> Family.COLOR;
                    case NORMAL -> Family.NORMAL;
                    case SCALAR, DATA -> Family.LINEAR;
                };
        Entry entry = entries.computeIfAbsent(
                new Key(source.identity(), family), key -> new Entry(source, name, family, kind, alphaCutoff));
        if (family.kinds.indexOf(kind) > family.kinds.indexOf(entry.kind)) {
            entry.kind = kind;
            entry.alphaCutoff = alphaCutoff;
        }
        return entry;
    }

    List<TextureRequest> requests() {
        return entries.values().stream().map(Entry::request).toList();
    }

    /** Takes the textures that were loaded for {@link #requests}, in their order. */
    void bind(List<StreamedTexture> textures) {
        int next = 0;
        for (Entry entry : entries.values()) {
            entry.texture = textures.get(next++);
        }
    }
}
