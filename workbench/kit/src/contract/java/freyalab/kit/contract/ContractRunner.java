package freyalab.kit.contract;

import freyalab.kit.contract.RuleResult.Status;
import freyalab.kit.lab.Lab;
import freyalab.kit.lab.Version;
import freyalab.kit.text.Text;
import freyalab.support.FreyaException;
import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.concurrent.TimeoutException;
import java.util.function.Consumer;
import org.junit.jupiter.engine.JupiterTestEngine;
import org.junit.platform.engine.TestExecutionResult;
import org.junit.platform.engine.discovery.DiscoverySelectors;
import org.junit.platform.engine.support.descriptor.MethodSource;
import org.junit.platform.engine.support.store.Namespace;
import org.junit.platform.launcher.TestExecutionListener;
import org.junit.platform.launcher.TestIdentifier;
import org.junit.platform.launcher.core.LauncherConfig;
import org.junit.platform.launcher.core.LauncherDiscoveryRequestBuilder;
import org.junit.platform.launcher.core.LauncherFactory;
import org.opentest4j.TestAbortedException;

/** Runs a lab's contract against one version, in this JVM. */
public final class ContractRunner {
    public static final long DEFAULT_SEED = 8;
    private static final int MAX_MESSAGE = 1_500;

    private ContractRunner() {}

    /** In the learner's order. */
    public static List<Rule> rules(Lab<?> lab) {
        return methods(lab).stream().map(ContractRunner::ruleOf).toList();
    }

    public static List<RuleResult> run(Lab<?> lab, Version<?> version, long seed) {
        var results = new ArrayList<RuleResult>();
        run(lab, version, seed, rules(lab), results::add);
        return results;
    }

    /** Runs these rules only, and reports each as soon as it has ended. */
    public static void run(Lab<?> lab, Version<?> version, long seed, List<Rule> rules, Consumer<RuleResult> results) {
        var request = LauncherDiscoveryRequestBuilder.request()
                .selectors(methods(lab).stream()
                        .filter(method -> rules.contains(ruleOf(method)))
                        .map(method -> DiscoverySelectors.selectMethod(method.getDeclaringClass(), method))
                        .toList())
                .enableImplicitConfigurationParameters(false)
                // A last resort against a hung build. No rule is meant to depend on it.
                .configurationParameter("junit.jupiter.execution.timeout.default", "120s")
                .configurationParameter("junit.jupiter.execution.timeout.thread.mode.default", "SEPARATE_THREAD")
                .build();
        var onlyJupiter = LauncherConfig.builder()
                .enableTestEngineAutoRegistration(false)
                .enableTestExecutionListenerAutoRegistration(false)
                .addTestEngines(new JupiterTestEngine())
                .build();
        try (var session = LauncherFactory.openSession(onlyJupiter)) {
            session.getStore()
                    .put(Namespace.create(ContractInputs.KEY), ContractInputs.KEY, new ContractInputs(version, seed));
            session.getLauncher().execute(request, new TestExecutionListener() {
                @Override
                public void executionFinished(TestIdentifier test, TestExecutionResult outcome) {
                    if (test.getSource().orElse(null) instanceof MethodSource source) {
                        Rule rule = ruleOf(source.getJavaMethod());
                        results.accept(outcome.getThrowable()
                                .map(thrown -> failure(rule, seed, thrown, version))
                                .orElse(new RuleResult(rule, seed, Status.PASSED, "")));
                    }
                }
            });
        }
    }

    private static RuleResult failure(Rule rule, long seed, Throwable thrown, Version<?> version) {
        String message = Text.shorten(String.valueOf(thrown.getMessage()).strip(), MAX_MESSAGE);
        if (isOwnAssert(version, thrown)) {
            String what = thrown.getMessage() == null ? "an assert failed" : "an assert failed: " + message;
            return new RuleResult(rule, seed, Status.FAILED, what + placeIn(version, thrown));
        }
        if (thrown instanceof AssertionError) {
            String place = thrown.getCause() == null ? "" : placeIn(version, thrown.getCause());
            return new RuleResult(rule, seed, Status.FAILED, message + place);
        }
        if (thrown instanceof TestAbortedException) {
            return new RuleResult(rule, seed, Status.NOT_RUN, message);
        }
        if (thrown instanceof TimeoutException) {
            return new RuleResult(rule, seed, Status.TIMED_OUT, "it never finished");
        }
        if (thrown instanceof StackOverflowError) {
            String what = "threw StackOverflowError: endless recursion";
            return new RuleResult(rule, seed, Status.CRASHED, what + placeIn(version, thrown));
        }
        Throwable cause =
                thrown instanceof ExceptionInInitializerError e && e.getCause() != null ? e.getCause() : thrown;
        String what = cause.getClass() == FreyaException.class ? message : "threw " + cause;
        return new RuleResult(rule, seed, Status.CRASHED, Text.shorten(what, MAX_MESSAGE) + placeIn(version, cause));
    }

    private static boolean isOwnAssert(Version<?> version, Throwable thrown) {
        return thrown instanceof AssertionError
                && Arrays.stream(thrown.getStackTrace()).limit(1).anyMatch(frame -> belongsTo(version, frame));
    }

    /** A learner's package holds only the learner's classes, helpers included. */
    private static boolean belongsTo(Version<?> version, StackTraceElement frame) {
        Class<?> type = version.type();
        return frame.getClassName()
                .startsWith(version.role() == Version.Role.MINE ? type.getPackageName() + "." : type.getName());
    }

    /** The one line of a stack trace that the author of the version can do something about. */
    private static String placeIn(Version<?> version, Throwable thrown) {
        return Arrays.stream(thrown.getStackTrace())
                .filter(frame -> belongsTo(version, frame))
                .findFirst()
                .map(frame -> " at " + frame.getFileName() + ":" + frame.getLineNumber())
                .orElse("");
    }

    private static List<Method> methods(Lab<?> lab) {
        try {
            return Arrays.stream(Class.forName(lab.contractName()).getDeclaredMethods())
                    .filter(method -> method.isAnnotationPresent(Rule.class))
                    .sorted(Comparator.comparing(method -> ruleOf(method).number()))
                    .toList();
        } catch (ClassNotFoundException e) {
            throw new IllegalStateException(lab.id() + " has no contract " + lab.contractName(), e);
        }
    }

    private static Rule ruleOf(Method method) {
        return method.getAnnotation(Rule.class);
    }
}
