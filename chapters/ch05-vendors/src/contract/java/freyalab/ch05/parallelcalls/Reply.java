package freyalab.ch05.parallelcalls;

import static java.util.stream.Collectors.joining;

import freyalab.ch05.parallelcalls.TimedCalls.Planned;
import freyalab.kit.contract.Choices;
import freyalab.kit.text.Text;
import freyalab.message.ToolCall;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/** The calls of one reply. Each gives a text that no other does. */
record Reply(List<Planned> calls) {
    /** A call before it has its place in a reply. */
    record Call(String id, int millis, boolean alone, boolean fails) {
        static Call read(int millis) {
            return new Call("", millis, false, false);
        }

        static Call write(int millis) {
            return new Call("", millis, true, false);
        }

        Call failing() {
            return new Call(id, millis, alone, true);
        }

        Call withId(String same) {
            return new Call(same, millis, alone, fails);
        }
    }

    static Reply of(Call... calls) {
        return numbered(List.of(calls));
    }

    static Reply numbered(List<Call> calls) {
        var planned = new ArrayList<Planned>();
        for (Call call : calls) {
            int index = planned.size();
            // The ids do not sort in call order, as a vendor's do not.
            String id = call.id().isEmpty() ? "call_" + Integer.toHexString(Integer.reverse(index + 1)) : call.id();
            var made = new ToolCall(id, call.alone() ? "write" : "read", "{}");
            planned.add(new Planned(made, call.millis(), call.alone(), call.fails(), "text " + index + "."));
        }
        return new Reply(planned);
    }

    static Reply generate(Choices choices) {
        int writeOneIn = choices.oneOf(List.of(4, 2, 1000));
        return numbered(choices.list(
                0,
                1 + choices.size(8, 80),
                () -> new Call(
                        choices.oneIn(3) ? "call_0" : "",
                        choices.oneOf(List.of(50, 1000, 0, 10, 200)),
                        choices.oneIn(writeOneIn),
                        choices.oneIn(5))));
    }

    @Override
    public String toString() {
        String all = IntStream.range(0, calls.size()).mapToObj(this::describe).collect(joining(", "));
        return "[" + Text.shorten(all, 200) + "]";
    }

    private String describe(int index) {
        Planned call = calls.get(index);
        boolean sameId =
                calls.subList(0, index).stream().anyMatch(other -> other.call().equals(call.call()));
        return Text.format("%d: %s %,d ms", index, call.call().name(), call.millis())
                + (call.fails() ? " throws" : "")
                + (sameId ? " with a repeated id" : "");
    }
}
