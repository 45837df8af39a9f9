package freyalab.cli.learn;

import static freyalab.kit.text.Messages.tr;

import freyalab.cli.Names;
import freyalab.kit.experiment.Experiment;
import freyalab.kit.lab.Course;
import freyalab.kit.lab.CourseFiles;
import freyalab.kit.text.Language;
import freyalab.kit.text.Table;
import freyalab.support.Json;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.IModelTransformer;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Parameters;

@Command(
        name = "run",
        description = "Run an experiment, or list them.",
        modelTransformer = RunCommand.LeavesOptionsToTheExperiment.class)
final class RunCommand implements Callable<Integer> {
    @Parameters(index = "0", arity = "0..1", paramLabel = "NAME", description = "Such as DecoderChaos.")
    String name = "";

    @Parameters(index = "1..*", paramLabel = "ARG", description = "The experiment's own options: see its --help.")
    List<String> args = new ArrayList<>();

    static final class LeavesOptionsToTheExperiment implements IModelTransformer {
        @Override
        public CommandSpec transform(CommandSpec command) {
            command.parser().stopAtPositional(true);
            return command;
        }
    }

    @Override
    public Integer call() throws ReflectiveOperationException {
        if (name.isEmpty()) {
            list();
            return 0;
        }
        String bareName = name.replaceFirst("^(?:.*/)?(\\w+)\\.java$", "$1");
        var constructor = Class.forName(Names.pick("experiment", bareName, Course.experiments(), known -> known))
                .asSubclass(Experiment.class)
                .getDeclaredConstructor();
        constructor.setAccessible(true);
        return constructor.newInstance().execute(args.toArray(String[]::new));
    }

    private static void list() throws ClassNotFoundException {
        var table = new Table();
        Map<String, String> translated = Language.current() == Language.CHINESE ? chineseDescriptions() : Map.of();
        for (String experiment : Course.experiments()) {
            Command about = Class.forName(experiment).getAnnotation(Command.class);
            String english = about == null ? "" : String.join(" ", about.description());
            table.row(experiment, translated.getOrDefault(experiment, english));
        }
        System.out.println(table + "\n\n"
                + tr("Next: %s", "./lab run " + Course.experiments().get(0)));
    }

    /** By the experiment's name. Each chapter has a file of them. */
    static Map<String, String> chineseDescriptions() {
        var descriptions = new HashMap<String, String>();
        CourseFiles.paths().stream()
                .filter(path -> path.endsWith("/experiments.zh-CN.json"))
                .forEach(path -> Json.MAPPER
                        .readTree(CourseFiles.read(path))
                        .forEachEntry((experiment, text) -> descriptions.put(experiment, text.asString())));
        return descriptions;
    }
}
