package dev.mipscope.gpu.arena;

/** A range of the arena's block that is not free: it holds a mesh, or it waits for a fence. */
public record ArenaRange(int offsetBytes, int sizeBytes, boolean holdsMesh) {}
