package freyalab.ch00.stableprefix;

import freyalab.agent.PromptParts;
import freyalab.message.Message;
import freyalab.message.Request;
import freyalab.message.SystemMessage;
import freyalab.message.ToolSpec;
import freyalab.message.UserMessage;
import freyalab.prompt.PromptLayout;
import java.time.ZonedDateTime;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Tempting fixes. Each takes a correct layout and moves one thing. */
final class NearMisses {
    private NearMisses() {}

    private abstract static class ClockElsewhere implements Layout {
        abstract void place(List<Message> messages, PromptParts parts);

        @Override
        public Request layOut(PromptParts parts) {
            Request correct = new PromptLayout().layOut(parts);
            String system = correct.messages().get(0).content().replace(parts.clock(), "");
            var messages = new ArrayList<Message>(List.of(new SystemMessage(system)));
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

    public static final class ClockOnlyAfterQuestion extends ClockElsewhere {
        public ClockOnlyAfterQuestion() {}

        @Override
        void place(List<Message> messages, PromptParts parts) {
            int last = messages.size() - 1;
            if (messages.get(last) instanceof UserMessage user) {
                messages.set(last, new UserMessage(user.content() + "\n\n" + parts.clock(), user.attachments()));
            } else {
                messages.set(0, new SystemMessage(messages.get(0).content() + "\n\n" + parts.clock()));
            }
        }
    }

    /** Model-written in a blind trial. */
    public static final class FirstEqualQuestion extends ClockElsewhere {
        public FirstEqualQuestion() {}

        @Override
        void place(List<Message> messages, PromptParts parts) {
            int newest = messages.stream().map(Message::role).toList().lastIndexOf("user");
            if (newest >= 0 && messages.get(newest) instanceof UserMessage user) {
                var withClock = new UserMessage(user.content() + "\n\n" + parts.clock(), user.attachments());
                messages.set(messages.indexOf(user), withClock);
            } else {
                messages.set(0, new SystemMessage(messages.get(0).content() + "\n\n" + parts.clock()));
            }
        }
    }

    public static final class DropsAttachments implements Layout {
        public DropsAttachments() {}

        @Override
        public Request layOut(PromptParts parts) {
            Request correct = new PromptLayout().layOut(parts);
            List<Message> messages = correct.messages().stream()
                    .map(message ->
                            message instanceof UserMessage && message.content().endsWith(parts.clock())
                                    ? new UserMessage(message.content())
                                    : message)
                    .toList();
            return new Request(messages, correct.tools(), Map.of());
        }
    }

    public static final class FrozenClock implements Layout {
        private @Nullable ZonedDateTime start;

        public FrozenClock() {}

        @Override
        public Request layOut(PromptParts parts) {
            if (start == null) {
                start = parts.turnStart();
            }
            return new PromptLayout()
                    .layOut(new PromptParts(
                            parts.system(), parts.toolNotes(), parts.summary(), parts.history(), parts.tools(), start));
        }
    }
}
