package dev.mipscope.testing;

import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;
import java.lang.reflect.Field;
import org.junit.jupiter.api.extension.BeforeEachCallback;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.extension.ExtensionContext;
import org.junit.platform.commons.support.AnnotationSupport;

/**
 * Marks a {@code Path} field, as {@code @TempDir} does, that is an empty folder at the start of each test. It is the
 * working folder of the {@link SharedJvm}, so an {@link AppRun} in it starts no JVM.
 */
@Target(ElementType.FIELD)
@Retention(RetentionPolicy.RUNTIME)
@ExtendWith(WorkingFolder.Injector.class)
public @interface WorkingFolder {
    /** Empties the folder and fills in the marked fields. */
    final class Injector implements BeforeEachCallback {
        @Override
        public void beforeEach(ExtensionContext context) throws Exception {
            SharedJvm.emptyFolder();
            for (Object test : context.getRequiredTestInstances().getAllInstances()) {
                for (Field field : AnnotationSupport.findAnnotatedFields(test.getClass(), WorkingFolder.class)) {
                    field.setAccessible(true);
                    field.set(test, SharedJvm.FOLDER);
                }
            }
        }
    }
}
