package freyalab.ch07.safecut;

import freyalab.compaction.HistoryCut;
import freyalab.compaction.TurnCut;
import freyalab.message.AssistantMessage;
import freyalab.message.Message;
import freyalab.message.SystemMessage;
import freyalab.message.ToolMessage;
import freyalab.message.UserMessage;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** Tempting fixes. The first two keep the system prompt, and move the naive cut back when it meets a tool result. */
final class NearMisses {
    private NearMisses() {}

    private static List<Message> steppingBack(
            int mostSteps, List<Message> messages, int turns, Predicate<List<Message>> fits) {
        int system = (int)
                messages.stream().takeWhile(SystemMessage.class::isInstance).count();
        int start = messages.size()
                - new NaiveHistoryCut().keep(messages, turns, fits).size();
        for (int steps = 0; steps < mostSteps && start > 0 && messages.get(start) instanceof ToolMessage; steps++) {
            start--;
        }
        return Stream.concat(messages.stream().limit(system), messages.stream().skip(Math.max(system, start)))
                .toList();
    }

    public static final class OneStepBack implements HistoryCut {
        public OneStepBack() {}

        @Override
        public List<Message> keep(List<Message> messages, int turns, Predicate<List<Message>> fits) {
            return steppingBack(1, messages, turns, fits);
        }
    }

    /** Has the fault of Freya 0.3.0's cut, which shows when the summariser fails and no summary comes first. */
    public static final class AssistantFirst implements HistoryCut {
        public AssistantFirst() {}

        @Override
        public List<Message> keep(List<Message> messages, int turns, Predicate<List<Message>> fits) {
            return steppingBack(Integer.MAX_VALUE, messages, turns, fits);
        }
    }

    public static final class AlwaysAllTurns implements HistoryCut {
        public AlwaysAllTurns() {}

        @Override
        public List<Message> keep(List<Message> messages, int turns, Predicate<List<Message>> fits) {
            return new TurnCut().keep(messages, turns, kept -> true);
        }
    }

    public static final class OneTurnTooMany implements HistoryCut {
        public OneTurnTooMany() {}

        @Override
        public List<Message> keep(List<Message> messages, int turns, Predicate<List<Message>> fits) {
            return new TurnCut().keep(messages, Math.min(turns, messages.size()) + 1, fits);
        }
    }

    public static final class SystemMessagesFirst implements HistoryCut {
        public SystemMessagesFirst() {}

        @Override
        public List<Message> keep(List<Message> messages, int turns, Predicate<List<Message>> fits) {
            Predicate<Message> isSystem = SystemMessage.class::isInstance;
            List<Message> sorted = Stream.concat(
                            messages.stream().filter(isSystem),
                            messages.stream().filter(isSystem.negate()))
                    .toList();
            return new TurnCut().keep(sorted, turns, fits);
        }
    }

    /** Model-written in a blind trial. */
    public static final class KeepsLoneGreeting implements HistoryCut {
        public KeepsLoneGreeting() {}

        @Override
        public List<Message> keep(List<Message> messages, int turns, Predicate<List<Message>> fits) {
            boolean noTurn = messages.stream().noneMatch(UserMessage.class::isInstance);
            return noTurn ? messages : new TurnCut().keep(messages, turns, fits);
        }
    }

    /** Model-written in a blind trial. */
    public static final class GreetingIsOnlyText implements HistoryCut {
        public GreetingIsOnlyText() {}

        @Override
        public List<Message> keep(List<Message> messages, int turns, Predicate<List<Message>> fits) {
            List<Message> system =
                    messages.stream().takeWhile(SystemMessage.class::isInstance).toList();
            Stream<Message> rest = messages.stream().skip(system.size()).dropWhile(AssistantMessage.class::isInstance);
            List<Message> all = Stream.concat(system.stream(), rest).toList();
            boolean fewTurns =
                    all.stream().filter(UserMessage.class::isInstance).count() <= turns;
            return fewTurns && fits.test(all) ? all : new TurnCut().keep(messages, turns, fits);
        }
    }
}
