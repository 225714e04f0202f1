package dev.mipscope.jme;

import com.jme3.asset.AssetInfo;
import com.jme3.asset.AssetKey;
import com.jme3.asset.AssetLoader;
import com.jme3.asset.AssetLocator;
import com.jme3.asset.AssetManager;
import com.jme3.asset.AssetNotFoundException;
import com.jme3.asset.StreamAssetInfo;
import com.jme3.asset.TextureKey;
import com.jme3.texture.Texture;
import com.jme3.texture.plugins.AWTLoader;
import com.jme3.texture.plugins.DDSLoader;
import com.jme3.texture.plugins.TGALoader;
import dev.mipscope.api.TextureRequest;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.WeakHashMap;
import java.util.function.Predicate;
import java.util.stream.Stream;
import java.util.zip.CRC32;
import org.jspecify.annotations.Nullable;

/** Makes an asset manager return {@link LazyImage}s, also for the images that only a pack holds. */
final class ImageLoading {
    private static final String[] AWT_EXTENSIONS = {"png", "jpg", "jpeg", "bmp", "gif"};
    private static final String[] EXTENSIONS =
            Stream.concat(Stream.of(AWT_EXTENSIONS), Stream.of("tga", "dds")).toArray(String[]::new);

    // The places in a DDS file, in bytes, of the fields that say what it holds.
    private static final int DDS_MIP_COUNT = 28;
    private static final int DDS_FOUR_CC = 84;
    private static final int DDS_CAPS2 = 112;
    private static final int DDS_ARRAY_SIZE = 140;
    private static final int DDS_HEADER_BYTES = 148;
    private static final int DDS_DX10 = 0x30315844;

    /**
     * Tells, for each asset manager, whether a pack holds a texture. This is static because the engine constructs a
     * locator from its class alone.
     */
    private static final Map<AssetManager, Predicate<String>> PACKED = Collections.synchronizedMap(new WeakHashMap<>());

    /** Stands in for the engine's image loaders. It is public because the engine constructs it. */
    public static final class Loader implements AssetLoader {
        @Override
        public Object load(AssetInfo info) throws IOException {
            if (!(info.getKey() instanceof TextureKey key) || key.getTextureTypeHint() != Texture.Type.TwoDimensional) {
                return engineLoader(info.getKey()).load(info);
            }
            if (info instanceof Packed) {
                return new LazyImage(
                        new ImageAsset(key, info.getManager(), ImageAsset.nameOf(key), info::openStream, false));
            }
            TextureRequest.StreamSource source = info::openStream;
            String name = ImageAsset.nameOf(key);
            if (info instanceof StreamAssetInfo) {
                // An image inside a model can be read only once, and every model's first is called image0.
                byte[] bytes = read(source, Integer.MAX_VALUE);
                CRC32 checksum = new CRC32();
                checksum.update(bytes);
                source = () -> new ByteArrayInputStream(bytes);
                name += String.format(Locale.ROOT, "_%08x", checksum.getValue());
            }
            // A locator may have opened the file already, and reading any header closes it.
            ByteBuffer header = ByteBuffer.wrap(Arrays.copyOf(read(source, DDS_HEADER_BYTES), DDS_HEADER_BYTES))
                    .order(ByteOrder.LITTLE_ENDIAN);
            boolean isDds = key.getExtension().equals("dds");
            if (isDds && hasLayers(header)) {
                return engineLoader(key).load(new StreamAssetInfo(info.getManager(), key, source.open()));
            }
            return new LazyImage(
                    new ImageAsset(key, info.getManager(), name, source, isDds && header.getInt(DDS_MIP_COUNT) > 1));
        }
    }

    /** Finds the images that a pack holds. It is public because the engine constructs it. */
    public static final class PackLocator implements AssetLocator {
        @Override
        public void setRootPath(String rootPath) {}

        @Override
        @SuppressWarnings("rawtypes") // The engine's interface has the raw type.
        public @Nullable AssetInfo locate(AssetManager manager, AssetKey key) {
            boolean isPacked = key instanceof TextureKey image
                    && List.of(EXTENSIONS).contains(image.getExtension())
                    && PACKED.getOrDefault(manager, name -> false).test(ImageAsset.nameOf(image));
            return isPacked ? new Packed(manager, key) : null;
        }
    }

    /** An image in a pack. Its source file is looked for only if something needs more than the pack's texture. */
    private static final class Packed extends AssetInfo {
        Packed(AssetManager manager, AssetKey<?> key) {
            super(manager, key);
        }

        @Override
        public InputStream openStream() {
            AssetInfo source = manager.locateAsset(new AssetKey<>(key.getName()));
            if (source == null) {
                throw new AssetNotFoundException(
                        key.getName() + " is not in a pack as it is used here, and has no source");
            }
            return source.openStream();
        }
    }

    private ImageLoading() {}

    static void install(AssetManager manager, Predicate<String> isPacked) {
        if (PACKED.put(manager, isPacked) == null) {
            manager.registerLocator("", PackLocator.class);
            manager.registerLoader(Loader.class, EXTENSIONS);
        }
    }

    /** Does nothing if another state has been installed since, as it can be in the frame that detaches this one. */
    static void uninstall(AssetManager manager, Predicate<String> isPacked) {
        if (PACKED.remove(manager, isPacked)) {
            manager.unregisterLocator("", PackLocator.class);
            manager.unregisterLoader(Loader.class);
            manager.registerLoader(AWTLoader.class, AWT_EXTENSIONS);
            manager.registerLoader(TGALoader.class, "tga");
            manager.registerLoader(DDSLoader.class, "dds");
        }
    }

    static AssetLoader engineLoader(AssetKey<?> key) {
        return switch (key.getExtension()) {
            case "tga" -> new TGALoader();
            case "dds" -> new DDSLoader();
            default -> new AWTLoader();
        };
    }

    /** Returns whether a DDS file is a cube map, a volume or an array, which the engine does not load as 2D. */
    private static boolean hasLayers(ByteBuffer header) {
        return header.getInt(DDS_CAPS2) != 0
                || (header.getInt(DDS_FOUR_CC) == DDS_DX10 && header.getInt(DDS_ARRAY_SIZE) > 1);
    }

    private static byte[] read(TextureRequest.StreamSource source, int mostBytes) throws IOException {
        try (InputStream in = source.open()) {
            return in.readNBytes(mostBytes);
        }
    }
}
