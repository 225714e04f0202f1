package dev.mipscope.texture.cache;

import dev.mipscope.base.WholeFiles;
import dev.mipscope.texture.FileStamp;
import dev.mipscope.texture.image.ImageBytes;
import dev.mipscope.texture.texel.ImageException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.Map;
import java.util.Optional;

/**
 * Caches the hash of each source file on disk, so that a warm start need not read the source. The key includes the
 * file's status change time, which the system moves at every write and no program can set back. Where there is no such
 * time, as on Windows, nothing is cached. Any thread may use it.
 */
final class SourceHashCache {
    /**
     * The hash of a file that changed within this time is not stored, because a second write within one tick of the
     * file system's clock would leave its change time as it is.
     */
    private static final Duration SETTLING_TIME = Duration.ofSeconds(3);

    private static final int HASH_CHARACTERS = 32;

    private record FileVersion(String key, Instant changed) {}

    private final Path folder;
    private final InstantSource clock;

    SourceHashCache(Path folder, InstantSource clock) {
        this.folder = folder;
        this.clock = clock;
    }

    String of(ImageBytes image) throws ImageException {
        Optional<FileVersion> version = versionOf(image);
        if (version.isEmpty()) {
            return ContentHash.of(image);
        }
        String key = version.get().key();
        Optional<String> known = readStored(key);
        if (known.isPresent()) {
            return known.get();
        }
        boolean isSettled = version.get().changed().plus(SETTLING_TIME).isBefore(clock.instant());
        String hash = ContentHash.of(image);
        if (isSettled && version.equals(versionOf(image))) {
            store(key, hash);
        }
        return hash;
    }

    private static Optional<FileVersion> versionOf(ImageBytes image) {
        Optional<FileStamp> stamp = image.stamp();
        if (stamp.isEmpty()) {
            return Optional.empty();
        }
        try {
            Path file = image.source().origin().toRealPath();
            Map<String, Object> status = Files.readAttributes(file, "unix:ctime");
            if (status.get("ctime") instanceof FileTime changed) {
                String text = file + "\n" + stamp.get() + changed + " " + image.startBytes() + " " + image.sizeBytes();
                return Optional.of(new FileVersion(ContentHash.of(text), changed.toInstant()));
            }
            return Optional.empty();
        } catch (IOException | UnsupportedOperationException e) {
            return Optional.empty();
        }
    }

    private Optional<String> readStored(String key) {
        if (!Files.isRegularFile(hashFile(key))) {
            return Optional.empty();
        }
        try (InputStream in = Files.newInputStream(hashFile(key))) {
            String text = new String(in.readNBytes(3 * HASH_CHARACTERS), StandardCharsets.US_ASCII);
            String hash = text.substring(0, Math.min(text.length(), HASH_CHARACTERS));
            return text.equals(hashFileText(key, hash)) ? Optional.of(hash) : Optional.empty();
        } catch (IOException e) {
            return Optional.empty();
        }
    }

    private void store(String key, String hash) {
        try {
            WholeFiles.makeFolder(folder);
            WholeFiles.replace(
                    hashFile(key),
                    out -> out.write(hashFileText(key, hash).getBytes(StandardCharsets.US_ASCII)),
                    /* durable= */ false);
        } catch (IOException e) {
            // The next start hashes the file again.
        }
    }

    private Path hashFile(String key) {
        return folder.resolve(key + ".hash");
    }

    /** Returns a hash file's text: the hash, then a checksum that ties it to the key. */
    private static String hashFileText(String key, String hash) {
        return hash + ContentHash.of(key + hash);
    }
}
