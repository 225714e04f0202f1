package dev.mipscope.scene.gltf.data;

import dev.mipscope.scene.model.LocalFiles;
import java.net.URLDecoder;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.Base64;
import java.util.regex.Pattern;

/** Resolves the URIs of buffers and images, including the non-standard forms that exporters and people write. */
public final class Uris {
    private static final Pattern FILE_SCHEME = Pattern.compile("(?i)^file:(//(localhost)?(?=/|[a-z]:))?(/(?=[a-z]:))?");
    private static final Pattern LONE_PERCENT = Pattern.compile("%(?![0-9A-Fa-f]{2})");

    private Uris() {}

    public static boolean isData(String uri) {
        return uri.regionMatches(true, 0, "data:", 0, 5);
    }

    public static boolean isRemote(String uri) {
        return LocalFiles.isRemote(unescape(withoutScheme(uri), StandardCharsets.UTF_8));
    }

    static byte[] data(String uri, String what) {
        int comma = uri.indexOf(',');
        String payload = unescape(uri.substring(comma + 1), StandardCharsets.ISO_8859_1);
        try {
            return uri.regionMatches(true, comma - 7, ";base64", 0, 7)
                    ? Base64.getMimeDecoder().decode(payload)
                    : payload.getBytes(StandardCharsets.ISO_8859_1);
        } catch (IllegalArgumentException e) {
            throw new GltfException("the data URI of " + what + " is not valid base64", e);
        }
    }

    /** Finds the file that a URI in {@code model} names: the first spelling that exists, or else the standard one. */
    public static Path file(Path model, String uri) {
        String raw = withoutScheme(uri);
        String standard = unescape(raw, StandardCharsets.UTF_8).replace('\\', '/');
        try {
            return LocalFiles.find(model, standard)
                    .or(() -> LocalFiles.find(model, raw))
                    .orElseGet(() -> model.resolveSibling(standard));
        } catch (InvalidPathException e) {
            throw new GltfException("the uri \"" + uri + "\" is not a file name here: " + LocalFiles.explain(e), e);
        }
    }

    private static String withoutScheme(String uri) {
        return FILE_SCHEME.matcher(uri).replaceFirst("");
    }

    private static String unescape(String text, Charset charset) {
        if (text.indexOf('%') < 0) {
            return text;
        }
        return URLDecoder.decode(LONE_PERCENT.matcher(text).replaceAll("%25").replace("+", "%2B"), charset);
    }
}
