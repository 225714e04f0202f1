package dev.mipscope.scene.gltf.data;

/** A fault in the file being read. The importer puts the file's name before the message. */
public final class GltfException extends RuntimeException {
    public GltfException(String cause) {
        super(cause);
    }

    GltfException(String cause, Throwable source) {
        super(cause, source);
    }
}
