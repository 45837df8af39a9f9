package freyalab.cli.chaos;

import freyalab.cli.chaos.RunLog.Kind;
import freyalab.compaction.Compacted;
import freyalab.event.EventBus;
import freyalab.event.Topic;
import freyalab.kit.lab.Invariant;
import freyalab.message.Message;
import freyalab.message.Request;
import freyalab.message.UserMessage;
import freyalab.refusal.SetAside;
import freyalab.session.Session;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Compares what the model read with the transcript. What it did not read, the agent must have reported. */
final class ContextObserver {
    /** A compaction may shorten a reply or a result, but leaves more than this of it. */
    private static final int START_LENGTH = 30;

    private final RunLog log;
    private final Set<String> compacted = new HashSet<>();
    private final Set<Integer> setAside = new HashSet<>();
    private Optional<Message> missing = Optional.empty();

    ContextObserver(RunLog log) {
        this.log = log;
    }

    /** The bus, with this observer in front of it: a bus under test may deliver late or never. */
    EventBus listenTo(EventBus bus) {
        return new EventBus() {
            @Override
            public <T> void emit(Topic<T> topic, T event) {
                heard(event);
                bus.emit(topic, event);
            }

            @Override
            public <T> void on(Topic<T> topic, Consumer<? super T> listener) {
                bus.on(topic, listener);
            }

            @Override
            public <T> void off(Topic<T> topic, Consumer<? super T> listener) {
                bus.off(topic, listener);
            }
        };
    }

    private synchronized void heard(Object event) {
        if (event instanceof Compacted pass) {
            pass.removed().forEach(message -> compacted.add(start(message)));
        } else if (event instanceof SetAside part) {
            log.note(Kind.SET_ASIDE, part.text());
            setAside.add(part.message());
        }
    }

    /** A crash may come between storing a change and reporting it. */
    synchronized void crashed(Session session) {
        List<Message> transcript = session.transcript();
        List<Message> kept = session.history().messages();
        IntStream.range(0, transcript.size())
                .filter(i -> !kept.contains(transcript.get(i)))
                .forEach(setAside::add);
    }

    synchronized void modelRead(Request request, List<Message> transcript) {
        String read = request.messages().stream().map(Message::content).collect(Collectors.joining("\n"));
        missing = IntStream.range(0, transcript.size())
                .filter(i -> !setAside.contains(i))
                .mapToObj(transcript::get)
                .filter(message -> !compacted.contains(start(message)) && !read.contains(mark(message)))
                .findFirst();
    }

    /** Call this when the user has an answer. The agent may well have thrown earlier replies away. */
    synchronized void answered() {
        missing.ifPresent(message -> log.broken(
                Invariant.NOTHING_MISSING,
                "the model answered without the %s message %s, and nobody was told"
                        .formatted(message.role(), RunLog.quote(message.content()))));
    }

    /** A prompt must be there whole. */
    private static String mark(Message message) {
        return message instanceof UserMessage ? message.content().strip() : start(message);
    }

    private static String start(Message message) {
        String text = message.content().strip();
        return text.substring(0, Math.min(text.length(), START_LENGTH));
    }
}
