package freyalab.session;

import freyalab.message.Message;
import freyalab.message.UserMessage;
import freyalab.support.FreyaException;
import java.io.IOException;
import java.nio.file.Path;

/** A second JVM that appends numbered messages until it is killed, and prints each number once it is acknowledged. */
final class ChildWriter {
    private ChildWriter() {}

    static Process start(Path folder, String id) throws IOException {
        String java = Path.of(System.getProperty("java.home"), "bin", "java").toString();
        String classPath = System.getProperty("java.class.path");
        return new ProcessBuilder(
                        java,
                        "-XX:TieredStopAtLevel=1",
                        "-XX:+UseSerialGC",
                        "-XX:-UsePerfData",
                        "-cp",
                        classPath,
                        ChildWriter.class.getName(),
                        folder.toString(),
                        id)
                .redirectError(ProcessBuilder.Redirect.INHERIT)
                .start();
    }

    /** Some span many pages, so that a kill can land inside the write. */
    static Message message(int number) {
        return new UserMessage(number + " " + "潮".repeat(number % 4 == 0 ? 40_000 : 10));
    }

    public static void main(String[] args) {
        try (Session session = new SessionStore(new FileStorage(Path.of(args[0])), notice -> {}).open(args[1])) {
            for (int number = session.transcript().size(); !System.out.checkError(); number++) {
                session.append(message(number));
                System.out.println(number);
            }
        } catch (FreyaException e) {
            System.out.println(e.getMessage());
        }
    }
}
