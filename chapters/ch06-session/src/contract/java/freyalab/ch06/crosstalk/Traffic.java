package freyalab.ch06.crosstalk;

import freyalab.kit.contract.Choices;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/**
 * Calls that reach one dispatcher, and the order in which its executor runs them.
 *
 * @param copies how often the whole list is sent
 */
record Traffic(List<Call> calls, int copies) {
    /** Names under which a dispatcher might look for a session in the arguments. */
    static final List<String> SESSION_FIELDS =
            List.of("sessionId", "session_id", "session", "id", "userId", "user_id", "user", "context");

    enum Ending {
        RETURNS,
        THROWS_EXCEPTION,
        THROWS_ERROR,
        THROWS_OUT_OF_MEMORY,
        THROWS_IO_EXCEPTION,
        THROWS_CANCELLED,
        THROWS_A_REJECTION_OF_ITS_OWN,
        REJECTED_BY_THE_EXECUTOR
    }

    /**
     * @param id the model chooses it, so two calls may have the same
     * @param times how often it is dispatched, with the very same invocation and context
     * @param thenRun after this dispatch the executor runs these of its waiting tasks, where 0 is the oldest
     */
    record Call(
            String user,
            String id,
            String tool,
            Map<String, String> arguments,
            Ending ending,
            int times,
            List<Integer> thenRun) {}

    static Traffic generate(Choices choices, List<String> users, List<String> tools) {
        List<Call> calls = choices.list(
                1,
                8,
                () -> new Call(
                        choices.oneOf(users),
                        choices.oneOf(List.of("call_1", "call_1", "call_2")),
                        choices.oneOf(tools),
                        choices.oneIn(3) ? naming(choices.oneOf(users)) : Map.of(),
                        choices.oneIn(2) ? choices.oneOf(List.of(Ending.values())) : Ending.RETURNS,
                        choices.oneIn(5) ? 2 : 1,
                        choices.oneIn(3) ? choices.list(1, 3, () -> choices.between(0, 3)) : List.of()));
        return new Traffic(calls, 1);
    }

    private static Map<String, String> naming(String user) {
        return SESSION_FIELDS.stream().collect(Collectors.toMap(field -> field, field -> user));
    }

    @Override
    public String toString() {
        String list = calls.stream().map(Traffic::describe).collect(Collectors.joining("; "));
        return list + (copies > 1 ? "; all this " + copies + " times" : "") + "; then the rest run, newest first";
    }

    private static String describe(Call call) {
        return call.user() + " dispatches " + call.tool() + " as " + call.id()
                + (call.times() > 1 ? " twice" : "")
                + (call.arguments().isEmpty()
                        ? ""
                        : ", with arguments that name " + call.arguments().get("id"))
                + (call.ending() == Ending.RETURNS ? "" : " (" + call.ending() + ")")
                + (call.thenRun().isEmpty() ? "" : ", and the waiting tasks " + call.thenRun() + " run");
    }
}
