package dev.mipscope.platform;

import java.util.List;

/** A device that EGL lists. Its name is the product name if the driver gives one, or else the device file. */
public record Adapter(String name, boolean software) {
    /** Lists the devices, of which there are none if EGL is missing. */
    public static List<Adapter> all() {
        try {
            NativeLibraries.load();
            EglDisplays.load();
        } catch (PlatformException e) {
            return List.of();
        }
        return EglDisplays.adapters();
    }
}
