package example;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.PrintStream;
import java.util.Scanner;
import org.jspecify.annotations.NullMarked;
import org.springframework.ai.chat.client.ChatClient;
import org.springframework.ai.chat.client.advisor.MessageChatMemoryAdvisor;
import org.springframework.ai.chat.memory.ChatMemory;
import org.springframework.ai.tool.annotation.Tool;
import org.springframework.boot.CommandLineRunner;
import org.springframework.boot.SpringApplication;
import org.springframework.boot.autoconfigure.SpringBootApplication;

/** A chat agent on Spring AI: one prompt a line on stdin, answers streamed to stdout. */
@NullMarked
@SpringBootApplication
public class SpringAgent implements CommandLineRunner {

    static class Calculator {
        @Tool(description = "Adds two integers and returns the sum")
        int add(int a, int b) {
            return a + b;
        }
    }

    private final ChatClient client;

    SpringAgent(ChatClient.Builder builder, ChatMemory memory) {
        client = builder.defaultAdvisors(
                        MessageChatMemoryAdvisor.builder(memory).build())
                .defaultTools(new Calculator())
                .build();
    }

    @Override
    public void run(String... args) {
        var in = new Scanner(System.in, UTF_8);
        var out = new PrintStream(System.out, true, UTF_8);
        while (in.hasNextLine()) {
            try {
                client
                        .prompt()
                        .user(in.nextLine())
                        .advisors(advisor -> advisor.param(ChatMemory.CONVERSATION_ID, "console"))
                        .stream()
                        .content()
                        .doOnNext(out::print)
                        .blockLast();
            } catch (RuntimeException e) {
                System.err.println("error: " + String.valueOf(e.getMessage()).replaceAll("\\s+", " "));
            }
            out.println();
        }
    }

    public static void main(String[] args) {
        System.exit(SpringApplication.exit(SpringApplication.run(SpringAgent.class, args)));
    }
}
