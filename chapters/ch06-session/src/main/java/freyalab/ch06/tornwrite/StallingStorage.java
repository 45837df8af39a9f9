package freyalab.ch06.tornwrite;

import freyalab.session.SessionInfo;
import freyalab.session.Storage;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;

/** A real storage that stops at a chosen byte, so that the process can be killed at exactly that point. */
final class StallingStorage implements Storage {
    private final Storage real;
    private final Runnable stall;
    private long bytesLeft;

    public StallingStorage(Storage real, long bytesBeforeStall, Runnable stall) {
        this.real = real;
        this.bytesLeft = bytesBeforeStall;
        this.stall = stall;
    }

    @Override
    public Output open(String id) throws IOException {
        Output file = real.open(id);
        return new Output() {
            @Override
            public void append(byte[] bytes) throws IOException {
                int taken = (int) Math.min(bytes.length, bytesLeft);
                file.append(Arrays.copyOf(bytes, taken));
                bytesLeft -= taken;
                if (taken < bytes.length) {
                    stall.run();
                    throw new IOException("the write was stopped");
                }
            }

            @Override
            public long size() throws IOException {
                return file.size();
            }

            @Override
            public void truncate(long size) throws IOException {
                file.truncate(size);
            }

            @Override
            public void sync() throws IOException {
                file.sync();
            }

            @Override
            public void close() throws IOException {
                file.close();
            }
        };
    }

    @Override
    public List<String> ids() throws IOException {
        return real.ids();
    }

    @Override
    public Optional<SessionInfo> describe(String id) {
        return real.describe(id);
    }

    @Override
    public String locate(String id) {
        return real.locate(id);
    }

    @Override
    public byte[] read(String id) throws IOException {
        return real.read(id);
    }

    @Override
    public String setAside(String id, byte[] bytes) throws IOException {
        return real.setAside(id, bytes);
    }

    @Override
    public Optional<Lock> tryLock(String id) throws IOException {
        return real.tryLock(id);
    }
}
