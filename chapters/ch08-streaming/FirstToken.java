//SOURCES ../../workbench/kit/Kit.java
//SOURCES src/main/java/**/*.java

import freyalab.ch08.proxybuffering.EventStream;
import freyalab.ch08.proxybuffering.ProxyBufferingLab;
import freyalab.ch08.wire.EventTimes;
import freyalab.ch08.wire.Server;
import freyalab.ch08.wire.SlowModel;
import freyalab.kit.experiment.Experiment;
import freyalab.kit.experiment.Report;
import freyalab.kit.lab.Version;
import freyalab.kit.text.Table;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import org.jspecify.annotations.NullMarked;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@NullMarked
@Command(description = "Times the same scripted reply twice over real HTTP: sent when complete, and streamed.")
public class FirstToken extends Experiment {
    @Option(names = "--tokens", description = "The length of the reply (default: 40).")
    int tokens = 40;

    @Option(names = "--rate", description = "Tokens a second (default: 20).")
    int rate = 20;

    public static void main(String[] args) {
        launch(new FirstToken(), args);
    }

    @Override
    protected void run(Report report) throws IOException {
        require(rate >= 1 && rate <= 1_000, "--rate takes 1 to 1,000");
        require(tokens >= 1 && tokens <= 60 * rate, "--tokens takes 1 to " + 60 * rate + ", a minute at this rate");
        var model = new SlowModel(tokens, Duration.ofSeconds(1).dividedBy(rate), 4);
        Version<EventStream> writer = ProxyBufferingLab.LAB.reference();

        report.heading("A scripted model writes " + tokens + " tokens at " + rate + " a second");
        List<EventTimes> both;
        try (Server blocking = model.blocking(writer);
                Server streaming = model.streaming(writer)) {
            both = EventTimes.from(List.of(blocking, streaming));
        }
        EventTimes blocked = both.get(0);
        EventTimes streamed = both.get(1);

        long end = Math.max(blocked.last(), streamed.last());
        report.table(new Table("", "o is one token, @ is several at once", "first", "last")
                .row("blocking", blocked.timeline(end, 50), blocked.first() + " ms", blocked.last() + " ms")
                .row("streaming", streamed.timeline(end, 50), streamed.first() + " ms", streamed.last() + " ms"));
        report.line(
                "Without streaming, the screen stays empty %.1f times as long.",
                (double) blocked.first() / Math.max(1, streamed.first()));
        report.data("blocking", blocked);
        report.data("streaming", streamed);
        report.next("./lab run FirstToken --tokens 200", "./lab run DecoderChaos");
    }
}
