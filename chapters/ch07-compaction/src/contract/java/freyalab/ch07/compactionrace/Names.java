package freyalab.ch07.compactionrace;

import static org.assertj.core.api.Assertions.assertThat;

import freyalab.compaction.Compaction;
import freyalab.kit.text.Text;
import freyalab.message.Message;
import freyalab.message.UserMessage;
import freyalab.session.History;
import freyalab.session.Session;
import java.util.List;
import java.util.stream.Collectors;

/** Messages that are only names, and a summary that lists the removed ones. So a lost message can be named. */
final class Names {
    private Names() {}

    static void append(Session session, int count) {
        for (int i = 0; i < count; i++) {
            session.append(
                    new UserMessage(Text.format("m%02d", session.transcript().size() + 1)));
        }
    }

    static Compaction summarise(History history, int keep) {
        List<Message> messages = history.messages();
        int cut = Math.max(0, messages.size() - keep);
        List<Message> removed = messages.subList(0, cut);
        return new Compaction(
                history.snapshot().summary() + of(removed), messages.subList(cut, messages.size()), removed);
    }

    static void assertNothingVanished(Session session, String when) {
        History history = session.history();
        String known = history.snapshot().summary() + of(history.messages());
        List<Message> vanished = session.transcript().stream()
                .filter(message -> !known.contains(of(List.of(message))))
                .toList();
        assertThat(known)
                .withFailMessage(
                        vanished.isEmpty()
                                ? when + ": summary and history should name each message once, but they are" + known
                                : when + ", and" + of(vanished) + " vanished: in neither the summary nor the history")
                .isEqualTo(of(session.transcript()));
        assertThat(history.snapshot().summary())
                .withFailMessage(when + ", and no summary was stored")
                .isNotEmpty();
    }

    private static String of(List<Message> messages) {
        return messages.stream().map(message -> " " + message.content()).collect(Collectors.joining());
    }
}
