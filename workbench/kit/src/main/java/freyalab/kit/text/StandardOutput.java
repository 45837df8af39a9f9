package freyalab.kit.text;

import static freyalab.kit.text.Messages.tr;

import freyalab.support.FreyaException;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.Pipe;
import java.util.Optional;

/** The process's stdout. It remembers why a write failed, which a {@code PrintStream} does not. */
public final class StandardOutput extends FileOutputStream {
    private static volatile Optional<String> failure = Optional.empty();

    StandardOutput() {
        super(FileDescriptor.out);
    }

    @Override
    public void write(byte[] bytes, int offset, int length) throws IOException {
        try {
            super.write(bytes, offset, length);
        } catch (IOException e) {
            failure = Optional.ofNullable(e.getMessage());
            throw e;
        }
    }

    /** Throws if output was lost or its reader has left. For work that should stop when nobody sees it. */
    public static void requireReader() {
        requireWritten();
        if (System.out.checkError()) {
            throw new ClosedPipeException();
        }
    }

    /** Throws if output was lost, as on a full disk. A reader that left early, such as {@code head}, is no fault. */
    public static void requireWritten() {
        if (System.out.checkError()
                && failure.filter(StandardOutput::isClosedPipe).isEmpty()) {
            throw new FreyaException(tr("cannot write to standard output")
                    + failure.map(reason -> ": " + reason).orElse(""));
        }
    }

    /** Java gives no error number, only the system's words in the user's language. So this provokes the same error. */
    private static boolean isClosedPipe(String reason) {
        try {
            Pipe pipe = Pipe.open();
            pipe.source().close();
            try (Pipe.SinkChannel sink = pipe.sink()) {
                sink.write(ByteBuffer.allocate(1));
            }
        } catch (IOException closed) {
            if (reason.equals(closed.getMessage())) {
                return true;
            }
        }
        return reason.contains("pipe"); // On Windows a Pipe is a socket, whose error has other words.
    }
}
