package freyalab.kit.work;

import static freyalab.kit.text.Messages.tr;
import static java.nio.charset.StandardCharsets.ISO_8859_1;

import freyalab.kit.lab.Lab;
import freyalab.kit.lab.Version;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Forbids the classes that would solve a lab for the learner, and the {@link ForbiddenApi}. */
final class OwnCodeRestriction implements Restriction {
    private static final Pattern HARNESS = Pattern.compile("freyalab\\.[A-Z].*|freyalab\\.cli\\..*"
            + "|freyalab\\.kit\\.(lab|work|judge|contract|recording|proof|experiment)\\..*|freyalab\\.ch.*(Lab|Contract)"
            + "|org\\.(junit|opentest4j|assertj)\\..*");
    /** A class that uses one of these could be made to run the reference. */
    private static final Set<String> RUN_ANY_CODE =
            Set.of(LearnerCompiler.class.getName(), ChildProcess.class.getName());

    /** A class file contains the name of each class that it uses. */
    private static final Pattern NAME_IN_CLASS_FILE = Pattern.compile("freyalab/[\\w/$]+");

    private final Set<String> answers = new HashSet<>();
    /** The classes that the starter and the solution use, and those already found not to use an answer. */
    private final Set<String> allowed = new HashSet<>();

    OwnCodeRestriction(Lab<?> lab) {
        lab.versions().stream()
                .filter(version -> version.role() != Version.Role.NAIVE)
                .forEach(version -> answers.add(version.type().getName()));
        Stream.of(lab.naive().type(), lab.reference().type(), lab.reference().seam())
                .flatMap(type -> Arrays.stream(type.getNestMembers()))
                .forEach(type -> allowed.addAll(usedBy(type.getName())));
    }

    @Override
    public String heading() {
        return tr("Refused: the fix must be your own code.");
    }

    @Override
    public Optional<String> whyForbidden(String type, String member) {
        if (answers.contains(type)) {
            return Optional.of(tr("is the lab's own reference or one of its other versions"));
        }
        if (HARNESS.matcher(type).matches()) {
            return Optional.of(tr("belongs to the harness or the wiring, which hold the lab's reference"));
        }
        Optional<String> forbidden = ForbiddenApi.why(type, member);
        if (forbidden.isPresent()) {
            return forbidden;
        }
        var seen = new HashSet<String>();
        if (type.startsWith("freyalab.") && usesAnswer(type, seen)) {
            return Optional.of(tr("calls the lab's reference for you"));
        }
        allowed.addAll(seen);
        return Optional.empty();
    }

    private boolean usesAnswer(String type, Set<String> seen) {
        if (answers.contains(type) || RUN_ANY_CODE.contains(type)) {
            return true;
        }
        return !allowed.contains(type)
                && seen.add(type)
                && usedBy(type).stream().anyMatch(used -> usesAnswer(used, seen));
    }

    private static List<String> usedBy(String type) {
        try (var in = OwnCodeRestriction.class.getResourceAsStream("/" + type.replace('.', '/') + ".class")) {
            return NAME_IN_CLASS_FILE
                    .matcher(in == null ? "" : new String(in.readAllBytes(), ISO_8859_1))
                    .results()
                    .map(name -> name.group().replace('/', '.'))
                    .toList();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
