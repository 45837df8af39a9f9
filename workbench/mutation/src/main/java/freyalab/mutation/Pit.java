package freyalab.mutation;

import freyalab.kit.lab.CourseFiles;
import freyalab.kit.lab.Lab;
import freyalab.support.FreyaException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import javax.xml.parsers.DocumentBuilderFactory;
import javax.xml.parsers.ParserConfigurationException;
import org.w3c.dom.Element;
import org.w3c.dom.NodeList;
import org.xml.sax.SAXException;

/** Runs PIT with its default mutators on a lab's reference, and reads its report. */
record Pit(Path reports) {
    List<Mutant> mutate(Lab<?> lab) throws IOException, InterruptedException {
        Path folder = Files.createDirectories(reports.resolve(lab.name()));
        Path log = folder.resolve("log");
        Process pit = new ProcessBuilder(command(lab, folder))
                .redirectErrorStream(true)
                .redirectOutput(log.toFile())
                .start();
        if (pit.waitFor() != 0) {
            throw new FreyaException("PIT failed on " + lab.id() + ": see " + log);
        }
        return read(folder.resolve("mutations.xml"), lab.reference().type());
    }

    private static List<String> command(Lab<?> lab, Path folder) {
        String reference = lab.reference().type().getName();
        return List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-XX:TieredStopAtLevel=1",
                "-cp",
                System.getProperty("java.class.path"),
                "org.pitest.mutationtest.commandline.MutationCoverageReport",
                "--targetClasses=" + reference + "," + reference + "$*",
                "--targetTests=" + RulesOnReference.class.getName(),
                "--jvmArgs=-Xmx256m,-XX:TieredStopAtLevel=1,-XX:+UseSerialGC,-Dfile.encoding=UTF-8,-Dlab=" + lab.id(),
                "--sourceDirs=" + folder,
                "--reportDir=" + folder,
                "--outputFormats=XML");
    }

    private static List<Mutant> read(Path report, Class<?> reference) throws IOException {
        List<String> source = CourseFiles.read(CourseFiles.beside(reference, reference.getSimpleName() + ".java"))
                .lines()
                .toList();
        try {
            NodeList found = DocumentBuilderFactory.newInstance()
                    .newDocumentBuilder()
                    .parse(report.toFile())
                    .getElementsByTagName("mutation");
            return IntStream.range(0, found.getLength())
                    .mapToObj(i -> mutant((Element) found.item(i), source))
                    .sorted(Comparator.comparing(Mutant::lineNumber))
                    .toList();
        } catch (ParserConfigurationException | SAXException e) {
            throw new FreyaException("cannot read " + report + ": " + e.getMessage(), e);
        }
    }

    private static Mutant mutant(Element mutation, List<String> source) {
        int lineNumber = Integer.parseInt(text(mutation, "lineNumber"));
        // Without the name of the method that was changed: a lambda's name holds a number that moves.
        String change = text(mutation, "description").replaceFirst(" for \\S+::\\S+$", "");
        boolean killed = Boolean.parseBoolean(mutation.getAttribute("detected"));
        return new Mutant(lineNumber, source.get(lineNumber - 1).strip(), change, killed);
    }

    private static String text(Element parent, String tag) {
        return parent.getElementsByTagName(tag).item(0).getTextContent();
    }
}
