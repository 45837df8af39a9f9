package freyalab.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import com.sun.source.tree.AnnotationTree;
import com.sun.source.tree.AssignmentTree;
import com.sun.source.tree.CompilationUnitTree;
import com.sun.source.tree.ExpressionTree;
import com.sun.source.tree.LiteralTree;
import com.sun.source.tree.MethodInvocationTree;
import com.sun.source.tree.NewArrayTree;
import com.sun.source.util.JavacTask;
import com.sun.source.util.TreeScanner;
import freyalab.support.Json;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import javax.tools.ToolProvider;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;
import tools.jackson.core.StreamReadFeature;

/** Each package's catalog has exactly the messages and help texts of its sources, with the same arguments. */
class CatalogTest {
    private static final Path WORKBENCH = CourseFolder.CHECKOUT.resolve("workbench");
    private static final String CATALOG = "zh-CN.json";
    private static final Pattern ARGUMENT = Pattern.compile("%(?:(\\d+)\\$)?[-#+ 0,(]*\\d*(?:\\.\\d+)?(.)|\\$\\{.+?}");

    @TestFactory
    Stream<DynamicTest> eachPackageHasItsCatalog() throws IOException {
        var byCatalog = new TreeMap<Path, Texts>();
        files("src/main/resources", CATALOG).forEach(catalog -> byCatalog.put(catalog, new Texts()));
        for (CompilationUnitTree unit : parse(files("src/(main|contract)/java", ".+\\.java"))) {
            Path module = WORKBENCH.resolve(
                    WORKBENCH.relativize(Path.of(unit.getSourceFile().toUri())).getName(0));
            Path catalog = module.resolve("src/main/resources")
                    .resolve(String.valueOf(unit.getPackageName()).replace('.', '/'))
                    .resolve(CATALOG);
            // The kit's only options are those of the experiments, which stay English.
            byCatalog.computeIfAbsent(catalog, unused -> new Texts()).scan(unit, module.endsWith("cli"));
        }
        assertThat(byCatalog.values()).anyMatch(texts -> texts.english.contains("Show this help."));
        return byCatalog.entrySet().stream()
                .map(entry -> dynamicTest(entry.getKey().toString(), () -> check(entry.getKey(), entry.getValue())));
    }

    @Test
    void argumentsMayChangeTheirOrderButNotTheirType() {
        assertThat(arguments("%2$,d %1$s 100%%")).isEqualTo(arguments("%s has %d"));
        assertThat(arguments("%d %s")).isNotEqualTo(arguments("%s has %d"));
    }

    private static void check(Path catalog, Texts texts) {
        var chinese = new TreeMap<String, String>();
        if (Files.exists(catalog)) {
            Json.MAPPER
                    .reader()
                    .with(StreamReadFeature.STRICT_DUPLICATE_DETECTION)
                    .forType(Map.class)
                    .<Map<String, String>>readValue(catalog)
                    .forEach(chinese::put);
        }
        var problems = new ArrayList<>(texts.problems);
        texts.english.stream()
                .filter(english -> !chinese.containsKey(english))
                .forEach(english -> problems.add("missing: " + Json.MAPPER.writeValueAsString(english)));
        chinese.forEach((english, translation) -> {
            if (!texts.english.contains(english)) {
                problems.add("unused: " + english);
            } else if (translation.isBlank() || !arguments(translation).equals(arguments(english))) {
                problems.add("other arguments: " + english + " -> " + translation);
            }
        });
        assertThat(problems)
                .withFailMessage("%s\n%s", WORKBENCH.relativize(catalog), String.join("\n", problems))
                .isEmpty();
    }

    /** Such as {@code 1s}, {@code 2d} and picocli's variables. */
    private static Set<String> arguments(String format) {
        var arguments = new TreeSet<String>();
        int next = 1;
        for (MatchResult found : ARGUMENT.matcher(format).results().toList()) {
            if (found.group(2) == null) {
                arguments.add(found.group());
            } else if (!"%n".contains(found.group(2))) {
                arguments.add((found.group(1) == null ? String.valueOf(next++) : found.group(1)) + found.group(2));
            }
        }
        return arguments;
    }

    private static List<Path> files(String root, String name) throws IOException {
        var wanted = Pattern.compile("(cli|kit|scripted)/" + root + "/(.+/)?" + name);
        var files = new ArrayList<Path>();
        for (String module : List.of("cli", "kit", "scripted")) {
            try (Stream<Path> all = Files.walk(WORKBENCH.resolve(module).resolve("src"))) {
                all.filter(file -> wanted.matcher(
                                        WORKBENCH.relativize(file).toString().replace('\\', '/'))
                                .matches())
                        .forEach(files::add);
            }
        }
        return files;
    }

    private static Iterable<? extends CompilationUnitTree> parse(List<Path> sources) throws IOException {
        var compiler = ToolProvider.getSystemJavaCompiler();
        try (var files = compiler.getStandardFileManager(null, null, StandardCharsets.UTF_8)) {
            return ((JavacTask)
                            compiler.getTask(null, files, null, null, null, files.getJavaFileObjectsFromPaths(sources)))
                    .parse();
        }
    }

    /** Collects the English texts of one package. The parser has already joined {@code "a" + "b"}. */
    private static final class Texts extends TreeScanner<Void, Boolean> {
        final Set<String> english = new TreeSet<>();
        final List<String> problems = new ArrayList<>();

        @Override
        public Void visitMethodInvocation(MethodInvocationTree call, Boolean withHelp) {
            if (call.getMethodSelect().toString().matches("(Messages\\.)?tr")) {
                String format = add(call.getArguments().get(0));
                if (arguments(format).size() != call.getArguments().size() - 1) {
                    problems.add("the text does not fit its values: " + call);
                }
            }
            return super.visitMethodInvocation(call, withHelp);
        }

        @Override
        public Void visitAnnotation(AnnotationTree annotation, Boolean withHelp) {
            for (ExpressionTree argument : annotation.getArguments()) {
                if (withHelp
                        && argument instanceof AssignmentTree named
                        && named.getVariable().toString().equals("description")) {
                    if (named.getExpression() instanceof NewArrayTree lines) {
                        lines.getInitializers().forEach(this::add);
                    } else {
                        add(named.getExpression());
                    }
                }
            }
            return null;
        }

        private String add(ExpressionTree text) {
            if (text instanceof LiteralTree literal && literal.getValue() instanceof String value) {
                english.add(value);
                return value;
            }
            problems.add("not a string literal: " + text);
            return "";
        }
    }
}
