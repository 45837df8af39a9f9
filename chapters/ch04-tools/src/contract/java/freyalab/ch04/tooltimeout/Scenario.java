package freyalab.ch04.tooltimeout;

import static freyalab.ch04.tooltimeout.FakeWork.NEVER;

import freyalab.kit.contract.Choices;
import freyalab.kit.lab.Version;
import freyalab.kit.text.Text;
import freyalab.kit.time.VirtualClock;
import freyalab.support.Cancellation;
import freyalab.support.Scheduler;
import freyalab.tool.TimeLimit;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * Calls that one instance serves, on virtual time.
 *
 * @param cancelledAt when the user stops the first turn. Every second call belongs to another turn
 * @param sameThread whether the tool runs inside {@code submit}; only for a single call
 */
record Scenario(List<Plan> plans, long cancelledAt, boolean sameThread) {
    /** After every limit, and after every end of a tool that does not hang. */
    static final long LATER = Plan.FOR_EVER / 2;

    /** @param timersLeft those that a version had not closed when the last result was due */
    record Played(List<CallRun> calls, boolean cancelledATurn, int timersLeft) {}

    static Scenario of(Plan... plans) {
        return new Scenario(List.of(plans), NEVER, false);
    }

    static Scenario generate(Choices choices) {
        List<Plan> plans = choices.list(1, 1 + choices.size(5, 40), () -> Plan.generate(choices));
        if (plans.size() == 1 && plans.get(0).runs() < Plan.FOR_EVER && choices.oneIn(2)) {
            return new Scenario(plans, LATER, true);
        }
        return new Scenario(plans, choices.oneIn(3) ? 2 + 250L * choices.between(0, 20) : LATER, false);
    }

    Scenario cancelled(long at) {
        return new Scenario(plans, at, sameThread);
    }

    Scenario onOneThread() {
        return new Scenario(plans, cancelledAt, true);
    }

    /** When {@code run} can return at the earliest. */
    long returnsAt() {
        Plan only = plans.get(0);
        return sameThread && only.timesOut() ? only.begins() + only.waits() + only.runs() : 0;
    }

    Played play(Version<TimeLimit> version) {
        var clock = new VirtualClock();
        var timers = new HashSet<Object>();
        TimeLimit timeLimit = version.create(counting(clock, timers));
        List<Cancellation> turns = List.of(new Cancellation(), new Cancellation());
        var calls = new ArrayList<CallRun>();
        for (Plan plan : plans) {
            boolean inFirstTurn = calls.size() % 2 == 0;
            var work = new FakeWork(plan, calls.size() + 1, clock, sameThread);
            var call = new CallRun(plan, work, situation(calls.size()), inFirstTurn ? cancelledAt : NEVER);
            calls.add(call);
            at(clock, plan.begins(), () -> call.begin(timeLimit, turns.get(inFirstTurn ? 0 : 1), clock));
        }
        var cancelledByVersion = new HashSet<Cancellation>();
        for (Cancellation turn : turns) {
            Cancellation.Registration watch = turn.onCancel(() -> cancelledByVersion.add(turn));
            if (turn.equals(turns.get(0)) && cancelledAt != NEVER) {
                at(clock, cancelledAt, () -> {
                    watch.close();
                    turn.cancel();
                });
            }
        }
        clock.advance(
                Duration.ofMillis(plans.stream().mapToLong(Plan::due).max().orElseThrow()));
        int timersLeft = timers.size();
        clock.advance(Duration.ofMillis(LATER));
        return new Played(calls, !cancelledByVersion.isEmpty(), timersLeft);
    }

    private static void at(VirtualClock clock, long millis, Runnable event) {
        clock.schedule(Duration.ofMillis(millis), event);
    }

    private static Scheduler counting(VirtualClock clock, Set<Object> open) {
        return (delay, task) -> {
            var timer = new Object();
            open.add(timer);
            // At least a millisecond, so that a version which polls cannot keep the clock standing.
            Duration later = delay.toMillis() < 1 ? Duration.ofMillis(1) : delay;
            Cancellation.Registration scheduled = clock.schedule(later, () -> {
                open.remove(timer);
                task.run();
            });
            return () -> {
                open.remove(timer);
                scheduled.close();
            };
        };
    }

    private String situation(int index) {
        return (plans.size() == 1 ? "" : Text.format(" (call %d of %d)", index + 1, plans.size()))
                + (sameThread ? ", all inside submit()" : "");
    }
}
