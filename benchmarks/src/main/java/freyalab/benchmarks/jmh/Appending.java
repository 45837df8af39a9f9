package freyalab.benchmarks.jmh;

import static java.nio.charset.StandardCharsets.UTF_8;

import freyalab.benchmarks.wire.Sample;
import freyalab.ch06.tornwrite.Log;
import freyalab.ch06.tornwrite.TornWriteLab;
import freyalab.kit.lab.Version;
import freyalab.session.FileStorage;
import freyalab.session.Storage;
import freyalab.support.Json;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.function.Consumer;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.OperationsPerInvocation;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.TearDown;

/** Writes a conversation to a real file, a message at a time, with no crash. Both versions sync every write. */
public class Appending extends LabBenchmark {
    private static final int MESSAGES = 200;
    private static final String ID = "conversation";

    private final String record = Json.MAPPER.writeValueAsString(String.join("", Sample.words(200)));
    private Version<Log> version;
    private TempFolder temp;
    private Storage storage;

    @Setup
    public void check() throws IOException {
        version = versionOf(TornWriteLab.LAB);
        temp = new TempFolder();
        storage = new FileStorage(temp.folder());
        append();
        ResultCheck.require(variant, (record + "\n").repeat(MESSAGES), new String(storage.read(ID), UTF_8));
    }

    @Benchmark
    @OperationsPerInvocation(MESSAGES)
    public void append() throws IOException {
        Files.deleteIfExists(Path.of(storage.locate(ID)));
        Consumer<String> notices = System.err::println;
        Log log = version.create(storage, ID, notices);
        log.recover(line -> true);
        for (int i = 0; i < MESSAGES; i++) {
            log.append(record.getBytes(UTF_8));
        }
    }

    @TearDown
    public void clean() throws IOException {
        temp.close();
    }
}
