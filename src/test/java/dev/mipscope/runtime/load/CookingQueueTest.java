package dev.mipscope.runtime.load;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.mipscope.api.StreamedTexture;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;

class CookingQueueTest {
    @Test
    void anUnexpectedExceptionFailsItsBatchAndIsNotHidden() {
        try (CookingQueue queue = new CookingQueue()) {
            RuntimeException unexpected = new IllegalStateException("unexpected");
            CompletableFuture<List<StreamedTexture>> failed = queue.submit(List::of, images -> {
                throw unexpected;
            });
            CompletableFuture<List<StreamedTexture>> next = queue.submit(List::of, images -> List.of());

            assertThatThrownBy(() -> queue.handOver(true)).isSameAs(unexpected);
            queue.handOver(true);

            assertThat(failed).isCompletedExceptionally();
            assertThat(next).isCompletedWithValue(List.of());
        }
    }
}
