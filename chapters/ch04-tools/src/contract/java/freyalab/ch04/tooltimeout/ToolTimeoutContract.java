package freyalab.ch04.tooltimeout;

import static freyalab.ch04.tooltimeout.Plan.FOR_EVER;
import static org.assertj.core.api.Assertions.assertThat;

import freyalab.ch04.tooltimeout.Plan.Ending;
import freyalab.ch04.tooltimeout.Plan.Reaction;
import freyalab.ch04.tooltimeout.Scenario.Played;
import freyalab.kit.contract.Contract;
import freyalab.kit.contract.Property;
import freyalab.kit.contract.Rule;
import freyalab.kit.lab.Version;
import freyalab.message.ToolCall;
import freyalab.tool.TimeLimit;
import java.util.List;
import java.util.Random;

@Contract
record ToolTimeoutContract(Version<TimeLimit> limits, Random random) {
    private static final ToolCall PAY = new ToolCall("call_0", "pay", "{\"amount\":5}");

    @Rule(number = 1, id = "in-time", says = "A call that ends in time gives its own result or exception.")
    void inTime() {
        for (Ending ending : Ending.values()) {
            long limit = limit();
            for (long runs : List.of(0L, limit - 1)) {
                CallRun call = play(Plan.of(PAY, limit, runs).with(ending));
                call.assertOutcome();
                call.assertEndsWhenDue(0);
                call.assertToldToStopWhenDue();
            }
        }
    }

    @Rule(number = 2, id = "ends-at-limit", says = "The wait for a tool that hangs ends at its limit.")
    void endsAtLimit() {
        play(hangs()).assertEndsWhenDue(0);
    }

    @Rule(number = 3, id = "outcome-unknown", says = "After a time-out, the model reads that the outcome is unknown.")
    void outcomeUnknown() {
        for (Reaction reaction : Reaction.values()) {
            play(hangs().with(reaction)).assertOutcome();
        }
    }

    @Rule(number = 4, id = "never-again", says = "A tool runs once, also if it times out.")
    void neverAgain() {
        play(hangs()).assertRunsOnce();
    }

    @Rule(number = 5, id = "told-to-stop", says = "The limit stops only its own tool. The turn can stop it too.")
    void toldToStop() {
        Plan hangs = hangs();
        Plan neighbour = Plan.of(PAY, 3 * hangs.limit(), 2 * hangs.limit());
        assertStops(Scenario.of(hangs).play(limits));
        assertStops(Scenario.of(hangs, neighbour, neighbour).play(limits));
        assertStops(Scenario.of(hangs).cancelled(hangs.limit() / 2).play(limits));
    }

    @Rule(number = 6, id = "wait-is-free", says = "A wait for approval or for a thread does not use up the limit.")
    void waitIsFree() {
        long limit = limit();
        play(Plan.of(PAY, limit, limit - 1).waiting(10 * limit)).assertOutcome();
        play(hangs().waiting(10 * limit)).assertEndsWhenDue(0);
    }

    @Rule(number = 7, id = "late-result", says = "A result that comes after the limit lands nowhere.")
    void lateResult() {
        long limit = limit();
        Plan late = Plan.of(PAY, limit, 2 * limit);
        Plan during = Plan.of(PAY, 4 * limit, 3 * limit).beginning(limit + 1);
        Plan after = Plan.of(PAY, limit, 1).beginning(10 * limit);
        Scenario.of(late, during, after).play(limits).calls().forEach(CallRun::assertOutcome);
        Scenario.of(late).onOneThread().play(limits).calls().forEach(CallRun::assertOutcome);
    }

    @Rule(number = 8, id = "nothing-left", says = "A call that has ended leaves no timer and no listener behind.")
    void nothingLeft() {
        for (Ending ending : Ending.values()) {
            for (long runs : List.of(0L, 5L)) {
                Scenario scenario =
                        Scenario.of(Plan.of(PAY, limit(), runs).with(ending)).cancelled(Scenario.LATER);
                Played played = scenario.play(limits);
                played.calls().forEach(CallRun::assertRunsOnce);
                played.calls().forEach(CallRun::assertEnds);
                assertNothingLeft(scenario, played);
            }
        }
    }

    @Rule(number = 9, id = "any-calls", says = "All of this holds for any calls at once, on one instance.")
    void anyCalls() {
        Property.forAll(random, 200, Scenario::generate, scenario -> {
            Played played = scenario.play(limits);
            for (CallRun call : played.calls()) {
                call.assertRunsOnce();
                call.assertOutcome();
                call.assertEndsWhenDue(scenario.returnsAt());
            }
            assertStops(played);
            assertNothingLeft(scenario, played);
        });
    }

    private static void assertStops(Played played) {
        assertThat(played.cancelledATurn())
                .withFailMessage("a tool's limit cancelled the whole turn")
                .isFalse();
        played.calls().forEach(CallRun::assertToldToStopWhenDue);
    }

    private static void assertNothingLeft(Scenario scenario, Played played) {
        played.calls().forEach(CallRun::assertNoListenerIsLeft);
        assertThat(played.timersLeft())
                .withFailMessage("%s: every call had ended, but a timer was still scheduled", scenario.plans())
                .isZero();
    }

    private CallRun play(Plan plan) {
        return Scenario.of(plan).play(limits).calls().get(0);
    }

    private Plan hangs() {
        return Plan.of(PAY, limit(), FOR_EVER);
    }

    private long limit() {
        return 500L * (2 + random.nextInt(120));
    }
}
