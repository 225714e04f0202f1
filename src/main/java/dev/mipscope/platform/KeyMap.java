package dev.mipscope.platform;

import static org.lwjgl.glfw.GLFW.*;

import org.jspecify.annotations.Nullable;

/** Maps GLFW's key codes, which name positions on a US keyboard, to keys. */
final class KeyMap {
    private KeyMap() {}

    /**
     * Returns the key by its label in the current layout. A non-Latin layout keeps the US positions, as is usual for
     * shortcuts.
     *
     * @param printed the key's label in lower case, or null for a key that types nothing
     */
    static @Nullable Key byLayout(int code, @Nullable String printed) {
        boolean isLetterPosition = code >= GLFW_KEY_A && code <= GLFW_KEY_Z;
        if (printed == null || printed.length() != 1 || code == GLFW_KEY_GRAVE_ACCENT) {
            return byPosition(code);
        }
        char character = printed.charAt(0);
        if (character >= 'a' && character <= 'z') {
            return byPosition(GLFW_KEY_A + character - 'a');
        }
        return isLetterPosition && !Character.isLetter(character) ? null : byPosition(code);
    }

    static @Nullable Key byPosition(int code) {
        return switch (code) {
            case GLFW_KEY_A -> Key.A;
            case GLFW_KEY_C -> Key.C;
            case GLFW_KEY_D -> Key.D;
            case GLFW_KEY_E -> Key.E;
            case GLFW_KEY_K -> Key.K;
            case GLFW_KEY_L -> Key.L;
            case GLFW_KEY_Q -> Key.Q;
            case GLFW_KEY_S -> Key.S;
            case GLFW_KEY_U -> Key.U;
            case GLFW_KEY_V -> Key.V;
            case GLFW_KEY_W -> Key.W;
            case GLFW_KEY_SPACE -> Key.SPACE;
            case GLFW_KEY_LEFT_SHIFT, GLFW_KEY_RIGHT_SHIFT -> Key.SHIFT;
            case GLFW_KEY_LEFT_CONTROL, GLFW_KEY_RIGHT_CONTROL -> Key.CONTROL;
            case GLFW_KEY_LEFT -> Key.LEFT;
            case GLFW_KEY_RIGHT -> Key.RIGHT;
            case GLFW_KEY_UP -> Key.UP;
            case GLFW_KEY_DOWN -> Key.DOWN;
            case GLFW_KEY_GRAVE_ACCENT -> Key.BACKQUOTE;
            case GLFW_KEY_ENTER, GLFW_KEY_KP_ENTER -> Key.ENTER;
            case GLFW_KEY_ESCAPE -> Key.ESCAPE;
            case GLFW_KEY_TAB -> Key.TAB;
            case GLFW_KEY_BACKSPACE -> Key.BACKSPACE;
            case GLFW_KEY_DELETE -> Key.DELETE;
            case GLFW_KEY_HOME -> Key.HOME;
            case GLFW_KEY_END -> Key.END;
            case GLFW_KEY_PAGE_UP -> Key.PAGE_UP;
            case GLFW_KEY_PAGE_DOWN -> Key.PAGE_DOWN;
            case GLFW_KEY_INSERT -> Key.INSERT;
            default -> null;
        };
    }
}
