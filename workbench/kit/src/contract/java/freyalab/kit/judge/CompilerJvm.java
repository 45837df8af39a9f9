package freyalab.kit.judge;

import static freyalab.kit.text.Messages.tr;
import static java.nio.charset.StandardCharsets.UTF_8;

import freyalab.kit.lab.Lab;
import freyalab.kit.work.Answer;
import freyalab.kit.work.LearnerClasses;
import freyalab.kit.work.LearnerCompiler;
import freyalab.kit.work.RejectedException;
import freyalab.support.FreyaException;
import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.io.OutputStream;
import java.io.Serializable;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Compiles one answer after another in a JVM of its own. A few lines of Java can make javac fill its heap or run for
 * hours, and then only that JVM is lost.
 */
final class CompilerJvm implements AutoCloseable {
    private static final int MAX_OUTPUT = 2_000;

    private record Request(String lab, Answer answer) implements Serializable {}

    /** @param result the classes, or a {@link FreyaException} */
    private record Reply(Serializable result, boolean stuck) implements Serializable {}

    private final Sandbox sandbox;
    private @Nullable JvmProcess jvm;

    CompilerJvm(Sandbox sandbox) {
        this.sandbox = sandbox;
    }

    /** As {@link LearnerCompiler#compileOwnWork}. */
    LearnerClasses compileOwnWork(Lab<?> lab, Answer answer) {
        if (jvm == null) {
            jvm = new JvmProcess(sandbox, List.of(CompilerJvm.class.getName()));
        }
        Reply reply = ask(jvm, new Request(lab.id(), answer));
        if (reply.stuck()) {
            close();
        }
        if (reply.result() instanceof FreyaException failure) {
            throw failure;
        }
        return (LearnerClasses) reply.result();
    }

    private static Reply ask(JvmProcess jvm, Request request) {
        try {
            send(request, jvm.process().getOutputStream());
        } catch (IOException ended) {
            // Its output says why.
        }
        var in = new BufferedInputStream(jvm.process().getInputStream());
        in.mark(MAX_OUTPUT);
        try {
            return (Reply) receive(in);
        } catch (IOException | ClassNotFoundException ended) {
            return new Reply(explainEnd(jvm, in), true);
        }
    }

    private static FreyaException explainEnd(JvmProcess jvm, InputStream in) {
        try {
            jvm.process().getOutputStream().close();
            in.reset();
            String output = new String(in.readNBytes(MAX_OUTPUT), UTF_8);
            return jvm.ranOutOfMemory()
                    ? new RejectedException(tr("It does not compile within %d MiB of memory.", JvmProcess.HEAP_MIB))
                    : jvm.failure(output);
        } catch (IOException e) {
            return jvm.failure("");
        }
    }

    @Override
    public void close() {
        if (jvm != null) {
            jvm.close();
            jvm = null;
        }
    }

    public static void main(String[] args) throws ClassNotFoundException {
        var compiler = new LearnerCompiler();
        try {
            while (true) {
                Serializable result = compile(compiler, (Request) receive(System.in));
                send(new Reply(result, compiler.isStuck()), System.out);
            }
        } catch (IOException endOfInput) {
            // The parent has no more work, or is gone.
        }
    }

    private static Serializable compile(LearnerCompiler compiler, Request request) {
        try {
            return compiler.compileOwnWork(ChildMain.labWithId(request.lab()), request.answer());
        } catch (FreyaException e) {
            return e;
        }
    }

    private static void send(Serializable message, OutputStream pipe) throws IOException {
        var out = new ObjectOutputStream(pipe);
        out.writeObject(message);
        out.flush();
    }

    private static Object receive(InputStream pipe) throws IOException, ClassNotFoundException {
        return new ObjectInputStream(pipe).readObject();
    }
}
