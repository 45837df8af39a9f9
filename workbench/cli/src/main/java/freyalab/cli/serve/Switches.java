package freyalab.cli.serve;

import freyalab.kit.agent.Lineup;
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
record Switches(Set<FaultSwitch> faults, Lineup lineup) {
    static final Switches OFF = new Switches(Set.of(), Lineup.REFERENCE);

    /** Reads {@code {"faults": [id], "parts": {lab: role}}}, and compiles the learner's parts as they now stand. */
    static Switches read(JsonNode json, Work work) {
        JsonNode faults = json.path("faults");
        JsonNode parts = json.path("parts");
        if (!(faults.isArray() || faults.isMissingNode()) || !(parts.isObject() || parts.isMissingNode())) {
            throw new Rejection(400, "\"faults\" must be an array, and \"parts\" an object");
        }
        var on = EnumSet.noneOf(FaultSwitch.class);
        faults.forEach(fault -> on.add(FaultSwitch.of(fault.asString(""))));
        Lineup lineup = Lineup.REFERENCE;
        for (var part : parts.properties()) {
            lineup = lineup.with(lab(part.getKey()), role(part.getValue().asString("")), work);
        }
        return new Switches(on, lineup);
    }

    private static Lab<?> lab(String name) {
        return Lineup.replaceable().stream()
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
        return new Switches(faults, Lineup.REFERENCE);
    }

    /** All that differs from a plain run, such as {@code split tags} and {@code naive thought-filter}. */
    List<String> labels() {
        Stream<String> parts =
                lineup.replaced().stream().map(lab -> (lineup.role(lab) == Role.MINE ? "my " : "naive ") + lab.name());
        return Stream.concat(faults.stream().map(fault -> fault.label), parts).toList();
    }
}
