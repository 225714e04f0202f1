/** The demo world's layout, in metres with north along -Z, and the tours through it. Internal. */
@NullMarked
package dev.mipscope.app.demo.world;

import org.jspecify.annotations.NullMarked;
