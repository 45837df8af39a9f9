package freyalab.kit.work;

import static java.nio.charset.StandardCharsets.UTF_8;

import freyalab.kit.lab.Lab;
import freyalab.kit.text.UsageException;
import java.io.ByteArrayOutputStream;
import java.io.OutputStream;
import java.net.URI;
import java.nio.file.Path;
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
import javax.tools.ToolProvider;

/** Compiles one learner's file in memory, so a broken file affects nothing else. Reuse it: it keeps its jars open. */
public final class LearnerCompiler {
    private static final int MAX_ERRORS = 3;
    private static final List<String> OPTIONS =
            List.of("-proc:none", "-g", "-classpath", System.getProperty("java.class.path"));

    private final JavaCompiler javac;
    private final JavaFileManager files;

    public LearnerCompiler() {
        javac = ToolProvider.getSystemJavaCompiler();
        if (javac == null) {
            throw new UsageException("this Java has no compiler; install a JDK, version 17 or later");
        }
        files = javac.getStandardFileManager(null, Locale.ROOT, UTF_8);
    }

    /** @throws RejectedException if the file cannot be read or compiled, or is not the lab's class */
    public LearnerClasses compile(Lab<?> lab, Path file) {
        return compile(lab, LearnerSource.read(file));
    }

    public LearnerClasses compile(Lab<?> lab, String source) {
        String className = lab.learnerClassName();
        var problems = new DiagnosticCollector<JavaFileObject>();
        var output = new MemoryOutput(files);
        if (!javac.getTask(null, output, problems, OPTIONS, null, List.of(sourceFile(className, source)))
                .call()) {
            String fileName = className.substring(className.lastIndexOf('.') + 1) + ".java";
            throw new RejectedException(problems.getDiagnostics().stream()
                    .filter(problem -> problem.getKind() == Diagnostic.Kind.ERROR)
                    .limit(MAX_ERRORS)
                    .map(error -> describe(error, fileName, source))
                    .collect(Collectors.joining("\n", "It does not compile.\n", "")));
        }
        var bytecode = new HashMap<String, byte[]>();
        output.classes.forEach((name, bytes) -> bytecode.put(name, bytes.toByteArray()));
        if (!bytecode.containsKey(className)) {
            throw new RejectedException("The file must declare " + className + ": keep its package and class name.");
        }
        return new LearnerClasses(bytecode);
    }

    private static String describe(Diagnostic<?> error, String fileName, String source) {
        long number = Math.max(1, error.getLineNumber());
        String line = source.lines().skip(number - 1).findFirst().orElse("");
        return fileName + ":" + number + ": " + error.getMessage(Locale.ROOT) + "\n    " + line.strip();
    }

    private static JavaFileObject sourceFile(String className, String source) {
        return new SimpleJavaFileObject(inMemory(className, ".java"), JavaFileObject.Kind.SOURCE) {
            @Override
            public CharSequence getCharContent(boolean ignoreEncodingErrors) {
                return source;
            }
        };
    }

    private static URI inMemory(String className, String extension) {
        return URI.create("memory:///" + className.replace('.', '/') + extension);
    }

    private static final class MemoryOutput extends ForwardingJavaFileManager<JavaFileManager> {
        final Map<String, ByteArrayOutputStream> classes = new HashMap<>();

        MemoryOutput(JavaFileManager files) {
            super(files);
        }

        @Override
        public JavaFileObject getJavaFileForOutput(
                Location location, String className, JavaFileObject.Kind kind, FileObject sibling) {
            return new SimpleJavaFileObject(inMemory(className, kind.extension), kind) {
                @Override
                public OutputStream openOutputStream() {
                    return classes.computeIfAbsent(className, unused -> new ByteArrayOutputStream());
                }
            };
        }
    }
}
