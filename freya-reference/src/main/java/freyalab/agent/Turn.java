package freyalab.agent;

import freyalab.compaction.Compactor;
import freyalab.event.EventBus;
import freyalab.message.AssistantMessage;
import freyalab.message.FinishReason;
import freyalab.message.Message;
import freyalab.message.Reply;
import freyalab.message.Request;
import freyalab.message.ToolCall;
import freyalab.message.ToolSpec;
import freyalab.message.Usage;
import freyalab.message.UserMessage;
import freyalab.provider.ErrorKind;
import freyalab.provider.ModelException;
import freyalab.proxy.Models;
import freyalab.session.History;
import freyalab.session.Session;
import freyalab.support.CancelledException;
import freyalab.tool.ToolContext;
import freyalab.tool.ToolResult;
import freyalab.tool.ToolRunner;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** One turn of one session. Each move is stored before the next is made, so a crash loses at most the one under way. */
final class Turn implements Conversation {
    private final ToolContext context;
    private final Session session;
    private final Layout layout;
    private final ToolRunner tools;
    private final Compactor compactor;
    private final ShownText shown;
    private final DualPipe pipes;
    private final Set<String> loadedAtStart;
    private final Set<String> calledToolboxes = new HashSet<>();
    private @Nullable Usage usage = Usage.NONE;
    private double cost;

    Turn(
            ToolContext context,
            UserPipe user,
            Layout layout,
            Models models,
            ToolRunner tools,
            Compactor compactor,
            EventBus bus) {
        this.context = context;
        this.session = context.session();
        this.layout = layout;
        this.tools = tools;
        this.compactor = compactor;
        this.shown = new ShownText(user);
        var caller = new Models.Caller(session.id(), session.state().model(), context.cancellation());
        this.pipes = new DualPipe(models, caller, shown, bus);
        this.loadedAtStart = tools.toolboxes().loaded(session.state()).keySet();
    }

    Outcome take(UserMessage prompt, ReactLoop loop) {
        // A crash may have come before a tool ran or after. Nobody knows which, so it is never run again.
        decline(unanswered(session.history().messages()), "interrupted; it may or may not have taken effect");
        session.append(prompt);
        try {
            Finish finish = loop.run(this);
            return new Outcome(finish, shown.text(), usage, cost);
        } catch (CancelledException e) {
            return new Outcome(Finish.ABORTED, shown.text(), usage, cost);
        }
    }

    @Override
    public List<ToolSpec> tools() {
        return tools.toolboxes().offered(session.state());
    }

    @Override
    public Reply ask(List<ToolSpec> offered, String instruction) {
        context.cancellation().throwIfCancelled();
        Models.Answer answer = callWithinWindow(layout.with(offered, instruction));
        Reply reply = answer.reply();
        session.append(reply.message());
        charge(reply.usage(), answer.cost());
        boolean claimsToBeWhole = reply.finish() != FinishReason.LENGTH && instruction.isEmpty();
        if (claimsToBeWhole && reply.message().toolCalls().isEmpty()) {
            requireAnswer(reply, answer.model().key());
        }
        return reply;
    }

    /** Without this, the user would get silence or half an answer, and be told that all went well. */
    private static void requireAnswer(Reply reply, String model) {
        if (reply.endsInThought()) {
            throw new ModelException(
                    ErrorKind.PROTOCOL, model + " never closed a thought, so its answer may be hidden in it");
        }
        if (reply.message().content().isBlank()) {
            String sent = reply.message().reasoning().isEmpty() ? "an empty answer" : "thoughts but no answer";
            throw new ModelException(ErrorKind.PROTOCOL, model + " sent " + sent);
        }
    }

    private Models.Answer callWithinWindow(Function<History, Request> toRequest) {
        Request request = compactor.fit(session, toRequest, context.cancellation());
        try {
            return call(request);
        } catch (ModelException e) {
            if (e.kind() != ErrorKind.OVERFLOW || !shown.text().isEmpty()) {
                throw e;
            }
            return call(compactor.afterOverflow(session, toRequest, e, context.cancellation()));
        }
    }

    private Models.Answer call(Request request) {
        shown.clear();
        try {
            return pipes.ask(request);
        } catch (RuntimeException e) {
            if (e instanceof CancelledException) {
                usage = null; // The provider may bill for a call whose count never arrived.
            }
            if (!shown.text().isEmpty()) {
                session.append(new AssistantMessage(shown.text()));
            }
            throw e;
        }
    }

    private void charge(@Nullable Usage more, double moreCost) {
        usage = Usage.sum(usage, more);
        cost += moreCost;
        if (more != null) {
            session.update(state -> state.spending(more, moreCost));
        }
    }

    @Override
    public void run(List<ToolCall> calls) {
        calls.forEach(call -> tools.toolboxes().boxOf(call.name()).ifPresent(this::use));
        tools.run(calls, context, pipes::toolStarted, this::observe);
    }

    @Override
    public void decline(List<ToolCall> calls, String reason) {
        // They never start, so there is no progress to show.
        calls.forEach(call -> session.append(ToolResult.failed(call, reason).message()));
    }

    private void observe(ToolResult result) {
        session.append(result.message());
        pipes.toolFinished(result);
    }

    /** A model that calls a tool from memory gets its box back, and with it the schema. */
    private void use(String toolbox) {
        calledToolboxes.add(toolbox);
        tools.toolboxes().load(session, toolbox);
    }

    /** Those that this turn called or loaded. */
    Set<String> usedToolboxes() {
        var used = new HashSet<>(tools.toolboxes().loaded(session.state()).keySet());
        used.removeAll(loadedAtStart);
        used.addAll(calledToolboxes);
        return used;
    }

    /** Results are stored in call order, so the calls of the last reply that lack one are its last. */
    private static List<ToolCall> unanswered(List<Message> messages) {
        int results = 0;
        for (int i = messages.size() - 1; i >= 0 && !(messages.get(i) instanceof UserMessage); i--) {
            if (messages.get(i) instanceof AssistantMessage reply) {
                return reply.toolCalls().stream().skip(results).toList();
            }
            results++;
        }
        return List.of();
    }
}
