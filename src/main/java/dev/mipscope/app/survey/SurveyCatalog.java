package dev.mipscope.app.survey;

import dev.mipscope.diagnostics.survey.LoadedWorld;
import dev.mipscope.diagnostics.survey.SurveyedTexture;
import dev.mipscope.scene.World;
import dev.mipscope.scene.mesh.TextureSlot;
import dev.mipscope.scene.model.SceneObject;
import dev.mipscope.streaming.ManagedTexture;
import dev.mipscope.streaming.Streamer;
import dev.mipscope.streaming.TextureInventory;
import dev.mipscope.streaming.journal.JournalEntry;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.IntUnaryOperator;

/**
 * Numbers the textures that a survey meets, and notes what is loaded where. The streamer's own ids will not do, because
 * it uses them again when levels come and go.
 */
final class SurveyCatalog {
    private final Streamer streamer;
    private final TextureInventory inventory;
    private final Map<String, Integer> ids = new HashMap<>();
    private final List<SurveyedTexture> textures = new ArrayList<>();
    private final Map<List<String>, LoadedWorld> worlds = new HashMap<>();

    SurveyCatalog(Streamer streamer) {
        this.streamer = streamer;
        this.inventory = streamer.inventory();
    }

    List<SurveyedTexture> textures() {
        return Collections.unmodifiableList(textures);
    }

    int idOf(ManagedTexture texture) {
        return ids.computeIfAbsent(texture.name(), name -> {
            textures.add(new SurveyedTexture(textures.size(), name, texture.spec(), List.of()));
            return textures.size() - 1;
        });
    }

    /** Returns what the scene holds now, as the same object whenever the same levels are loaded. */
    LoadedWorld worldOf(World scene) {
        List<String> levels = scene.levels().stream()
                .filter(level -> level.content().isPresent())
                .map(level -> level.id() + " " + level.state())
                .sorted()
                .toList();
        return worlds.computeIfAbsent(levels, unused -> describe(scene));
    }

    private LoadedWorld describe(World scene) {
        List<Integer> loaded = inventory.textures().all().stream()
                .sorted(Comparator.comparingInt(texture -> texture.id))
                .map(this::idOf)
                .toList();
        noteUses(scene, loaded);
        IntUnaryOperator renumber =
                id -> idOf(Objects.requireNonNull(inventory.textures().get(id)));
        return new LoadedWorld(
                loaded,
                streamer.trackedObjects().stream()
                        .map(set -> new JournalEntry.ObjectSet(
                                set.object(),
                                set.placement().renumbered(renumber),
                                set.multiplier(),
                                set.forced(),
                                set.dynamic()))
                        .toList());
    }

    /** Adds the materials and slots of the scene's objects to those that are known to use the loaded textures. */
    private void noteUses(World scene, List<Integer> loaded) {
        Map<String, Set<SurveyedTexture.Use>> uses = new HashMap<>();
        for (SceneObject object : scene.objects()) {
            for (TextureSlot slot : object.material().slots()) {
                uses.computeIfAbsent(slot.texture().name(), unused -> new TreeSet<>(SurveyedTexture.Use.ORDER))
                        .add(new SurveyedTexture.Use(object.material().name(), slot.name()));
            }
        }
        for (int id : loaded) {
            SurveyedTexture known = textures.get(id);
            Set<SurveyedTexture.Use> all = uses.get(known.name());
            if (all != null) {
                all.addAll(known.uses());
                textures.set(id, new SurveyedTexture(id, known.name(), known.spec(), List.copyOf(all)));
            }
        }
    }
}
