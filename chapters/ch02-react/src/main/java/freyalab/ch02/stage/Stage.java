package freyalab.ch02.stage;

import freyalab.agent.Conversation;
import freyalab.message.AssistantMessage;
import freyalab.message.FinishReason;
import freyalab.message.Message;
import freyalab.message.Reply;
import freyalab.message.Request;
import freyalab.message.SystemMessage;
import freyalab.message.ToolCall;
import freyalab.message.ToolSpec;
import freyalab.message.UserMessage;
import freyalab.session.Session;
import freyalab.session.SessionStore;
import freyalab.support.Cancellation;
import freyalab.tool.ApprovalGate;
import freyalab.tool.Approver;
import freyalab.tool.ArgumentCheck;
import freyalab.tool.AskFirstGate;
import freyalab.tool.SchemaArgumentCheck;
import freyalab.tool.Tool;
import freyalab.tool.ToolContext;
import freyalab.tool.ToolDispatcher;
import freyalab.tool.ToolResult;
import freyalab.tool.ToolRunner;
import freyalab.tool.Toolbox;
import freyalab.tool.Toolboxes;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;

/** A conversation between a scripted model and real tools, which records all that happens in it. */
public final class Stage implements Conversation {
    /** Stops a loop that would not stop itself. */
    public static final class BudgetSpent extends RuntimeException {
        BudgetSpent(int calls) {
            super("still calling the model after " + calls + " calls");
        }
    }

    private static final ArgumentCheck REFERENCE_CHECK = new SchemaArgumentCheck();

    private final Session session = SessionStore.inMemory().open("stage");
    private final Cancellation cancellation = new Cancellation();
    private final List<Request> requests = new ArrayList<>();
    private final List<ToolResult> results = new ArrayList<>();
    private final Set<Integer> repliesActedOn = new HashSet<>();
    private final List<Tool> tools;
    private Function<Request, Reply> model = request -> says("");
    private ArgumentCheck check = REFERENCE_CHECK;
    private ApprovalGate gate = new AskFirstGate();
    private Approver approver = Approver.NOBODY;
    private int budget;

    public Stage(String prompt, List<Tool> tools) {
        this.tools = tools;
        session.append(new UserMessage(prompt));
    }

    /** Sets the model, which can be called {@code budget} times. */
    public Stage scripted(int budget, Function<Request, Reply> model) {
        this.budget = budget;
        this.model = model;
        return this;
    }

    public Stage checkedBy(ArgumentCheck check) {
        this.check = check;
        return this;
    }

    public Stage guardedBy(ApprovalGate gate, Approver approver) {
        this.gate = gate;
        this.approver = approver;
        return this;
    }

    public static Reply says(String text) {
        return new Reply(new AssistantMessage(text), FinishReason.STOP, null);
    }

    public static Reply calls(String thought, ToolCall... calls) {
        return new Reply(new AssistantMessage("", thought, List.of(calls), null), FinishReason.TOOL_CALLS, null);
    }

    /** The newest message of a request. */
    public static Message last(Request request) {
        return request.messages().get(request.messages().size() - 1);
    }

    @Override
    public List<ToolSpec> tools() {
        return tools.stream().map(Tool::spec).toList();
    }

    @Override
    public Reply ask(List<ToolSpec> offered, String instruction) {
        if (requests.size() == budget) {
            throw new BudgetSpent(budget);
        }
        var messages = new ArrayList<>(session.transcript());
        if (!instruction.isEmpty()) {
            messages.add(0, new SystemMessage(instruction));
        }
        var request = new Request(messages, offered, Map.of());
        requests.add(request);
        Reply reply = model.apply(request);
        session.append(reply.message());
        return reply;
    }

    @Override
    public void run(List<ToolCall> calls) {
        if (!calls.isEmpty()) {
            repliesActedOn.add(requests.size());
        }
        var boxes = new Toolboxes(List.of(any -> List.of(new Toolbox("stage", "", tools, true))), session);
        new ToolRunner(check, gate, new ToolDispatcher(Runnable::run))
                .run(calls, boxes, new ToolContext(session, approver, cancellation), call -> {}, this::observe);
    }

    /** Runs one call, as if the model had just made it. */
    public ToolResult call(String name, String arguments) {
        List<ToolCall> calls = List.of(new ToolCall("call_" + results.size(), name, arguments));
        session.append(new AssistantMessage("", calls));
        run(calls);
        return results.get(results.size() - 1);
    }

    @Override
    public void decline(List<ToolCall> calls, String reason) {
        calls.forEach(call -> observe(ToolResult.failed(call, reason)));
    }

    private void observe(ToolResult result) {
        results.add(result);
        session.append(result.message());
    }

    public void cancel() {
        cancellation.cancel();
    }

    public List<Message> transcript() {
        return session.transcript();
    }

    public List<Request> requests() {
        return List.copyOf(requests);
    }

    public List<ToolResult> results() {
        return List.copyOf(results);
    }

    /** How many replies had their calls run, whether together or one by one. */
    public int rounds() {
        return repliesActedOn.size();
    }
}
