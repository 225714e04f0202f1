/** The rows that show Khronos's Sponza: launch, texture memory, frame time, throughput, measuring, compression and the
 * engines' adapters. */
package dev.mipscope.bench.sponza;
