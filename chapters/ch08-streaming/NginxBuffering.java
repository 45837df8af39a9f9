//SOURCES ../../workbench/kit/Kit.java
//SOURCES src/main/java/**/*.java

import freyalab.ch08.proxybuffering.EventStream;
import freyalab.ch08.proxybuffering.ProxyBufferingLab;
import freyalab.ch08.wire.BuiltInProxy;
import freyalab.ch08.wire.EventTimes;
import freyalab.ch08.wire.Nginx;
import freyalab.ch08.wire.ProxySetup;
import freyalab.ch08.wire.Server;
import freyalab.ch08.wire.SlowModel;
import freyalab.kit.experiment.Experiment;
import freyalab.kit.experiment.Report;
import freyalab.kit.lab.Version;
import freyalab.kit.text.Table;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.NullMarked;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@NullMarked
@Command(description = "Streams scripted tokens through nginx, and draws when each one arrived.")
public class NginxBuffering extends Experiment {
    @Option(names = "--tokens", description = "How many tokens to send (default: 15).")
    int tokens = 15;

    @Option(names = "--gap", description = "Milliseconds between tokens (default: 100).")
    int gap = 100;

    @Option(names = "--bytes", description = "The size of a token in the second run (default: 1000).")
    int bytes = 1_000;

    @Option(names = "--built-in", description = "Use the built-in proxy even if nginx is installed.")
    boolean builtIn;

    record Run(String setup, String version, boolean stalled, List<Long> millis) {}

    public static void main(String[] args) {
        launch(new NginxBuffering(), args);
    }

    @Override
    protected void run(Report report) throws Exception {
        require(tokens >= 2 && gap >= 1 && (long) tokens * gap <= 60_000, "send 2 tokens or more, for 60 s at most");
        require(bytes >= 1 && bytes <= 65_536, "--bytes takes 1 to 65,536");
        Optional<String> nginx = builtIn ? Optional.empty() : Nginx.version();
        report.data("proxy", nginx.orElse("built-in"));

        report.heading(
                tokens + " scripted tokens, " + gap + " ms apart, through " + nginx.orElse("the built-in proxy"));
        if (nginx.isEmpty()) {
            report.line("This is a small imitation of nginx. For the real one, run `sudo apt install nginx` or");
            report.line("`brew install nginx`, and have it on PATH (Debian puts it in /usr/sbin).");
        }
        report.data("runs", compare(List.of(ProxySetup.values()), 8, nginx.isPresent(), report));
        report.line("o is one token, @ is several at once. The reference sends X-Accel-Buffering: no.");

        report.heading("The same with tokens of " + bytes + " bytes, against the 4 KB buffer");
        report.data("largeTokens", compare(List.of(ProxySetup.HTTP_1_0), bytes, nginx.isPresent(), report));
        report.next("./lab run NginxBuffering --tokens 40 --gap 50 --bytes 250", "./lab start proxy-buffering");
    }

    private List<Run> compare(List<ProxySetup> setups, int tokenBytes, boolean real, Report report) throws Exception {
        var model = new SlowModel(tokens, Duration.ofMillis(gap), tokenBytes);
        List<Version<EventStream>> versions = versions(ProxyBufferingLab.LAB);
        var upstreams = new ArrayList<Server>();
        var proxies = new ArrayList<Server>();
        List<EventTimes> arrivals;
        try {
            for (ProxySetup setup : setups) {
                for (Version<EventStream> version : versions) {
                    Server upstream = model.streaming(version);
                    upstreams.add(upstream);
                    proxies.add(real ? Nginx.start(setup, upstream) : BuiltInProxy.start(setup, upstream));
                }
            }
            arrivals = EventTimes.from(proxies);
        } finally {
            proxies.forEach(Server::close);
            upstreams.forEach(Server::close);
        }

        long end = arrivals.stream().mapToLong(EventTimes::last).max().orElseThrow();
        var table = new Table("set-up", "version", "0 to " + end + " ms", "first token");
        var runs = new ArrayList<Run>();
        for (int i = 0; i < arrivals.size(); i++) {
            EventTimes seen = arrivals.get(i);
            String setup = setups.get(i / versions.size()).label();
            String version = versions.get(i % versions.size()).name();
            table.row(
                    setup, version, seen.timeline(end, 40), seen.first() + " ms" + (seen.stalled() ? ", stalled" : ""));
            runs.add(new Run(setup, version, seen.stalled(), seen.millis()));
        }
        report.table(table);
        return runs;
    }
}
