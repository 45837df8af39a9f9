package freyalab.kit.contract;

import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;
import org.junit.jupiter.api.TestMethodOrder;
import org.junit.jupiter.api.extension.ExtendWith;

/**
 * Marks a lab's JUnit suite. Its constructor may ask for the {@code Version} under test and for a {@code Random}, which
 * is seeded afresh for each rule.
 */
@Target(ElementType.TYPE)
@Retention(RetentionPolicy.RUNTIME)
@ExtendWith(ContractInputs.Resolver.class)
@TestMethodOrder(ContractInputs.ByNumber.class)
public @interface Contract {}
