package freyalab.kit.agent;

import freyalab.Freya;
import freyalab.agent.Outcome;
import freyalab.compaction.Compacted;
import freyalab.message.Message;
import freyalab.message.Request;
import freyalab.message.UserMessage;
import freyalab.refusal.SetAside;
import freyalab.session.Session;
import freyalab.support.Cancellation;
import freyalab.tool.Approver;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;

/** One session of an agent, with all that its user saw and was told. */
final class ScriptedChat {
    final Freya freya;
    final Session session;
    final List<String> shown = new ArrayList<>();
    final List<SetAside> setAside = new ArrayList<>();
    final List<Compacted> compacted = new ArrayList<>();
    Cancellation cancellation = new Cancellation();

    ScriptedChat(Freya freya) {
        this.freya = freya;
        this.session = freya.sessions().open("s");
        freya.bus().on(SetAside.TOPIC, setAside::add);
        freya.bus().on(Compacted.TOPIC, compacted::add);
    }

    Outcome say(String prompt) {
        return say(new UserMessage(prompt));
    }

    Outcome say(UserMessage prompt) {
        shown.clear();
        cancellation = new Cancellation();
        return freya.agent().run(session, prompt, shown::add, Approver.NOBODY, cancellation);
    }

    static String textOf(Request request) {
        return request.messages().stream().map(Message::content).collect(Collectors.joining("\n"));
    }

    /** About so many tokens of English. */
    static String words(int tokens) {
        return " tide".repeat(tokens);
    }
}
