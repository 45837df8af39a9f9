package freyalab.cli.learn;

import static freyalab.kit.text.Messages.tr;

import freyalab.cli.share.Block;
import freyalab.cli.share.Entry;
import freyalab.cli.share.Field;
import freyalab.kit.contract.RuleResult;
import freyalab.kit.judge.Comparison;
import freyalab.kit.recording.Event;
import freyalab.kit.recording.Recording;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The two runs of one failed rule on a page, with what a reader must know about them. */
final class ComparisonBlocks {
    private ComparisonBlocks() {}

    static List<Block> of(Comparison comparison, RuleResult failure) {
        if (comparison instanceof Comparison.Unavailable unavailable) {
            return List.of(
                    new Block.Paragraph(tr("There is no run to show. %s", HostPaths.hide(unavailable.reason()))));
        }
        var recorded = (Comparison.Recorded) comparison;
        var blocks = new ArrayList<Block>();
        String message = HostPaths.hide(recorded.message());
        if (!message.equals(HostPaths.hide(failure.message()))) {
            blocks.add(new Block.Facts(List.of(Field.of(tr("In the run below, the rule found"), message))));
        }
        Stream.concat(recorded.mine().limits().stream(), recorded.reference().limits().stream())
                .distinct()
                .sorted()
                .forEach(limit -> blocks.add(new Block.Paragraph(explain(limit))));
        if (!recorded.compared().isEmpty()) {
            blocks.add(
                    new Block.Paragraph(
                            tr(
                                    "Both runs got the same calls. Yours ends where the rule failed. Right code may differ from the reference, so a difference is not always the fault.")));
            blocks.add(new Block.Comparison(
                    tr("Your code"),
                    entries(recorded.compared()),
                    entries(recorded.reference().events())));
        }
        if (!recorded.rest().isEmpty()) {
            blocks.add(
                    new Block.Paragraph(
                            tr(
                                    "The rule made the next calls only to your code. Its calls can depend on earlier answers, and on the order of threads.")));
            blocks.add(new Block.Run(entries(recorded.rest())));
        }
        return blocks;
    }

    private static String explain(Recording.Limit limit) {
        return switch (limit) {
            case EARLIER_CALLS -> tr("Earlier calls to the same object are left out.");
            case THREADS -> tr("Several threads took part, so the order of the calls can differ by chance.");
            case CALLBACKS_ONLY ->
                tr("This rule looks inside your object, so its calls to that object are not recorded.");
        };
    }

    private static List<Entry> entries(List<Event> events) {
        return events.stream().map(ComparisonBlocks::entry).toList();
    }

    private static Entry entry(Event event) {
        return switch (event.kind()) {
            case CALL -> entry(Entry.Kind.CALL, event, tr("called by the rule"));
            case CALLBACK -> entry(Entry.Kind.REQUEST, event, tr("called by the code"));
            case LATE_RESULT -> entry(Entry.Kind.REPLY, event, "");
            // In the note, because these counts are no difference that a reader should look at.
            case CUT ->
                Entry.of(Entry.Kind.NOTICE, event.title())
                        .withNote(event.fields().stream()
                                .map(field -> field.label() + ": " + field.text())
                                .collect(Collectors.joining(", ")));
        };
    }

    private static Entry entry(Entry.Kind kind, Event event, String caller) {
        String note = Stream.of(caller, event.thread() > 1 ? tr("thread %d", event.thread()) : "")
                .filter(part -> !part.isEmpty())
                .collect(Collectors.joining(" · "));
        List<Field> fields = event.fields().stream()
                .map(field -> Field.of(field.label(), HostPaths.hide(field.text())))
                .toList();
        return new Entry(kind, event.title(), note, fields);
    }
}
