package freyalab.cli.learn;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class WrapTest {
    @Test
    void aPathAFlagAndARulesIdStayWhole() {
        assertThat(Wrap.lines("see split-tags with ./lab --seed 8", 12))
                .containsExactly("see", "split-tags", "with ./lab", "--seed 8");
    }

    @Test
    void aLineGoesOnBelowItsIndentOrItsLastColumn() {
        assertThat(Wrap.lines("  one two three\n\na  b  four five", 13))
                .containsExactly("  one two", "  three", "", "a  b  four", "      five");
    }

    @Test
    void chineseBreaksBetweenCharactersButNotAtTheWrongSideOfPunctuation() {
        assertThat(Wrap.lines("一二三，四（五）用UTF-8。", 7)).containsExactly("一二", "三，四", "（五）", "用", "UTF-8。");
    }

    @Test
    void onlyAWordThatFitsOnNoLineIsSplitAndNeverInsideACharacter() {
        assertThat(Wrap.lines("abcdefg🙂🙂", 4)).containsExactly("abcd", "efg", "🙂🙂");
    }

    @Test
    void aColourTakesNoRoomAndEndsWithEachLine() {
        assertThat(Wrap.lines("\033[31mone two three\033[0m", 7))
                .containsExactly("\033[31mone two\033[0m", "\033[31mthree\033[0m");
    }
}
