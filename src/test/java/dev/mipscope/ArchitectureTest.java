package dev.mipscope;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;
import static java.util.Map.entry;
import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.Dependency;
import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.domain.JavaMember;
import com.tngtech.archunit.core.domain.JavaModifier;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class ArchitectureTest {
    private static final String BASE = "dev.mipscope.";
    private static final String API = "dev.mipscope.api";
    private static final int MOST_CLASSES_IN_A_PACKAGE = 25;
    private static final String BELOW_DIAGNOSTICS = "config console memory texture gpu streaming overlay";

    /** What each part may use, besides {@code base} and {@code api}. A sub-package that is not listed belongs to its parent. */
    private static final Map<String, String> MAY_USE = Map.ofEntries(
            entry("base", ""),
            entry("api", ""),
            entry("memory", ""),
            entry("config", ""),
            entry("texture", "config"),
            entry("console", ""),
            entry("gpu", "config memory texture"),
            entry("gpu.gl", "config memory texture gpu"),
            entry("gpu.none", "config memory texture gpu"),
            entry("streaming", "config memory texture gpu streaming.measure"),
            entry("streaming.measure", "streaming"),
            entry("feedback", "config gpu gpu.gl streaming streaming.measure"),
            entry("overlay", "console gpu"),
            entry("diagnostics", BELOW_DIAGNOSTICS + " streaming.measure"),
            entry("runtime.load", "config texture streaming"),
            entry(
                    "runtime",
                    BELOW_DIAGNOSTICS + " diagnostics feedback streaming.measure gpu.gl gpu.none runtime.load"),
            entry("platform", "config"),
            entry("scene", "config texture"),
            entry("render", "config gpu streaming.measure feedback scene"),
            entry(
                    "app",
                    BELOW_DIAGNOSTICS
                            + " diagnostics feedback streaming.measure gpu.gl gpu.none runtime platform scene render"));

    private static final JavaClasses CLASSES = new ClassFileImporter()
            .withImportOption(location -> !location.contains("/test-classes/"))
            .importPackages("dev.mipscope");

    private static String partOf(JavaClass type) {
        return MAY_USE.keySet().stream()
                .filter(part -> type.getName().startsWith(BASE + part + "."))
                .max(Comparator.comparingInt(String::length))
                .orElseThrow(() -> new AssertionError(type.getName() + " is in no known part"));
    }

    private static boolean isAllowed(Dependency dependency) {
        JavaClass target = dependency.getTargetClass().getBaseComponentType();
        if (!target.getName().startsWith(BASE)) {
            return true;
        }
        String from = partOf(dependency.getOriginClass());
        String to = partOf(target);
        return from.equals(to)
                || to.equals("base")
                || (to.equals("api") && !from.equals("base"))
                || List.of(MAY_USE.get(from).split(" ", -1)).contains(to);
    }

    private static boolean isVisible(Set<JavaModifier> modifiers) {
        return modifiers.contains(JavaModifier.PUBLIC) || modifiers.contains(JavaModifier.PROTECTED);
    }

    @Test
    void eachPartUsesOnlyThoseBelowIt() {
        assertThat(CLASSES.stream().map(ArchitectureTest::partOf).distinct())
                .containsExactlyInAnyOrderElementsOf(MAY_USE.keySet());
        assertThat(CLASSES.stream()
                        .flatMap(type -> type.getDirectDependenciesFromSelf().stream())
                        .filter(dependency -> !isAllowed(dependency))
                        .map(Dependency::getDescription))
                .isEmpty();
    }

    @Test
    void noPackagesFormACycleAtAnyDepth() {
        slices().matching(BASE + "(**)").should().beFreeOfCycles().check(CLASSES);
    }

    @Test
    void everyFolderCanBeReadAtAGlance() {
        // The API is promised as one package, and so cannot be split.
        assertThat(topLevelClasses()
                        .filter(type -> !type.getPackageName().equals(API))
                        .collect(groupingBy(JavaClass::getPackageName, counting())))
                .allSatisfy((name, count) -> assertThat(count).as(name).isLessThanOrEqualTo(MOST_CLASSES_IN_A_PACKAGE));
    }

    @Test
    void noTwoClassesShareAName() {
        assertThat(topLevelClasses().map(JavaClass::getSimpleName)).doesNotHaveDuplicates();
    }

    private static Stream<JavaClass> topLevelClasses() {
        return CLASSES.stream()
                .filter(type -> !type.getName().contains("$") && !type.getName().endsWith("package-info"));
    }

    @Test
    void onlyTheGlDeviceCallsOpenGl() {
        noClasses()
                .that()
                .resideOutsideOfPackage(BASE + "gpu.gl..")
                .should()
                .dependOnClassesThat()
                .resideInAPackage("org.lwjgl.opengl..")
                .check(CLASSES);
    }

    @Test
    void onlyThePlatformCallsGlfwAndEgl() {
        noClasses()
                .that()
                .resideOutsideOfPackage(BASE + "platform..")
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage("org.lwjgl.glfw..", "org.lwjgl.egl..")
                .check(CLASSES);
    }

    /** Any other class has only the file that a command's declared parameter gives it, and so cannot avoid the rule. */
    @Test
    void onlyTheOwnersOfMipscopesOwnFilesWriteWithoutAnOutputParameter() {
        Pattern writes = Pattern.compile(String.join(
                "|",
                "java.nio.file.Files.(write|newOutputStream|newBufferedWriter|newByteChannel|move|copy|delete|create).*",
                "java.io.(FileOutputStream|FileWriter|RandomAccessFile)..init.\\(java.(io.File|lang.String)[,)].*",
                "java.io.Print(Writer|Stream)..init.\\(java.(io.File|lang.String)[,)].*",
                "java.io.File.(delete|renameTo|createNewFile).*",
                "javax.imageio.ImageIO.write.*java.io.File.*",
                "dev.mipscope.base.WholeFiles.(write|replace|delete).*",
                "dev.mipscope.base.FileGuard.output.*",
                "dev.mipscope.streaming.trace.TraceWriter.create\\(java.nio.file.Path.*"));

        assertThat(CLASSES.stream()
                        .filter(type -> !partOf(type).equals("base"))
                        .flatMap(type -> type.getCodeUnitAccessesFromSelf().stream())
                        .filter(call ->
                                writes.matcher(call.getTarget().getFullName()).matches())
                        .map(call -> call.getOriginOwner().getName().replaceAll(".*\\.|\\$.*", ""))
                        .distinct())
                .containsExactlyInAnyOrder(
                        // Output parameters, and --write-ini.
                        "Param",
                        "Main",
                        // A pack, whose files are named after their content.
                        "PackWriter",
                        // The cache, the demo world and the history.
                        "TextureCache",
                        "CacheEntry",
                        "SourceHashCache",
                        "GeneratedFolder",
                        "History",
                        "BookmarkFile",
                        // Scratch files in a temporary folder.
                        "ScratchFolder",
                        "TraceSource",
                        "TraceWriter",
                        "TraceCutSearch");
    }

    @Test
    void thePublicApiExposesOnlyItselfAndTheJdk() {
        List<JavaClass> exposed = CLASSES.stream()
                .filter(type -> type.getPackageName().equals(API) && isVisible(type.getModifiers()))
                .flatMap(ArchitectureTest::exposedBy)
                .map(JavaClass::getBaseComponentType)
                .filter(type -> !type.isPrimitive() && !type.getName().startsWith("java."))
                .toList();

        assertThat(exposed).isNotEmpty().allSatisfy(type -> {
            assertThat(type.getPackageName()).as(type.getName()).isEqualTo(API);
            assertThat(type.getModifiers()).as(type.getName()).contains(JavaModifier.PUBLIC);
        });
    }

    private static Stream<JavaClass> exposedBy(JavaClass type) {
        Stream<JavaClass> parents = Stream.concat(type.getSuperclass().stream(), type.getInterfaces().stream())
                .flatMap(parent -> parent.getAllInvolvedRawTypes().stream());
        List<JavaMember> members = type.getMembers().stream()
                .filter(member -> isVisible(member.getModifiers()))
                .toList();
        Stream<JavaClass> thrown = type.getCodeUnits().stream()
                .filter(members::contains)
                .flatMap(unit -> unit.getExceptionTypes().stream());
        return Stream.of(parents, thrown, members.stream().flatMap(member -> member.getAllInvolvedRawTypes().stream()))
                .flatMap(types -> types);
    }

    /** Read from the source, as an incremental build may leave the class of a package-info out. */
    @Test
    void everyPackageSaysWhatItIsForAndIsNullMarked() throws IOException {
        for (String name :
                CLASSES.stream().map(JavaClass::getPackageName).distinct().toList()) {
            Path info = Path.of("src/main/java", name.replace('.', '/'), "package-info.java");

            assertThat(Files.readString(info)).as("%s", info).startsWith("/**").contains("@NullMarked\npackage");
        }
    }
}
