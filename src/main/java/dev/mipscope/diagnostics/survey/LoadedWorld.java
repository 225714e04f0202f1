package dev.mipscope.diagnostics.survey;

import dev.mipscope.streaming.journal.Force;
import dev.mipscope.streaming.journal.JournalEntry;
import java.util.BitSet;
import java.util.List;

/**
 * The textures and objects that are loaded while the eye is in one part of a scene. A scene has several if its levels
 * load on the way. Instances are compared by identity.
 */
public final class LoadedWorld {
    private final List<Integer> textures;
    private final List<JournalEntry.ObjectSet> objects;
    private final BitSet forced = new BitSet();

    /** Both lists name textures by {@link SurveyedTexture#id}. */
    public LoadedWorld(List<Integer> textures, List<JournalEntry.ObjectSet> objects) {
        this.textures = List.copyOf(textures);
        this.objects = List.copyOf(objects);
        for (JournalEntry.ObjectSet object : objects) {
            for (int use = 0; object.forced() && use < object.placement().uses(); use++) {
                forced.set(object.placement().texture(use));
            }
        }
    }

    public List<Integer> textures() {
        return textures;
    }

    public List<JournalEntry.ObjectSet> objects() {
        return objects;
    }

    /** Returns FORCED if one of the objects forces a texture's mips to be resident, and otherwise NONE. */
    public Force forceOf(int texture) {
        return forced.get(texture) ? Force.FORCED : Force.NONE;
    }
}
