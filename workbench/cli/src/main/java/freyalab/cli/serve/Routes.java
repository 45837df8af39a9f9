package freyalab.cli.serve;

import freyalab.session.SessionStore;
import java.io.IOException;
import java.util.Map;
import java.util.concurrent.Semaphore;
import java.util.function.Function;
import tools.jackson.databind.JsonNode;

/** What each address does. */
final class Routes {
    private interface Handler {
        void answer(Exchange exchange) throws IOException;
    }

    private final Bench bench;
    private final Rooms rooms;
    private final Catalogue catalogue;
    private final Limits limits;
    private final Semaphore readers;
    private final Map<String, Handler> handlers = Map.of(
            "GET /api/switches", this::showSwitches,
            "PUT /api/switches", this::setSwitches,
            "GET /api/sessions", this::listSessions,
            "GET /api/vitals", this::showVitals,
            "GET /api/chat", exchange -> stream(exchange, Room::chat),
            "GET /api/inspector", exchange -> stream(exchange, Room::inspector),
            "POST /api/message", this::startTurn,
            "POST /api/stop", this::stopTurn,
            "GET /api/approval", this::showQuestion,
            "POST /api/approval", this::answerQuestion);

    Routes(Bench bench, Rooms rooms, Catalogue catalogue, Limits limits) {
        this.bench = bench;
        this.rooms = rooms;
        this.catalogue = catalogue;
        this.limits = limits;
        this.readers = new Semaphore(limits.readers());
    }

    void answer(Exchange exchange) throws IOException {
        Handler handler = handlers.get(exchange.method() + " " + exchange.path());
        if (handler != null) {
            handler.answer(exchange);
        } else if (exchange.method().matches("GET|HEAD")) {
            Page.send(exchange);
        } else {
            throw new Rejection(405, "there is no route " + exchange.method() + " " + exchange.path());
        }
    }

    private void showSwitches(Exchange exchange) throws IOException {
        exchange.send(catalogue.describe(bench.switches()));
    }

    private void setSwitches(Exchange exchange) throws IOException {
        bench.set(exchange.body());
        showSwitches(exchange);
    }

    private void listSessions(Exchange exchange) throws IOException {
        exchange.send(Stored.list(bench.sessions(place(exchange))));
    }

    private void showVitals(Exchange exchange) throws IOException {
        Address address = address(exchange);
        exchange.send(rooms.keys().redact(bench.rig(address.place()).vitals(address.session())));
    }

    private void stream(Exchange exchange, Function<Room, Pipe> pipe) throws IOException {
        if (!readers.tryAcquire()) {
            throw new Rejection(503, limits.readers() + " streams are open already");
        }
        try (Rooms.Visit visit = visit(exchange)) {
            new PipeReader(pipe.apply(visit.room()), exchange, limits).follow();
        } finally {
            readers.release();
        }
    }

    private void startTurn(Exchange exchange) throws IOException {
        JsonNode text = exchange.body().path("text");
        if (!text.isString() || text.asString().isBlank()) {
            throw new Rejection(400, "\"text\" must be a string that is not empty");
        }
        try (Rooms.Visit visit = visit(exchange)) {
            Rig rig = bench.rig(visit.room().address().place());
            new LiveTurn(visit.room(), rig, limits.approval()).start(text.asString());
        }
        exchange.send(Events.object());
    }

    private void stopTurn(Exchange exchange) throws IOException {
        exchange.body();
        rooms.find(address(exchange)).flatMap(Room::turn).ifPresent(LiveTurn::stop);
        exchange.send(Events.object());
    }

    // The person must see what they allow, and the chat pipe carries no argument. So the page asks here.
    private void showQuestion(Exchange exchange) throws IOException {
        exchange.send(rooms.keys().redact(question(exchange).describe()));
    }

    private void answerQuestion(Exchange exchange) throws IOException {
        JsonNode allow = exchange.body().path("allow");
        if (!allow.isBoolean()) {
            throw new Rejection(400, "\"allow\" must be true or false");
        }
        question(exchange).answer().complete(allow.asBoolean());
        exchange.send(Events.object());
    }

    private Question question(Exchange exchange) {
        String id = exchange.parameter("id").orElse("");
        return rooms.find(address(exchange))
                .flatMap(Room::turn)
                .flatMap(turn -> turn.question(id))
                .orElseThrow(() -> new Rejection(404, "that question is no longer open"));
    }

    private Rooms.Visit visit(Exchange exchange) {
        Address address = address(exchange);
        return rooms.visit(address, bench.sessions(address.place()));
    }

    private Address address(Exchange exchange) {
        String session = exchange.parameter("session").orElseThrow(() -> new Rejection(400, "add ?session=ID"));
        SessionStore.checkId(session);
        return new Address(place(exchange), session);
    }

    private static Place place(Exchange exchange) {
        return switch (exchange.parameter("home").orElse("real")) {
            case "real" -> Place.REAL;
            case "throw-away" -> Place.THROW_AWAY;
            default -> throw new Rejection(400, "home must be real or throw-away");
        };
    }
}
