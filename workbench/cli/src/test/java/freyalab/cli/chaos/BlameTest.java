package freyalab.cli.chaos;

import static org.assertj.core.api.Assertions.assertThat;

import freyalab.Parts;
import freyalab.cli.chaos.Shrinker.Failure;
import freyalab.kit.lab.Lab;
import freyalab.message.UserMessage;
import freyalab.proxy.HistoryRepair;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.UnaryOperator;
import org.junit.jupiter.api.Test;

class BlameTest {
    private static final Schedule ONE_TURN = new Schedule(0, List.of(new Step.Ask(Question.SHORT)));

    private final PartUnderTest innocent = part("safe-cut", parts -> parts);

    @Test
    void aFaultThatNeedsTwoPartsNamesBoth() throws Exception {
        PartUnderTest first = part(
                "stable-prefix",
                Rewrites.inLayout(
                        Rewrites.history(Rewrites.each(message -> new UserMessage(message.content() + " (odd)")))));
        PartUnderTest second = part(
                "stateless-history",
                Rewrites.inRepair(messages -> messages.stream()
                        .filter(message -> !message.content().contains("(odd)"))
                        .toList()));

        assertThat(blame(List.of(first, innocent, second)).culprits()).containsExactly(first, second);
    }

    @Test
    void aFailureThatDoesNotRepeatBlamesNoPart() throws Exception {
        var done = new AtomicBoolean();
        PartUnderTest once = part(
                "stateless-history",
                parts -> done.getAndSet(true) ? parts : parts.with(HistoryRepair.SLOT, messages -> List.of()));

        assertThat(blame(List.of(innocent, once)).finding()).isEqualTo(Blame.Finding.DOES_NOT_REPEAT);
    }

    @Test
    void aRunThatTheReferenceFailsBlamesNoPart() throws Exception {
        // No agent can answer in this window, and the exam never generates it.
        var impossible = new Schedule(0, List.of(new Step.Configure(200, 200, false), new Step.Ask(Question.SHORT)));

        assertThat(blame(impossible, List.of(innocent)).finding()).isEqualTo(Blame.Finding.REFERENCE);
    }

    private static Blame blame(List<PartUnderTest> parts) throws Exception {
        return blame(ONE_TURN, parts);
    }

    private static Blame blame(Schedule schedule, List<PartUnderTest> parts) throws Exception {
        try (var runner = new ScheduleRunner(PartUnderTest.fillingAll(parts))) {
            return Blame.of(new Failure(schedule, runner.run(schedule)), parts, runner);
        }
    }

    private static PartUnderTest part(String name, UnaryOperator<Parts> filler) {
        Lab<?> lab = ChaosFixture.lab(name);
        return new PartUnderTest(lab, lab.naive(), filler);
    }
}
