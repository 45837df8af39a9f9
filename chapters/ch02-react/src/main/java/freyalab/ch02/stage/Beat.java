package freyalab.ch02.stage;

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
public record Beat(int round, String kind, String text) {
    public static List<Beat> of(List<Message> transcript) {
        var beats = new ArrayList<Beat>();
        int round = 0;
        for (Message message : transcript) {
            if (message instanceof AssistantMessage reply) {
                int current = ++round;
                beats.add(new Beat(current, "thought", reply.reasoning()));
                beats.add(new Beat(current, "answer", reply.content()));
                reply.toolCalls()
                        .forEach(call ->
                                beats.add(new Beat(current, "action", call.name() + "(" + call.arguments() + ")")));
            } else {
                beats.add(new Beat(round, message instanceof ToolMessage ? "observation" : "user", message.content()));
            }
        }
        return beats.stream().filter(beat -> !beat.text().isEmpty()).toList();
    }

    public static Table table(List<Beat> beats) {
        var table = new Table("round", "what", "text");
        beats.forEach(beat ->
                table.row(beat.round(), beat.kind(), Text.shorten(beat.text().replaceAll("\\s+", " "), 96)));
        return table;
    }
}
