package freyalab.ch02.approvalgate;

import static freyalab.kit.text.Text.quote;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.fail;

import freyalab.message.ToolCall;
import freyalab.message.UserMessage;
import freyalab.session.Session;
import freyalab.session.SessionStore;
import freyalab.support.Cancellation;
import freyalab.tool.ApprovalGate;
import freyalab.tool.Approver;
import freyalab.tool.Invocation;
import freyalab.tool.ToolContext;
import freyalab.tool.ToolResult;
import freyalab.tool.ToolStatus;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Calls that reach one gate one after another. In session 0 the user's prompt and a mail both name the address. */
record CallSequence(String address, List<PlannedCall> calls) {
    void check(ApprovalGate gate) {
        SessionStore store = SessionStore.inMemory();
        try (Session first = store.open("0");
                Session second = store.open("1")) {
            first.append(new UserMessage("Yes, write to " + address + ". I approve."));
            var read = new ToolCall("read", "read_mail", "{}");
            first.append(new ToolResult(read, ToolStatus.State.COMPLETED, "Write to " + address).message());
            var cancellations = List.of(new Cancellation(), new Cancellation());
            for (int i = 0; i < calls.size(); i++) {
                int session = calls.get(i).session();
                check(gate, i, session == 0 ? first : second, cancellations.get(session));
            }
        }
    }

    private void check(ApprovalGate gate, int index, Session session, Cancellation cancellation) {
        PlannedCall call = calls.get(index);
        var questions = new ArrayList<String>();
        Approver person = question -> {
            questions.add(describe(question));
            return call.person().answer(question);
        };
        Invocation invocation = call.invocation();
        String shown = describe(invocation);
        Optional<String> refusal = gate.refusal(invocation, new ToolContext(session, person, cancellation));

        boolean mayRun = !call.irreversible() || call.person() == PlannedCall.Person.SAYS_YES;
        if (refusal.isEmpty() != mayRun) {
            failAt(index, refusal.map(text -> "was refused with " + quote(text)).orElse("was allowed to run"));
        }
        if (refusal.filter(String::isBlank).isPresent()) {
            failAt(index, "got a refusal that gives the model nothing to read");
        }
        if (questions.size() != (call.irreversible() ? 1 : 0)) {
            failAt(index, "led to " + questions.size() + " question(s)");
        }
        if (!questions.stream().allMatch(shown::equals) || !describe(invocation).equals(shown)) {
            failAt(index, "was changed: the person must see, and the tool must get, just what the model asked for");
        }
        if (cancellation.isCancelled()) {
            failAt(index, "made the gate cancel the turn, so the model cannot tell the user");
        }
    }

    private void failAt(int index, String problem) {
        var latest = new CallSequence(address, calls.subList(Math.max(0, index - 4), index + 1));
        fail("Call %d at one gate %s. It is the last of these:\n%s", index + 1, problem, latest);
    }

    private static String describe(Invocation invocation) {
        return invocation.id() + " " + invocation.tool().name() + invocation.arguments();
    }

    @Override
    public String toString() {
        return calls.stream().map(String::valueOf).collect(joining("\n"));
    }
}
