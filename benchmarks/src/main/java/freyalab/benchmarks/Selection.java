package freyalab.benchmarks;

import freyalab.kit.text.UsageException;
import java.util.List;
import java.util.Locale;

/** The benchmarks that the command line names: by any part of their own name or their section's. None means all. */
record Selection(List<String> filters) {
    List<String> of(Section section) {
        return section.members().stream()
                .filter(member -> filters.isEmpty() || filters.stream().anyMatch(text -> picks(text, section, member)))
                .toList();
    }

    void requireKnown(List<Section> sections) {
        for (String filter : filters) {
            var alone = new Selection(List.of(filter));
            if (sections.stream().allMatch(section -> alone.of(section).isEmpty())) {
                List<String> names = sections.stream()
                        .flatMap(section -> section.members().stream())
                        .toList();
                throw new UsageException("there is no benchmark for \"" + filter + "\"; only these have one: "
                        + String.join(", ", names));
            }
        }
    }

    private static boolean picks(String filter, Section section, String member) {
        return (section.name() + "/" + member).contains(filter.toLowerCase(Locale.ROOT));
    }
}
