package dev.mipscope.diagnostics.host;

import dev.mipscope.overlay.Panels;
import dev.mipscope.streaming.trace.Framing;
import java.util.Optional;

/**
 * What the program that draws offers to the commands. Each command is given only the part that it needs.
 *
 * @param panels the live panels that the Stat commands toggle
 * @param framing tells a trace the camera and the resolution
 */
public record HostServices(
        Panels panels, SceneIds ids, Picking picking, SampleCheck sampleCheck, Framing framing, PathRecording path) {
    /** Returns the services of a program that draws nothing. */
    public static HostServices withoutPicture() {
        return new HostServices(
                new Panels(), new SceneIds() {}, Picking.NONE, SampleCheck.EXACT_ONLY, Framing.NONE, Optional::empty);
    }
}
