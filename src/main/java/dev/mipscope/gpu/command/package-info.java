/** Command lists, which any thread may record and the device thread submits. */
@NullMarked
package dev.mipscope.gpu.command;

import org.jspecify.annotations.NullMarked;
