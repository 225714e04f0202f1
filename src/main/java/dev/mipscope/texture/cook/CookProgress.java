package dev.mipscope.texture.cook;

/** Receives cooking progress on the thread that asked for the cooking. It is not called if nothing needs cooking. */
@FunctionalInterface
public interface CookProgress {
    /** Called with 0 before the first image, and again after each, whether it succeeded or not. */
    void update(int done, int total);
}
