package freyalab.cli.grade;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.source.util.JavacTask;
import freyalab.kit.work.LearnerCompiler;
import freyalab.kit.work.SourceFile;
import java.io.IOException;
import java.io.Writer;
import java.util.List;
import java.util.Locale;
import javax.tools.Diagnostic;
import javax.tools.DiagnosticCollector;
import javax.tools.JavaCompiler;
import javax.tools.JavaFileManager;
import javax.tools.JavaFileObject;

/** Turns source into {@link Code}. It only parses, so an answer that was refused is recognised too. */
final class CodeParser {
    /** The parser runs in the teacher's JVM, and its time can grow with the square of the length. */
    private static final int MAX_CHARS = 100_000;

    private final JavaCompiler javac = LearnerCompiler.javac();
    private final JavaFileManager files = javac.getStandardFileManager(null, Locale.ROOT, UTF_8);

    Code parse(String className, List<String> sources) {
        String text = String.join("", sources);
        if (text.length() > MAX_CHARS) {
            return Code.ofText(text);
        }
        var problems = new DiagnosticCollector<JavaFileObject>();
        List<SourceFile> units = sources.stream()
                .map(source -> new SourceFile("Any.java", source))
                .toList();
        var task = (JavacTask) javac.getTask(Writer.nullWriter(), files, problems, List.of("-proc:none"), null, units);
        try {
            Code code = Code.of(className, task.parse());
            boolean broken = problems.getDiagnostics().stream().anyMatch(one -> one.getKind() == Diagnostic.Kind.ERROR);
            return broken || code.nodes().isEmpty() ? Code.ofText(text) : code;
        } catch (IOException | IllegalStateException | StackOverflowError nestedTooDeeply) {
            return Code.ofText(text);
        }
    }
}
