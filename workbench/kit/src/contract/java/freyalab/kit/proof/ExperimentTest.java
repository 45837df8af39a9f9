package freyalab.kit.proof;

import freyalab.kit.experiment.Experiment;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;

/**
 * Marks a test of a chapter's {@code ChapterIT}. The test takes the experiment's {@code --json} output as a
 * {@code JsonNode}, and asserts that the naive version shows the fault and that the reference does not.
 */
@Target(ElementType.METHOD)
@Retention(RetentionPolicy.RUNTIME)
@Test
@ExtendWith(ExperimentTests.class)
public @interface ExperimentTest {
    Class<? extends Experiment> value();

    /** What to pass to the experiment besides {@code --json}. */
    String[] options() default {};
}
