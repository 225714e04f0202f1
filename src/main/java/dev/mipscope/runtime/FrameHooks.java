package dev.mipscope.runtime;

import dev.mipscope.gpu.device.DeviceUnavailableException;

/** The calls that an engine makes into the program that drives it, all on the frame thread. */
public interface FrameHooks {
    /** Is called in each update after time has moved on, so that commands see this frame's world. */
    default void beforeCommands() {}

    /** Is called now and then while a command blocks the frame, so that a window can stay responsive. */
    default void whileBlocked() {}

    /** Adds the levels that have finished loading to the world, and returns whether any is still loading. */
    default boolean pollLevels() {
        return false;
    }

    /** Destroys the device's context and makes a new one current. A device without a context needs nothing. */
    default void remakeContext() throws DeviceUnavailableException {}
}
