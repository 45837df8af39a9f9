package freyalab.cli.release;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import freyalab.cli.Names;
import freyalab.kit.contract.ContractRunner;
import freyalab.kit.contract.Rule;
import freyalab.kit.lab.Lab;
import freyalab.kit.work.Answer;
import freyalab.kit.work.LearnerCompiler;
import freyalab.kit.work.Work;
import java.io.IOException;
import java.lang.reflect.Executable;
import java.lang.reflect.Modifier;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;

/** The names that learners' saved files depend on. */
class FixedPointsTest {
    private static final LearnerCompiler COMPILER = new LearnerCompiler();

    @TestFactory
    Stream<DynamicTest> eachLabKeepsItsIdItsRulesAndAcceptsItsOldStarterAndSolution() throws IOException {
        return eachLine("rules.txt", (id, rules) -> {
            Lab<?> lab = Names.labs(id).get(0);
            assertThat(lab.id()).isEqualTo(id);
            assertThat(ContractRunner.rules(lab)).extracting(Rule::id).containsAll(rules);
            for (String folder : List.of("starters", "work")) {
                String source =
                        new Work(Release.FILES.resolve(folder)).answer(lab).source();
                assertThat(COMPILER.compileOwnWork(lab, Answer.of(source)).bytecode())
                        .containsKey(lab.learnerClassName());
            }
        });
    }

    /** A learner's own fix may use any member of a type that a starter or a solution imports. */
    @TestFactory
    Stream<DynamicTest> eachImportedTypeKeepsItsPublicMembers() throws IOException {
        return eachLine("types.txt", (name, members) -> {
            Class<?> type = Class.forName(name);
            assertThat(Modifier.isPublic(type.getModifiers())).as("public").isTrue();
            assertThat(members).isSubsetOf(membersOf(type));
        });
    }

    private interface Check {
        void of(String firstWord, List<String> otherWords) throws Exception;
    }

    private static Stream<DynamicTest> eachLine(String file, Check check) throws IOException {
        return Files.readAllLines(Release.FILES.resolve(file)).stream()
                .map(line -> List.of(line.split(" ")))
                .map(words -> dynamicTest(words.get(0), () -> check.of(words.get(0), words.subList(1, words.size()))));
    }

    private static List<String> membersOf(Class<?> type) {
        var members = new ArrayList<String>();
        Stream.of(type.getFields()).forEach(field -> members.add(field.getName()));
        Stream.of(type.getConstructors()).forEach(constructor -> members.add("new" + parameters(constructor)));
        Stream.of(type.getMethods())
                .forEach(method -> members.add(method.getName() + parameters(method) + ":"
                        + method.getReturnType().getSimpleName()));
        return members;
    }

    private static String parameters(Executable member) {
        return Arrays.stream(member.getParameterTypes())
                .map(Class::getSimpleName)
                .collect(joining(",", "(", ")"));
    }
}
