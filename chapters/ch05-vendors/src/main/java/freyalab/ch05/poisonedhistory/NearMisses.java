package freyalab.ch05.poisonedhistory;

import freyalab.message.Message;
import freyalab.message.ToolMessage;
import freyalab.message.UserMessage;
import freyalab.provider.ModelException;
import freyalab.refusal.HalvingSearch;
import freyalab.refusal.RefusalSearch;
import freyalab.refusal.RefusalSearch.Finding;
import freyalab.refusal.RefusalSearch.Refused;
import freyalab.refusal.RefusalSearch.Server;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Tempting fixes. Most of them search well, and then do the wrong thing with what they found. */
final class NearMisses {
    private NearMisses() {}

    private static Finding changed(List<Message> history, Server server, UnaryOperator<Set<Integer>> change) {
        Finding finding = new HalvingSearch().search(history, server);
        return finding instanceof Refused refused ? new Refused(change.apply(refused.indexes())) : finding;
    }

    private static Set<Integer> lastPrompt(List<Message> history) {
        return IntStream.range(0, history.size())
                .filter(i -> history.get(i) instanceof UserMessage)
                .boxed()
                .max(Comparator.naturalOrder())
                .map(Set::of)
                .orElse(Set.of());
    }

    public static final class DropsPromptOnAnyError implements RefusalSearch {
        public DropsPromptOnAnyError() {}

        @Override
        public Finding search(List<Message> history, Server server) {
            return new Refused(lastPrompt(history));
        }
    }

    public static final class BlamesThePrompt implements RefusalSearch {
        public BlamesThePrompt() {}

        @Override
        public Finding search(List<Message> history, Server server) {
            return changed(history, server, found -> lastPrompt(history));
        }
    }

    public static final class StartsAfresh implements RefusalSearch {
        public StartsAfresh() {}

        @Override
        public Finding search(List<Message> history, Server server) {
            return changed(
                    history,
                    server,
                    found -> IntStream.range(0, history.size()).boxed().collect(Collectors.toSet()));
        }
    }

    public static final class DeletesFromTheLog implements RefusalSearch {
        public DeletesFromTheLog() {}

        @Override
        public Finding search(List<Message> history, Server server) {
            return changed(history, server, found -> {
                found.stream().sorted(Comparator.reverseOrder()).forEach(index -> history.remove((int) index));
                return found;
            });
        }
    }

    public static final class FindsOnlyOne implements RefusalSearch {
        public FindsOnlyOne() {}

        @Override
        public Finding search(List<Message> history, Server server) {
            return changed(history, server, found -> Set.of(Collections.min(found)));
        }
    }

    public static final class ProbesResultsAlone implements RefusalSearch {
        public ProbesResultsAlone() {}

        @Override
        public Finding search(List<Message> history, Server server) {
            if (server.refuses(List.of())) {
                return new Unknown();
            }
            if (!server.refuses(history)) {
                return new Accepted();
            }
            Set<Integer> found = IntStream.range(0, history.size())
                    .filter(i -> server.refuses(List.of(history.get(i))))
                    .boxed()
                    .collect(Collectors.toSet());
            return found.isEmpty() ? new RefusedTogether() : new Refused(found);
        }
    }

    public static final class LeavesResultsBehind implements RefusalSearch {
        public LeavesResultsBehind() {}

        @Override
        public Finding search(List<Message> history, Server server) {
            return changed(
                    history,
                    server,
                    found -> found.stream()
                            .filter(i -> !(history.get(i) instanceof ToolMessage && found.contains(i - 1)))
                            .collect(Collectors.toSet()));
        }
    }

    /** Model-written in a blind trial. */
    public static final class InfersTheOtherHalf implements RefusalSearch {
        public InfersTheOtherHalf() {}

        @Override
        public Finding search(List<Message> history, Server server) {
            Finding finding = new HalvingSearch().search(history, server);
            if (!(finding instanceof RefusedTogether)) {
                return finding;
            }
            int start = 0;
            int end = history.size();
            while (end - start > 1) {
                int middle = (start + end) / 2;
                if (server.refuses(history.subList(start, middle))) {
                    end = middle;
                } else {
                    start = middle;
                }
            }
            return new Refused(Set.of(start));
        }
    }

    public static final class AnyErrorIsARefusal implements RefusalSearch {
        public AnyErrorIsARefusal() {}

        @Override
        public Finding search(List<Message> history, Server server) {
            return new HalvingSearch().search(history, messages -> {
                try {
                    return server.refuses(messages);
                } catch (ModelException e) {
                    return true;
                }
            });
        }
    }
}
