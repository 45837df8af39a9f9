package freyalab.cli.serve;

import freyalab.kit.agent.PartVersions;
import freyalab.kit.lab.Lab;
import freyalab.kit.lab.Version.Role;
import freyalab.kit.work.Work;
import java.util.Arrays;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;

/** The faults that are on, and the version of each part. */
record Switches(Set<FaultSwitch> faults, PartVersions versions) {
    static final Switches OFF = new Switches(Set.of(), PartVersions.REFERENCE);

    /** Reads {@code {"faults": [id], "parts": {lab: role}}}, and compiles the learner's parts as they now stand. */
    static Switches read(JsonNode json, Work work) {
        JsonNode faults = json.path("faults");
        JsonNode parts = json.path("parts");
        if (!(faults.isArray() || faults.isMissingNode()) || !(parts.isObject() || parts.isMissingNode())) {
            throw new Rejection(400, "\"faults\" must be an array, and \"parts\" an object");
        }
        var on = EnumSet.noneOf(FaultSwitch.class);
        faults.forEach(fault -> on.add(FaultSwitch.of(fault.asString(""))));
        PartVersions versions = PartVersions.REFERENCE;
        for (var part : parts.properties()) {
            versions = versions.with(lab(part.getKey()), role(part.getValue().asString("")), work);
        }
        return new Switches(on, versions);
    }

    private static Lab<?> lab(String name) {
        return PartVersions.replaceable().stream()
                .filter(lab -> lab.name().equals(name))
                .findFirst()
                .orElseThrow(() -> new Rejection(400, "there is no replaceable part \"" + name + "\""));
    }

    private static Role role(String id) {
        return Arrays.stream(Role.values())
                .filter(role -> role.id().equals(id))
                .findFirst()
                .orElseThrow(() -> new Rejection(400, "a part is naive, mine or reference"));
    }

    Switches withReferenceParts() {
        return new Switches(faults, PartVersions.REFERENCE);
    }

    /** All that differs from a plain run, such as {@code split tags} and {@code naive thought-filter}. */
    List<String> labels() {
        Stream<String> parts = versions.replaced().stream()
                .map(lab -> (versions.role(lab) == Role.MINE ? "my " : "naive ") + lab.name());
        return Stream.concat(faults.stream().map(fault -> fault.label), parts).toList();
    }
}
