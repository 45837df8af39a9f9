package freyalab;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import org.junit.jupiter.api.Test;

class ArchitectureTest {
    private static final JavaClasses LIBRARY = new ClassFileImporter()
            .withImportOption(new ImportOption.DoNotIncludeTests())
            .importPackages("freyalab");

    @Test
    void noTwoPackagesDependOnEachOther() {
        slices().matching("freyalab.(*)..").should().beFreeOfCycles().check(LIBRARY);
    }

    @Test
    void noPartKnowsTheWiring() {
        noClasses()
                .that()
                .resideOutsideOfPackage("freyalab")
                .should()
                .dependOnClassesThat()
                .resideInAPackage("freyalab")
                .check(LIBRARY);
    }
}
