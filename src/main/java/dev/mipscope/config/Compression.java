package dev.mipscope.config;

/** Whether cooked images are block-compressed. */
public enum Compression {
    BC,
    NONE
}
