package dev.mipscope.texture.cache;

import dev.mipscope.base.WholeFiles;
import dev.mipscope.texture.image.ImageBytes;
import dev.mipscope.texture.texel.ImageException;
import java.io.IOException;
import java.nio.file.DirectoryIteratorException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.nio.file.attribute.FileTime;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Pattern;

/**
 * The cache folder: names its entries, and deletes them. It touches no file that it did not name. Any thread may use
 * it.
 */
public final class TextureCache {
    /**
     * An entry's modified time records its last use, but only to this resolution, so that a warm start seldom writes.
     */
    private static final Duration USE_RESOLUTION = Duration.ofHours(1);

    private static final Pattern OWN_FOLDER = Pattern.compile("textures-v\\d+");
    private static final Pattern OWN_FILE = Pattern.compile("[0-9a-f]{32}(-\\w+(-\\w+)?\\.mips|\\.hash)");

    private static final Pattern ANY_NAME = Pattern.compile("(?s).*");

    /** A number of entries, and their size together with the hash files. */
    public record Usage(int entryCount, long sizeBytes) {}

    private record CachedFile(Path file, long sizeBytes, Instant used) {}

    private final Path folder;
    private final Path entryFolder;
    private final InstantSource clock;
    private final SourceHashCache hashes;
    private final Set<Path> usedByThisRun = ConcurrentHashMap.newKeySet();

    /** The folder is made when something is first written. */
    public TextureCache(Path folder, InstantSource clock) {
        this.folder = folder;
        this.entryFolder = folder.resolve("textures-v" + EntryLayout.VERSION);
        this.clock = clock;
        this.hashes = new SourceHashCache(entryFolder, clock);
    }

    /** Returns the folder {@code mipscope} in the user's cache folder. */
    public static Path defaultFolder() {
        return CacheFolders.of(
                System.getProperty("os.name"), System.getenv(), Path.of(System.getProperty("user.home")));
    }

    public Path folder() {
        return folder;
    }

    /** Returns the entry for an image and recipe, which need not exist, and marks it as used. */
    public CacheEntry entry(ImageBytes image, String recipeName) throws ImageException {
        Path file = entryFolder.resolve(hashes.of(image) + "-" + recipeName + ".mips");
        usedByThisRun.add(file);
        try {
            Instant now = clock.instant();
            if (Files.getLastModifiedTime(file).toInstant().isBefore(now.minus(USE_RESOLUTION))) {
                Files.setLastModifiedTime(file, FileTime.from(now));
            }
        } catch (IOException e) {
            // The entry is not cooked yet, or the cache is read-only.
        }
        return new CacheEntry(file);
    }

    public Usage usage() throws IOException {
        return usageOf(files());
    }

    /** Deletes every entry, of any version, and returns how much was deleted. */
    public Usage clear() throws IOException {
        List<CachedFile> files = files();
        for (CachedFile cached : files) {
            Files.deleteIfExists(cached.file());
        }
        deleteAbandoned();
        return usageOf(files);
    }

    /**
     * Deletes what killed runs left behind, the entries of older versions, and then the least recently used entries
     * until the rest fit. Entries that this run uses stay.
     *
     * @param limitBytes the size to trim to; 0 is no limit
     */
    public void trim(long limitBytes) throws IOException {
        deleteAbandoned();
        deleteOlderVersions();
        if (limitBytes == 0) {
            return;
        }
        List<CachedFile> files = files();
        files.sort(Comparator.comparing(CachedFile::used).thenComparing(CachedFile::file));
        long sizeBytes = usageOf(files).sizeBytes();
        for (CachedFile cached : files) {
            if (sizeBytes > limitBytes && !usedByThisRun.contains(cached.file())) {
                Files.deleteIfExists(cached.file());
                sizeBytes -= cached.sizeBytes();
            }
        }
    }

    private void deleteOlderVersions() throws IOException {
        for (int version = 1; version < EntryLayout.VERSION; version++) {
            Path older = folder.resolve("textures-v" + version);
            for (CachedFile cached : filesIn(older)) {
                Files.deleteIfExists(cached.file());
            }
            if (Files.isDirectory(older, LinkOption.NOFOLLOW_LINKS)
                    && list(older, ANY_NAME).isEmpty()) {
                Files.deleteIfExists(older);
            }
        }
    }

    /** Deletes the temporary files that killed runs left, including those of generated scenes in the top folder. */
    private void deleteAbandoned() throws IOException {
        if (Files.isDirectory(folder)) {
            WholeFiles.deleteAbandoned(folder);
        }
        for (Path versionFolder : versionFolders()) {
            if (Files.isDirectory(versionFolder)) {
                WholeFiles.deleteAbandoned(versionFolder);
            }
        }
    }

    private static Usage usageOf(List<CachedFile> files) {
        long entryCount = files.stream()
                .filter(cached -> cached.file().toString().endsWith(".mips"))
                .count();
        return new Usage(
                (int) entryCount,
                files.stream().mapToLong(CachedFile::sizeBytes).sum());
    }

    private List<CachedFile> files() throws IOException {
        List<CachedFile> files = new ArrayList<>();
        for (Path versionFolder : versionFolders()) {
            files.addAll(filesIn(versionFolder));
        }
        return files;
    }

    private static List<CachedFile> filesIn(Path versionFolder) throws IOException {
        List<CachedFile> files = new ArrayList<>();
        for (Path file : list(versionFolder, OWN_FILE)) {
            try {
                BasicFileAttributes attributes = Files.readAttributes(file, BasicFileAttributes.class);
                files.add(new CachedFile(
                        file, attributes.size(), attributes.lastModifiedTime().toInstant()));
            } catch (NoSuchFileException e) {
                // Another run has just deleted the file.
            }
        }
        return files;
    }

    private List<Path> versionFolders() throws IOException {
        // A folder such as "textures-v2 backup" is the user's.
        return list(folder, OWN_FOLDER);
    }

    private static List<Path> list(Path parent, Pattern name) throws IOException {
        List<Path> files = new ArrayList<>();
        if (Files.isDirectory(parent)) {
            try (DirectoryStream<Path> stream = Files.newDirectoryStream(
                    parent,
                    file -> name.matcher(String.valueOf(file.getFileName())).matches())) {
                stream.forEach(files::add);
            } catch (DirectoryIteratorException e) {
                throw new IOException(e.getCause());
            }
        }
        return files;
    }
}
