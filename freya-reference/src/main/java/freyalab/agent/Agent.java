package freyalab.agent;

import freyalab.compaction.Compacted;
import freyalab.compaction.Compactor;
import freyalab.compaction.ContextGauge;
import freyalab.compaction.IdleToolboxes;
import freyalab.config.Prompts;
import freyalab.event.EventBus;
import freyalab.message.Request;
import freyalab.message.ToolSpec;
import freyalab.message.UserMessage;
import freyalab.proxy.Models;
import freyalab.session.History;
import freyalab.session.Session;
import freyalab.support.Cancellation;
import freyalab.support.FreyaException;
import freyalab.tool.Approver;
import freyalab.tool.ToolContext;
import freyalab.tool.ToolRunner;
import java.time.Clock;
import java.time.ZonedDateTime;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;

/** Runs turns. All that it remembers is in the session, so one agent serves any number of them, from any thread. */
public final class Agent {
    public static final int DEFAULT_MAX_STEPS = 20;

    private final Models models;
    private final ToolRunner tools;
    private final Compactor compactor;
    private final IdleToolboxes idleToolboxes;
    private final Prompts prompts;
    private final EventBus bus;
    private final Clock clock;
    private final ReactLoop loop;
    private final Set<String> busySessions = ConcurrentHashMap.newKeySet();

    public Agent(
            Models models,
            ToolRunner tools,
            Compactor compactor,
            IdleToolboxes idleToolboxes,
            Prompts prompts,
            EventBus bus,
            Clock clock,
            int maxSteps) {
        if (maxSteps < 1) {
            throw new FreyaException("the step limit must be at least 1, not " + maxSteps);
        }
        this.models = models;
        this.tools = tools;
        this.compactor = compactor;
        this.idleToolboxes = idleToolboxes;
        this.prompts = prompts;
        this.bus = bus;
        this.clock = clock;
        this.loop = new ReactLoop(maxSteps, prompts.get("step-limit"));
    }

    /** A turn that nobody can cancel, and in which irreversible calls are denied. */
    public Outcome run(Session session, String prompt, UserPipe user) {
        return run(session, new UserMessage(prompt), user, Approver.NOBODY, new Cancellation());
    }

    /**
     * Runs one turn on this thread. However it ends, the text that the user saw is in the session, and the session can
     * take another turn. A cancelled turn returns {@link Finish#ABORTED}.
     *
     * @throws freyalab.provider.ModelException if no model answered, or the prompt cannot fit; then it is not stored
     * @throws FreyaException if the prompt is empty, the session is in another turn, or it cannot be written
     */
    public Outcome run(
            Session session, UserMessage prompt, UserPipe user, Approver approver, Cancellation cancellation) {
        if (prompt.content().isBlank() && prompt.attachments().isEmpty()) {
            throw new FreyaException("the prompt is empty");
        }
        if (!busySessions.add(session.id())) {
            throw new FreyaException("session " + session.id() + " is still answering; wait for it, or stop it");
        }
        try {
            compactor.admit(session, prompt, nextCall(session));
            var context = new ToolContext(session, approver, cancellation);
            var turn = new Turn(context, user, layoutNow(), models, tools, compactor, bus);
            Outcome outcome = turn.take(prompt, loop);
            session.update(state -> state.withToolboxes(
                    idleToolboxes.afterTurn(tools.toolboxes().loaded(state), turn.usedToolboxes())));
            compactor.afterTurn(session, nextCall(session));
            return outcome;
        } finally {
            busySessions.remove(session.id());
        }
    }

    /** How full the window would be if the session's model were called now. */
    public ContextGauge gauge(Session session) {
        return compactor.gauge(session, nextCall(session));
    }

    /** Compacts all but the last turn now. Empty if there was nothing to compact. */
    public Optional<Compacted> compact(Session session, Cancellation cancellation) {
        return compactor.compactNow(session, nextCall(session), cancellation);
    }

    private Function<History, Request> nextCall(Session session) {
        List<ToolSpec> offered = tools.toolboxes().offered(session.state());
        return layoutNow().with(offered, "");
    }

    private Layout layoutNow() {
        return new Layout(prompts, ZonedDateTime.now(clock));
    }
}
