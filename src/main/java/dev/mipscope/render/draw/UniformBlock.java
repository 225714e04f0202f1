package dev.mipscope.render.draw;

import dev.mipscope.gpu.command.CommandList;

/** The shaders' uniform blocks and their bindings. */
public enum UniformBlock {
    FRAME(0),
    MATERIAL(1),
    OBJECT(2),
    LOD(3),
    TINT(4);

    /** This array is large enough to fill any block except {@link #OBJECT}. */
    private static final float[] ZEROS = new float[256];

    final int binding;

    UniformBlock(int binding) {
        this.binding = binding;
    }

    public void bind(float[] values, CommandList commands) {
        commands.setConstants(binding, values);
    }

    /** Binds zeros to a block that a shader declares but does not read, because a draw with it unbound is undefined. */
    public void bindUnread(CommandList commands) {
        bind(ZEROS, commands);
    }
}
