package freyalab.config;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class PromptsTest {
    @TempDir
    Path config;

    @Test
    void withNoFolderThePromptsAreTheBuiltInOnes() {
        assertThat(Prompts.load(config).get("system")).startsWith("You are Freya");
    }

    @Test
    void aMissingFolderThatWasNamedIsAnError() {
        assertThatThrownBy(() -> Prompts.load(config.resolve("typo")))
                .hasMessageEndingWith("typo: there is no such folder");
    }

    @Test
    void aSystemPromptWithAWrongNameOrPlaceIsNamed() throws IOException {
        Path misnamed = Files.writeString(file("system.md.txt"), "Be brief.");
        assertThatThrownBy(() -> Prompts.load(config)).hasMessageContaining("system.md.txt would be ignored");

        Files.move(misnamed, file("system.md"));
        assertThatThrownBy(() -> Prompts.load(config.resolve("prompts"))).hasMessageContaining("would be ignored");
    }

    @Test
    void aFileReplacesOnePromptHoweverItWasSaved() throws IOException {
        Files.writeString(file("System.MD"), "\uFEFF你是助手。\r\nBe brief.\r\n");
        Prompts prompts = Prompts.load(config);

        assertThat(prompts.get("system")).isEqualTo("你是助手。\nBe brief.");
        assertThat(prompts.get("step-limit")).isEqualTo(Prompts.builtIn().get("step-limit"));
    }

    @Test
    void aFileThatIsNotUtf8OrIsTooLargeIsNamed() throws IOException {
        Files.write(file("system.md"), new byte[] {(byte) 0xC4, (byte) 0xE3});
        assertThatThrownBy(() -> Prompts.load(config)).hasMessageEndingWith("system.md is not UTF-8 text");

        Files.write(file("system.md"), new byte[(1 << 20) + 1]);
        assertThatThrownBy(() -> Prompts.load(config)).hasMessageContaining("larger than 1 MiB");
    }

    @Test
    void everyResourceIsABuiltInPrompt() throws IOException {
        try (Stream<Path> resources = Files.list(Path.of("src/main/resources/prompts"))) {
            assertThat(resources.map(file -> "prompts/" + file.getFileName()))
                    .containsExactlyInAnyOrderElementsOf(Prompts.builtInByPath().keySet());
        }
    }

    private Path file(String name) throws IOException {
        return Files.createDirectories(config.resolve("prompts")).resolve(name);
    }
}
