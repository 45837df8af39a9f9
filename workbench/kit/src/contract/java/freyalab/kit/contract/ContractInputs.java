package freyalab.kit.contract;

import static java.util.Objects.requireNonNull;

import freyalab.kit.lab.Version;
import java.util.Comparator;
import java.util.Random;
import java.util.SplittableRandom;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.MethodOrdererContext;
import org.junit.jupiter.api.extension.ExtensionContext;
import org.junit.jupiter.api.extension.ParameterContext;
import org.junit.jupiter.api.extension.ParameterResolver;

/** What one run of a contract is given, and the JUnit extensions that hand it over. */
record ContractInputs(Version<?> version, long seed) {
    static final String KEY = "freyalab.inputs";

    /** The seed is mixed first, because {@code Random} gives almost the same first number for all small seeds. */
    Random random() {
        return new CountingRandom(new SplittableRandom(seed).nextLong());
    }

    static final class Resolver implements ParameterResolver {
        @Override
        public boolean supportsParameter(ParameterContext parameter, ExtensionContext context) {
            Class<?> type = parameter.getParameter().getType();
            return type == Version.class || type == Random.class;
        }

        @Override
        public Object resolveParameter(ParameterContext parameter, ExtensionContext context) {
            ContractInputs inputs = requireNonNull(
                    context.getStore(ExtensionContext.Namespace.create(KEY)).get(KEY, ContractInputs.class),
                    "a contract needs a version to test: run it through ./lab check or mvn test");
            return parameter.getParameter().getType() == Random.class ? inputs.random() : inputs.version();
        }
    }

    static final class ByNumber implements MethodOrderer {
        @Override
        public void orderMethods(MethodOrdererContext context) {
            context.getMethodDescriptors()
                    .sort(Comparator.comparing(method ->
                            method.findAnnotation(Rule.class).orElseThrow().number()));
        }
    }
}
