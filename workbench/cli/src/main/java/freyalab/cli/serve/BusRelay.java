package freyalab.cli.serve;

import freyalab.agent.Observation;
import freyalab.agent.Reasoning;
import freyalab.compaction.Compacted;
import freyalab.event.EventBus;
import freyalab.event.Topic;
import freyalab.kit.text.Text;
import freyalab.message.AssistantMessage;
import freyalab.message.Message;
import freyalab.proxy.ModelNotice;
import freyalab.proxy.TokenConsumed;
import freyalab.tool.ToolStatus;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Collectors;
import tools.jackson.databind.node.ObjectNode;

/** Hands each event on an agent's bus to the room of the session that it is about. */
record BusRelay(LiveSessions sessions, HomeKind homeKind) {
    private static final int SHOWN_REMOVED = 100;

    void listenTo(EventBus bus) {
        bus.on(
                Reasoning.TOPIC,
                thought -> live(thought.sessionId())
                        .ifPresent(live -> live.inspector().thought(thought.text())));
        bus.on(
                ModelNotice.TOPIC,
                notice -> live(notice.sessionId())
                        .ifPresent(live -> live.chat().add(Events.of("notice").put("text", notice.text()))));
        relay(bus, ModelNotice.TOPIC, ModelNotice::sessionId, notice -> line(notice.text() + "\n" + notice.reason()));
        relay(bus, TokenConsumed.TOPIC, TokenConsumed::sessionId, BusRelay::describe);
        relay(bus, Observation.TOPIC, Observation::sessionId, BusRelay::describe);
        relay(bus, Compacted.TOPIC, Compacted::sessionId, this::describe);
        relay(
                bus,
                ToolStatus.TOPIC,
                ToolStatus::sessionId,
                status -> line(status.name() + " " + status.state().id()));
    }

    private <T> void relay(EventBus bus, Topic<T> topic, Function<T, String> session, Function<T, ObjectNode> words) {
        bus.on(
                topic,
                event -> live(session.apply(event))
                        .ifPresent(
                                live -> live.inspector().add(words.apply(event).put("topic", topic.name()))));
    }

    private Optional<LiveSession> live(String session) {
        return sessions.find(new SessionKey(homeKind, session));
    }

    private static ObjectNode line(String text) {
        return Events.of("bus").put("text", InspectedTransport.clip(text));
    }

    private static ObjectNode describe(TokenConsumed spent) {
        var usage = spent.usage();
        String cost = spent.cost() == 0 ? "" : Text.format(", cost %.6f", spent.cost());
        return line(
                Text.format("%,d in (%,d cached), %,d out", usage.prompt(), usage.cached(), usage.completion()) + cost);
    }

    private static ObjectNode describe(Observation seen) {
        var call = seen.result().call();
        return line(
                call.name() + " " + call.arguments() + "\n→ " + seen.result().content());
    }

    private ObjectNode describe(Compacted pass) {
        ObjectNode event = Events.of("compacted")
                .put("cause", pass.cause().name())
                .put("before", pass.before().used())
                .put("after", pass.after().used())
                .put("count", pass.removed().size())
                .put("shortened", pass.shortened())
                .put("summarised", pass.summarised())
                .put("summary", InspectedTransport.clip(pass.summary()));
        var removed = event.putArray("removed");
        pass.removed().stream()
                .limit(SHOWN_REMOVED)
                .forEach(message -> removed.addObject()
                        .put("role", message.role())
                        .put("text", Text.shorten(sessions.keys().redact(words(message)), 300)));
        return event;
    }

    private static String words(Message message) {
        return message instanceof AssistantMessage reply && !reply.toolCalls().isEmpty()
                ? reply.toolCalls().stream()
                        .map(call -> call.name() + " " + call.arguments())
                        .collect(Collectors.joining("; "))
                : message.content();
    }
}
