package freyalab.ch04.tooltimeout;

import freyalab.kit.contract.Choices;
import freyalab.kit.text.Text;
import freyalab.message.ToolCall;
import java.util.List;

/**
 * What one call does. Times are in milliseconds.
 *
 * @param begins when the call is made
 * @param waits how long it waits for an approval or a thread. With 0, the tool starts inside {@code submit}
 * @param runs how long the tool takes, if it does not stop; never the same as the limit
 */
record Plan(ToolCall call, long begins, long limit, long waits, long runs, Ending ending, Reaction reaction) {
    static final long FOR_EVER = 1_000_000_000;

    enum Ending {
        RETURNS,
        THROWS,
        /** The tool never starts. */
        DENIED
    }

    /** What the tool does at once when it is told to stop. */
    enum Reaction {
        IGNORES,
        THROWS,
        RETURNS
    }

    static Plan of(ToolCall call, long limit, long runs) {
        return new Plan(call, 0, limit, 0, runs, Ending.RETURNS, Reaction.IGNORES);
    }

    /** Calls are made, start and reach their limits at multiples of 10 ms, and tools end 5 ms off, so nothing ties. */
    static Plan generate(Choices choices) {
        String tool = choices.oneOf(List.of("pay", "fetch_page", "查询"));
        var call = new ToolCall(choices.oneOf(List.of("call_0", "call_1", "")), tool, "{}");
        long limit = 10L * choices.oneOf(List.of(100, 1, 25, 150, 12_000, 360_000));
        long runs = choices.oneOf(List.of(5L, limit - 5, limit + 5, 3 * limit + 5, FOR_EVER + 5, 0L));
        return new Plan(
                call,
                500L * choices.between(0, 8),
                limit,
                choices.oneOf(List.of(0L, 0L, 10L, 2 * limit)),
                runs,
                choices.oneOf(List.of(Ending.RETURNS, Ending.RETURNS, Ending.THROWS, Ending.DENIED)),
                choices.oneOf(List.of(Reaction.values())));
    }

    Plan beginning(long at) {
        return new Plan(call, at, limit, waits, runs, ending, reaction);
    }

    Plan waiting(long millis) {
        return new Plan(call, begins, limit, millis, runs, ending, reaction);
    }

    Plan with(Ending other) {
        return new Plan(call, begins, limit, waits, runs, other, reaction);
    }

    Plan with(Reaction other) {
        return new Plan(call, begins, limit, waits, runs, ending, other);
    }

    boolean timesOut() {
        return ending != Ending.DENIED && runs > limit;
    }

    /** When the model must have its result. */
    long due() {
        return begins + waits + (ending == Ending.DENIED ? 0 : Math.min(runs, limit));
    }

    @Override
    public String toString() {
        String end = ending == Ending.THROWS ? "throws" : "returns";
        String work = runs >= FOR_EVER ? "hangs" : Text.format("%s after %,d ms", end, runs);
        return Text.format("%s (limit %,d ms)", call.name(), limit)
                + (begins == 0 ? "" : Text.format(" is called at %,d ms,", begins))
                + (waits == 0 ? "" : Text.format(" waits %,d ms for approval and", waits))
                + " " + (ending == Ending.DENIED ? "is denied" : work)
                + switch (reaction) {
                    case IGNORES -> "";
                    case THROWS -> ", or throws when told to stop";
                    case RETURNS -> ", or returns when told to stop";
                };
    }
}
