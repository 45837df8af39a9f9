package freyalab.ch08.dualpipe;

import static org.assertj.core.api.Assertions.fail;

import freyalab.agent.Observation;
import freyalab.agent.Reasoning;
import freyalab.agent.UserPipe;
import freyalab.ch08.dualpipe.Step.Piece;
import freyalab.ch08.wire.Shown;
import freyalab.event.EventBus;
import freyalab.event.ReplayingEventBus;
import freyalab.kit.lab.Version;
import freyalab.message.Request;
import freyalab.message.ToolCall;
import freyalab.message.ToolSpec;
import freyalab.message.UserMessage;
import freyalab.proxy.Models;
import freyalab.support.Cancellation;
import freyalab.tool.ToolStatus;
import freyalab.tool.ToolStatus.State;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** One instance of the pipes, with a scripted model. It records what each receiver got, and what was due to it. */
final class Turn {
    private final Models.Caller caller;
    private final Pipes pipes;
    private final ScriptedModel model = new ScriptedModel(this::afterPiece);
    private final List<Step> taken = new ArrayList<>();
    private final String remark;

    final StringBuilder userText = new StringBuilder();
    final List<ToolStatus> userStatuses = new ArrayList<>();
    final List<ToolStatus> busStatuses = new ArrayList<>();
    private final StringBuilder busThoughts = new StringBuilder();
    private final List<Observation> busObservations = new ArrayList<>();

    private final StringBuilder dueText = new StringBuilder();
    private final StringBuilder dueThoughts = new StringBuilder();
    private final List<ToolStatus> dueStatuses = new ArrayList<>();
    private final List<Observation> dueObservations = new ArrayList<>();

    /** @param otherSessions whose events on the bus this turn ignores */
    Turn(Version<Pipes> versions, String sessionId, EventBus bus, List<String> otherSessions) {
        caller = new Models.Caller(sessionId, "scripted/tides", new Cancellation());
        bus.on(Reasoning.TOPIC, event -> {
            if (event.sessionId().equals(sessionId)) {
                busThoughts.append(event.text());
            }
        });
        bus.on(ToolStatus.TOPIC, event -> {
            if (!otherSessions.contains(event.sessionId())) {
                busStatuses.add(event);
            }
        });
        bus.on(Observation.TOPIC, event -> {
            if (!otherSessions.contains(event.sessionId())) {
                busObservations.add(event);
            }
        });
        remark = otherSessions.isEmpty() ? "" : " (another turn takes the same steps, on the same bus)";
        pipes = versions.create(model, caller, new Screen(), bus);
    }

    static EventBus newBus() {
        return new ReplayingEventBus(task -> {}, failure -> {});
    }

    void take(Step step) {
        taken.add(step);
        if (step instanceof Step.Ask ask) {
            ask(ask);
        } else if (step instanceof Step.Start start) {
            expectStatus(start.call(), State.RUNNING);
            pipes.toolStarted(start.call());
        } else if (step instanceof Step.Finish finish) {
            expectStatus(finish.result().call(), finish.result().state());
            dueObservations.add(new Observation(caller.sessionId(), finish.result()));
            pipes.toolFinished(finish.result());
        }
    }

    void assertText() {
        assertText("");
    }

    void assertThoughts() {
        if (busThoughts.compareTo(dueThoughts) != 0) {
            failWith("as Reasoning of " + caller.sessionId() + ", the bus got", show(busThoughts), show(dueThoughts));
        }
    }

    void assertStatuses() {
        if (!busStatuses.equals(dueStatuses)) {
            failWith("the bus got", show(busStatuses), show(dueStatuses));
        }
        if (!userStatuses.equals(dueStatuses)) {
            failWith("user.tool got", show(userStatuses), show(dueStatuses));
        }
    }

    void assertObservations() {
        if (!busObservations.equals(dueObservations)) {
            failWith("as Observation, the bus got", showResults(busObservations), showResults(dueObservations));
        }
    }

    private void ask(Step.Ask step) {
        List<ToolSpec> tools =
                step.tools().stream().map(name -> new ToolSpec(name, "", "{}")).toList();
        var request = new Request(List.of(new UserMessage("When is high tide?")), tools, Map.of("topK", 3));
        model.prepare(step);
        Object outcome;
        try {
            outcome = pipes.ask(request);
        } catch (RuntimeException thrown) {
            if (step.failure() == null) {
                throw thrown;
            }
            outcome = thrown;
        }
        if (!model.calls.equals(List.of(new ScriptedModel.Call(request, caller)))) {
            fail("%s: models.call must be called once, with the same request and the same caller", this);
        }
        Object due = step.failure() != null ? step.failure() : model.answer();
        if (!due.equals(outcome)) {
            failWith("ask() ended with", String.valueOf(outcome), due.toString());
        }
    }

    private void afterPiece(Piece piece) {
        (piece.isThought() ? dueThoughts : dueText).append(piece.text());
        assertText("right after the model " + piece + ", ");
    }

    private void assertText(String when) {
        if (userText.compareTo(dueText) != 0) {
            failWith(when + "the user read", show(userText), show(dueText));
        }
    }

    private void expectStatus(ToolCall call, State state) {
        dueStatuses.add(new ToolStatus(caller.sessionId(), call.id(), call.name(), state));
    }

    private void failWith(String what, String got, String due) {
        fail("%s: %s %s, not %s", this, what, got, due);
    }

    private static String show(StringBuilder text) {
        return Shown.text(text.toString());
    }

    private static String show(List<ToolStatus> statuses) {
        return statuses.stream()
                .map(each -> String.join(
                        " ",
                        each.sessionId(),
                        each.callId(),
                        each.name(),
                        each.state().id()))
                .toList()
                .toString();
    }

    private static String showResults(List<Observation> observations) {
        return observations.stream()
                .map(each ->
                        each.sessionId() + " " + Shown.text(each.result().call().arguments()) + " "
                                + each.result().state().id() + " "
                                + Shown.text(each.result().content()))
                .toList()
                .toString();
    }

    @Override
    public String toString() {
        return Shown.list(taken, "; ", Step::toString) + remark;
    }

    private final class Screen implements UserPipe {
        @Override
        public void text(String piece) {
            userText.append(piece);
        }

        @Override
        public void tool(ToolStatus status) {
            userStatuses.add(status);
        }
    }
}
