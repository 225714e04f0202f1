package dev.mipscope.scene.gltf;

import dev.mipscope.api.StreamedTexture;
import dev.mipscope.api.TextureKind;
import dev.mipscope.api.TextureRequest;
import dev.mipscope.scene.gltf.data.ImageLocator;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Collects how materials use each image, and turns the uses into texture requests. An image that is used as opaque,
 * masked and blended colour gets a request for each use, and the library shares a texture among the requests that cook
 * to the same texels.
 */
final class TexturePlan {

    /** A group of texture kinds that read an image's colour channels alike. */
    private enum Family {
        COLOR(""),
        NORMAL("NormalMap"),
        LINEAR("Specular");

        /** The texture group that a skinned mesh's textures get, unless they have another. */
        private final String characterGroup;

        Family(String groupSuffix) {
            this.characterGroup = "TEXTUREGROUP_Character" + groupSuffix;
        }
    }

    private record ImageKey(Object image, Family family) {}

    private record Use(ImageKey key, TextureKind kind, float alphaCutoff) {}

    /** The settings that all uses of one image in one family share, since they may turn out to be one texture. */
    private static final class SharedSettings {
        private final String name;
        private final Family family;
        private boolean skinned;
        private @Nullable String group;
        private int cinematicMips;

        private SharedSettings(String name, Family family) {
            this.name = name;
            this.family = family;
        }
    }

    /** A planned texture, whose {@link StreamedTexture} is available after {@link #bind}. */
    static final class Entry {
        private final ImageLocator.Source source;
        private final SharedSettings shared;
        private final float alphaCutoff;
        private TextureKind kind;
        private @Nullable StreamedTexture texture;

        /** For a map that is streamed but not shaded, the entry whose texture it shares; null if it has its own. */
        private @Nullable Entry provider;

        private Entry(ImageLocator.Source source, SharedSettings shared, TextureKind kind, float alphaCutoff) {
            this.source = source;
            this.shared = shared;
            this.kind = kind;
            this.alphaCutoff = alphaCutoff;
        }

        void markSkinned() {
            shared.skinned = true;
        }

        /** Applies a texture's extras. A group named there wins over one that its use suggests. */
        void configure(@Nullable String namedGroup, int namedCinematicMips) {
            shared.group = namedGroup == null ? shared.group : namedGroup;
            shared.cinematicMips = Math.max(shared.cinematicMips, namedCinematicMips);
        }

        void suggestGroup(String suggested) {
            shared.group = shared.group == null ? suggested : shared.group;
        }

        StreamedTexture texture() {
            return provider != null ? provider.texture() : Objects.requireNonNull(texture, "the plan is not loaded");
        }

        /** Returns whether this texture has, or can be given, what an unshaded use of its image reads. */
        private boolean canServe(Entry unshadedUse) {
            if (unshadedUse.kind == TextureKind.NORMAL) {
                return kind == TextureKind.NORMAL;
            }
            return unshadedUse.kind == TextureKind.DATA || (kind != TextureKind.NORMAL && kind != TextureKind.OPACITY);
        }

        /** Makes an unshaded use share this texture, and widens this texture's kind to keep the channels it reads. */
        private void serve(Entry unshadedUse) {
            unshadedUse.provider = this;
            configure(unshadedUse.shared.group, unshadedUse.shared.cinematicMips);
            shared.skinned |= unshadedUse.shared.skinned;
            boolean readsAlpha =
                    unshadedUse.kind == TextureKind.PACKED_COLOR || unshadedUse.kind == TextureKind.PACKED_DATA;
            kind = switch (kind) {
                case COLOR -> readsAlpha ? TextureKind.PACKED_COLOR : kind;
                case SCALAR, DATA -> readsAlpha ? TextureKind.PACKED_DATA : TextureKind.DATA;
                default -> kind;
            };
        }

