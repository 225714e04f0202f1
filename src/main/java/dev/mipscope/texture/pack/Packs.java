package dev.mipscope.texture.pack;

import dev.mipscope.base.EnumWords;
import dev.mipscope.base.FileFaults;
import dev.mipscope.texture.ImageSource;
import dev.mipscope.texture.TextureFormat;
import dev.mipscope.texture.cook.CookOutcome;
import dev.mipscope.texture.cook.CookRequest;
import java.io.Closeable;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.zip.ZipEntry;
import java.util.zip.ZipException;
import java.util.zip.ZipFile;

/**
 * The packs that a host has opened. One thread adds them all before any texture loads, and then any thread may look in them.
 * The message of an exception from adding one names the place and the cause.
 */
public final class Packs implements AutoCloseable {
    /** An entry of a pack's index, with that pack's files. {@code order} is greater for a pack that was added later. */
    private record PackedTexture(PackEntry entry, PackFiles files, int order) {}

    private final Map<String, List<PackedTexture>> texturesByName = new HashMap<>();
    private final List<Closeable> opened = new ArrayList<>();

    /** Adds the pack in a folder, or every pack in a zip or a jar. */
    public void add(Path location) throws IOException {
        String name = ImageSource.nameOf(location);
        if (Files.isDirectory(location)) {
            add(
                    ImageSource.isArchived(location)
                            ? new ArchiveFiles(name + "/", file -> Files.newInputStream(location.resolve(file)))
                            : new FolderFiles(location));
        } else if (Files.notExists(location)) {
            throw new IOException(name + ": there is no such pack.");
        } else if (ImageSource.isArchived(location)) {
            throw new IOException(name + ": a pack inside an archive must be a folder.");
        } else {
            addZip(location);
        }
    }

    /** Adds the pack in a folder of the class path. */
    public void addResource(ClassLoader loader, String folder) throws IOException {
        String prefix = (folder + "/").replaceAll("/+", "/").replaceFirst("^/", "");
        add(new ArchiveFiles("classpath:" + prefix, file -> loader.getResourceAsStream(prefix + file)));
    }

    public boolean has(String name) {
        return texturesByName.containsKey(name);
    }

    /** Opens the packed texture that answers a request, or returns empty if there is none. The source is not touched. */
    public Optional<CookOutcome> open(String name, CookRequest request) {
        return find(name, request).map(texture -> open(texture, request));
    }

    /** Takes the outcome of loading a request from its source image, and adds to it why no pack had the texture. */
    public CookOutcome explain(String name, CookRequest request, CookOutcome outcome) {
        if (opened.isEmpty()) {
            return outcome;
        }
        String packed = texturesByName.getOrDefault(name, List.of()).stream()
                .map(texture -> texture.entry().describe())
                .distinct()
                .collect(Collectors.joining(" and as "));
        String reason = packed.isEmpty()
                ? "No pack has a texture named " + name + "."
                : "Texture " + name + " is packed as " + packed + ", but is wanted as " + request.use()
                        + (request.flipped() ? ", flipped," : "") + " from "
                        + request.source().describe() + ".";
        if (outcome instanceof CookOutcome.Failed failed) {
            return new CookOutcome.Failed(failed.message() + " " + reason);
        }
        // A name that no pack has gets no warning, since a host may load some textures, such as a player's own, from
        // their sources.
        return packed.isEmpty() ? outcome : ((CookOutcome.Ready) outcome).withWarning(reason + " Its source is used.");
    }

    @Override
    public void close() {
        try {
            while (!opened.isEmpty()) {
                opened.remove(opened.size() - 1).close();
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static String compressionOf(CookRequest request) {
        return EnumWords.of(request.compression().orElseThrow());
    }

    private void addZip(Path file) throws IOException {
        ZipFile zip;
        try {
            zip = new ZipFile(file.toFile());
        } catch (ZipException e) {
            throw new IOException(file + ": it is not a folder, a zip or a jar.", e);
        }
        opened.add(zip);
        List<String> folders = zip.stream()
                .map(ZipEntry::getName)
                .filter(name -> ("/" + name).replace('\\', '/').endsWith("/" + PackIndex.FILE_NAME))
                .map(name -> name.substring(0, name.length() - PackIndex.FILE_NAME.length()))
                .sorted()
                .toList();
        if (folders.isEmpty()) {
            throw new IOException(file + ": it holds no " + PackIndex.FILE_NAME + ", so it is not a pack.");
        }
        for (String folder : folders) {
            add(new ArchiveFiles(file + "!/" + folder, name -> {
                ZipEntry entry = zip.getEntry(folder + name);
                return entry == null ? null : zip.getInputStream(entry);
            }));
        }
    }

    private void add(PackFiles files) throws IOException {
        opened.add(files);
        for (PackEntry entry : PackIndex.read(files)) {
            texturesByName
                    .computeIfAbsent(entry.name(), name -> new ArrayList<>())
                    .add(new PackedTexture(entry, files, opened.size()));
        }
    }

    private Optional<PackedTexture> find(String name, CookRequest request) {
        if (!has(name)) {
            return Optional.empty();
        }
        PackKey key = PackKey.of(name, request);
        Comparator<PackedTexture> preference = Comparator.<PackedTexture>comparingInt(
                        texture -> texture.entry().matchScore(key))
                .thenComparingInt(PackedTexture::order)
                .thenComparing(texture -> texture.entry().compression().equals(compressionOf(request)));
        List<PackedTexture> matching = texturesByName.getOrDefault(name, List.of()).stream()
                .filter(texture -> texture.entry().matches(key))
                .toList();
        // Two images of one file that have the same name can be told apart only by where they start.
        return matching.stream()
                .max(preference)
                .filter(best -> matching.stream()
                        .noneMatch(other -> preference.compare(other, best) == 0
                                && other.entry().offsetBytes() != best.entry().offsetBytes()));
    }

    private static CookOutcome open(PackedTexture texture, CookRequest request) {
        PackEntry entry = texture.entry();
        String origin = texture.files().describe(entry.file());
        PlainKtx layout;
        try {
            layout = PlainKtx.read(texture.files(), entry.file());
        } catch (IOException e) {
            return new CookOutcome.Failed(origin + ": " + FileFaults.cause(e) + ".");
        }
        TextureFormat format = layout.chain().format();
        boolean isSrgb = request.isSrgb(format);
        if (isSrgb && !format.hasSrgbForm()) {
            return new CookOutcome.Failed(
                    origin + ": it is wanted as sRGB, which " + format + " cannot be. Pack it again.");
        }
        boolean isKeptAsPalette =
                format == TextureFormat.RGBA8 && !entry.compression().equals("none");
        CookOutcome.Ready ready = new CookOutcome.Ready(
                new PackedMipSource(texture.files(), entry.file(), layout, isSrgb, isKeptAsPalette),
                /* freshlyCooked= */ false,
                entry.file(),
                List.of());
        return entry.compression().equals(compressionOf(request))
                ? ready
                : ready.withWarning("Textures from a pack keep the Compression that they were packed with, "
                        + entry.compression() + ", and do not follow Compression=" + compressionOf(request) + ".");
    }
}
