package freyalab.kit.lab;

import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * The simple names of the classes that belong to a lab.
 *
 * @param experiments those that use the lab
 * @param others the rest of the lab's package, such as its declaration and its contract's generators
 */
public record LabClasses(
        String learner,
        String naive,
        String seam,
        String reference,
        String contract,
        List<String> nearMisses,
        List<String> alternatives,
        List<String> experiments,
        List<String> others) {

    public static LabClasses of(Lab<?> lab) {
        String seam = lab.naive().seam().getSimpleName();
        String contract = lab.contractName().substring(lab.contractName().lastIndexOf('.') + 1);
        List<String> named = Stream.concat(
                        Stream.of(seam, contract),
                        lab.versions().stream().map(version -> version.type().getSimpleName()))
                .toList();
        String folder = lab.naive().type().getPackageName().replace('.', '/');
        return new LabClasses(
                lab.learnerSimpleName(),
                lab.naive().type().getSimpleName(),
                seam,
                lab.reference().type().getSimpleName(),
                contract,
                lab.nearMisses().stream().map(miss -> miss.version().name()).toList(),
                lab.alternatives().stream().map(Version::name).toList(),
                sources("chapters/" + lab.chapter() + "-[^/]+")
                        .filter(path -> CourseFiles.read(path).contains("import " + folder.replace('/', '.') + "."))
                        .map(LabClasses::className)
                        .toList(),
                sources(".*/java/" + folder)
                        .map(LabClasses::className)
                        .filter(name -> !named.contains(name))
                        .sorted()
                        .toList());
    }

    private static Stream<String> sources(String folderPattern) {
        return CourseFiles.paths().stream()
                .filter(Pattern.compile(folderPattern + "/\\w+\\.java").asMatchPredicate());
    }

    private static String className(String path) {
        return path.substring(path.lastIndexOf('/') + 1, path.lastIndexOf('.'));
    }
}
