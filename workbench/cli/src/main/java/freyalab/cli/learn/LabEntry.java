package freyalab.cli.learn;

import freyalab.kit.contract.ContractRunner;
import freyalab.kit.lab.Lab;
import freyalab.kit.lab.LabClasses;
import freyalab.kit.lab.LabText;
import freyalab.kit.work.Progress.Status;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * One lab in {@code ./lab list --json}. It is the same whatever the user's language is.
 *
 * @param rules each rule's sentence by its id, in the learner's order
 */
record LabEntry(
        String id,
        String title,
        String status,
        boolean replaceable,
        boolean examined,
        List<String> symptoms,
        List<String> keywords,
        Map<String, String> rules,
        LabClasses classes,
        Chinese chinese) {

    record Chinese(List<String> symptoms, List<String> keywords, Map<String, String> rules) {}

    static LabEntry of(Lab<?> lab, Status status) {
        var rules = new LinkedHashMap<String, String>();
        ContractRunner.rules(lab).forEach(rule -> rules.put(rule.id(), rule.says()));
        return new LabEntry(
                lab.id(),
                lab.title(),
                status.id(),
                lab.slot().isPresent(),
                lab.caughtBy().isPresent(),
                lab.incident().symptoms(),
                lab.incident().keywords(),
                rules,
                LabClasses.of(lab),
                LabText.chinese(lab)
                        .map(text -> new Chinese(text.symptoms(), text.keywords(), text.rules()))
                        .orElse(new Chinese(List.of(), List.of(), Map.of())));
    }
}
