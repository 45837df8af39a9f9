package freyalab.kit.contract;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;
import static org.assertj.core.api.Assertions.fail;
import static org.junit.jupiter.api.Assumptions.abort;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Function;
import java.util.function.Predicate;
import org.junit.jupiter.api.Test;
import org.opentest4j.TestAbortedException;

class PropertyTest {
    @Test
    void aSizeShrinksToTheFirstThatFails() {
        assertShrinksTo("1025", choices -> choices.size(10, 70_000), size -> size > 1_024);
    }

    @Test
    void aListShrinksToTheItemsThatFailTogether() {
        assertShrinksTo(
                "[<, >]",
                choices -> choices.list(0, 40, () -> choices.oneOf(List.of("a", "b", "<", ">"))),
                items -> String.join("", items).matches(".*<.*>.*"));
    }

    @Test
    void nestedListsShrinkAtEachLevelAndKeepTheirLeastLength() {
        assertShrinksTo(
                "[[3, 500]]",
                choices -> choices.list(1, 6, () -> choices.list(2, 5, () -> choices.between(3, 900))),
                lists -> lists.stream().anyMatch(list -> list.get(list.size() - 1) >= 500));
    }

    @Test
    void anOrderShrinksTowardsTheGivenOne() {
        assertShrinksTo(
                "[1, 2, 4, 3]",
                choices -> choices.shuffled(List.of(1, 2, 3, 4)),
                order -> order.get(3) == 3 && order.get(0) == 1);
    }

    @Test
    void aSeedAlwaysGivesTheSameInputsAndTheyReachBothEnds() {
        assertThat(inputs(1))
                .hasSize(200)
                .isEqualTo(inputs(1))
                .isNotEqualTo(inputs(2))
                .contains(-5, 1_000_000)
                .allMatch(number -> number >= -5 && number <= 1_000_000);
    }

    @Test
    void anExceptionIsAFailureThatShowsItsSmallestInput() {
        assertThatThrownBy(() -> Property.forAll(
                        new Random(1),
                        50,
                        choices -> choices.between(0, 99),
                        i -> assertThat("0123456".charAt(i)).isLessThan('7'),
                        () -> 0))
                .isInstanceOf(AssertionError.class)
                .hasMessageStartingWith("7: threw java.lang.StringIndexOutOfBoundsException")
                .hasCauseInstanceOf(StringIndexOutOfBoundsException.class);
    }

    @Test
    void aFailedAssumptionIsNoFailure() {
        assertThatThrownBy(() -> Property.forAll(new Random(1), 5, choices -> 0, input -> abort("no links here")))
                .isInstanceOf(TestAbortedException.class);
    }

    @Test
    void aSlowVersionStillFailsButIsNotShrunkForLong() {
        var nanos = new AtomicLong();
        assertThatThrownBy(() -> Property.forAll(
                        new Random(1),
                        1,
                        choices -> choices.list(50, 50, () -> choices.between(0, 99)),
                        input -> fail("took 0.2 s, at %d", nanos.addAndGet(200_000_000)),
                        nanos::get))
                .isInstanceOf(AssertionError.class);
        assertThat(nanos).hasValueLessThan(1_000_000_000);
    }

    private static List<Integer> inputs(long seed) {
        var inputs = new ArrayList<Integer>();
        Property.forAll(new Random(seed), 200, choices -> choices.between(-5, 1_000_000), inputs::add);
        return inputs;
    }

    private static <T> void assertShrinksTo(String smallest, Function<Choices, T> generator, Predicate<T> fails) {
        for (int seed = 0; seed < 20; seed++) {
            var random = new Random(seed);
            Throwable failure = catchThrowable(() -> Property.forAll(
                    random,
                    300,
                    generator,
                    input -> {
                        if (fails.test(input)) {
                            throw new AssertionError(input);
                        }
                    },
                    () -> 0));
            assertThat(failure).as("seed %d", seed).hasMessage(smallest);
        }
    }
}
