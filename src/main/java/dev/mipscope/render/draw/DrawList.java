package dev.mipscope.render.draw;

import java.util.List;

/** Index ranges in drawing order. Any thread may read the list while the frame's thread waits. */
public interface DrawList {
    int size();

    Drawable drawable(int position);

    /** Returns the draw's first index, relative to its mesh's indices. */
    int firstIndex(int position);

    int indexCount(int position);

    /** Returns a live view of a list that draws each drawable's whole mesh. */
    static DrawList whole(List<Drawable> drawables) {
        return new DrawList() {
            @Override
            public int size() {
                return drawables.size();
            }

            @Override
            public Drawable drawable(int position) {
                return drawables.get(position);
            }

            @Override
            public int firstIndex(int position) {
                return 0;
            }

            @Override
            public int indexCount(int position) {
                return drawables.get(position).indexCount;
            }
        };
    }
}
