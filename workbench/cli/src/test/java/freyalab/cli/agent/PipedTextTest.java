package freyalab.cli.agent;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import freyalab.support.Cancellation;
import freyalab.support.CancelledException;
import java.io.InputStream;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Semaphore;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

@Timeout(value = 60, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class PipedTextTest {
    private final Semaphore written = new Semaphore(0);
    private final Semaphore reads = new Semaphore(0);
    private final List<String> notes = new ArrayList<>();
    private final Cancellation cancellation = new Cancellation();
    private final PipedText piped = new PipedText(new SlowWriter());

    @AfterEach
    void endTheReader() {
        written.release(4);
    }

    @Test
    void aPipeThatStaysSilentIsLeftOutAndThatIsSaid() {
        assertThat(piped.allIfItBeginsWithin(Duration.ZERO, notes::add, cancellation))
                .isEmpty();
        assertThat(notes).singleElement().asString().contains("left out", "add - after the prompt");
    }

    @Test
    void aTextThatBeginsLateButInTimeIsRead() {
        new Thread(() -> {
                    reads.acquireUninterruptibly();
                    written.release(4);
                })
                .start();

        assertThat(piped.allIfItBeginsWithin(Duration.ofDays(1), notes::add, cancellation))
                .isEqualTo("doc");
        assertThat(notes).isEmpty();
    }

    @Test
    void aTextThatHasBegunIsNeverCut() {
        written.release();
        reads.acquireUninterruptibly(2);

        assertThat(piped.allIfItBeginsWithin(Duration.ZERO, waiting -> written.release(3), cancellation))
                .isEqualTo("doc");
    }

    @Test
    void cancellingEndsTheWait() {
        cancellation.cancel();

        assertThatThrownBy(() -> piped.allIfItBeginsWithin(Duration.ofDays(1), notes::add, cancellation))
                .isInstanceOf(CancelledException.class);
    }

    /** Gives one byte of "doc", or its end, for each permit in {@code written}. */
    private final class SlowWriter extends InputStream {
        private final byte[] text = "doc".getBytes(UTF_8);
        private int next;

        @Override
        public int read() {
            reads.release();
            written.acquireUninterruptibly();
            return next < text.length ? text[next++] : -1;
        }

        @Override
        public int read(byte[] bytes, int offset, int length) {
            int one = read();
            bytes[offset] = (byte) one;
            return one < 0 ? -1 : 1;
        }
    }
}
