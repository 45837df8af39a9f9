package freyalab.mutation;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import freyalab.cli.Names;
import freyalab.kit.contract.ContractRunner;
import freyalab.kit.contract.Rule;
import freyalab.kit.contract.RuleResult;
import freyalab.kit.lab.Lab;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;

/** The tests that PIT runs: one for each rule of the lab that {@code -Dlab} names. */
final class RulesOnReference {
    /** Two, as in {@code ./lab check}, but both fixed, so that the result is repeatable. */
    private static final List<Long> SEEDS = List.of(ContractRunner.DEFAULT_SEED, ContractRunner.DEFAULT_SEED + 1);

    @TestFactory
    Stream<DynamicTest> rules() {
        Lab<?> lab = Names.labs(System.getProperty("lab")).get(0);
        return ContractRunner.rules(lab).stream().map(rule -> dynamicTest(rule.id(), () -> assertPasses(lab, rule)));
    }

    private static void assertPasses(Lab<?> lab, Rule rule) {
        for (long seed : SEEDS) {
            var results = new ArrayList<RuleResult>();
            ContractRunner.run(lab, lab.reference(), seed, List.of(rule), results::add);
            assertThat(results).hasSize(1).noneMatch(RuleResult::broken);
        }
    }
}
