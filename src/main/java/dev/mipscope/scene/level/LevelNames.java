package dev.mipscope.scene.level;

import dev.mipscope.api.TextureKind;
import dev.mipscope.api.TextureRequest;
import dev.mipscope.scene.load.SceneLoader;
import dev.mipscope.scene.model.Model;
import dev.mipscope.scene.model.ModelDraft;
import dev.mipscope.scene.model.ModelOutline;
import dev.mipscope.scene.model.PathNames;
import dev.mipscope.scene.model.SceneException;
import dev.mipscope.scene.model.SceneExtras;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.IntFunction;
import java.util.stream.IntStream;

/**
 * Gives unique names to the textures and objects of the sub-levels, which are the levels that the first scene's file
 * lists. Names are given as if all of them were loaded in one fixed order, so a name does not depend on where the
 * camera has been. Any thread may use this class.
 */
final class LevelNames {
    /** The {@code repeat}th request for a name from one source, which is an image or a level. */
    private record NameRequest(Object source, String name, int repeat) {}

    /** The unique names of one kind of thing. */
    private static final class UniqueNames {
        private final Map<NameRequest, String> given = new HashMap<>();
        private final Set<String> taken = new TreeSet<>(String.CASE_INSENSITIVE_ORDER);
        private final Map<String, Integer> lastSuffixes = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);

        /**
         * Returns a unique name for each wanted one. The same requests from the same sources get the same names again.
         */
        synchronized List<String> name(List<String> wantedNames, IntFunction<Object> sourceAt) {
            Map<NameRequest, Integer> repeats = new HashMap<>();
            List<String> names = new ArrayList<>();
            for (String wanted : wantedNames) {
                Object source = sourceAt.apply(names.size());
                int repeat = repeats.merge(new NameRequest(source, wanted, 0), 1, Integer::sum);
                names.add(given.computeIfAbsent(new NameRequest(source, wanted, repeat), key -> take(wanted)));
            }
            return names;
        }

        private String take(String wanted) {
            String name = wanted;
            while (!taken.add(name)) {
                name = wanted + "_" + (lastSuffixes.merge(wanted, 1, Integer::sum) + 1);
            }
            return name;
        }
    }

    private final ModelOutline main;
    private final List<SceneExtras.SubLevel> order;

    /** The ids of the levels whose names have been reserved. */
    private final Set<String> outlinedIds = ConcurrentHashMap.newKeySet();

    private final UniqueNames textures = new UniqueNames();
    private final UniqueNames objects = new UniqueNames();

    LevelNames(Model first, List<SceneExtras.SubLevel> order) {
        main = new ModelOutline(first.requests(), namesOf(first.placements()), List.of());
        this.order = order;
    }

    /** Gives a level's draft its names, after reading the outlines of the levels before it. */
    ModelDraft apply(SceneExtras.SubLevel level, ModelDraft draft) {
        reserve(SceneExtras.MAIN_LEVEL, main);
        for (SceneExtras.SubLevel earlier : order.subList(0, order.indexOf(level))) {
            try {
                if (!outlinedIds.contains(earlier.id())) {
                    reserve(earlier.id(), SceneLoader.outline(earlier.file()));
                }
            } catch (SceneException e) {
                // The earlier level's fault is reported when that level is loaded.
            }
        }
        return new ModelDraft(withNames(draft.requests()), draft.files(), loaded -> {
            Model model = draft.finisher().finish(loaded);
            return model.withObjectNames(objects.name(namesOf(model.placements()), index -> level.id()));
        });
    }

    private void reserve(String id, ModelOutline outline) {
        if (!outlinedIds.contains(id)) {
            withNames(outline.textures());
            objects.name(outline.objectNames(), index -> id);
            outlinedIds.add(id);
        }
    }

    private List<TextureRequest> withNames(List<TextureRequest> requests) {
        List<Object> images = requests.stream().map(LevelNames::textureKey).toList();
        List<String> names =
                textures.name(requests.stream().map(TextureRequest::name).toList(), images::get);
        return IntStream.range(0, names.size())
                .mapToObj(i -> requests.get(i).withName(names.get(i)))
                .toList();
    }

    /** Returns a key that is equal for the requests of two levels that share a texture. */
    private static Object textureKey(TextureRequest request) {
        TextureKind kind = request.kind();
        boolean usesAlpha = kind == TextureKind.MASKED_COLOR || kind == TextureKind.BLENDED_COLOR;
        return List.of(PathNames.real(request.file()), usesAlpha ? TextureKind.COLOR : kind);
    }

    private static List<String> namesOf(List<Model.Placement> placements) {
        return placements.stream().map(Model.Placement::name).toList();
    }
}
