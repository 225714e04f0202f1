package dev.mipscope.runtime.load;

import dev.mipscope.api.Compression;
import dev.mipscope.api.TextureKind;
import dev.mipscope.api.TextureRequest;
import dev.mipscope.config.Config;
import dev.mipscope.streaming.policy.TextureSpec;
import dev.mipscope.streaming.policy.UnreadableSource;
import dev.mipscope.texture.ImageSource;
import dev.mipscope.texture.MipChainSource;
import dev.mipscope.texture.cache.TextureCache;
import dev.mipscope.texture.cook.ArchivedImage;
import dev.mipscope.texture.cook.CookOutcome;
import dev.mipscope.texture.cook.CookProgress;
import dev.mipscope.texture.cook.CookRequest;
import dev.mipscope.texture.cook.TextureCooker;
import dev.mipscope.texture.pack.PackKey;
import dev.mipscope.texture.pack.PackWriter;
import dev.mipscope.texture.pack.Packs;
import dev.mipscope.texture.texel.DecodedMipSource;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/**
 * Opens the images of a host's requests: from a pack (textures cooked for shipping), from the cache, by cooking them,
 * or from the host's own source. Any thread may call it.
 */
public final class TextureLoader {

    private static final String BPTC_WARNING = "This driver lacks BC6H and BC7, so such textures are decoded. They take"
            + " 8 and 4 times as much of the pool as on a GPU that has them.";

    private final boolean samplesBptc;
    private final TextureCooker cooker;
    private final SlicedLevels slicedLevels = new SlicedLevels();
    private final Packs packs;

    /**
     * Makes a loader. If {@code samplesBptc} is false, the driver lacks BC6H and BC7, so such textures are decoded as
     * they are read.
     */
    public TextureLoader(TextureCache cache, Packs packs, boolean samplesBptc) {
        this.packs = packs;
        this.samplesBptc = samplesBptc;
        this.cooker = new TextureCooker(cache);
    }

    /** Keeps sRGB colour in BC4 and BC5 as it is, for a renderer whose shaders decode it themselves. */
    public void leaveSrgbToShaders() {
        cooker.leaveSrgbToShaders();
    }

    public boolean cacheFailed() {
        return cooker.cacheFailed();
    }

    /** Opens new textures, each with the Compression that the settings give the name that it asks for. */
    public List<OpenedImage> open(List<TextureRequest> requests, Config config, CookProgress progress) {
        return open(requests, requests.stream().map(TextureRequest::name).toList(), config, progress);
    }

    /**
     * Opens images, each with the Compression that the settings give its entry in {@code names}. A loaded texture's
     * name may differ from its request's by a suffix such as _2.
     */
    public List<OpenedImage> open(
            List<TextureRequest> requests, List<String> names, Config config, CookProgress progress) {
        List<Compression> compressions = new ArrayList<>();
        List<String> imageNames = new ArrayList<>();
        List<CookRequest> images = new ArrayList<>();
        List<Optional<ArchivedImage>> streams = new ArrayList<>();
        for (int i = 0; i < requests.size(); i++) {
            TextureRequest request = requests.get(i);
            compressions.add(compressionOf(request, names.get(i), config));
            streams.add(request.stream().map(stream -> ArchivedImage.ofStream(stream, request.file())));
            if (request.source().isEmpty()) {
                ImageSource image = streams.get(i).map(ArchivedImage::asBytes).orElseGet(() -> imageOf(request));
                images.add(cookRequest(request, image, compressions.get(i)));
                imageNames.add(request.name());
            }
        }
        Iterator<CookOutcome> cooked =
                openImages(imageNames, images, config, progress).iterator();
        List<OpenedImage> opened = new ArrayList<>();
        for (TextureRequest request : requests) {
            CookOutcome outcome = request.source()
                    .map(source -> HostSource.open(request.name(), source, slicedLevels))
                    .orElseGet(cooked::next);
            long checksum = streams.get(opened.size())
                    .map(stream -> stream.release().orElse(0))
                    .orElse(0L);
            opened.add(opened(request, compressions.get(opened.size()), checksum, fittedToDriver(outcome)));
        }
        return opened;
    }

    /** Takes from the packs what they have, and cooks the rest. */
    private List<CookOutcome> openImages(
            List<String> names, List<CookRequest> images, Config config, CookProgress progress) {
        List<Optional<CookOutcome>> packed = new ArrayList<>();
        List<CookRequest> unpacked = new ArrayList<>();
        for (int i = 0; i < images.size(); i++) {
            packed.add(packs.open(names.get(i), images.get(i)));
            if (packed.get(i).isEmpty()) {
                unpacked.add(images.get(i));
            }
        }
        Iterator<CookOutcome> cooked =
                cooker.openAll(unpacked, config, progress).iterator();
        return IntStream.range(0, images.size())
                .mapToObj(i -> packed.get(i).orElseGet(() -> packs.explain(names.get(i), images.get(i), cooked.next())))
                .toList();
    }

