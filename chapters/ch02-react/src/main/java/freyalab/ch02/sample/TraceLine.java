package freyalab.ch02.sample;

import freyalab.kit.text.Table;
import freyalab.kit.text.Text;
import freyalab.message.AssistantMessage;
import freyalab.message.Message;
import freyalab.message.ToolMessage;
import java.util.ArrayList;
import java.util.List;

/**
 * One line of a trace.
 *
 * @param round the number of model calls so far
 * @param kind such as {@code user}, {@code thought}, {@code action}, {@code observation} or {@code answer}
 */
public record TraceLine(int round, String kind, String text) {
    public static List<TraceLine> of(List<Message> transcript) {
        var lines = new ArrayList<TraceLine>();
        int round = 0;
        for (Message message : transcript) {
            if (message instanceof AssistantMessage reply) {
                int current = ++round;
                lines.add(new TraceLine(current, "thought", reply.reasoning()));
                lines.add(new TraceLine(current, "answer", reply.content()));
                reply.toolCalls()
                        .forEach(call -> lines.add(
                                new TraceLine(current, "action", call.name() + "(" + call.arguments() + ")")));
            } else {
                lines.add(new TraceLine(
                        round, message instanceof ToolMessage ? "observation" : "user", message.content()));
            }
        }
        return lines.stream().filter(line -> !line.text().isEmpty()).toList();
    }

    public static Table table(List<TraceLine> lines) {
        var table = new Table("round", "what", "text");
        lines.forEach(line ->
                table.row(line.round(), line.kind(), Text.shorten(line.text().replaceAll("\\s+", " "), 96)));
        return table;
    }
}
