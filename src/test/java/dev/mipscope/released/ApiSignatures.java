package dev.mipscope.released;

import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import java.lang.reflect.Constructor;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;

/**
 * Lists all that a host can link against in {@code dev.mipscope.api}, one line each. Run it on a release's jar to make that
 * release's {@code api.txt}.
 */
final class ApiSignatures {
    private static final String API = "dev.mipscope.api";

    private ApiSignatures() {}

    public static void main(String[] args) {
        list().forEach(System.out::println);
    }

    static List<String> list() {
        return new ClassFileImporter()
                .withImportOption(ImportOption.Predefined.DO_NOT_INCLUDE_TESTS).importPackages(API).stream()
                        .filter(type -> type.getPackageName().equals(API))
                        .map(JavaClass::reflect)
                        .filter(type -> Modifier.isPublic(type.getModifiers()))
                        .flatMap(ApiSignatures::of)
                        .map(line -> line.replace(API + ".", "").replace("java.lang.", ""))
                        .sorted()
                        .toList();
    }

    private static Stream<String> of(Class<?> type) {
        Stream<String> parents = Stream.concat(
                        Stream.ofNullable(type.getGenericSuperclass()), Arrays.stream(type.getGenericInterfaces()))
                .map(parent -> type.getName() + " is a " + parent.getTypeName());
        return Stream.of(
                        Stream.of(type.toGenericString()),
                        parents,
                        Arrays.stream(type.getConstructors()).map(Constructor::toGenericString),
                        Arrays.stream(type.getFields()).map(Field::toGenericString),
                        Arrays.stream(type.getDeclaredMethods())
                                .filter(method -> Modifier.isPublic(method.getModifiers()) && !method.isSynthetic())
                                .map(Method::toGenericString))
                .flatMap(lines -> lines);
    }
}
