/**
 * What is drawn over the scene: live panels, the drop-down console, the crosshair, captions and the loading screen. {@link
 * dev.mipscope.overlay.DropDownConsole} and {@link dev.mipscope.overlay.Panels} hold the state and need no GPU; {@link
 * dev.mipscope.overlay.Overlay} draws them. Internal.
 */
@NullMarked
package dev.mipscope.overlay;

import org.jspecify.annotations.NullMarked;