    /** Returns the key under which a pack holds an image, or empty for a host's own source, which is never packed. */
    public static Optional<PackKey> packKeyOf(OpenedImage opened) {
        TextureRequest request = opened.request();
        return request.source().isPresent()
                ? Optional.empty()
                : Optional.of(PackKey.of(request.name(), cookRequest(request, imageOf(request), opened.compression())));
    }

    /**
     * Returns a texture as a pack holds it, which is in its own format even if this driver needs it decoded.
     *
     * @throws IOException if its image could not be read
     */
    public static PackWriter.Item packItem(PackKey key, OpenedImage opened) throws IOException {
        MipChainSource source = opened.spec().source();
        if (source instanceof UnreadableSource unreadable) {
            throw new IOException("Texture " + key.name() + " cannot be packed. " + unreadable.message());
        }
        return new PackWriter.Item(
                key, opened.compression(), source instanceof DecodedMipSource decoded ? decoded.stored() : source);
    }

    /** Makes a BC6H or BC7 source decode itself as it is read, if the driver cannot sample those formats. */
    private CookOutcome fittedToDriver(CookOutcome outcome) {
        if (!samplesBptc
                && outcome instanceof CookOutcome.Ready ready
                && ready.source().chain().format().isBptc()) {
            return new CookOutcome.Ready(
                            new DecodedMipSource(ready.source()),
                            ready.freshlyCooked(),
                            ready.variant(),
                            ready.warnings())
                    .withWarning(BPTC_WARNING);
        }
        return outcome;
    }

    /** Returns the Compression that the settings give a request whose texture has this name. */
    public static Compression compressionOf(TextureRequest request, String name, Config config) {
        return config.compression(name, request.compression(), groupOf(request));
    }

    private static String groupOf(TextureRequest request) {
        return request.group().orElse(worldGroup(look(request.kind())));
    }

    private static OpenedImage opened(
            TextureRequest request, Compression compression, long checksum, CookOutcome outcome) {
        CookOutcome.Ready ready = outcome instanceof CookOutcome.Failed failed
                ? new CookOutcome.Ready(new UnreadableSource(originOf(request), failed.message()), false, "", List.of())
                : (CookOutcome.Ready) outcome;
        MipChainSource source = ready.source();
        TextureSpec.Look look = look(request.kind());

        return new OpenedImage(
                request,
                compression,
                new TextureSpec(request.name(), source, groupOf(request), request.cinematicMips(), look),
                ImageKey.of(
                        request,
                        checksum,
                        source.chain().width(),
                        source.chain().height(),
                        ready.variant()),
                ready.freshlyCooked(),
                ready.warnings());
    }

    private static String originOf(TextureRequest request) {
        return request.source().isPresent() ? HostSource.originOf(request.name()) : ImageSource.nameOf(request.file());
    }

    private static CookRequest cookRequest(TextureRequest request, ImageSource image, Compression compression) {
        return new CookRequest(
                image,
                request.kind(),
                request.alphaCutoff(),
                Optional.of(compression),
                request.isFlipped(),
                request.srgb());
    }

    /** Returns where the image of a request lies. The request must not be for a host's own source. */
    public static ImageSource imageOf(TextureRequest request) {
        if (request.stream().isPresent()) {
            return ArchivedImage.ofStream(request.stream().get(), request.file())
                    .asBytes();
        }
        return request.bytes()
                .<ImageSource>map(bytes -> new ImageSource.Bytes(bytes, request.file()))
                .orElseGet(() -> request.sizeBytes().isPresent()
                        ? new ImageSource.Range(
                                request.file(),
                                request.offsetBytes(),
                                request.sizeBytes().getAsLong())
                        : new ImageSource.File(request.file()));
    }

    private static TextureSpec.Look look(TextureKind kind) {
        return switch (kind) {
            case COLOR, BLENDED_COLOR, MASKED_COLOR, PACKED_COLOR -> TextureSpec.Look.COLOR;
            case NORMAL, NORMAL_XYZ -> TextureSpec.Look.NORMAL;
            case DATA, PACKED_DATA, SCALAR, OPACITY -> TextureSpec.Look.DATA;
        };
    }

    private static String worldGroup(TextureSpec.Look look) {
        return switch (look) {
            case COLOR -> "World";
            case NORMAL -> "WorldNormalMap";
            case DATA -> "WorldSpecular";
        };
    }
}
