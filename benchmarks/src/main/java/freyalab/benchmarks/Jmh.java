package freyalab.benchmarks;

import freyalab.support.FreyaException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.TimeUnit;
import java.util.regex.Pattern;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.profile.GCProfiler;
import org.openjdk.jmh.results.BenchmarkResult;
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

    /** Returns each variant's score, in order. A parameter that is not given takes the values that the class declares. */
    Map<String, Score> run(String name, Class<?> benchmark, Effort effort, Map<String, List<String>> parameters) {
        System.err.println("running " + name + " ...");
        // JMH would run all the JVMs of one variant in a row, and a slow minute would then fall on that one alone.
        var rounds = new LinkedHashMap<String, List<BenchmarkResult>>();
        for (int round = 1; round <= (smoke ? 1 : effort.forks()); round++) {
            for (RunResult result : runRound(name, round, benchmark, effort, parameters)) {
                rounds.computeIfAbsent(result.getParams().getParam("variant"), variant -> new ArrayList<>())
                        .addAll(result.getBenchmarkResults());
            }
        }
        var scores = new LinkedHashMap<String, Score>();
        rounds.forEach((variant, results) -> scores.put(variant, scoreOf(results)));
        return scores;
    }

    /** Gives each variant one JVM. */
    private Collection<RunResult> runRound(
            String name, int round, Class<?> benchmark, Effort effort, Map<String, List<String>> parameters) {
        Path log = logs.resolve(name + "-" + round + ".log");
        ChainedOptionsBuilder options = new OptionsBuilder()
                .include("^" + Pattern.quote(benchmark.getCanonicalName() + ".") + "\\w+$")
                .mode(Mode.AverageTime)
                .timeUnit(TimeUnit.MICROSECONDS)
                .addProfiler(GCProfiler.class)
                .addProfiler(CpuProfiler.class)
                .forks(smoke ? 0 : 1)
                .warmupIterations(smoke ? 0 : effort.warmUp())
                .warmupTime(TimeValue.seconds(1))
                .measurementIterations(smoke ? 1 : effort.measure())
                .measurementTime(TimeValue.milliseconds(smoke ? 1 : 1000))
                .jvmArgsAppend("-Xms1g", "-Xmx1g", "-XX:+AlwaysPreTouch")
                .shouldFailOnError(true)
                .output(log.toString());
        parameters.forEach((parameter, values) -> options.param(parameter, values.toArray(String[]::new)));
        try {
            return new Runner(options.build()).run();
        } catch (RunnerException e) {
            throw new FreyaException(name + ": " + reason(e) + " (see " + log + ")", e);
        }
    }

    private static Score scoreOf(List<BenchmarkResult> results) {
        var run = new RunResult(results.get(0).getParams(), results);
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
