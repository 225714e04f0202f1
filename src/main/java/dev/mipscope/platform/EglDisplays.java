package dev.mipscope.platform;

import static org.lwjgl.system.MemoryUtil.NULL;

import java.nio.IntBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.lwjgl.PointerBuffer;
import org.lwjgl.egl.EGL;
import org.lwjgl.egl.EGL10;
import org.lwjgl.egl.EGLCapabilities;
import org.lwjgl.egl.EXTDeviceEnumeration;
import org.lwjgl.egl.EXTDeviceQuery;
import org.lwjgl.egl.EXTPlatformDevice;
import org.lwjgl.system.JNI;
import org.lwjgl.system.MemoryStack;

/** Finds the EGL displays that need no window system. */
final class EglDisplays {
    private static final int EGL_PLATFORM_SURFACELESS_MESA = 0x31DD;
    private static final int EGL_RENDERER_EXT = 0x335F;
    private static final int EGL_DRM_DEVICE_FILE_EXT = 0x3233;
    private static final int MAX_DEVICES = 32;

    private EglDisplays() {}

    /** Loads the EGL library. Nothing else here may be called before that has succeeded. */
    static void load() throws PlatformException {
        try {
            EGL.getCapabilities();
        } catch (LinkageError | IllegalStateException e) {
            throw new PlatformException("libEGL is missing", e);
        }
    }

    /**
     * Lists the displays, best first: each GPU device, which is the only way to NVIDIA's driver, then Mesa's default,
     * and last the software devices, because Mesa's default may be a GPU that is too old.
     */
    static List<Long> find() {
        List<Long> displays = new ArrayList<>();
        EGLCapabilities client = EGL.getCapabilities();
        if (client.eglGetPlatformDisplayEXT == NULL) {
            return displays;
        }
        List<Long> software = new ArrayList<>();
        for (long device : devices()) {
            List<Long> group = isSoftware(device) ? software : displays;
            group.add(display(client, EXTPlatformDevice.EGL_PLATFORM_DEVICE_EXT, device));
        }
        if (clientHas("EGL_MESA_platform_surfaceless")) {
            displays.add(display(client, EGL_PLATFORM_SURFACELESS_MESA, NULL));
        }
        displays.addAll(software);
        displays.removeIf(display -> display == EGL10.EGL_NO_DISPLAY);
        return displays;
    }

    static List<Adapter> adapters() {
        return devices().stream()
                .map(device -> new Adapter(nameOf(device), isSoftware(device)))
                .toList();
    }

    private static String nameOf(long device) {
        String name = query(device, "EGL_EXT_device_query_name", EGL_RENDERER_EXT);
        if (name == null) {
            name = query(device, "EGL_EXT_device_drm", EGL_DRM_DEVICE_FILE_EXT);
        }
        return Objects.requireNonNullElse(name, isSoftware(device) ? "Mesa's software rasteriser" : "an unnamed GPU");
    }

    private static @Nullable String query(long device, String extension, int name) {
        return deviceHas(device, extension) ? EXTDeviceQuery.eglQueryDeviceStringEXT(device, name) : null;
    }

    private static boolean isSoftware(long device) {
        return deviceHas(device, "EGL_MESA_device_software");
    }

    private static boolean deviceHas(long device, String extension) {
        return contains(EXTDeviceQuery.eglQueryDeviceStringEXT(device, EGL10.EGL_EXTENSIONS), extension);
    }

    private static boolean clientHas(String extension) {
        return contains(EGL10.eglQueryString(EGL10.EGL_NO_DISPLAY, EGL10.EGL_EXTENSIONS), extension);
    }

    private static boolean contains(@Nullable String extensions, String extension) {
        return (" " + extensions + " ").contains(" " + extension + " ");
    }

    private static List<Long> devices() {
        List<Long> found = new ArrayList<>();
        try (MemoryStack stack = MemoryStack.stackPush()) {
            PointerBuffer devices = stack.mallocPointer(MAX_DEVICES);
            IntBuffer count = stack.ints(0);
            if (clientHas("EGL_EXT_platform_device") && EXTDeviceEnumeration.eglQueryDevicesEXT(devices, count)) {
                for (int i = 0; i < count.get(0); i++) {
                    found.add(devices.get(i));
                }
            }
        }
        return found;
    }

    /** Calls the function directly, because LWJGL's wrapper rejects the null that the surfaceless platform takes. */
    private static long display(EGLCapabilities client, int platform, long nativeDisplay) {
        return JNI.callPPP(platform, nativeDisplay, NULL, client.eglGetPlatformDisplayEXT);
    }
}
