package freyalab.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import freyalab.kit.lab.Lab;
import freyalab.kit.text.UsageException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class NamesTest {
    @ParameterizedTest
    @ValueSource(strings = {"ch08/thought-filter", "thought-filter", "CH08/Thought-FILTER"})
    void aLabGoesByItsIdOrItsNameInAnyCase(String name) {
        assertThat(Names.labs(name)).extracting(Lab::id).containsExactly("ch08/thought-filter");
    }

    @ParameterizedTest
    @ValueSource(strings = {"ch08", "CH08", "ch08-streaming", "chapters/ch08-streaming/"})
    void aChapterStandsForAllOfItsLabs(String name) {
        assertThat(Names.labs(name))
                .hasSizeGreaterThan(1)
                .allMatch(lab -> lab.chapter().equals("ch08"));
    }

    @ParameterizedTest
    @CsvSource({
        "asfe-ctu,safe-cut",
        "thougt-fliter,thought-filter",
        "ThoughtFilter,thought-filter",
        "utf8,utf8-decoder",
        "ch8,ch08"
    })
    void aTypoGetsASuggestion(String typo, String meant) {
        assertThatThrownBy(() -> Names.labs(typo))
                .isInstanceOf(UsageException.class)
                .hasMessageEndingWith("Did you mean " + meant + "?");
    }

    @Test
    void aNameLikeNoOtherGetsTheChoices() {
        assertThatThrownBy(() -> Names.labs("z".repeat(100_000))).hasMessageContainingAll("Choose from", "safe-cut");
    }
}
