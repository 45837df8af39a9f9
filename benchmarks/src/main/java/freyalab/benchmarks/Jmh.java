package freyalab.benchmarks;

import freyalab.support.FreyaException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.TimeUnit;
import java.util.regex.Pattern;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.profile.GCProfiler;
import org.openjdk.jmh.results.Result;
import org.openjdk.jmh.results.RunResult;
import org.openjdk.jmh.runner.Runner;
import org.openjdk.jmh.runner.RunnerException;
import org.openjdk.jmh.runner.options.ChainedOptionsBuilder;
import org.openjdk.jmh.runner.options.OptionsBuilder;
import org.openjdk.jmh.runner.options.TimeValue;

/**
 * Runs one benchmark class under JMH, with {@code -prof gc}.
 *
 * @param smoke one short pass in this JVM, whose times mean nothing
 * @param logs the folder for JMH's own output
 */
record Jmh(boolean smoke, Path logs) {
    /** How many fresh JVMs each variant gets, and how many seconds each of them warms up and then measures. */
    record Effort(int forks, int warmUp, int measure) {}

    /** Returns each variant's score, in order. With no variants named, runs those that the class declares. */
    Map<String, Score> run(String name, Class<?> benchmark, Effort effort, String... variants) {
        System.err.println("running " + name + " ...");
        Path log = logs.resolve(name + ".log");
        ChainedOptionsBuilder options = new OptionsBuilder()
                .include("^" + Pattern.quote(benchmark.getCanonicalName() + "."))
                .mode(Mode.AverageTime)
                .timeUnit(TimeUnit.MICROSECONDS)
                .addProfiler(GCProfiler.class)
                .addProfiler(CpuProfiler.class)
                .forks(smoke ? 0 : effort.forks())
                .warmupIterations(smoke ? 0 : effort.warmUp())
                .warmupTime(TimeValue.seconds(1))
                .measurementIterations(smoke ? 1 : effort.measure())
                .measurementTime(TimeValue.milliseconds(smoke ? 1 : 1000))
                .jvmArgsAppend("-Xms1g", "-Xmx1g", "-XX:+AlwaysPreTouch")
                .shouldFailOnError(true)
                .output(log.toString());
        if (variants.length > 0) {
            options.param("variant", variants);
        }
        try {
            var scores = new LinkedHashMap<String, Score>();
            for (RunResult result : new Runner(options.build()).run()) {
                scores.put(result.getParams().getParam("variant"), scoreOf(result));
            }
            return scores;
        } catch (RunnerException e) {
            throw new FreyaException(name + ": " + reason(e) + " (see " + log + ")", e);
        }
    }

    private static Score scoreOf(RunResult run) {
        Result<?> time = run.getPrimaryResult();
        return new Score(
                time.getScore(),
                time.getScoreError(),
                secondary(run, CpuProfiler.LABEL),
                secondary(run, "gc.alloc.rate.norm"));
    }

    private static double secondary(RunResult run, String label) {
        return Objects.requireNonNull(run.getSecondaryResults().get(label), label)
                .getScore();
    }

    /** JMH hands over what a benchmark threw as a suppressed exception of the cause. */
    private static String reason(RunnerException failure) {
        Throwable cause = Objects.requireNonNullElse(failure.getCause(), failure);
        Throwable thrown = Arrays.stream(cause.getSuppressed()).findFirst().orElse(cause);
        return thrown instanceof FreyaException ? String.valueOf(thrown.getMessage()) : thrown.toString();
    }
}
