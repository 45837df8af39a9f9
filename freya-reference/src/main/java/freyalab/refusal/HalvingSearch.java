package freyalab.refusal;

import freyalab.message.Message;
import freyalab.message.ToolMessage;
import freyalab.support.LabOnly;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;

/** Halves what was refused until single messages are left. That takes two probes for each halving. */
@LabOnly
public final class HalvingSearch implements RefusalSearch {
    public HalvingSearch() {}

    @Override
    public Finding search(List<Message> history, Server server) {
        if (server.refuses(List.of())) {
            return new Unknown();
        }
        if (history.isEmpty() || !server.refuses(history)) {
            return new Accepted();
        }
        var refused = new TreeSet<Integer>();
        collect(history, 0, history.size(), server, refused);
        if (refused.isEmpty()) {
            return isSteady(List.of(history), server) ? new RefusedTogether() : new Unknown();
        }
        List<List<Message>> probes =
                refused.stream().map(i -> probe(history, i, i + 1)).toList();
        return isSteady(probes, server) ? new Refused(refused) : new Unknown();
    }

    /** The server has refused the messages from {@code start} to just before {@code end}. */
    private static void collect(List<Message> history, int start, int end, Server server, Set<Integer> refused) {
        if (end - start == 1) {
            refused.add(start);
            return;
        }
        int middle = (start + end) / 2;
        if (server.refuses(probe(history, start, middle))) {
            collect(history, start, middle, server, refused);
        }
        if (server.refuses(probe(history, middle, end))) {
            collect(history, middle, end, server, refused);
        }
    }

    /** Results at the start get their call back. So a result is refused if its call is. */
    private static List<Message> probe(List<Message> history, int start, int end) {
        var messages = new ArrayList<>(history.subList(start, end));
        if (history.get(start) instanceof ToolMessage) {
            messages.add(0, replyBefore(history, start));
        }
        return messages;
    }

    private static Message replyBefore(List<Message> history, int result) {
        int index = result;
        while (index > 0 && history.get(index) instanceof ToolMessage) {
            index--;
        }
        return history.get(index);
    }

    /** Asks everything twice in a row. Otherwise a server that fails now and then would cost an innocent message. */
    private static boolean isSteady(List<List<Message>> refused, Server server) {
        return twice(List.of()).noneMatch(server::refuses)
                && refused.stream().flatMap(HalvingSearch::twice).allMatch(server::refuses);
    }

    private static Stream<List<Message>> twice(List<Message> probe) {
        return Stream.of(probe, probe);
    }
}
