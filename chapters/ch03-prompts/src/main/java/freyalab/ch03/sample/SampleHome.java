package freyalab.ch03.sample;

import freyalab.kit.agent.Home;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;

/** A made-up persona and two skills, for a learner who has none of their own. */
public final class SampleHome {
    private static final Map<String, String> FILES = Map.of(
            "config/IDENTITY.md", """
            You work in the office of a small harbour. You help the staff with tide tables, berths, bills and letters to
            the owners of the boats.""",
            "config/SOUL.md", """
            Be calm and exact. Give the answer first, and then the reason. When a figure matters for safety, say where it
            comes from. If you do not know, say so.""",
            "config/USER.md", """
            The user is the harbour master, and reads on a phone, often outdoors. Use metres and the 24-hour clock. Keep
            each answer to a few lines.""",
            "config/MEMORY.md", """
            - Berth 4 is closed until its ladder is mended.
            - The fuel pump takes cards only.
            - The ferry has changed to its winter timetable.""",
            "skills/tide-report/SKILL.md", """
            ---
            name: tide-report
            description: Writes the daily tide report. Use it when asked for today's tides or for the notice board.
            ---
            List each high and low water with its time and its height, in the order of the day. Put a warning first if a
            low water leaves less than one metre at the entrance. End with the time of sunset.""",
            "skills/late-bill.md", """
            ---
            id: late-bill
            description: Writes a reminder for a berth fee that is overdue.
            ---
            Name the boat, the berth, the sum and the day on which it was due. Be friendly in a first reminder. In a
            second one, give a last day for the payment. Never threaten, and never send it without approval.""");

    private SampleHome() {}

    public static void writeTo(Home home) throws IOException {
        for (Map.Entry<String, String> sample : FILES.entrySet()) {
            Path file = home.root().resolve(sample.getKey());
            Files.createDirectories(file.getParent());
            Files.writeString(file, sample.getValue());
        }
    }
}
