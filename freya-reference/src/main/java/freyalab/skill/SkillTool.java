package freyalab.skill;

import static java.util.stream.Collectors.joining;

import freyalab.support.FreyaException;
import freyalab.tool.Parameters;
import freyalab.tool.Tool;
import java.util.ArrayList;
import java.util.List;
import tools.jackson.databind.JsonNode;

/** The tool that gives the model a skill's instructions, or one of its files. It reads, and runs nothing. */
record SkillTool(List<Skill> skills, int maxResultChars) {
    /** The room in a result for the note on the next part. */
    private static final int NOTE_CHARS = 100;

    Tool tool() {
        Parameters parameters =
                Parameters.of("name", "string").optional("file", "string").optional("part", "integer");
        return Tool.of(
                Skills.TOOL,
                "Read a skill's instructions, or a file that they refer to",
                parameters,
                (arguments, context) -> load(arguments));
    }

    private String load(JsonNode arguments) {
        Skill skill = named(arguments.path("name").asString().strip());
        String file = arguments.path("file").asString("");
        String text = file.isEmpty() ? instructions(skill) : filesOf(skill).read(file);
        JsonNode part = arguments.path("part");
        return part(split(text), part.isMissingNode() ? 1 : part.asInt(0));
    }

    private Skill named(String name) {
        return skills.stream()
                .filter(skill -> skill.name().equalsIgnoreCase(name))
                .findFirst()
                .orElseThrow(() -> new FreyaException("there is no such skill; name must be one of: "
                        + skills.stream().map(Skill::name).collect(joining(", "))));
    }

    private static String instructions(Skill skill) {
        String body = skill.body().isEmpty() ? skill.description() : skill.body();
        String files = skill.folder().isPresent() ? filesOf(skill).listing() : "";
        return files.isEmpty() ? body : body + "\n\n[To read one of this skill's files, pass it as file:]\n" + files;
    }

    private static BundledFiles filesOf(Skill skill) {
        return new BundledFiles(
                skill.folder().orElseThrow(() -> new FreyaException("this skill has no files; leave out file")),
                skill.file());
    }

    private static String part(List<String> parts, int number) {
        if (number < 1 || number > parts.size()) {
            throw new FreyaException("part must be from 1 to " + parts.size());
        }
        String next = number == parts.size()
                ? ""
                : "\n[This is part %s of %s. Call %s again with part %s for more.]"
                        .formatted(number, parts.size(), Skills.TOOL, number + 1);
        return parts.get(number - 1) + next;
    }

    /** A longer result would be cut, and the model would follow half of the instructions. */
    private List<String> split(String text) {
        int room = maxResultChars - NOTE_CHARS;
        var parts = new ArrayList<String>();
        int start = 0;
        while (text.length() - start > room) {
            String most = text.substring(start, start + room);
            int lineEnd = most.lastIndexOf('\n') + 1;
            int length = lineEnd > room / 2 ? lineEnd : room;
            if (Character.isHighSurrogate(most.charAt(length - 1))) {
                length--;
            }
            parts.add(most.substring(0, length));
            start += length;
        }
        parts.add(text.substring(start));
        return parts;
    }
}
