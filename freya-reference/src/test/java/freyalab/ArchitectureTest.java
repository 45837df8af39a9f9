package freyalab;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.Dependency;
import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import freyalab.support.Api;
import freyalab.support.LabOnly;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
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

    @Test
    void theJavadocShowsExactlyTheSupportedApi() throws IOException {
        List<String> documented = Pattern.compile("<include>(freyalab/.*)\\.java")
                .matcher(Files.readString(Path.of("pom.xml")))
                .results()
                .map(include -> include.group(1).replace('/', '.'))
                .toList();

        assertThat(LIBRARY.stream()
                        .filter(type -> type.isAnnotatedWith(Api.class))
                        .map(JavaClass::getName))
                .containsExactlyInAnyOrderElementsOf(documented);
    }

    @Test
    void onlyTheWiringUsesALabOnlyTypeFromAnotherPackage() {
        List<JavaClass> labOnly = LIBRARY.stream()
                .filter(type -> type.isAnnotatedWith(LabOnly.class))
                .toList();

        assertThat(labOnly)
                .isNotEmpty()
                .allSatisfy(type -> assertThat(type.getDirectDependenciesToSelf())
                        .map(Dependency::getOriginClass)
                        .filteredOn(user -> !user.getPackage().equals(type.getPackage()))
                        .allMatch(user -> user.getPackageName().equals("freyalab")));
    }
}
