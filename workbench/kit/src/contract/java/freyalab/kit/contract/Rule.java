package freyalab.kit.contract;

import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;
import org.junit.jupiter.api.Test;

/** One test of a contract. It fails by assertion; a JUnit assumption that does not hold makes it "not run here". */
@Target(ElementType.METHOD)
@Retention(RetentionPolicy.RUNTIME)
@Test
public @interface Rule {
    /** The order in which a learner meets the rules. */
    int number();

    /** Stable: hints, grades and the proof refer to it. */
    String id();

    /** The rule, as a sentence. */
    String says();

    /** A lab is complete without its stretch rules. */
    boolean stretch() default false;
}
