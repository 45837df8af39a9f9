package freyalab.kit.judge;

import static java.nio.charset.StandardCharsets.UTF_8;

import freyalab.kit.text.Text;
import java.io.OutputStream;
import java.util.List;

/** Keeps the end of what a learner prints. A rule tries many inputs, and the one that fails comes last. */
final class OutputTail extends OutputStream {
    private static final int BYTES = 2_000;
    private static final int LINES = 8;
    private static final int FLOOD = 1_000_000;

    private final byte[] ring = new byte[BYTES];
    private long written;

    @Override
    public synchronized void write(int b) {
        ring[(int) (written++ % BYTES)] = (byte) b;
    }

    @Override
    public synchronized void write(byte[] bytes, int offset, int length) {
        int dropped = Math.max(0, length - BYTES);
        written += dropped;
        for (int i = dropped; i < length; i++) {
            ring[(int) (written++ % BYTES)] = bytes[offset + i];
        }
    }

    synchronized boolean isFlood() {
        return written > FLOOD;
    }

    /** The last lines since the previous call. */
    synchronized String take() {
        byte[] kept = new byte[(int) Math.min(written, BYTES)];
        for (int i = 0; i < kept.length; i++) {
            kept[i] = ring[(int) ((written - kept.length + i) % BYTES)];
        }
        List<String> lines = new String(kept, UTF_8).lines().toList();
        String tail = String.join("\n", lines.subList(Math.max(0, lines.size() - LINES), lines.size()));
        String note = Text.format("(the end of %s%,d bytes)\n", isFlood() ? "a flood of output, " : "", written);
        boolean cut = written > BYTES || lines.size() > LINES;
        written = 0;
        return cut ? note + tail : tail;
    }
}
