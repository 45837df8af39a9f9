package freyalab.ch08.proxybuffering;

import freyalab.ch08.wire.Shown;
import freyalab.kit.contract.Choices;
import freyalab.stream.SseEvent;
import java.io.IOException;
import java.util.List;

/** One call to an event stream. */
sealed interface Step {
    List<String> TYPES = List.of(SseEvent.DEFAULT_TYPE, SseEvent.DEFAULT_TYPE, "tool", "Tool:状态", " a ");
    List<String> DATA = List.of(
            "a",
            "\n",
            "\n",
            "\r",
            "\r\n",
            " ",
            ":",
            "data: ",
            "event: x",
            "我🙂",
            "\\n",
            "%s$1",
            "\t",
            "\u2028",
            "\f",
            "\u0085",
            "\uFEFF\0",
            "[DONE]");

    void takeOn(EventStream stream) throws IOException;

    record Heartbeat() implements Step {
        @Override
        public void takeOn(EventStream stream) throws IOException {
            stream.heartbeat();
        }

        @Override
        public String toString() {
            return "heartbeat()";
        }
    }

    record Send(SseEvent event) implements Step {
        @Override
        public void takeOn(EventStream stream) throws IOException {
            stream.send(event);
        }

        /** The format cannot carry a CR. */
        SseEvent asItArrives() {
            return new SseEvent(event.type(), event.data().replaceAll("\r\n?", "\n"), "", null);
        }

        @Override
        public String toString() {
            return "send(" + Shown.event(event) + ")";
        }
    }

    static Step generate(Choices choices) {
        if (choices.oneIn(3)) {
            return new Heartbeat();
        }
        String data = String.join("", choices.list(0, 4, () -> choices.oneOf(DATA)));
        int padding = choices.oneIn(12) ? choices.size(3_000, 25_000) : 0;
        return new Send(new SseEvent(choices.oneOf(TYPES), data + "潮".repeat(padding), "", null));
    }
}