        private TextureRequest request() {
            TextureRequest request = source.request().apply(shared.name, kind);
            request = hasCutoff(kind) ? request.withAlphaCutoff(alphaCutoff) : request;
            request = shared.cinematicMips > 0 ? request.withCinematicMips(shared.cinematicMips) : request;
            if (shared.group != null) {
                return request.withGroup(shared.group);
            }
            return shared.skinned ? request.withGroup(shared.family.characterGroup) : request;
        }
    }

    private final Map<ImageKey, SharedSettings> images = new HashMap<>();
    private final Map<Use, Entry> entries = new LinkedHashMap<>();
    private final Map<Use, Entry> unshaded = new LinkedHashMap<>();

    /** Records one use of an image. The first use gives the name. */
    Entry use(ImageLocator.Source source, String name, TextureKind kind, float alphaCutoff) {
        ImageKey key = new ImageKey(source.identity(), familyOf(kind));
        SharedSettings shared = images.computeIfAbsent(key, unused -> new SharedSettings(name, key.family()));
        // Occlusion that is packed with roughness and metalness is read from their texture.
        Use use = new Use(key, kind == TextureKind.SCALAR ? TextureKind.DATA : kind, hasCutoff(kind) ? alphaCutoff : 0);
        Entry entry = entries.computeIfAbsent(use, unused -> new Entry(source, shared, kind, alphaCutoff));
        entry.kind = kind == TextureKind.DATA ? kind : entry.kind;
        return entry;
    }

    /**
     * Records an unshaded use: a map that is streamed and counts towards measured demand, but that the viewer does not
     * shade with. As in a game engine, it shares a texture that its image already has, where it can.
     */
    Entry useUnshaded(ImageLocator.Source source, String name, TextureKind kind) {
        ImageKey key = new ImageKey(source.identity(), familyOf(kind));
        return unshaded.computeIfAbsent(
                new Use(key, kind, 0), unused -> new Entry(source, new SharedSettings(name, key.family()), kind, 0));
    }

    /** Returns a request for each texture. No use may be recorded after this. */
    List<TextureRequest> requests() {
        resolveUnshaded();
        return entries.values().stream().map(Entry::request).toList();
    }

    /** Takes the textures that were loaded for {@link #requests}, in their order. */
    void bind(List<StreamedTexture> textures) {
        int next = 0;
        for (Entry entry : entries.values()) {
            entry.texture = textures.get(next++);
        }
    }

    /** Gives each unshaded use a texture. Colours go first, since data can be read from a colour's texture. */
    private void resolveUnshaded() {
        Map<Object, List<Entry>> byImage = new HashMap<>();
        entries.values()
                .forEach(entry -> byImage.computeIfAbsent(entry.source.identity(), image -> new ArrayList<>())
                        .add(entry));
        for (Family family : Family.values()) {
            unshaded.forEach((use, unshadedUse) -> {
                if (unshadedUse.shared.family != family) {
                    return;
                }
                List<Entry> providers =
                        byImage.computeIfAbsent(unshadedUse.source.identity(), image -> new ArrayList<>());
                providers.stream()
                        .filter(provider -> provider.canServe(unshadedUse))
                        .min(Comparator.comparing(provider -> provider.shared.family != family))
                        .ifPresentOrElse(provider -> provider.serve(unshadedUse), () -> {
                            providers.add(unshadedUse);
                            entries.put(use, unshadedUse);
                        });
            });
        }
        unshaded.clear();
    }

    private static Family familyOf(TextureKind kind) {
        return switch (kind) {
            case COLOR, MASKED_COLOR, BLENDED_COLOR, PACKED_COLOR -> Family.COLOR;
            case NORMAL, NORMAL_XYZ -> Family.NORMAL;
            case SCALAR, DATA, PACKED_DATA, OPACITY -> Family.LINEAR;
        };
    }

    private static boolean hasCutoff(TextureKind kind) {
        return kind == TextureKind.MASKED_COLOR || kind == TextureKind.OPACITY;
    }
}
