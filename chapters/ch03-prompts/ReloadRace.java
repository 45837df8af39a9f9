//SOURCES ../../workbench/kit/Kit.java
//SOURCES src/main/java/**/*.java

import freyalab.ch03.promptreload.MemoryFiles;
import freyalab.ch03.promptreload.PromptReloadLab;
import freyalab.kit.experiment.Experiment;
import freyalab.kit.experiment.Report;
import freyalab.kit.lab.Version;
import freyalab.kit.race.Racer;
import freyalab.kit.text.Table;
import freyalab.persona.Persona;
import freyalab.reload.PromptStore;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.jspecify.annotations.NullMarked;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@NullMarked
@Command(description = "Pauses a reload of the prompts at each file, and shows what a request gets just then.")
public class ReloadRace extends Experiment {
    @Option(names = "--files", description = "How many persona files there are, 2 to 6 (default: ${DEFAULT-VALUE}).")
    int count = 3;

    /** What a request got of each file, while the reload was reading one of them. */
    record Moment(String reading, List<String> got, boolean whole) {}

    record Run(String version, List<Moment> moments, long broken) {}

    public static void main(String[] args) {
        launch(new ReloadRace(), args);
    }

    @Override
    protected void run(Report report) {
        require(count >= 2 && count <= Persona.FILES.size(), "--files takes 2 to " + Persona.FILES.size());
        List<String> names = Persona.FILES.stream().limit(count).sorted().toList();
        var runs = new ArrayList<Run>();
        for (Version<PromptStore> version : versionsWith(PromptReloadLab.LAB, "FileByFile")) {
            List<Moment> moments = IntStream.range(0, count)
                    .mapToObj(index -> race(version, names, index))
                    .toList();
            long broken = moments.stream().filter(moment -> !moment.whole()).count();
            runs.add(new Run(version.name(), moments, broken));
        }
        report.data("files", names);
        report.data("runs", runs);

        for (Run run : runs) {
            report.heading(run.version() + ": " + run.broken() + " of " + count + " requests get a broken prompt");
            var table = new Table("the reload is reading", "a request gets " + String.join(", ", names), "");
            run.moments()
                    .forEach(at -> table.row(at.reading(), String.join(", ", at.got()), at.whole() ? "" : "broken"));
            report.table(table);
        }
        report.next("./lab run ReloadRace --files 6", "./lab start prompt-reload");
    }

    /** Every file is edited from "old" to "new". One thread reloads, and another asks while the first is paused. */
    private static Moment race(Version<PromptStore> version, List<String> names, int pausedAt) {
        var files = new MemoryFiles();
        Consumer<String> warnings = System.err::println;
        PromptStore store = version.create(files, Map.of(), warnings);
        names.forEach(name -> files.write(name, "old"));
        store.reload();
        names.forEach(name -> files.write(name, "new"));

        // The first access lists the folder, and each later one reads a file.
        var reads = new AtomicInteger(-1);
        Racer reload = Racer.pausing(pause -> {
            files.afterAccess(() -> {
                if (reads.getAndIncrement() == pausedAt) {
                    pause.run();
                }
            });
            store.reload();
        });
        var got = new ArrayList<String>();
        Racer request = Racer.running(() -> {
            Map<String, String> texts = store.current();
            names.forEach(name -> got.add(texts.getOrDefault(name, "nothing")));
        });
        Racer.finishAll(reload, request);
        boolean whole = !got.contains("nothing") && got.stream().distinct().count() == 1;
        return new Moment(names.get(pausedAt), got, whole);
    }
}
