package freyalab.fuzz;

import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import java.io.IOException;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;

/** Runs the fuzzers' seeds and past findings, with no Jazzer. A file's folder names its target. */
class CorpusTest {
    private static final Path CORPUS =
            Path.of(System.getProperty("freya.root"), "freya-reference/src/test/resources/fuzz");

    @TestFactory
    List<DynamicTest> everyInputPassesItsTarget() throws IOException {
        try (var files = Files.walk(CORPUS)) {
            return files.filter(Files::isRegularFile)
                    .sorted()
                    .map(file -> dynamicTest(CORPUS.relativize(file).toString(), () -> run(file)))
                    .toList();
        }
    }

    private static void run(Path file) throws Throwable {
        Class<?> target = Class.forName("freyalab.fuzz." + file.getParent().getFileName() + "Fuzzer");
        MethodHandles.lookup()
                .findStatic(target, "fuzzerTestOneInput", MethodType.methodType(void.class, byte[].class))
                .invoke(Files.readAllBytes(file));
    }
}
