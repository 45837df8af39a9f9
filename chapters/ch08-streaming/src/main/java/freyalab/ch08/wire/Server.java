package freyalab.ch08.wire;

/** Something that listens on a loopback port until it is closed. */
public record Server(int port, Runnable stop) implements AutoCloseable {
    @Override
    public void close() {
        stop.run();
    }
}
