package freyalab.cli.course;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.LinkOption.NOFOLLOW_LINKS;

import freyalab.cli.LabJar;
import freyalab.kit.lab.CourseFiles;
import freyalab.kit.text.Text;
import freyalab.kit.text.UsageException;
import freyalab.support.AtomicFile;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Command(name = "init", description = "Make a course folder that needs no checkout, Maven or network.")
public final class InitCommand implements Callable<Integer> {
    private static final List<String> SCRIPTS = List.of("lab", "gradescope/setup.sh", "gradescope/run_autograder");

    @Parameters(paramLabel = "DIR", description = "The folder to make. No file in it is ever replaced.")
    Path folder;

    @Override
    public Integer call() throws IOException {
        if (Files.exists(folder) && !Files.isDirectory(folder)) {
            throw new UsageException(folder + " is a file; name a new or empty folder");
        }
        Map<Path, byte[]> files = contents();
        for (var file : files.entrySet()) {
            if (Files.exists(file.getKey(), NOFOLLOW_LINKS) && !holds(file.getKey(), file.getValue())) {
                throw new UsageException(file.getKey() + " is in the way, so nothing was written; name a new folder");
            }
        }
        files.forEach(AtomicFile::create);
        SCRIPTS.forEach(script -> folder.resolve(script).toFile().setExecutable(true, false));
        System.out.println(Text.plain("The course is in " + folder + ".\nNext: go there, and run ./lab"));
        return 0;
    }

    private Map<Path, byte[]> contents() throws IOException {
        var texts = new TreeMap<String, String>();
        CourseFiles.paths().forEach(path -> texts.put(path, CourseFiles.read(path)));
        for (String template : List.of("README.md", "gradescope/setup.sh", "gradescope/run_autograder")) {
            texts.put(template, LabJar.template(template));
        }
        texts.put(".gitignore", ".cache/\n");
        texts.put(".gitattributes", "* text=auto eol=lf\n*.cmd text eol=crlf\n*.jar binary\n");

        var files = new TreeMap<Path, byte[]>();
        texts.forEach((path, text) -> files.put(folder.resolve(path).toAbsolutePath(), text.getBytes(UTF_8)));
        files.put(folder.resolve("lab.jar").toAbsolutePath(), Files.readAllBytes(LabJar.path()));
        return files;
    }

    private static boolean holds(Path file, byte[] bytes) throws IOException {
        return Files.isRegularFile(file)
                && Files.size(file) == bytes.length
                && Arrays.equals(Files.readAllBytes(file), bytes);
    }
}
