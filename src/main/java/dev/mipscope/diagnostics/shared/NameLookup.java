package dev.mipscope.diagnostics.shared;

import dev.mipscope.base.NameTable;
import dev.mipscope.base.Suggestions;
import dev.mipscope.config.ini.Glob;
import dev.mipscope.console.command.CommandException;
import dev.mipscope.console.command.Param;
import dev.mipscope.diagnostics.host.Picking;
import dev.mipscope.diagnostics.host.SceneIds;
import dev.mipscope.streaming.ManagedTexture;
import dev.mipscope.streaming.PlacedObject;
import dev.mipscope.streaming.TextureInventory;
import dev.mipscope.texture.image.ImageKind;
import java.util.Collection;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Finds the textures or objects that a typed name means: the exact name or, failing that, a glob or a substring. */
public final class NameLookup {
    /** The full names that a typed name matches, which are all of one kind. */
    public record Match(Kind kind, List<String> names) {
        public enum Kind {
            OBJECT,
            TEXTURE,
            MATERIAL
        }
    }

    private static final int MOST_NAMES_LISTED = 8;

    /** The end of an object's name, such as {@code #2}, that tells the primitives of one scene node apart. */
    private static final Pattern PRIMITIVE_SUFFIX = Pattern.compile("#\\d+$");

    private static final Pattern IMAGE_FILE =
            Pattern.compile("(?i)(?:.*[/\\\\])?(.+)\\.(?:" + String.join("|", ImageKind.EXTENSIONS) + ")");

    private final NameTable<ManagedTexture> textures;
    private final NameTable<PlacedObject> objects;
    private final Supplier<SceneIds> scene;

    public NameLookup(TextureInventory inventory, Supplier<SceneIds> scene) {
        this.textures = inventory.textures();
        this.objects = inventory.objects().table();
        this.scene = scene;
    }

    /** Returns the names of objects that a typed name means. A node's name means all its primitives. */
    public static List<String> objectNames(Collection<String> names, String typed) throws CommandException {
        return requireMatch(matchingObjects(names, typed), names, typed, "object", "ListObjects");
    }

    /** Returns the labels of GPU resources that a typed name means. A mesh has the name of its first object. */
    public static List<String> resourceNames(Collection<String> labels, String typed, String noun)
            throws CommandException {
        return requireMatch(matchingObjects(labels, typed), labels, typed, noun, "ListResources");
    }

    /** Returns the names of materials that a typed name means. */
    public static List<String> materialNames(Collection<String> names, String typed) throws CommandException {
        List<String> exact = filter(names, typed::equalsIgnoreCase);
        return requireMatch(
                exact.isEmpty() ? byGlobOrPart(names, typed) : exact, names, typed, "material", "ListMaterials");
    }

    /** Returns the names of the textures that the matching materials use. */
    public Set<String> texturesOfMaterial(String typed) throws CommandException {
        Set<String> materials = Set.copyOf(materialNames(materials(), typed));
        return uses().filter(use -> materials.contains(use.material()))
                .map(use -> use.texture().name())
                .collect(Collectors.toSet());
    }

    public Param materialParam() {
        return Param.word("MATERIAL", "A material's name, or else any part of names or a glob")
                .completing(this::materials);
    }

    /** Returns the name of every material that has a texture. Any thread may ask. */
    public List<String> materials() {
        return uses().map(PlacedObject.Use::material).distinct().toList();
    }

    private Stream<PlacedObject.Use> uses() {
        return objects.all().stream().flatMap(object -> object.uses().stream());
    }

    public Param textureParam() {
        return Param.word("NAME", "A texture's name, or else any part of names or a glob")
                .completing(textures::names);
    }

    public Param objectParam() {
        return Param.word("GLOB", "An object's or a node's name, or else any part of names or a glob")
                .completing(objects::names);
    }

    /** Returns {@code otherWords}, the scene's ids and the objects' names, for completion. Any thread may ask. */
    public List<String> idsAndObjects(String... otherWords) {
        return Stream.of(List.of(otherWords), scene.get().ids(), objects.names())
                .flatMap(Collection::stream)
                .distinct()
                .toList();
    }

