package freyalab.cli.chaos;

import freyalab.agent.UserPipe;
import freyalab.cli.chaos.Journal.Kind;
import freyalab.cli.chaos.Playwright.Job;
import freyalab.tool.ToolStatus;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.regex.MatchResult;

/** Sits where the user sits for one turn, with the model's script in hand. */
final class ScreenObserver implements UserPipe {
    private final Scene scene;
    private final Journal journal;
    private final Playwright playwright;
    private final DiskObserver disk;
    private final List<ToolStatus> statuses = new ArrayList<>();
    private final Queue<Job> announced = new ArrayDeque<>();
    private final Map<String, Job> running = new HashMap<>();
    private String unacknowledgedPrompt;
    private String earlierReplies = "";
    private String reply = "";

    ScreenObserver(String prompt, Stage stage, Playwright playwright, DiskObserver disk) {
        this.unacknowledgedPrompt = prompt;
        this.scene = stage.scene();
        this.journal = stage.journal;
        this.playwright = playwright;
        this.disk = disk;
    }

    @Override
    public void text(String text) {
        acknowledgePrompt();
        reply += text;
        if (reply.contains(Playwright.SECRET)) {
            journal.broken(Invariant.NO_THOUGHT_LEAKS, "the user saw " + Journal.quote(reply));
        }
        var seen = new HashSet<String>();
        if (!Playwright.WORD
                .matcher(earlierReplies + reply)
                .results()
                .map(MatchResult::group)
                .allMatch(seen::add)) {
            journal.broken(Invariant.NO_TEXT_TWICE, "the user saw " + Journal.quote(earlierReplies + reply));
        }
        scene.reach(Moment.Point.TEXT);
    }

    @Override
    public void tool(ToolStatus status) {
        statuses.add(status);
        if (status.state() != ToolStatus.State.RUNNING) {
            finished(status);
            return;
        }
        if (announced.isEmpty()) {
            scene.toolsBegin();
            endReply(true);
            announced.addAll(playwright.jobs());
        }
        Job job = announced.poll();
        if (job == null) {
            journal.broken(Invariant.ONCE_AND_APPROVED, "a call was started that the model never made");
        } else {
            running.put(status.callId(), job);
        }
    }

    private void finished(ToolStatus status) {
        disk.acknowledge("tool", status.callId());
        Job job = running.remove(status.callId());
        if (status.state() == ToolStatus.State.COMPLETED || job == null) {
            return;
        }
        journal.note(
                Kind.TOOL_TROUBLE,
                "call " + job.ticket() + " ends as " + status.state().id());
        if (job.errand().fate == Errand.Fate.COMPLETES && !scene.cancellation.isCancelled()) {
            journal.broken(
                    Invariant.SOUND_CALLS,
                    "the model " + job.errand().story + ", and that call ended as "
                            + status.state().id());
        }
    }

    /** The agent has moved on with no complaint about the disk, so what is on the screen must be stored. */
    void endReply(boolean claimsToBeWhole) {
        String written = playwright.answer();
        if (claimsToBeWhole ? !written.equals(reply) : !written.startsWith(reply)) {
            journal.broken(
                    Invariant.WHOLE_ANSWER,
                    "the model wrote " + Journal.quote(written) + ", and the user saw " + Journal.quote(reply));
        }
        if (claimsToBeWhole) {
            acknowledgePrompt();
        }
        if (!reply.isEmpty()) {
            disk.acknowledge("assistant", reply);
        }
        earlierReplies += reply;
        reply = "";
    }

    void acknowledgePrompt() {
        if (!unacknowledgedPrompt.isEmpty()) {
            disk.acknowledge("user", unacknowledgedPrompt);
            unacknowledgedPrompt = "";
        }
    }

    boolean isInMidReply() {
        return !reply.isEmpty();
    }

    boolean showsACallAsRunning() {
        return !running.isEmpty();
    }

    List<ToolStatus> statuses() {
        return List.copyOf(statuses);
    }
}
