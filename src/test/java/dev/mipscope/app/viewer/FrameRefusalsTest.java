package dev.mipscope.app.viewer;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.mipscope.gpu.device.OutOfDeviceMemoryException;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class FrameRefusalsTest {
    @Test
    void onlyTheFirstFrameIsFatalAndEachLaterSpellIsOneWarning() throws Exception {
        List<String> warnings = new ArrayList<>();
        FrameRefusals refusals = new FrameRefusals(warnings::add);
        OutOfDeviceMemoryException refusal = new OutOfDeviceMemoryException("far shadows", 1);
        assertThatThrownBy(() -> refusals.refused(refusal)).isSameAs(refusal);

        for (int spell = 0; spell < 2; spell++) {
            refusals.drawn();
            refusals.refused(refusal);
            refusals.refused(refusal);
        }

        assertThat(warnings).hasSize(2).allMatch(warning -> warning.contains("far shadows"));
    }
}
