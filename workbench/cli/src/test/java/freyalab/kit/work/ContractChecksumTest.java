package freyalab.kit.work;

import static org.assertj.core.api.Assertions.assertThat;

import freyalab.kit.lab.Course;
import freyalab.kit.lab.CourseFiles;
import freyalab.kit.lab.Lab;
import java.util.List;
import org.junit.jupiter.api.Test;

/** It stands in this module, because it needs the real labs. */
class ContractChecksumTest {
    @Test
    void itCoversEverySourceOfTheContracts() {
        List<String> sources = CourseFiles.paths().stream()
                .filter(path -> path.matches("chapters/.*/src/contract/java/.*/[A-Z]\\w*\\.java"))
                .map(path -> path.replaceAll(".*/java/|\\.java$", ""))
                .toList();

        assertThat(sources).hasSizeGreaterThan(Course.labs().size());
        assertThat(Course.labs().stream().flatMap(lab -> ContractChecksum.classesOf(lab).stream()))
                .containsAll(sources);
    }

    @Test
    void aNewNearMissOrAnotherLabsRuleDoesNotChangeIt() {
        for (Lab<?> lab : Course.labs()) {
            assertThat(ContractChecksum.classesOf(lab))
                    .noneMatch(name -> name.contains("NearMisses") || name.endsWith("Lab"))
                    .filteredOn(name -> name.endsWith("Contract"))
                    .hasSize(1);
        }
        assertThat(Course.labs().stream().map(ContractChecksum::of)).doesNotHaveDuplicates();
    }
}
