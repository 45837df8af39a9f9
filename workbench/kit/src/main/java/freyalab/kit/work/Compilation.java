package freyalab.kit.work;

import com.sun.source.tree.CompilationUnitTree;
import com.sun.source.util.JavacTask;
import freyalab.kit.text.Text;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.Writer;
import java.net.URI;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Collectors;
import javax.tools.Diagnostic;
import javax.tools.DiagnosticCollector;
import javax.tools.FileObject;
import javax.tools.ForwardingJavaFileManager;
import javax.tools.JavaCompiler;
import javax.tools.JavaFileManager;
import javax.tools.JavaFileObject;
import javax.tools.SimpleJavaFileObject;

/** One run of the compiler over one text, with its output kept in memory. */
final class Compilation extends ForwardingJavaFileManager<JavaFileManager> {
    private static final int MAX_ERRORS = 3;
    private static final int MAX_QUOTE = 300;
    private static final List<String> OPTIONS =
            List.of("-proc:none", "-implicit:none", "-g", "-classpath", System.getProperty("java.class.path"));

    private final String className;
    private final String source;
    private final DiagnosticCollector<JavaFileObject> problems = new DiagnosticCollector<>();
    private final Map<String, ByteArrayOutputStream> classes = new HashMap<>();

    Compilation(JavaFileManager files, String className, String source) {
        super(files);
        this.className = className;
        this.source = source;
    }

    LearnerClasses run(JavaCompiler javac, Restriction restriction) throws IOException {
        var task = (JavacTask) javac.getTask(Writer.nullWriter(), this, problems, OPTIONS, null, List.of(sourceFile()));
        CompilationUnitTree file = task.parse().iterator().next();
        rejectOnError("It does not compile.", MAX_ERRORS);
        task.analyze();
        rejectOnError("It does not compile.", MAX_ERRORS);
        new RestrictionChecker(task, restriction).scan(file, null);
        rejectOnError(restriction.heading(), 1);
        task.generate();
        rejectOnError("It does not compile.", MAX_ERRORS);
        if (!classes.containsKey(className)) {
            throw new RejectedException("The file must declare " + className + ": keep its package and class name.");
        }
        var bytecode = new HashMap<String, byte[]>();
        classes.forEach((name, bytes) -> bytecode.put(name, bytes.toByteArray()));
        return new LearnerClasses(bytecode);
    }

    private void rejectOnError(String heading, int limit) {
        String errors = problems.getDiagnostics().stream()
                .filter(problem -> problem.getKind() == Diagnostic.Kind.ERROR)
                .limit(limit)
                .map(this::describe)
                .collect(Collectors.joining("\n"));
        if (!errors.isEmpty()) {
            throw new RejectedException(heading + "\n" + errors);
        }
    }

    private String describe(Diagnostic<?> error) {
        long number = Math.max(1, error.getLineNumber());
        String line = source.lines().skip(number - 1).findFirst().orElse("");
        return className.substring(className.lastIndexOf('.') + 1) + ".java:" + number + ": "
                + Text.shorten(error.getMessage(Locale.ROOT), 2 * MAX_QUOTE)
                + "\n    " + Text.shorten(line.strip(), MAX_QUOTE);
    }

    private JavaFileObject sourceFile() {
        return new SimpleJavaFileObject(inMemory(className, ".java"), JavaFileObject.Kind.SOURCE) {
            @Override
            public CharSequence getCharContent(boolean ignoreEncodingErrors) {
                return source;
            }
        };
    }

    @Override
    public JavaFileObject getJavaFileForOutput(
            Location location, String name, JavaFileObject.Kind kind, FileObject sibling) {
        return new SimpleJavaFileObject(inMemory(className, kind.extension), kind) {
            @Override
            public OutputStream openOutputStream() {
                return classes.computeIfAbsent(name, unused -> new ByteArrayOutputStream());
            }
        };
    }

    private static URI inMemory(String className, String extension) {
        return URI.create("memory:///" + className.replace('.', '/') + extension);
    }
}
