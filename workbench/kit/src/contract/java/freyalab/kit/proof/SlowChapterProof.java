package freyalab.kit.proof;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import freyalab.kit.contract.ContractRunner;
import freyalab.kit.lab.Course;
import freyalab.kit.lab.Lab;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;

/**
 * The checks that {@code mvn verify} adds to a {@link ChapterProof}. Each chapter extends this as {@code ChapterIT}, in
 * the unnamed package where its experiments are, and adds an {@link ExperimentTest} for each experiment.
 */
public abstract class SlowChapterProof {
    /** How many more seeds to prove the lab with. Raise it for a race, where a rare order of threads could matter. */
    protected int seeds(Lab<?> lab) {
        return 5;
    }

    @TestFactory
    Stream<DynamicTest> everyProofHoldsForOtherSeeds() {
        return Course.labs().stream().map(lab -> dynamicTest(lab.id(), () -> prove(lab)));
    }

    private void prove(Lab<?> lab) {
        for (int i = 1; i <= seeds(lab); i++) {
            long seed = ContractRunner.DEFAULT_SEED + i;
            assertThat(Proof.of(lab, seed).problems())
                    .as("./lab prove %s --seed %d", lab.name(), seed)
                    .isEmpty();
        }
    }
}
