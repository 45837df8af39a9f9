package freyalab.kit.lab;

import freyalab.kit.text.Language;
import freyalab.support.Json;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import tools.jackson.databind.DeserializationFeature;

/** What a learner reads about a lab, in the current language. What has no translation stays English. */
public final class LabText {
    /**
     * The file {@code lab.zh-CN.json}, beside the lab's hints.
     *
     * @param task its lines
     * @param rules by rule id
     * @param traps by the simple name of the near miss's class
     */
    public record Translation(
            String title,
            List<String> symptoms,
            List<String> keywords,
            String knowFirst,
            List<String> task,
            Map<String, String> rules,
            Map<String, String> traps) {}

    private final Translation text;

    private LabText(Translation text) {
        this.text = text;
    }

    public static LabText of(Lab<?> lab) {
        Optional<Translation> translation = Language.current() == Language.CHINESE ? chinese(lab) : Optional.empty();
        return new LabText(translation.orElseGet(() -> new Translation(
                lab.title(),
                lab.incident().symptoms(),
                lab.incident().keywords(),
                lab.knowFirst(),
                List.of(lab.task()),
                Map.of(),
                Map.of())));
    }

    public static Optional<Translation> chinese(Lab<?> lab) {
        return CourseFiles.find(lab.naive().type(), "lab.zh-CN.json")
                .map(path -> Json.MAPPER
                        .readerFor(Translation.class)
                        .with(DeserializationFeature.FAIL_ON_NULL_CREATOR_PROPERTIES)
                        .readValue(CourseFiles.read(path)));
    }

    /** The path of the lesson that teaches the lab. */
    public static String lesson(Lab<?> lab) {
        String english = Course.lesson(lab);
        return Language.current() == Language.CHINESE ? english.replace(".md", ".zh-CN.md") : english;
    }

    public String title() {
        return text.title();
    }

    public String knowFirst() {
        return text.knowFirst();
    }

    public String task() {
        return String.join("\n", text.task());
    }

    /** @param english what the rule's annotation says */
    public String rule(String id, String english) {
        return text.rules().getOrDefault(id, english);
    }

    public String trap(Lab.NearMiss<?> nearMiss) {
        return text.traps().getOrDefault(nearMiss.version().name(), nearMiss.trap());
    }
}
