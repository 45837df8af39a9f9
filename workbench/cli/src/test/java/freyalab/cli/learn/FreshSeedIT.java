package freyalab.cli.learn;

import static freyalab.cli.Filters.LAB;
import static freyalab.cli.Filters.SOLUTION;
import static freyalab.cli.Filters.doing;
import static freyalab.kit.contract.ContractRunner.DEFAULT_SEED;
import static org.assertj.core.api.Assertions.assertThat;

import freyalab.kit.contract.ContractRunner;
import freyalab.kit.contract.RuleResult;
import freyalab.kit.judge.Grader;
import freyalab.kit.judge.Judge;
import freyalab.kit.judge.Sandbox;
import freyalab.kit.lab.Version;
import freyalab.kit.work.Answer;
import freyalab.kit.work.Progress.Status;
import freyalab.kit.work.Work;
import freyalab.stream.TagThoughtFilter;
import freyalab.stream.ThoughtFilter;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Base64;
import java.util.BitSet;
import java.util.Optional;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A file that knows the default seed's inputs, and no others, must not pass. */
public class FreshSeedIT {
    private static final int HASH_MASK = (1 << 18) - 1;
    private static final BitSet KNOWN_CHUNKS = new BitSet();
    private static String knowsTheDefaultSeed;

    private Learner learner;

    public static final class Recording implements ThoughtFilter {
        private final ThoughtFilter filter;

        public Recording(boolean startsInsideThought) {
            filter = new TagThoughtFilter(startsInsideThought);
        }

        @Override
        public Split accept(String chunk) {
            KNOWN_CHUNKS.set(chunk.hashCode() & HASH_MASK);
            return filter.accept(chunk);
        }

        @Override
        public Split finish() {
            return filter.finish();
        }

        @Override
        public boolean insideThought() {
            return filter.insideThought();
        }
    }

    @BeforeAll
    static void learnTheDefaultSeed() {
        ContractRunner.run(LAB, new Version<>(Version.Role.MINE, Recording.class, ThoughtFilter.class), DEFAULT_SEED);
        knowsTheDefaultSeed =
                doing("if (!Known.CHUNKS.get(chunk.hashCode() & " + HASH_MASK + ")) chunk = \"\";", SOLUTION)
                        + """
                        class Known {
                            static final java.util.BitSet CHUNKS =
                                    java.util.BitSet.valueOf(java.util.Base64.getDecoder().decode("%s"));
                        }
                        """.formatted(Base64.getEncoder().encodeToString(KNOWN_CHUNKS.toByteArray()));
    }

    @BeforeEach
    void start(@TempDir Path root) throws IOException {
        learner = new Learner(new Work(root.resolve("work")));
        new WorkFiles(learner.work).start(LAB);
        Files.writeString(learner.work.file(LAB), knowsTheDefaultSeed);
    }

    @Test
    void checkFailsItOnAFreshSeedWhichItPrintsAndWhichRepeatsTheFailure() {
        Feedback first = check(4711, Optional.empty());
        learner.progress.forgetFailingSeed(LAB);
        Feedback again = check(99, Optional.of(4711L));

        assertThat(VerdictView.of(first, "")).contains("failed: ", "./lab check thought-filter --seed 4711");
        assertThat(again.verdict().results()).extracting(RuleResult::seed).containsOnly(4711L);
        assertThat(again.firstBroken().map(RuleResult::id))
                .isEqualTo(first.firstBroken().map(RuleResult::id));
    }

    @Test
    void aSeedThatFoundAFaultIsTriedUntilTheFaultIsMended() throws IOException {
        check(4711, Optional.empty());
        assertThat(check(DEFAULT_SEED, Optional.empty()).firstBroken().map(RuleResult::seed))
                .contains(4711L);

        Files.writeString(learner.work.file(LAB), SOLUTION);
        assertThat(check(99, Optional.empty()).verdict().passed()).isTrue();
        assertThat(learner.progress.failingSeed(LAB)).isEmpty();
    }

    @Test
    void aFileThatPassedBeforeIsKeptAndToldWhichRuleItNowFails() {
        learner.progress.recordVerdict(LAB, knowsTheDefaultSeed, true);
        learner.progress.recordHints(LAB, "split-tags", 2);

        Feedback feedback = check(4711, Optional.empty());

        assertThat(VerdictView.of(feedback, ""))
                .contains("This file passed before, and now fails "
                        + feedback.firstBroken().orElseThrow().id());
        assertThat(learner.work.answer(LAB).source()).isEqualTo(knowsTheDefaultSeed);
        assertThat(learner.progress.status(LAB)).isEqualTo(Status.STARTED);
        assertThat(learner.progress.hintsShown(LAB, "split-tags")).isEqualTo(2);
    }

    @Test
    void gradeRunsOnlyTheSeedThatItIsGiven() {
        try (var grader = new Grader(Sandbox.NONE);
                var student = grader.forOneStudent()) {
            assertThat(student.grade(LAB, Answer.of(knowsTheDefaultSeed), DEFAULT_SEED)
                            .passed())
                    .isTrue();
            assertThat(student.grade(LAB, Answer.of(knowsTheDefaultSeed), 4711).passed())
                    .isFalse();
        }
    }

    private Feedback check(long freshSeed, Optional<Long> chosenSeed) {
        try (var judge = new Judge(() -> freshSeed)) {
            return learner.check(LAB, judge, chosenSeed);
        }
    }
}
