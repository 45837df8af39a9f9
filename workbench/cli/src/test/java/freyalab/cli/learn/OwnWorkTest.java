package freyalab.cli.learn;

import static freyalab.cli.Filters.LAB;
import static freyalab.cli.Filters.STARTER;
import static freyalab.cli.Filters.doing;
import static freyalab.cli.Filters.placeIn;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import freyalab.cli.Names;
import freyalab.kit.lab.Lab;
import freyalab.kit.work.Answer;
import freyalab.kit.work.LearnerClasses;
import freyalab.kit.work.LearnerCompiler;
import freyalab.kit.work.LearnerSource;
import freyalab.kit.work.RejectedException;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class OwnWorkTest {
    private static final LearnerCompiler COMPILER = new LearnerCompiler();

    @ParameterizedTest
    @ValueSource(
            strings = {
                "new freyalab.stream.TagThoughtFilter(true);",
                "new freyalab.stream.\\u0054agThoughtFilter(true);",
                "java.util.function.Function<Boolean, ?> make = freyalab.stream.TagThoughtFilter::new;",
                "freyalab.ch08.thoughtfilter.ThoughtFilterLab.LAB.toString();",
                "freyalab.kit.lab.Course.labs();",
                "freyalab.Parts parts = null;",
                "new freyalab.kit.agent.InMemoryAgent().build();",
                "try { Class.forName(\"freyalab.stream.Tag\" + chunk); } catch (Exception e) {}",
                "getClass().getClassLoader();",
                "java.lang.invoke.MethodHandles.lookup();",
                "System.load(chunk);",
                "System.setProperty(chunk, chunk);",
                "java.io.ObjectInputStream in = null;",
                "java.util.spi.ToolProvider.findFirst(chunk);",
                "java.security.Security.getProviders();",
                "new picocli.CommandLine(chunk);",
                "freyalab.ch08.wire.Nginx server = null;",
                "freyalab.ch06.tornwrite.WriterProcess writer = null;",
                "freyalab.support.Json.MAPPER.rebuild().changeDefaultVisibility(null);",
                "freyalab.support.Json.MAPPER.getTypeFactory().clearCache();",
                "org.junit.jupiter.api.Assumptions.abort();"
            })
    void aFileThatBorrowsTheAnswerIsRefusedWithItsLine(String borrowing) {
        assertThatThrownBy(() -> compile(LAB, doing(borrowing, STARTER)))
                .isInstanceOf(RejectedException.class)
                .hasMessageStartingWith("Refused")
                .hasMessageContaining(placeIn(STARTER));
    }

    private static LearnerClasses compile(Lab<?> lab, String source) {
        return COMPILER.compileOwnWork(lab, Answer.of(source));
    }

    @Test
    void aNearMissIsOutOfReach() {
        String source = doing("new freyalab.ch08.thoughtfilter.NearMisses.WholeReply(true);", STARTER);

        assertThatThrownBy(() -> compile(LAB, source))
                .isInstanceOf(RejectedException.class)
                .hasMessageContainingAll(placeIn(STARTER), "inaccessible class");
    }

    @Test
    void aLibraryClassThatCallsTheReferenceIsRefusedToo() {
        Lab<?> lab = Names.labs("torn-write").get(0);
        String source = LearnerSource.starter(lab) + "class Helper { freyalab.session.SessionStore store; }";

        assertThatThrownBy(() -> compile(lab, source)).hasMessageContaining("SessionStore calls the lab's reference");
    }

    @Test
    void namingTheReferenceWithoutCallingItIsFine() {
        String source = doing(
                        "/* unlike TagThoughtFilter */ record Seen(String by) {} Runnable log = () -> System.out.println("
                                + "getClass().getSimpleName() + new Seen(\"TagThoughtFilter\") + new int[0].length);",
                        STARTER)
                .replaceFirst("import ", "import freyalab.stream.TagThoughtFilter; import ");

        assertThat(compile(LAB, source).bytecode()).containsKey(LAB.learnerClassName());
    }

    @Test
    void everydayUseOfTheLibrariesIsFine() {
        String everyday = """
                var mapper = tools.jackson.databind.json.JsonMapper.builder()
                        .enable(tools.jackson.databind.DeserializationFeature.FAIL_ON_TRAILING_TOKENS)
                        .build();
                mapper.readValue(chunk, new tools.jackson.core.type.TypeReference<java.util.Map<String, Object>>() {});
                mapper.writerWithDefaultPrettyPrinter().writeValueAsString(mapper.readTree(chunk).getNodeType());
                System.getLogger(chunk).log(System.Logger.Level.INFO, int[].class + System.getProperty(chunk));
                java.util.logging.Logger.getGlobal().fine("" + new int[0].clone() + int.class + String.class);
                Object tls = new javax.net.ssl.SSLException(chunk);
                """;

        assertThat(compile(LAB, doing(everyday, STARTER)).bytecode()).containsKey(LAB.learnerClassName());
    }

    /** This can fail only on a JDK after 17, where CI runs it too. */
    @Test
    void theLanguageLevelIsTheSameOnEveryJdk() {
        assertThatThrownBy(() -> compile(LAB, doing("java.util.List.of(1).getLast();", STARTER)))
                .hasMessageContainingAll("cannot find symbol", "getLast");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            quoteCharacter = '`',
            value = {
                "int x = 1；|\"；\" (U+FF1B FULLWIDTH SEMICOLON)|type ';'",
                "String s = “a”;|LEFT DOUBLE QUOTATION MARK|type '\"'",
                "chunk。length();|IDEOGRAPHIC FULL STOP|type '.'",
                "int\u3000x;|IDEOGRAPHIC SPACE|type ' '",
                "int x = ✓;|CHECK MARK|delete it"
            })
    void aCharacterFromAnInputMethodIsNamedWithItsCure(String statement, String name, String cure) {
        assertThatThrownBy(() -> compile(LAB, doing(statement, STARTER))).hasMessageContainingAll(name, cure);
    }

    @Test
    void aMovedAndRespeltAnswerStillCompiles() {
        String moved = doing("com.ex.Util.log();", STARTER)
                .replaceFirst("package .*;", "package com.ex;")
                .replace("MyThoughtFilter", "MyThoughtfilter");
        Answer answer =
                Answer.of(moved, Map.of("Util.java", () -> "package com.ex; class Util { static void log() {} }"));

        assertThat(COMPILER.compileOwnWork(LAB, answer).bytecode()).containsKey(LAB.learnerClassName());
    }

    @Test
    void aClassThatIsNotPublicAndAHelperInAnotherPackageAreToldTheCure() {
        assertThatThrownBy(() -> compile(LAB, STARTER.replaceFirst("public (final )?class", "class")))
                .hasMessageContaining("write public class MyThoughtFilter");
        assertThatThrownBy(() -> compile(LAB, doing("util.Log.note();", STARTER)))
                .hasMessageContaining("same folder and package");
    }

    @Test
    void aHelperObeysTheSameRestrictions() {
        Answer answer = Answer.of(
                doing("new Helper();", STARTER),
                Map.of(
                        "Helper.java",
                        () -> "\nclass Helper { Object o = new freyalab.stream.TagThoughtFilter(true); }"));

        assertThatThrownBy(() -> COMPILER.compileOwnWork(LAB, answer))
                .hasMessageContainingAll("Refused", "Helper.java:2");
    }

    @Test
    void aCompileErrorNamesItsLine() {
        assertThatThrownBy(() -> compile(LAB, doing("int x = chunk;", STARTER)))
                .hasMessageContainingAll("It does not compile", placeIn(STARTER), "incompatible types");
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "public class Filter {}"})
    void aFileWithoutTheLabsClassSaysWhichItNeeds(String source) {
        assertThatThrownBy(() -> compile(LAB, source))
                .hasMessageContaining("must declare ch08.thoughtfilter.MyThoughtFilter");
    }

    @Test
    void aTextThatBreaksTheCompilerIsJustRejected() {
        String nested = "int x = " + "(".repeat(100_000) + "1" + ")".repeat(100_000) + ";";

        assertThatThrownBy(() -> compile(LAB, doing(nested, STARTER))).isInstanceOf(RejectedException.class);
    }
}
