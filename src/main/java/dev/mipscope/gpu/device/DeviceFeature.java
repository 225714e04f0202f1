package dev.mipscope.gpu.device;

/**
 * What a device uses beyond OpenGL 3.3, where its driver offers it. Each constant's comment says what happens without
 * it.
 */
public enum DeviceFeature {
    /** Without it, mapped memory is the process's own, and is sent to the driver when a list is submitted. */
    PERSISTENT_MAPPING("persistent mapping"),
    /** Without it, levels are copied through a pixel buffer. */
    IMAGE_COPIES("image copies"),
    /** Some drivers with image copies skip compressed levels under 4 x 4. Those then go through a pixel buffer. */
    SMALL_IMAGE_COPIES("small image copies"),
    /** Without it, each draw of a batch is a call of its own. */
    MULTI_DRAW("multi-draw"),
    /** Without it, depth has about 24 bits at every distance, and not a float's precision. */
    CLIP_CONTROL("clip control"),
    /** Without it, BC6H and BC7 textures are decoded as they are read. */
    BPTC("BC6H and BC7"),
    /** Without it, a host's own shaders cannot log their fragments. */
    STORAGE_BUFFERS("storage buffers");

    private final String label;

    DeviceFeature(String label) {
        this.label = label;
    }

    /** Returns the feature's name as people read it. */
    public String label() {
        return label;
    }
}
