package dev.mipscope.gpu.gl;

import static org.lwjgl.opengl.GL45C.*;

import java.util.ArrayList;
import java.util.List;

/** Caches a framebuffer for each pair of colour and depth targets. There are few, so a linear search is enough. */
final class Framebuffers {
    static final int NO_TEXTURE = 0;

    private record Entry(int color, int depth, int name) {}

    private final List<Entry> entries = new ArrayList<>();

    private int redirectedColor = NO_TEXTURE;
    private int redirectedFramebuffer;

    /** Redirects passes on a colour target to another framebuffer, until this is called with {@link #NO_TEXTURE}. */
    void redirect(int color, int framebuffer) {
        redirectedColor = color;
        redirectedFramebuffer = framebuffer;
    }

    int get(int color, int depth) {
        if (color == redirectedColor && color != NO_TEXTURE) {
            return redirectedFramebuffer;
        }
        for (int i = 0; i < entries.size(); i++) {
            Entry entry = entries.get(i);
            if (entry.color() == color && entry.depth() == depth) {
                return entry.name();
            }
        }
        int name = create(color, depth);
        DebugOutput.label(GL_FRAMEBUFFER, name, glGetObjectLabel(GL_TEXTURE, color == NO_TEXTURE ? depth : color));
        entries.add(new Entry(color, depth, name));
        return name;
    }

    /** Deletes the framebuffers that hold a texture, which would otherwise keep its storage alive. */
    void forget(int texture) {
        for (int i = entries.size() - 1; i >= 0; i--) {
            if (entries.get(i).color() == texture || entries.get(i).depth() == texture) {
                glDeleteFramebuffers(entries.remove(i).name());
            }
        }
    }

    private static int create(int color, int depth) {
        int name = glCreateFramebuffers();
        if (color == NO_TEXTURE) {
            glNamedFramebufferDrawBuffer(name, GL_NONE);
            glNamedFramebufferReadBuffer(name, GL_NONE);
        } else {
            glNamedFramebufferTexture(name, GL_COLOR_ATTACHMENT0, color, 0);
        }
        if (depth != NO_TEXTURE) {
            glNamedFramebufferTexture(name, GL_DEPTH_ATTACHMENT, depth, 0);
        }
        int status = glCheckNamedFramebufferStatus(name, GL_DRAW_FRAMEBUFFER);
        if (status != GL_FRAMEBUFFER_COMPLETE) {
            glDeleteFramebuffers(name);
            throw new IllegalStateException("targets do not go together: status=0x" + Integer.toHexString(status));
        }
        return name;
    }
}
