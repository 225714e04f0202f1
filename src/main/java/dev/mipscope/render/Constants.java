package dev.mipscope.render;

import dev.mipscope.gpu.CommandList;

/** The shaders' uniform blocks and their bindings. */
enum Constants {
    FRAME(0),
    MATERIAL(1),
    OBJECT(2),
    READING(3),
    TINT(4);

    /** This is larger than every block except {@link #OBJECT}. */
    private static final float[] ZEROS = new float[128];

    final int binding;

    Constants(int binding) {
        this.binding = binding;
    }

    void bind(float[] values, CommandList commands) {
        commands.setConstants(binding, values);
    }

    /** Binds zeros to a block that a shader declares but does not read, because a draw with it unbound is undefined. */
    void bindUnread(CommandList commands) {
        bind(ZEROS, commands);
    }
}
