package freyalab.kit.work;

import static freyalab.kit.text.Messages.tr;

import java.util.Optional;
import java.util.Set;

/** Forbids ending the JVM. A learner's {@code System.exit(0)} would make a failing command report success. */
record ExitRestriction() implements Restriction {
    private static final Set<String> MEMBERS =
            Set.of("java.lang.System#exit", "java.lang.Runtime#exit", "java.lang.Runtime#halt");

    @Override
    public String heading() {
        return tr("Refused: a part must return or throw.");
    }

    @Override
    public Optional<String> whyForbidden(String type, String member) {
        return MEMBERS.contains(type + "#" + member)
                ? Optional.of(tr("would end the whole program"))
                : Optional.empty();
    }
}
