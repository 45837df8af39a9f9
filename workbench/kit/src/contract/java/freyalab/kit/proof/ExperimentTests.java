package freyalab.kit.proof;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import freyalab.support.Json;
import java.io.ByteArrayOutputStream;
import java.io.PrintStream;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.extension.ExtensionContext;
import org.junit.jupiter.api.extension.ParameterContext;
import org.junit.jupiter.api.extension.ParameterResolver;
import org.junit.platform.commons.support.ReflectionSupport;
import tools.jackson.databind.JsonNode;

/** Runs the experiment of each {@link ExperimentTest}, and finds the experiments that have no such test. */
final class ExperimentTests implements ParameterResolver {
    /** A test without the parameter does not count, because its experiment would never run. */
    static List<String> untested(List<String> experiments, Class<?> tests) {
        var untested = new ArrayList<>(experiments);
        Arrays.stream(tests.getDeclaredMethods())
                .filter(method -> method.isAnnotationPresent(ExperimentTest.class))
                .filter(method -> List.of(method.getParameterTypes()).contains(JsonNode.class))
                .forEach(method -> untested.remove(
                        method.getAnnotation(ExperimentTest.class).value().getSimpleName()));
        return untested;
    }

    @Override
    public boolean supportsParameter(ParameterContext parameter, ExtensionContext context) {
        return parameter.getParameter().getType() == JsonNode.class;
    }

    @Override
    public JsonNode resolveParameter(ParameterContext parameter, ExtensionContext context) {
        ExperimentTest test = context.getRequiredTestMethod().getAnnotation(ExperimentTest.class);
        String[] options =
                Stream.concat(Stream.of("--json"), Stream.of(test.options())).toArray(String[]::new);
        var json = new ByteArrayOutputStream();
        int exitCode = ReflectionSupport.newInstance(test.value()).execute(new PrintStream(json, true, UTF_8), options);
        assertThat(exitCode)
                .as("the exit code of %s", test.value().getSimpleName())
                .isZero();
        return Json.MAPPER.readTree(json.toByteArray());
    }
}
