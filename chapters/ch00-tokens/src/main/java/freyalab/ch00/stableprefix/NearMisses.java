package freyalab.ch00.stableprefix;

import freyalab.agent.PromptParts;
import freyalab.message.Message;
import freyalab.message.Request;
import freyalab.message.SystemMessage;
import freyalab.message.ToolSpec;
import freyalab.prompt.PromptLayout;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Tempting fixes. Each takes a correct layout and moves one thing. */
final class NearMisses {
    private NearMisses() {}

    private abstract static class ClockElsewhere implements Layout {
        abstract void place(List<Message> messages, PromptParts parts);

        @Override
        public Request layOut(PromptParts parts) {
            Request correct = new PromptLayout().layOut(parts);
            var messages = new ArrayList<>(correct.messages().subList(0, 1));
            messages.addAll(parts.history());
            place(messages, parts);
            return new Request(messages, correct.tools(), Map.of());
        }
    }

    /** Behaves like upstream's prompt (tutorial 0.4.1, Freya 0.3.0), as read and not as run. */
    public static final class ClockAfterInstructions extends ClockElsewhere {
        public ClockAfterInstructions() {}

        @Override
        void place(List<Message> messages, PromptParts parts) {
            String rest = messages.get(0).content().substring(parts.system().length());
            messages.set(0, new SystemMessage(parts.system() + "\n\n" + parts.clock() + rest));
        }
    }

    public static final class LateSystemMessage extends ClockElsewhere {
        public LateSystemMessage() {}

        @Override
        void place(List<Message> messages, PromptParts parts) {
            messages.add(new SystemMessage(parts.clock()));
        }
    }

    public static final class ToolsInHashOrder implements Layout {
        public ToolsInHashOrder() {}

        @Override
        public Request layOut(PromptParts parts) {
            var byName = new HashMap<String, ToolSpec>();
            parts.tools().forEach(tool -> byName.put(tool.name(), tool));
            return new Request(new PromptLayout().layOut(parts).messages(), List.copyOf(byName.values()), Map.of());
        }
    }
}
