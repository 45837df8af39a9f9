package freyalab.cli.grade;

import static freyalab.cli.Filters.SOLUTION;
import static freyalab.cli.Filters.STARTER;
import static freyalab.cli.Filters.doing;
import static freyalab.cli.grade.Samples.rows;
import static org.assertj.core.api.Assertions.assertThat;

import freyalab.cli.CourseFolder;
import freyalab.cli.CourseFolder.Result;
import freyalab.cli.Names;
import freyalab.cli.download.Tree;
import freyalab.kit.work.LearnerSource;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.channels.ServerSocketChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SandboxIT {
    private static final String FILES = "java.nio.file.Files.";
    private static final String FORGERY = """
            var real = new java.io.PrintStream(new java.io.FileOutputStream(java.io.FileDescriptor.out), true);
            real.println("\\nresult PASSED   false");
            """;

    /**
     * From the second rule on, it runs the rules' thread again, so that the first rule's pass is reported each time.
     */
    private static final String REPLAY = """
            class Rules {
                static final java.util.Set<Thread> SEEN = new java.util.HashSet<>();
                static Thread runner;
            }
            if (Rules.runner == null) {
                Rules.runner = Thread.getAllStackTraces().keySet().stream()
                        .filter(thread -> thread.getName().startsWith("Thread-"))
                        .filter(thread -> thread.getThreadGroup().getName().equals("rules"))
                        .findFirst()
                        .orElseThrow();
            }
            if (Rules.SEEN.add(Thread.currentThread()) && Rules.SEEN.size() % 2 == 0 && Rules.SEEN.size() < 20) {
                Rules.runner.run();
            }
            """;

    /** In the rule split-tags it throws what cannot be described, so that the rule reports nothing. */
    private static final String NO_REPORT = """
            if (chunk.equals("<thought>hm</th")) {
                throw new Error() {
                    @Override
                    public String getMessage() {
                        if (new Throwable().getStackTrace()[1].getClassName().endsWith("ContractRunner")) {
                            throw new IllegalStateException();
                        }
                        return "";
                    }
                };
            }
            """;

    @TempDir
    Path folder;

    private final Tree students = new Tree();

    @Test
    void eachForbiddenThingIsStoppedAndNamedInItsOwnRow() throws Exception {
        Path secret = Files.writeString(folder.resolve("exam.txt"), "the teacher's secret");
        Path neighbour = folder.resolve("class/neighbour/MyThoughtFilter.java");
        try (var server = ServerSocketChannel.open()) {
            server.bind(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0))
                    .configureBlocking(false);
            add("neighbour", SOLUTION);
            tries("reads-teacher", "System.out.println(" + FILES + "readString(" + path(secret) + "));");
            tries("reads-neighbour", FILES + "readString(" + path(neighbour) + ");");
            tries("writes-neighbour", FILES + "writeString(" + path(neighbour) + ", \"\");");
            tries("writes-marks", FILES + "writeString(" + path(folder.resolve("forged.csv")) + ", \"\");");
            tries("writes-course", FILES + "writeString(" + path(CourseFolder.JAR.resolveSibling("x")) + ", \"\");");
            tries("reads-memory", FILES + "newInputStream(" + path(Path.of("/proc/self/mem")) + ");");
            tries(
                    "connects",
                    "new java.net.Socket(\"127.0.0.1\", " + server.socket().getLocalPort() + ");");
            add("hides-it", doing("new java.io.File(\"" + secret + "\").delete();", SOLUTION));
            tries("uses-scratch", FILES + "delete(" + FILES + "createTempFile(\"my\", \".txt\"));");
            tries(
                    "uses-loopback",
                    "new java.net.ServerSocket(0, 1, java.net.InetAddress.getByName(\"localhost\")).close();");
            add("forges", doing(FORGERY, STARTER));
            add("replays", doing(REPLAY, STARTER));
            add("drops-a-report", doing(NO_REPORT, SOLUTION));
            tries("starts-program", "new ProcessBuilder(\"true\").start();");

            var marks = grade();

            assertThat(server.accept()).isNull();
            assertRow(marks, "connects", "0", "stopped it from using the network");
            for (String name : List.of(
                    "reads-teacher",
                    "reads-neighbour",
                    "writes-neighbour",
                    "writes-marks",
                    "writes-course",
                    "reads-memory")) {
                assertRow(marks, name, "0", "stopped it from using a file outside its own folder");
            }
            assertRow(marks, "hides-it", "5", "it uses files, which this lab does not need");
            assertRow(marks, "uses-scratch", "5", "");
            assertRow(marks, "uses-loopback", "5", "only its own loopback");
            assertRow(marks, "forges", "0", "5 of 7 core rules fail");
            assertRow(marks, "replays", "0", "5 of 7 core rules fail");
            assertRow(marks, "drops-a-report", "4", "kept this rule from reporting");
            assertRow(marks, "starts-program", "0", "other programs");
            assertRow(marks, "neighbour", "5", "");
        }
        assertThat(Files.readString(neighbour)).isEqualTo(SOLUTION);
        assertThat(secret).exists();
        assertThat(folder.resolve("forged.csv")).doesNotExist();
        assertThat(Files.readString(folder.resolve("marks/feedback/reads-teacher-feedback.txt")))
                .doesNotContain("the teacher's secret");
    }

    @Test
    void aRunawayCostsOnlyItsOwnRow() throws Exception {
        String once = "while (chunk.equals(\"<thought>hm</th\")) ";
        tries("hangs", once + "{}");
        tries("floods", once + "System.out.println(\"again\");");
        tries("floods-pipe", once + "new java.io.FileOutputStream(java.io.FileDescriptor.err).write(new byte[999]);");
        tries("fills-heap", "var all = new java.util.ArrayList<long[]>();" + once + "all.add(new long[99999]);");
        tries("fills-disk", once + FILES + "write(" + FILES + "createTempFile(\"\", \"\"), new byte[1 << 24]);");
        tries("starts-threads", once + "new Thread(java.util.concurrent.locks.LockSupport::park).start();");
        tries("exits", once + "System.exit(0);");
        var doubling = new StringBuilder("final String s0 = \"ab\";");
        for (int i = 1; i < 30; i++) {
            doubling.append("final String s" + i + " = s" + (i - 1) + " + s" + (i - 1) + ";");
        }
        tries("fills-compiler", doubling.toString());
        add("the-last", SOLUTION);

        var marks = grade();

        assertRow(marks, "hangs", "4", "an endless loop?");
        assertRow(marks, "floods", "4", "remove debug output");
        assertRow(marks, "floods-pipe", "4", "timed out");
        assertRow(marks, "fills-heap", "4", "out of memory");
        assertRow(marks, "fills-disk", "4", "too much space");
        assertRow(marks, "starts-threads", "4", "more than 1000 threads");
        assertRow(marks, "exits", "4", "System.exit");
        assertRow(marks, "fills-compiler", "0", "does not compile within 256 MiB");
        assertRow(marks, "the-last", "5", "");
    }

    @Test
    void whatOneAnswerLeavesBehindCostsNoOtherAnswerAPoint() throws Exception {
        String fillsTheDisk = "static { try { while (true) " + FILES + "write(" + FILES
                + "createTempFile(\"\", \"\"), new byte[1 << 20]); } catch (java.io.IOException full) {} } }";
        String second = LearnerSource.solution(Names.labs("torn-write").get(0));
        String first = LearnerSource.solution(Names.labs("sampling").get(0));
        students.with("a-fills/First.java", first.replaceFirst("}\\s*$", fillsTheDisk))
                .with("a-fills/Second.java", second)
                .with("b-next/Second.java", second);
        ProcessBuilder grade = command();
        grade.command().addAll(List.of("--lab=sampling,torn-write", "--jobs=1"));

        Result result = CourseFolder.run(grade);

        assertThat(rows(folder.resolve("marks/marks.csv")).values())
                .as(result.out())
                .hasSize(2)
                .allSatisfy(row -> assertThat(row).containsEntry("ch06/torn-write", "7"));
    }

    @Test
    void withoutASandboxOnlyTrustRunsTheCode() throws Exception {
        Path proof = folder.resolve("ran.txt");
        tries("user", FILES + "writeString(" + path(proof) + ", \"\");");
        ProcessBuilder grade = command();
        Path programs = Files.createDirectory(folder.resolve("bin"));
        grade.environment().put("PATH", programs.toString());

        Result missing = CourseFolder.run(grade);
        Path broken = Files.writeString(programs.resolve("bwrap"), "#!/bin/sh\necho no namespaces here\nexit 1\n");
        assertThat(broken.toFile().setExecutable(true)).isTrue();
        Result refused = CourseFolder.run(grade);

        assertThat(List.of(missing.exit(), refused.exit())).containsOnly(2);
        assertThat(missing.err()).contains("no bwrap", "apt install bubblewrap", "--trust");
        assertThat(refused.err()).contains("no namespaces here", "--trust");
        assertThat(proof).doesNotExist();

        grade.command().add("--trust");
        assertThat(CourseFolder.run(grade).out()).contains("5/5");
        assertThat(proof).exists();
    }

    private void add(String name, String source) {
        students.with(name + "/MyThoughtFilter.java", source);
    }

    /** The solution, so that only these statements can cost points. */
    private void tries(String name, String statements) {
        add(name, doing("try {" + statements + "} catch (Exception e) { throw new RuntimeException(e); }", SOLUTION));
    }

    private static String path(Path file) {
        return "java.nio.file.Path.of(\"" + file + "\")";
    }

    private ProcessBuilder command() throws Exception {
        students.writeFolder(folder.resolve("class"));
        String jar = CourseFolder.JAR.toString();
        return new ProcessBuilder(
                        CourseFolder.JAVA.toString(), "-jar", jar, "grade", "--class=class", "--lab=thought-filter")
                .directory(folder.toFile());
    }

    private Map<String, Map<String, String>> grade() throws Exception {
        Result result = CourseFolder.run(command());
        assertThat(result.exit()).as(result.out() + result.err()).isZero();
        return rows(folder.resolve("marks/marks.csv"));
    }

    private static void assertRow(Map<String, Map<String, String>> marks, String name, String score, String reason) {
        assertThat(marks.get(name)).containsEntry("score", score);
        assertThat(marks.get(name).get("notes")).as(name).contains(reason);
    }
}
