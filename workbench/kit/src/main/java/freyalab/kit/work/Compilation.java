package freyalab.kit.work;

import static freyalab.kit.text.Messages.tr;

import com.sun.source.tree.CompilationUnitTree;
import com.sun.source.util.JavacTask;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.Writer;
import java.net.URI;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import javax.lang.model.element.Modifier;
import javax.lang.model.element.TypeElement;
import javax.tools.Diagnostic;
import javax.tools.DiagnosticCollector;
import javax.tools.FileObject;
import javax.tools.ForwardingJavaFileManager;
import javax.tools.JavaCompiler;
import javax.tools.JavaFileManager;
import javax.tools.JavaFileObject;
import javax.tools.SimpleJavaFileObject;

/** One run of the compiler over one answer, with its output kept in memory. */
final class Compilation extends ForwardingJavaFileManager<JavaFileManager> {
    /** The same on every JDK, so that what passes on the learner's machine also compiles on the teacher's. */
    static final int RELEASE = 17;

    private static final int MAX_ERRORS = 3;
    private static final List<String> OPTIONS = List.of(
            "--release=" + RELEASE,
            "-proc:none",
            "-implicit:none",
            "-g",
            "-classpath",
            System.getProperty("java.class.path"));

    private final String className;
    private final Answer answer;
    private final DiagnosticCollector<JavaFileObject> problems = new DiagnosticCollector<>();
    private final Map<String, ByteArrayOutputStream> classes = new HashMap<>();

    Compilation(JavaFileManager files, String className, Answer answer) {
        super(files);
        this.className = className;
        this.answer = answer;
    }

    LearnerClasses run(JavaCompiler javac, Restriction restriction) throws IOException {
        String broken = tr("It does not compile.");
        var task = (JavacTask) javac.getTask(Writer.nullWriter(), this, problems, OPTIONS, null, sourceFiles());
        Iterable<? extends CompilationUnitTree> files = task.parse();
        rejectOnError(broken, MAX_ERRORS);
        task.analyze();
        rejectOnError(broken, MAX_ERRORS);
        files.forEach(file -> new RestrictionChecker(task, restriction).scan(file, null));
        rejectOnError(restriction.heading(), 1);
        TypeElement type = task.getElements().getTypeElement(className);
        if (type != null && !type.getModifiers().contains(Modifier.PUBLIC)) {
            throw new RejectedException(tr("The class must be public: write public class %s.", type.getSimpleName()));
        }
        task.generate();
        rejectOnError(broken, MAX_ERRORS);
        if (!classes.containsKey(className) || !classes.keySet().stream().allMatch(this::isInTheLabsPackage)) {
            throw new RejectedException(tr("The file must declare %s: keep its package and class name.", className));
        }
        var bytecode = new HashMap<String, byte[]>();
        classes.forEach((name, bytes) -> bytecode.put(name, bytes.toByteArray()));
        return new LearnerClasses(bytecode);
    }

    private List<SourceFile> sourceFiles() {
        String simpleName = className.substring(packageName().length() + 1);
        var types = new HashSet<>(JavaText.topLevelTypes(answer.text()));
        // A file system that ignores letter case lets a learner rename MyUtf8Decoder to MyUTF8Decoder unnoticed.
        String spelling = types.contains(simpleName)
                ? simpleName
                : types.stream()
                        .filter(simpleName::equalsIgnoreCase)
                        .findFirst()
                        .orElse(simpleName);
        var texts = new LinkedHashMap<>(Map.of(simpleName + ".java", answer.source()));
        texts.putAll(answer.helpers());
        var files = new ArrayList<SourceFile>();
        texts.forEach((name, text) -> files.add(new SourceFile(
                name,
                JavaText.inPackage(text, packageName(), types).replaceAll("\\b" + spelling + "\\b", simpleName))));
        return files;
    }

    private String packageName() {
        return className.substring(0, className.lastIndexOf('.'));
    }

    private boolean isInTheLabsPackage(String name) {
        return name.startsWith(packageName() + ".");
    }

    private void rejectOnError(String heading, int limit) {
        String errors = problems.getDiagnostics().stream()
                .filter(problem -> problem.getKind() == Diagnostic.Kind.ERROR)
                .limit(limit)
                .map(CompileErrors::describe)
                .collect(Collectors.joining("\n"));
        if (!errors.isEmpty()) {
            throw new RejectedException(heading + "\n" + errors);
        }
    }

    @Override
    public JavaFileObject getJavaFileForOutput(
            Location location, String name, JavaFileObject.Kind kind, FileObject sibling) {
        return new SimpleJavaFileObject(URI.create("memory:///output" + kind.extension), kind) {
            @Override
            public OutputStream openOutputStream() {
                return classes.computeIfAbsent(name, unused -> new ByteArrayOutputStream());
            }
        };
    }
}
