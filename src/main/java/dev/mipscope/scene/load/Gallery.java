package dev.mipscope.scene.load;

import dev.mipscope.api.MeshMaterial.UvTransform;
import dev.mipscope.api.StreamedTexture;
import dev.mipscope.api.TextureKind;
import dev.mipscope.api.TextureRequest;
import dev.mipscope.api.TextureSampler;
import dev.mipscope.api.TextureShape;
import dev.mipscope.scene.mesh.Material;
import dev.mipscope.scene.mesh.Mesh;
import dev.mipscope.scene.mesh.PatchBuilder;
import dev.mipscope.scene.mesh.Quads;
import dev.mipscope.scene.mesh.TextureSlot;
import dev.mipscope.scene.model.Model;
import dev.mipscope.scene.model.ModelDraft;
import dev.mipscope.scene.model.ModelFiles;
import dev.mipscope.scene.model.PathNames;
import dev.mipscope.scene.model.SceneException;
import dev.mipscope.scene.model.SceneExtras;
import dev.mipscope.scene.motion.Rig;
import dev.mipscope.texture.image.ImageKind;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.joml.Matrix4f;
import org.joml.Vector3f;
import org.joml.Vector4f;

/** Shows images as a wall of unlit quads that face +Z, in rows from the top left. A quad's longer side is 2 units. */
public final class Gallery {

    /** The distance between the middles of neighbouring quads. */
    public static final float SPACING = 2.25f;

    /** Matches names such as {@code brick_n}, {@code brick_nor_gl_4k} and {@code BrickNormal}, but not {@code abnormal}. */
    private static final Pattern NORMAL_MAP = Pattern.compile(
            "(?:^|[^A-Za-z])(?i:normals?(?:map|gl|dx)?|nrml?|norm|nor|ddn)(?![a-z])|[a-z]Normals?(?![a-z])|[_.-](?i:nm?)$");

    private static final TextureSampler CLAMPED = new TextureSampler(
            TextureSampler.Wrap.CLAMP,
            TextureSampler.Wrap.CLAMP,
            TextureSampler.Filter.LINEAR,
            TextureSampler.Filter.LINEAR,
            TextureSampler.Filter.LINEAR);

    private Gallery() {}

    public static boolean isImage(Path file) {
        return ImageKind.EXTENSIONS.contains(PathNames.extension(file));
    }

    /** Returns the draft of a lone image, which is always shown as colour, and fails the load if it cannot be read. */
    static ModelDraft ofImage(Path image) {
        return draft(List.of(request(image, TextureKind.BLENDED_COLOR).asRequired()));
    }

    static ModelDraft ofFolder(Path folder) throws SceneException {
        List<Path> files = visibleFiles(folder);
        List<Path> images = files.stream().filter(Gallery::isImage).toList();
        if (images.isEmpty()) {
            String hint = files.stream()
                    .filter(SceneLoader::isModel)
                    .findFirst()
                    .map(model -> "; to open a model, name its file, such as " + model)
                    .orElse("");
            throw new SceneException(folder, "the folder holds no images (" + ImageKind.NAMES + ")" + hint);
        }
        return draft(images.stream().map(Gallery::requestByName).toList());
    }

    private static TextureRequest requestByName(Path image) {
        boolean isNormalMap = NORMAL_MAP.matcher(PathNames.stem(image)).find();
        return request(image, isNormalMap ? TextureKind.NORMAL : TextureKind.BLENDED_COLOR);
    }

    private static TextureRequest request(Path image, TextureKind kind) {
        return TextureRequest.ofFile(PathNames.stem(image), kind, image);
    }

    private static ModelDraft draft(List<TextureRequest> requests) {
        List<UvTransform> orientations = requests.stream()
                .map(request -> ExifOrientation.of(request.file()))
                .toList();
        return new ModelDraft(requests, List.of(), textures -> layOut(requests, orientations, textures));
    }

    private static List<Path> visibleFiles(Path folder) throws SceneException {
        try (Stream<Path> entries = Files.list(folder)) {
            return entries.filter(Files::isRegularFile)
                    .filter(file -> !PathNames.name(file).startsWith("."))
                    .sorted(Comparator.comparing(PathNames::name, String.CASE_INSENSITIVE_ORDER)
                            .thenComparing(PathNames::name))
                    .toList();
        } catch (IOException | UncheckedIOException e) {
            throw new SceneException(folder, "the folder cannot be listed (" + e.getMessage() + ")", e);
        }
    }

    private static Model layOut(
            List<TextureRequest> requests, List<UvTransform> orientations, List<StreamedTexture> textures) {
        Mesh quad = Quads.single();
        int columns = (int) Math.ceil(Math.sqrt(textures.size()));
        List<Model.Placement> placements = new ArrayList<>();
        for (int i = 0; i < textures.size(); i++) {
            StreamedTexture texture = textures.get(i);
            int row = i / columns;
            float storedAspect = texture.width() == 0 ? 1 : (float) texture.width() / texture.height();
            // An EXIF orientation whose uu is 0 swaps the axes, and so the width and the height.
            float aspect = orientations.get(i).uu() == 0 ? 1 / storedAspect : storedAspect;
            Matrix4f world = new Matrix4f()
                    .translation(i % columns * SPACING, -row * SPACING, 0)
                    .scale(Math.min(1, aspect), Math.min(1, 1 / aspect), 1);
            boolean isFlat = texture.shape() == TextureShape.FLAT;
            Material material = material(
                    texture, orientations.get(i), isFlat && requests.get(i).kind() == TextureKind.NORMAL);
            Mesh mesh = isFlat ? quad : Quads.ofLayers(texture.shape(), texture.layers());
            placements.add(new Model.Placement(texture.name(), mesh, material, world, null));
        }
        return new Model(
                placements,
                requests,
                textures,
                Rig.NONE,
                new PatchBuilder(),
                Optional.empty(),
                SceneExtras.NONE,
                ModelFiles.NONE);
    }

    /**
     * Returns an image's material, which is unlit, blended and double-sided. A normal map is instead shown on a lit,
     * opaque grey surface, because its raw colours say little.
     */
    private static Material material(StreamedTexture texture, UvTransform orientation, boolean isNormalMap) {
        // The slot uses UV set 0, and reads every layer of a cube map or an array.
        TextureSlot slot =
                new TextureSlot(isNormalMap ? "normal" : "baseColor", texture, 0, CLAMPED, orientation, true);
        return new Material(
                texture.name(),
                isNormalMap ? new Vector4f(0.5f, 0.5f, 0.5f, 1) : new Vector4f(1),
                0,
                1,
                1,
                1,
                new Vector3f(),
                isNormalMap ? Material.AlphaMode.OPAQUE : Material.AlphaMode.BLEND,
                0,
                0,
                true,
                !isNormalMap,
                isNormalMap ? null : slot,
                null,
                isNormalMap ? slot : null,
                null,
                null,
                null,
                1,
                Material.Kind.SURFACE,
                List.of());
    }
}
