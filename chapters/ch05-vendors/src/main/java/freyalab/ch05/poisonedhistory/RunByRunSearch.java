package freyalab.ch05.poisonedhistory;

import freyalab.message.Message;
import freyalab.message.ToolMessage;
import freyalab.refusal.RefusalSearch;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;

/** An alternative. It finds the end of the shortest refused run of messages, judges it alone, and goes on behind it. */
public final class RunByRunSearch implements RefusalSearch {
    public RunByRunSearch() {}

    @Override
    public Finding search(List<Message> history, Server server) {
        if (!server.refuses(history)) {
            return new Accepted();
        }
        if (server.refuses(List.of())) {
            return new Unknown();
        }
        Set<Integer> found = new HashSet<>();
        int from = 0;
        while (from < history.size() && server.refuses(run(history, from, history.size() - 1))) {
            int last = endOfShortestRefusedRun(history, from, server);
            if (alwaysRefuses(server, run(history, last, last))) {
                found.add(last);
            }
            from = last + 1;
        }
        if (found.isEmpty() && !alwaysRefuses(server, history)) {
            return new Unknown();
        }
        if (IntStream.range(0, 2).anyMatch(unused -> server.refuses(List.of()))) {
            return new Unknown();
        }
        return found.isEmpty() ? new RefusedTogether() : new Refused(found);
    }

    private static int endOfShortestRefusedRun(List<Message> history, int from, Server server) {
        int low = from;
        int high = history.size() - 1;
        while (low < high) {
            int middle = (low + high) >>> 1;
            if (server.refuses(run(history, from, middle))) {
                high = middle;
            } else {
                low = middle + 1;
            }
        }
        return low;
    }

    private static boolean alwaysRefuses(Server server, List<Message> messages) {
        return IntStream.range(0, 3).allMatch(unused -> server.refuses(messages));
    }

    /** From {@code first} to {@code last}, behind the reply that a result at the start belongs to. */
    private static List<Message> run(List<Message> history, int first, int last) {
        List<Message> run = new ArrayList<>();
        if (history.get(first) instanceof ToolMessage) {
            history.subList(0, first).stream()
                    .filter(message -> !(message instanceof ToolMessage))
                    .reduce((earlier, later) -> later)
                    .ifPresent(run::add);
        }
        run.addAll(history.subList(first, last + 1));
        return run;
    }
}
