import freyalab.Freya;
import freyalab.config.Endpoint;
import freyalab.config.Model;
import freyalab.tool.Parameters;
import freyalab.tool.Tool;
import java.util.Map;

/** The manual's example of the library. Its arguments are a base URL and a model's name. */
public final class Tides {
    private Tides() {}

    public static void main(String[] args) {
        var server = Endpoint.at(Endpoint.Protocol.OPENAI, args[0], System.getenv());
        var model = new Model(server, args[1], Map.of("contextWindow", 8192));

        var tides = Map.of("Bergen", "06:40", "Qingdao", "11:15");
        Tool highTide = Tool.of(
                "high_tide",
                "Today's high tide in a port",
                Parameters.of("port", "string"),
                (arguments, context) -> tides.getOrDefault(arguments.get("port").asString(), "unknown port"));

        try (var freya = Freya.using(model).tools(highTide).build();
                var session = freya.sessions().open("trip")) {
            freya.agent().run(session, "When is high tide in Bergen?", System.out::print);
        }
    }
}
