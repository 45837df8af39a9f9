package freyalab.kit.work;

import static freyalab.kit.text.Messages.tr;
import static java.nio.charset.StandardCharsets.UTF_8;

import freyalab.kit.lab.Lab;
import freyalab.kit.lab.Version;
import freyalab.kit.text.UsageException;
import freyalab.support.CancelledException;
import freyalab.support.FreyaException;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Locale;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import javax.tools.JavaCompiler;
import javax.tools.JavaFileManager;
import javax.tools.ToolProvider;

/** Compiles one answer in memory, so a broken file affects nothing else. Reuse it: it keeps its jars open. */
public final class LearnerCompiler {
    private static final int MAX_SECONDS = 60;
    /** Fixed, so that the JVM's options do not decide how deeply code may be nested. */
    private static final int STACK_BYTES = 8 << 20;

    private final JavaCompiler javac = javac();
    private final JavaFileManager files = javac.getStandardFileManager(null, Locale.ROOT, UTF_8);
    private boolean stuck;

    /** @throws UsageException if this Java is no JDK */
    public static JavaCompiler javac() {
        JavaCompiler javac = ToolProvider.getSystemJavaCompiler();
        if (javac == null) {
            throw new UsageException(tr("this Java has no compiler; install a JDK, version 17 or later"));
        }
        return javac;
    }

    /**
     * @throws RejectedException if it does not compile, is not the lab's class, or leaves the job to the lab's own
     *     versions
     */
    public LearnerClasses compileOwnWork(Lab<?> lab, Answer answer) {
        return compile(lab, answer, new OwnCodeRestriction(lab));
    }

    /** @throws RejectedException if it cannot be read or compiled, is not the lab's class, or would end this JVM */
    public <S> Version<S> load(Lab<S> lab, Path file) {
        return compile(lab, Answer.read(file), new ExitRestriction()).asVersionOf(lab);
    }

    /** Whether an earlier text still keeps javac busy. */
    public boolean isStuck() {
        return stuck;
    }

    /** On a thread of its own, because some texts keep javac busy for hours, and it cannot be interrupted. */
    private LearnerClasses compile(Lab<?> lab, Answer answer, Restriction restriction) {
        var compiling =
                new FutureTask<>(() -> new Compilation(files, lab.learnerClassName(), answer).run(javac, restriction));
        var thread = new Thread(null, compiling, "javac", STACK_BYTES);
        thread.setDaemon(true);
        thread.start();
        try {
            return compiling.get(MAX_SECONDS, TimeUnit.SECONDS);
        } catch (ExecutionException e) {
            throw explain(e);
        } catch (TimeoutException e) {
            stuck = true;
            throw new RejectedException(tr("It does not compile within %d s.", MAX_SECONDS));
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new CancelledException();
        }
    }

    private static FreyaException explain(Throwable failure) {
        Throwable cause = failure;
        while (cause.getCause() != null) {
            cause = cause.getCause();
        }
        if (cause instanceof RejectedException rejected) {
            return rejected;
        }
        if (cause instanceof OutOfMemoryError || cause instanceof IOException) {
            return new UsageException(tr("the compiler failed on this machine, so there is no verdict: %s", cause));
        }
        return new RejectedException(tr("It does not compile: the compiler gave up with %s", cause));
    }
}
