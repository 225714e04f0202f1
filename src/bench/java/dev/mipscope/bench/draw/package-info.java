/** What drawing many small meshes costs the processor, from the arena and in two plainer ways, and what each
 * feature beyond OpenGL 3.3 gains. */
package dev.mipscope.bench.draw;
