package dev.mipscope.scene.level;

import dev.mipscope.api.TextureKind;
import dev.mipscope.api.TextureRequest;
import dev.mipscope.scene.load.SceneLoader;
import dev.mipscope.scene.model.Model;
import dev.mipscope.scene.model.ModelDraft;
import dev.mipscope.scene.model.Outline;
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
 * Names the textures and objects of the levels that the first scene names, as if all were loaded in one fixed order. Where
 * the eye has been then has no part in a name. Any thread may use it.
 */
final class LevelNames {
    /** The {@code repeat}th wish for a name from one source, which is an image or a level. */
    private record Wish(Object source, String name, int repeat) {}

    /** The unique names of one kind of thing. */
    private static final class Register {
        private final Map<Wish, String> given = new HashMap<>();
        private final Set<String> taken = new TreeSet<>(String.CASE_INSENSITIVE_ORDER);
        private final Map<String, Integer> lastSuffixes = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);

        /**
         * Returns a unique name for each wished one. The same wishes from the same sources get the same names again.
         */
        synchronized List<String> name(List<String> wishes, IntFunction<Object> sourceAt) {
            Map<Wish, Integer> repeats = new HashMap<>();
            List<String> names = new ArrayList<>();
            for (String wish : wishes) {
                Object source = sourceAt.apply(names.size());
                int repeat = repeats.merge(new Wish(source, wish, 0), 1, Integer::sum);
                names.add(given.computeIfAbsent(new Wish(source, wish, repeat), key -> take(wish)));
            }
            return names;
        }

        private String take(String wish) {
            String name = wish;
            while (!taken.add(name)) {
                name = wish + "_" + (lastSuffixes.merge(wish, 1, Integer::sum) + 1);
            }
            return name;
        }
    }

    private final Outline main;
    private final List<SceneExtras.SubLevel> order;
    private final Set<String> outlinedIds = ConcurrentHashMap.newKeySet();
    private final Register textures = new Register();
    private final Register objects = new Register();

    LevelNames(Model first, List<SceneExtras.SubLevel> order) {
        main = new Outline(first.requests(), wishes(first.placements()), List.of());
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
                // That level says what is wrong with it when it is loaded itself.
            }
        }
        return new ModelDraft(named(draft.requests()), draft.files(), loaded -> {
            Model model = draft.finisher().finish(loaded);
            return model.withObjectNames(objects.name(wishes(model.placements()), index -> level.id()));
        });
    }

    private void reserve(String id, Outline outline) {
        if (!outlinedIds.contains(id)) {
            named(outline.textures());
            objects.name(outline.objectNames(), index -> id);
            outlinedIds.add(id);
        }
    }

    private List<TextureRequest> named(List<TextureRequest> requests) {
        List<Object> images = requests.stream().map(LevelNames::image).toList();
        List<String> names =
                textures.name(requests.stream().map(TextureRequest::name).toList(), images::get);
        return IntStream.range(0, names.size())
                .mapToObj(i -> requests.get(i).withName(names.get(i)))
                .toList();
    }

    /** Returns a key that is equal for the requests of two levels that share a texture. */
    private static Object image(TextureRequest request) {
        TextureKind kind = request.kind();
        boolean usesAlpha = kind == TextureKind.MASKED_COLOR || kind == TextureKind.BLENDED_COLOR;
        return List.of(PathNames.real(request.file()), usesAlpha ? TextureKind.COLOR : kind);
    }

    private static List<String> wishes(List<Model.Placement> placements) {
        return placements.stream().map(Model.Placement::name).toList();
    }
}