    /** Returns the scene's ids and the names of objects and textures, for completion. Any thread may ask. */
    public List<String> idsAndTextures() {
        return Stream.of(scene.get().ids(), objects.names(), textures.names())
                .flatMap(Collection::stream)
                .distinct()
                .toList();
    }

    /**
     * Returns the matching textures in order of name, or throws if there are none. A texture's file name, as people
     * copy it from a folder, works too.
     */
    public List<ManagedTexture> textures(String typed) throws CommandException {
        return lookUp(
                textures, requireMatch(matchingTextures(typed), textures.names(), typed, "texture", "ListTextures"));
    }

    /**
     * Returns the textures that a name means or, without a name, those of the clicked surface or under the crosshair.
     */
    public List<ManagedTexture> texturesOrPick(Optional<String> typed, Picking picking) throws CommandException {
        if (typed.isPresent()) {
            return textures(typed.get());
        }
        List<ManagedTexture> picked = texturesNamed(picking.surfacesAt(Optional.empty()).stream()
                .flatMap(surface -> surface.textures().stream())
                .toList());
        if (picked.isEmpty()) {
            throw new CommandException(
                    (picking.hasPick() ? "The clicked surface has no texture." : "No texture is under the crosshair.")
                            + " Click a textured surface, or name a texture.");
        }
        return picked;
    }

    /**
     * Returns what a name means among these objects, the textures and these materials. Whole names win, in that order.
     * Then come parts of the names of textures, of objects and of materials.
     */
    public Match match(List<String> objectNames, List<String> materialNames, String typed) throws CommandException {
        List<Match> inOrder = List.of(
                new Match(Match.Kind.OBJECT, byObjectOrNodeName(objectNames, typed)),
                new Match(Match.Kind.TEXTURE, filter(textures.names(), typed::equalsIgnoreCase)),
                new Match(Match.Kind.MATERIAL, filter(materialNames, typed::equalsIgnoreCase)),
                new Match(Match.Kind.TEXTURE, matchingTextures(typed)),
                new Match(Match.Kind.OBJECT, matchingObjects(objectNames, typed)),
                new Match(Match.Kind.MATERIAL, byGlobOrPart(materialNames, typed)));
        List<Match> found =
                inOrder.stream().filter(match -> !match.names().isEmpty()).toList();
        List<String> all = Stream.of(objectNames, textures.names(), materialNames)
                .flatMap(Collection::stream)
                .distinct()
                .toList();
        return requireMatch(
                        found,
                        all,
                        typed,
                        "bookmark, object, texture or material",
                        "Bookmark, ListObjects, ListTextures or ListMaterials")
                .get(0);
    }

    public List<ManagedTexture> texturesNamed(List<String> exactNames) {
        return lookUp(textures, exactNames.stream().distinct().toList());
    }

    /** Returns the matching objects in order of name, or throws if there are none. */
    public List<PlacedObject> objects(String typed) throws CommandException {
        return objects(typed, objects::names);
    }

    private List<PlacedObject> objects(String typed, Supplier<Collection<String>> valid) throws CommandException {
        if (byObjectOrNodeName(objects.names(), typed).isEmpty()
                && !scene.get().texturesOf(typed).isEmpty()
                && scene.get().objectsOf(typed).isEmpty()) {
            throw new CommandException(typed + " is an effect or a spawned decal, which the streamer does not track:"
                    + " its textures want every mip while it is drawn.");
        }
        return lookUp(
                objects,
                requireMatch(matchingObjects(objects.names(), typed), valid.get(), typed, "object", "ListObjects"));
    }

    /**
     * Returns the objects of the level or the spawned thing with this id, or else the objects that the name matches.
     *
     * @param otherValidWords words that the command also accepts here, which the error message then offers too
     */
    public List<PlacedObject> levelOrObjects(String typed, String... otherValidWords) throws CommandException {
        List<String> ofId = scene.get().objectsOf(typed);
        List<PlacedObject> level = ofId.isEmpty() ? inLevel(typed) : lookUp(objects, ofId);
        return level.isEmpty() ? objects(typed, () -> idsAndObjects(otherValidWords)) : level;
    }

