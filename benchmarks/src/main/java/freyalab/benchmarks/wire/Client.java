package freyalab.benchmarks.wire;

import freyalab.message.ToolCall;
import freyalab.message.Usage;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** One library's way to stream a chat completion. An instance is built once and serves any number of calls. */
public interface Client extends AutoCloseable {
    String MODEL = "tide-mini";
    String PROMPT = "When is high tide?";
    String KEY = "no-key";

    /** What the library made of a reply, beside the text that it streamed. */
    record Result(List<ToolCall> calls, @Nullable Usage usage) {}

    /** Blocks until the reply has ended. A failure that the library reports is thrown. */
    Result ask(Consumer<String> listener);

    /** The least work that gets the text to the listener. */
    default void stream(Consumer<String> listener) {
        ask(listener);
    }

    @Override
    default void close() {}
}
