package freyalab.kit.work;

import static java.nio.charset.StandardCharsets.UTF_8;

import freyalab.kit.lab.Lab;
import freyalab.kit.lab.Version;
import freyalab.kit.text.UsageException;
import freyalab.support.CancelledException;
import java.nio.file.Path;
import java.util.Locale;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import javax.tools.JavaCompiler;
import javax.tools.JavaFileManager;
import javax.tools.ToolProvider;

/** Compiles one learner's file in memory, so a broken file affects nothing else. Reuse it: it keeps its jars open. */
public final class LearnerCompiler {
    private static final int MAX_SECONDS = 60;

    private final JavaCompiler javac;
    private final JavaFileManager files;

    public LearnerCompiler() {
        javac = ToolProvider.getSystemJavaCompiler();
        if (javac == null) {
            throw new UsageException("this Java has no compiler; install a JDK, version 17 or later");
        }
        files = javac.getStandardFileManager(null, Locale.ROOT, UTF_8);
    }

    /**
     * @throws RejectedException if it does not compile, is not the lab's class, or leaves the job to the lab's own
     *     versions
     */
    public LearnerClasses compileOwnWork(Lab<?> lab, String source) {
        return compile(lab, source, new OwnCodeRestriction(lab));
    }

    /** @throws RejectedException if it cannot be read or compiled, is not the lab's class, or would end this JVM */
    public <S> Version<S> load(Lab<S> lab, Path file) {
        return compile(lab, LearnerSource.read(file), new ExitRestriction()).asVersionOf(lab);
    }

    /** On a thread of its own, because some texts keep javac busy for hours, and it cannot be interrupted. */
    private LearnerClasses compile(Lab<?> lab, String source, Restriction restriction) {
        var compiling =
                new FutureTask<>(() -> new Compilation(files, lab.learnerClassName(), source).run(javac, restriction));
        var thread = new Thread(compiling, "javac");
        thread.setDaemon(true);
        thread.start();
        try {
            return compiling.get(MAX_SECONDS, TimeUnit.SECONDS);
        } catch (ExecutionException e) {
            throw e.getCause() instanceof RejectedException rejected
                    ? rejected
                    : new RejectedException("It does not compile: the compiler gave up with " + e.getCause());
        } catch (TimeoutException e) {
            throw new RejectedException("It does not compile within " + MAX_SECONDS + " s.");
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new CancelledException();
        }
    }
}
