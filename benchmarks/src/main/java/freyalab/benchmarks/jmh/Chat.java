package freyalab.benchmarks.jmh;

import freyalab.benchmarks.wire.Client;
import freyalab.benchmarks.wire.MemoryTransport;
import freyalab.benchmarks.wire.Sample;
import freyalab.config.Endpoint;
import freyalab.config.Model;
import freyalab.message.AssistantMessage;
import freyalab.message.Message;
import freyalab.message.UserMessage;
import freyalab.session.Session;
import freyalab.session.SessionStore;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/** A made-up conversation, and a model whose window holds all of it. */
final class Chat {
    static final Model MODEL = new Model(
            Endpoint.at(Endpoint.Protocol.OPENAI, MemoryTransport.BASE_URL, Map.of()),
            Client.MODEL,
            Map.of("contextWindow", 1_000_000));

    private Chat() {}

    private static List<Message> messages(int count) {
        String text = String.join("", Sample.words(60));
        return IntStream.range(0, count)
                .<Message>mapToObj(i -> i % 2 == 0 ? new UserMessage(i + text) : new AssistantMessage(i + text))
                .toList();
    }

    static void store(SessionStore store, String id, int messages) {
        try (Session session = store.open(id)) {
            messages(messages).forEach(session::append);
        }
    }
}
