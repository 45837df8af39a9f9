package freyalab.benchmarks.jmh;

import com.knuddels.jtokkit.api.EncodingType;
import freyalab.ch07.windowbudget.Budget;
import freyalab.ch07.windowbudget.WindowBudgetLab;
import freyalab.compaction.ContextGauge;
import freyalab.config.ContextSettings;
import freyalab.config.Model;
import freyalab.message.Request;
import freyalab.token.BpeTokenCounter;
import freyalab.token.RequestSize;
import java.util.List;
import java.util.Map;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Setup;

/** Counts a history afresh. There is one model, no tool and no reserved reply, so the naive budget misses nothing. */
public class Budgeting extends LabBenchmark {
    private final Request request = new Request(Chat.messages(100), List.of(), Map.of());
    private final List<Model> candidates = List.of(Chat.MODEL);
    private Budget budget;

    @Setup
    public void check() {
        var size = new RequestSize(new BpeTokenCounter(EncodingType.O200K_BASE));
        budget = versionOf(WindowBudgetLab.LAB).create(ContextSettings.DEFAULTS, size);
        // The naive one leaves out only the few tokens that open the reply.
        Agreement.require(variant, true, Math.abs(size.of(request) - measure().used()) <= RequestSize.REPLY_OPENING);
    }

    @Benchmark
    public ContextGauge measure() {
        return budget.measure(request, candidates);
    }
}
