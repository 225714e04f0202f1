/**
 * What a host program uses, starting at {@link dev.mipscope.api.Mipscope}. This package alone is offered to other
 * programs, and what is in it keeps working in later releases. It holds only interfaces and values; get the
 * implementation from {@link dev.mipscope.api.Mipscope#builder}.
 */
@NullMarked
package dev.mipscope.api;

import org.jspecify.annotations.NullMarked;