    /**
     * Returns the textures that a name means. Exact names win, in this order: a level's or a spawned thing's, an
     * object's, a texture's. Then come parts of names.
     */
    public List<ManagedTexture> texturesOfIdOrName(String typed) throws CommandException {
        List<ManagedTexture> found = texturesNamed(scene.get().texturesOf(typed));
        if (found.isEmpty()) {
            found = texturesOf(inLevel(typed));
        }
        if (found.isEmpty()) {
            found = texturesOf(lookUp(objects, byObjectOrNodeName(objects.names(), typed)));
        }
        if (found.isEmpty()) {
            found = lookUp(textures, matchingTextures(typed));
        }
        if (found.isEmpty()) {
            found = texturesOf(lookUp(objects, matchingObjects(objects.names(), typed)));
        }
        return requireMatch(
                found, idsAndTextures(), typed, "level, textured object or texture", "ListObjects or ListTextures");
    }

    private List<PlacedObject> inLevel(String id) {
        return objects.all().stream()
                .filter(object -> !id.isEmpty() && object.level().equalsIgnoreCase(id))
                .toList();
    }

    private List<String> matchingTextures(String typed) {
        Optional<ManagedTexture> exact = textures.named(typed);
        List<String> found = exact.isPresent() ? List.of(exact.get().name()) : byGlobOrPart(textures.names(), typed);
        if (!found.isEmpty()) {
            return found;
        }
        String fileStem = IMAGE_FILE.matcher(typed).replaceFirst("$1");
        return textures.named(fileStem).map(ManagedTexture::name).stream().toList();
    }

    private static List<String> matchingObjects(Collection<String> names, String typed) {
        List<String> exact = byObjectOrNodeName(names, typed);
        if (!exact.isEmpty()) {
            return exact;
        } else if (!Glob.isPattern(typed)) {
            return byGlobOrPart(names, typed);
        }
        Glob glob = Glob.of(typed);
        return filter(names, name -> glob.matches(name) || glob.matches(nodeOf(name)));
    }

    private static List<String> byObjectOrNodeName(Collection<String> names, String typed) {
        return filter(
                names, name -> name.equalsIgnoreCase(typed) || nodeOf(name).equalsIgnoreCase(typed));
    }

    private static List<String> byGlobOrPart(Collection<String> names, String typed) {
        if (Glob.isPattern(typed)) {
            return filter(names, Glob.of(typed)::matches);
        }
        String part = typed.toLowerCase(Locale.ROOT);
        // An empty word, as from a script's unset variable, must not mean everything.
        return part.isEmpty()
                ? List.of()
                : filter(names, name -> name.toLowerCase(Locale.ROOT).contains(part));
    }

    private static List<String> filter(Collection<String> names, Predicate<String> test) {
        return names.stream().filter(test).toList();
    }

    private static String nodeOf(String objectName) {
        return PRIMITIVE_SUFFIX.matcher(objectName).replaceFirst("");
    }

    private static List<ManagedTexture> texturesOf(List<PlacedObject> found) {
        return found.stream()
                .flatMap(object -> object.uses().stream())
                .map(PlacedObject.Use::texture)
                .distinct()
                .toList();
    }

    private static <T> List<T> lookUp(NameTable<T> table, List<String> names) {
        return names.stream().flatMap(name -> table.named(name).stream()).toList();
    }

    /**
     * Returns what was found or, if that is nothing, throws with the valid names or with the command that lists them.
     */
    private static <T> List<T> requireMatch(
            List<T> found, Collection<String> names, String typed, String noun, String listCommand)
            throws CommandException {
        if (found.isEmpty()) {
            String valid = names.isEmpty() || names.size() > MOST_NAMES_LISTED
                    ? listCommand + " shows them all."
                    : "The names are: " + String.join(", ", names) + ".";
            throw new CommandException(
                    "No " + noun + " matches \"" + typed + "\"." + Suggestions.didYouMean(typed, names) + " " + valid);
        }
        return found;
    }
}
