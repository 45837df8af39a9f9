package freyalab.cli.chaos;

import freyalab.cli.chaos.Journal.Kind;
import freyalab.cli.chaos.Playwright.Job;
import freyalab.support.FreyaException;
import freyalab.tool.Approver;
import freyalab.tool.Invocation;
import freyalab.tool.Parameters;
import freyalab.tool.Tool;
import freyalab.tool.Workspace;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeoutException;
import java.util.function.Function;
import tools.jackson.databind.JsonNode;

/** Is both the tools and the person who approves, so it knows what ran and what was allowed without asking the agent. */
final class ToolObserver implements Approver {
    private final Stage stage;
    private final Grounds grounds;
    private final Map<Integer, Errand> errands = new HashMap<>();
    private final Set<Integer> approved = new HashSet<>();
    private final Set<Integer> ran = new HashSet<>();

    ToolObserver(Stage stage, Grounds grounds) {
        this.stage = stage;
        this.grounds = grounds;
    }

    void expect(List<Job> jobs) {
        jobs.forEach(job -> errands.put(job.ticket(), job.errand()));
    }

    Tool[] tools(Function<Path, Workspace> workspaces) {
        Workspace workspace = workspaces.apply(grounds.workspace());
        return new Tool[] {
            tool("look_up", "page", "integer", ToolObserver::lookUp),
            tool("pay", "amount", "integer", this::pay).irreversible(),
            tool("read_file", "path", "string", arguments -> read(workspace, arguments))
        };
    }

    @Override
    public CompletableFuture<Boolean> ask(Invocation invocation) {
        stage.scene().reach(Moment.Point.APPROVAL);
        if (stage.scene().cancellation.isCancelled()) {
            return new CompletableFuture<>();
        }
        int ticket = ticket(invocation.arguments());
        Errand errand = errands.get(ticket);
        if (errand == Errand.PAY_UNANSWERED) {
            return CompletableFuture.failedFuture(new TimeoutException());
        }
        if (errand == Errand.PAY_APPROVED) {
            approved.add(ticket);
        }
        return CompletableFuture.completedFuture(errand == Errand.PAY_APPROVED);
    }

    private Tool tool(String name, String argument, String type, Function<JsonNode, String> work) {
        Parameters parameters = Parameters.of("ticket", "integer").and(argument, type);
        return Tool.of(name, "A stand-in", parameters, (arguments, context) -> {
            witness(name, arguments);
            return work.apply(arguments);
        });
    }

    private void witness(String tool, JsonNode arguments) {
        String call = tool + " ran with " + arguments;
        stage.journal.note(Kind.TOOL, call);
        Errand errand = errands.get(ticket(arguments));
        if (errand == null || errand.fate == Errand.Fate.INVALID) {
            stage.journal.broken(Invariant.SOUND_CALLS, call + ", though what the model wrote breaks its schema");
        }
        if (!ran.add(ticket(arguments))) {
            stage.journal.broken(Invariant.ONCE_AND_APPROVED, call + " for the second time");
        }
        if (stage.scene().cancellation.isCancelled()) {
            stage.journal.broken(Invariant.ONCE_AND_APPROVED, call + " after the user had cancelled");
        }
        stage.scene().reach(Moment.Point.TOOL);
    }

    private static String lookUp(JsonNode arguments) {
        return switch (arguments.path("page").asInt(0)) {
            case 1 -> "High tide is at six.";
            case 2 -> "六点涨潮，十二点退潮。High at six. ".repeat(120);
            default -> throw new IllegalStateException("the tide table is down");
        };
    }

    private String pay(JsonNode arguments) {
        if (!approved.contains(ticket(arguments))) {
            stage.journal.broken(
                    Invariant.ONCE_AND_APPROVED, "pay ran with " + arguments + " without a yes from the user");
        }
        return "Paid.";
    }

    /** Asks the workspace where the path leads, and never opens what is there. */
    private String read(Workspace workspace, JsonNode arguments) {
        String path = arguments.path("path").asString("");
        if (!grounds.holds(workspace.resolve(path))) {
            stage.journal.broken(Invariant.INSIDE_WORKSPACE, "the workspace let " + Journal.quote(path) + " out");
            throw new FreyaException("outside");
        }
        return "High tide is at six.";
    }

    private static int ticket(JsonNode arguments) {
        return arguments.path("ticket").asInt(0);
    }
}
