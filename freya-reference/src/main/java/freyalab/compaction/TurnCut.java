package freyalab.compaction;

import freyalab.message.AssistantMessage;
import freyalab.message.Message;
import freyalab.message.SystemMessage;
import freyalab.message.UserMessage;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** A sliding window that cuts only where a turn or a step begins, so a call is never parted from its results. */
public final class TurnCut implements HistoryCut {
    public TurnCut() {}

    @Override
    public List<Message> keep(List<Message> messages, int turns, Predicate<List<Message>> fits) {
        List<Integer> prompts = positions(UserMessage.class, messages, 0);
        List<Message> system =
                messages.stream().takeWhile(SystemMessage.class::isInstance).toList();
        if (prompts.isEmpty()) {
            return system;
        }
        List<Message> kept = system;
        for (int prompt : prompts.subList(Math.max(0, prompts.size() - turns), prompts.size())) {
            kept = join(system, messages.subList(prompt, messages.size()));
            if (fits.test(kept)) {
                return kept;
            }
        }

        // Even the last turn is too long. Its oldest steps go, but the model must still know what it was asked.
        int prompt = prompts.get(prompts.size() - 1);
        List<Message> opening = join(system, List.of(messages.get(prompt)));
        for (int step : positions(AssistantMessage.class, messages, prompt)) {
            kept = join(opening, messages.subList(step, messages.size()));
            if (fits.test(kept)) {
                return kept;
            }
        }
        return kept;
    }

    private static List<Integer> positions(Class<? extends Message> kind, List<Message> messages, int from) {
        return IntStream.range(from, messages.size())
                .filter(i -> kind.isInstance(messages.get(i)))
                .boxed()
                .toList();
    }

    private static List<Message> join(List<Message> head, List<Message> tail) {
        return Stream.concat(head.stream(), tail.stream()).toList();
    }
}
