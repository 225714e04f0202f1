/** The figures and events that the streamer reports. */
@NullMarked
package dev.mipscope.streaming.status;

import org.jspecify.annotations.NullMarked;
