/**
 * What a host program uses, starting at {@link dev.mipscope.api.Mipscope}. This package alone is offered to other
 * programs, and what is in it keeps working in later releases. It is the contract alone: Mipscope
 * implements it elsewhere.
 */
@NullMarked
package dev.mipscope.api;

import org.jspecify.annotations.NullMarked;
