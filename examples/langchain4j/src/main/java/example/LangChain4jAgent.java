package example;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.langchain4j.agent.tool.Tool;
import dev.langchain4j.memory.chat.MessageWindowChatMemory;
import dev.langchain4j.model.chat.response.ChatResponse;
import dev.langchain4j.model.openai.OpenAiStreamingChatModel;
import dev.langchain4j.service.AiServices;
import dev.langchain4j.service.TokenStream;
import java.io.PrintStream;
import java.util.Scanner;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.NullMarked;

/** A chat agent on LangChain4j: one prompt a line on stdin, answers streamed to stdout. */
@NullMarked
public class LangChain4jAgent {

    interface Assistant {
        TokenStream chat(String prompt);
    }

    static class Calculator {
        @Tool("Adds two integers and returns the sum")
        int add(int a, int b) {
            return a + b;
        }
    }

    public static void main(String[] args) {
        var model = OpenAiStreamingChatModel.builder()
                .baseUrl(System.getenv("OPENAI_BASE_URL"))
                .apiKey(System.getenv("OPENAI_API_KEY"))
                .modelName(System.getenv().getOrDefault("OPENAI_MODEL", "gpt-4o-mini"))
                .build();
        Assistant assistant = AiServices.builder(Assistant.class)
                .streamingChatModel(model)
                .chatMemory(MessageWindowChatMemory.withMaxMessages(10))
                .tools(new Calculator())
                .build();

        var in = new Scanner(System.in, UTF_8);
        var out = new PrintStream(System.out, true, UTF_8);
        while (in.hasNextLine()) {
            // The stream runs on another thread, and the next prompt must wait for its end.
            var done = new CompletableFuture<ChatResponse>();
            try {
                assistant
                        .chat(in.nextLine())
                        .onPartialResponse(out::print)
                        .onCompleteResponse(done::complete)
                        .onError(done::completeExceptionally)
                        .start();
                done.join();
            } catch (RuntimeException e) {
                System.err.println("error: " + String.valueOf(e.getMessage()).replaceAll("\\s+", " "));
            }
            out.println();
        }
    }
}
