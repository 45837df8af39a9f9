package freyalab.cli.serve;

import freyalab.cli.agent.Setup;
import freyalab.kit.agent.PartVersions;
import freyalab.kit.lab.Course;
import freyalab.kit.lab.CourseFiles;
import freyalab.kit.lab.Lab;
import freyalab.kit.scripted.DemoModel;
import freyalab.kit.work.Work;
import java.util.Optional;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** The answer to {@code /api/switches}: every switch with its state, and the settings that the page starts with. */
record PageOptions(Setup setup, Work work, Optional<String> firstSession) {
    JsonNode describe(Switches switches) {
        ObjectNode json = Events.object()
                .put("scripted", setup.scripted().isPresent())
                .put("model", setup.config().chain().get(0).key())
                .put("session", firstSession.orElse(null))
                .set("suggestions", Events.tree(DemoModel.SUGGESTIONS));
        for (FaultSwitch fault : FaultSwitch.values()) {
            json.withArray("faults")
                    .addObject()
                    .put("id", fault.id())
                    .put("label", fault.label)
                    .put("effect", fault.effect)
                    .put("on", switches.faults().contains(fault));
        }
        for (Lab<?> lab : PartVersions.replaceable()) {
            json.withArray("parts")
                    .addObject()
                    .put("id", lab.name())
                    .put("chapter", chapterTitle(lab))
                    .put("title", lab.title())
                    .put("started", work.started(lab))
                    .put("role", switches.versions().role(lab).id());
        }
        return json;
    }

    /** The heading of the lab's lesson. */
    private static String chapterTitle(Lab<?> lab) {
        return CourseFiles.read(Course.lesson(lab))
                .lines()
                .findFirst()
                .orElseThrow()
                .replaceFirst("^# ", "");
    }
}
