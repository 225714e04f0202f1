package dev.mipscope.config.layers;

import static dev.mipscope.config.Settings.POOL_SIZE;
import static dev.mipscope.config.layers.SaveDetector.STEADY_POLLS;
import static dev.mipscope.config.layers.SaveDetector.STEADY_POLLS_WHEN_BLANK;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.mipscope.config.IniFixture;
import dev.mipscope.config.ini.ConfigException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.FileTime;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

class WatchingTest extends IniFixture {
    private static final String SECTION = "[TextureStreaming]";
    private static final ConfigChange TO_96 = new ConfigChange("PoolSize", "80", "96");

    private Path file;
    private ConfigStack stack;
    private SaveDetector detector;

    @BeforeEach
    void start() throws Exception {
        file = write("my.ini", SECTION, "PoolSize=80");
        stack = load(file);
        detector = new SaveDetector(stack.files(), stack.reading());
    }

    private List<ConfigChange> look(int times) throws ConfigException {
        List<ConfigChange> changes = new ArrayList<>();
        for (int i = 0; i < times; i++) {
            for (IniFiles.Reading reading : detector.poll().stream().toList()) {
                changes.addAll(stack.apply(reading));
            }
        }
        return changes;
    }

    @Test
    void aSaveThatKeepsTheSizeAndTimeIsNoticed() throws Exception {
        FileTime time = Files.getLastModifiedTime(file);
        Files.setLastModifiedTime(write("my.ini", SECTION, "PoolSize=96"), time);
        assertThat(look(STEADY_POLLS)).containsExactly(TO_96);
    }

    @Test
    void aSaveInSeveralStepsIsAppliedOnlyWhenWhole() throws Exception {
        Files.delete(file);
        assertThat(look(STEADY_POLLS + 1)).isEmpty();
        write("my.ini");
        assertThat(look(STEADY_POLLS + 1)).isEmpty();
        write("my.ini", SECTION, "PoolSize=9");
        assertThat(look(1)).isEmpty();
        write("my.ini", SECTION, "PoolSize=96");
        assertThat(look(STEADY_POLLS)).containsExactly(TO_96);
    }

    @Test
    void aFileThatStaysMissingIsReportedOnce() throws Exception {
        Files.delete(file);
        assertThatThrownBy(() -> look(STEADY_POLLS_WHEN_BLANK)).hasMessageContaining("no such file");
        assertThat(look(2 * STEADY_POLLS_WHEN_BLANK)).isEmpty();
        assertThat(stack.current().get(POOL_SIZE)).isEqualTo(80);
    }

    @Test
    void aParentIsWatchedEvenBeforeItExists() throws Exception {
        write("my.ini", SECTION, "PoolSize=80", "[Configuration]", "BasedOn=base.ini");
        assertThat(look(STEADY_POLLS)).isEmpty();
        write("base.ini", SECTION, "MemoryMargin=7");
        assertThat(look(STEADY_POLLS)).containsExactly(new ConfigChange("MemoryMargin", "4", "7"));
    }

    @Test
    void aReadingOvertakenByAReloadIsDropped() throws Exception {
        IniFiles.Reading stale = stack.files().read();
        write("my.ini", SECTION, "PoolSize=96");
        stack.reload();
        assertThat(stack.apply(stale)).isEmpty();
    }

    @Test
    @Timeout(60)
    void theWatchersThreadDeliversAFileRenamedIntoPlace() throws Exception {
        try (ConfigWatcher watcher = new ConfigWatcher(stack)) {
            Files.move(write("new.tmp", SECTION, "PoolSize=96"), file, StandardCopyOption.REPLACE_EXISTING);
            List<ConfigChange> changes = watcher.poll();
            while (changes.isEmpty()) {
                Thread.sleep(10);
                changes = watcher.poll();
            }
            assertThat(changes).containsExactly(TO_96);
            assertThat(watcher.poll()).isEmpty();
        }
    }
}
