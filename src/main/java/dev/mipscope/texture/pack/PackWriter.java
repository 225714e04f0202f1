package dev.mipscope.texture.pack;

import dev.mipscope.api.Compression;
import dev.mipscope.base.EnumWords;
import dev.mipscope.base.WholeFiles;
import dev.mipscope.texture.MipChainSource;
import dev.mipscope.texture.cache.ContentHash;
import java.io.IOException;
import java.nio.file.FileSystem;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;

/**
 * Writes a pack into a folder. A texture's file is named after its content, and the index is replaced last, so the earlier
 * pack stays whole until the new one is. The same textures always give the same bytes.
 */
public final class PackWriter {
    private static final int HASH_DIGITS = 16;
    private static final int MAX_STEM_LENGTH = 48;

    /** A request, and what it was cooked to. */
    public record Item(PackKey key, Compression compression, MipChainSource cooked) {
        private WholeFiles.Content content() {
            return out -> PlainKtx.write(cooked, key.flipped(), out);
        }

        private PackEntry entry(int commonDepth, String file) {
            List<String> path = key.path();
            return new PackEntry(
                    key.name(),
                    List.copyOf(path.subList(commonDepth - 1, path.size())),
                    key.offsetBytes(),
                    key.use(),
                    key.flipped(),
                    EnumWords.of(compression),
                    file);
        }
    }

    /** What was written. Requests with the same texels share a file. */
    public record Written(int fileCount, long sizeBytes) {}

    private PackWriter() {}

    /**
     * Writes the items, and deletes the files of the folder's earlier pack that the new one does not use. An
     * exception's message is a whole sentence.
     */
    public static Written write(List<Item> items, Path folder) throws IOException {
        Path index = folder.resolve(PackIndex.FILE_NAME);
        Set<String> obsolete = new HashSet<>();
        if (Files.exists(index) && Files.size(index) > 0) {
            try {
                PackIndex.read(new FolderFiles(folder)).forEach(earlier -> obsolete.add(earlier.file()));
            } catch (IOException e) {
                throw new IOException(e.getMessage() + " Delete it, or choose another folder.", e);
            }
        }
        Map<String, Item> files = new LinkedHashMap<>();
        List<PackEntry> entries = entriesOf(items, files);
        long sizeBytes = 0;
        for (Map.Entry<String, Item> file : files.entrySet()) {
            WholeFiles.write(folder.resolve(file.getKey()), file.getValue().content());
            sizeBytes += Files.size(folder.resolve(file.getKey()));
        }
        WholeFiles.write(index, out -> PackIndex.write(entries, out));
        obsolete.removeAll(files.keySet());
        for (String file : obsolete) {
            Files.deleteIfExists(folder.resolve(file));
        }
        WholeFiles.deleteAbandoned(folder);
        return new Written(files.size(), sizeBytes);
    }

    /** Returns the index, and adds an item for each of its files to {@code files}. */
    private static List<PackEntry> entriesOf(List<Item> items, Map<String, Item> files) throws IOException {
        Map<FileSystem, List<String>> commonFolders = commonFolders(items);
        Map<String, String> fileByHash = new HashMap<>();
        Map<PackEntry, String> fileByRequest = new HashMap<>();
        List<PackEntry> entries = new ArrayList<>();
        List<Item> sorted = items.stream()
                .sorted(Comparator.comparing(item -> item.key().name()))
                .toList();
        for (Item item : sorted) {
            String hash = ContentHash.of(item.content()).substring(0, HASH_DIGITS);
            String file =
                    fileByHash.computeIfAbsent(hash, unused -> stem(item.key().name()) + "-" + hash + ".ktx2");
            files.putIfAbsent(file, item);
            int depth = Objects.requireNonNull(
                            commonFolders.get(item.key().origin().getFileSystem()))
                    .size();
            String earlier = fileByRequest.putIfAbsent(item.entry(depth, ""), file);
            if (earlier == null) {
                entries.add(item.entry(depth, file));
            } else if (!earlier.equals(file)) {
                throw new IOException("Two different images of " + item.key().origin() + " are both named "
                        + item.key().name() + ", so a pack could not tell them apart. Give each a name of its own.");
            }
        }
        entries.sort(Comparator.comparing(PackEntry::name).thenComparing(PackEntry::toString));
        return entries;
    }

    /** Returns the deepest folder that holds all images, for the disk and for each archive. */
    private static Map<FileSystem, List<String>> commonFolders(List<Item> items) {
        Map<FileSystem, List<String>> folders = new HashMap<>();
        for (Item item : items) {
            List<String> path = item.key().path();
            folders.merge(
                    item.key().origin().getFileSystem(),
                    path.subList(0, Math.max(1, path.size() - 1)),
                    PackWriter::commonPrefix);
        }
        return folders;
    }

    private static List<String> commonPrefix(List<String> one, List<String> other) {
        int depth = Arrays.mismatch(one.toArray(), other.toArray());
        return depth < 0 ? one : one.subList(0, depth);
    }

    /** Returns the end of a texture's name, in characters that every file system and archive takes. */
    private static String stem(String name) {
        String plain = name.toLowerCase(Locale.ROOT).replaceAll("[^a-z0-9]+", "_");
        return plain.isEmpty() ? "_" : plain.substring(Math.max(0, plain.length() - MAX_STEM_LENGTH));
    }
}
