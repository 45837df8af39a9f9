package freyalab.kit.contract;

import freyalab.kit.text.Text;
import java.util.Optional;
import java.util.Random;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.LongSupplier;
import org.opentest4j.TestAbortedException;

/** Checks a statement on many generated inputs, and reports the smallest input for which it is false. */
public final class Property {
    private static final int MAX_INPUT_SHOWN = 600;

    private Property() {}

    /**
     * @param generator builds an input from its choices alone, without calling the version
     * @param check fails with an assertion that shows the input; if the version throws, the input's text is shown
     */
    public static <T> void forAll(Random random, int cases, Function<Choices, T> generator, Consumer<T> check) {
        forAll(random, cases, generator, check, System::nanoTime);
    }

    static <T> void forAll(
            Random random, int cases, Function<Choices, T> generator, Consumer<T> check, LongSupplier nanos) {
        Search search = Cases.beginSearch();
        Function<Choices, Optional<AssertionError>> failure = choices -> {
            T input = generator.apply(choices);
            search.trying(Search.Input.of(choices.made(), random));
            return failureOn(input, check);
        };
        Optional<AssertionError> found = search.onlyInput()
                .map(only -> Choices.replaying(only.restore(random)))
                .flatMap(failure);
        for (int i = 0; i < cases && found.isEmpty() && search.onlyInput().isEmpty(); i++) {
            Choices choices = Choices.from(random);
            found = failure.apply(choices)
                    .map(first ->
                            new Shrinker(failure, search::foundSmallest, choices, first, nanos).smallestFailure());
        }
        search.end();
        if (found.isPresent()) {
            throw found.get();
        }
    }

    private static <T> Optional<AssertionError> failureOn(T input, Consumer<T> check) {
        try {
            check.accept(input);
            return Optional.empty();
        } catch (AssertionError failed) {
            return Optional.of(failed);
        } catch (TestAbortedException notRunHere) {
            throw notRunHere;
        } catch (RuntimeException | StackOverflowError thrown) {
            String shown = Text.shorten(String.valueOf(input), MAX_INPUT_SHOWN);
            return Optional.of(new AssertionError(shown + ": threw " + thrown, thrown));
        }
    }
}
