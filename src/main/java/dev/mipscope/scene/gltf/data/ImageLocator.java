package dev.mipscope.scene.gltf.data;

import de.javagl.jgltf.impl.v2.Image;
import de.javagl.jgltf.impl.v2.Texture;
import dev.mipscope.api.TextureKind;
import dev.mipscope.api.TextureRequest;
import dev.mipscope.scene.model.PathNames;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;

/** Finds where each texture's image lies, without reading it. */
public final class ImageLocator {
    static final String DDS = "MSFT_texture_dds";
    static final String BASIS = "KHR_texture_basisu";
    static final String WEBP = "EXT_texture_webp";
    /**
     * Where an image is stored.
     *
     * @param identity equal for images that name the same file or the same buffer view
     * @param name empty if the model gives none
     * @param present false if the image's file is missing
     * @param request makes the request for the image, from a texture's name and kind
     */
    public record Source(
            Object identity, String name, boolean present, BiFunction<String, TextureKind, TextureRequest> request) {}

    private record SourceExtension(@Nullable Integer source) {}

    private final GltfDocument document;
    private final Map<Integer, Optional<Source>> sources = new HashMap<>();

    public ImageLocator(GltfDocument document) {
        this.document = document;
    }

    /**
     * Returns the first of a texture's images that exists, preferring those of extensions. Warns and returns empty if
     * the texture has no usable image.
     */
    public Optional<Source> of(Texture texture, int textureIndex) {
        List<Integer> choices = new ArrayList<>();
        for (String extension : List.of(DDS, BASIS, WEBP)) {
            Json.extension(texture, extension, SourceExtension.class)
                    .map(SourceExtension::source)
                    .ifPresent(choices::add);
        }
        Optional.ofNullable(texture.getSource()).ifPresent(choices::add);
        if (choices.isEmpty()) {
            document.warn("texture " + textureIndex + " has no image in a format that Mipscope reads, and is left out");
            return Optional.empty();
        }
        int best = choices.get(0);
        int chosen = choices.stream()
                .filter(choice -> source(choice).filter(Source::present).isPresent())
                .findFirst()
                .orElse(choices.get(choices.size() - 1));
        if (chosen != best) {
            document.warn("image " + best + " is missing, so texture " + textureIndex + " uses image " + chosen);
        }
        return source(chosen);
    }

    private Optional<Source> source(int index) {
        return sources.computeIfAbsent(index, this::locate);
    }

    private Optional<Source> locate(int index) {
        Image image = SchemaFields.element(document.gltf.getImages(), index, "image");
        String name = SchemaFields.name(image, "");
        String uri = image.getUri();
        if (image.getBufferView() != null) {
            return Optional.of(
                    new Source(image.getBufferView(), name, true, document.bufferView(image.getBufferView())::request));
        }
        if (uri == null || uri.isEmpty()) {
            document.warn("image " + index + " has neither a uri nor a bufferView, and is left out");
            return Optional.empty();
        }
        if (Uris.isData(uri)) {
            Blob blob = Blob.decoded(document.file, Uris.data(uri, "image " + index));
            return Optional.of(new Source(image, name, /* present= */ true, blob::request));
        }
        if (Uris.isRemote(uri)) {
            document.warn("image " + index + " is at " + uri + ", and is left out: Mipscope reads only local files");
            return Optional.empty();
        }
        Path file = Uris.file(document.file, uri);
        return Optional.of(new Source(
                file.normalize(),
                PathNames.stem(file),
                Files.exists(file),
                (textureName, kind) -> TextureRequest.ofFile(textureName, kind, file)));
    }
}
