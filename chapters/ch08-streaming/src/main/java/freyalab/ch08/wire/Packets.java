package freyalab.ch08.wire;

import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** Carries bytes over a real TCP connection. */
public final class Packets {
    private Packets() {}

    /** Sends small packets to a reader who keeps up with them, and returns what each of its reads returned. */
    public static List<byte[]> overTcp(List<byte[]> packets) throws IOException {
        InetAddress loopback = InetAddress.getLoopbackAddress();
        try (var listener = new ServerSocket(0, 1, loopback);
                var sender = new Socket(loopback, listener.getLocalPort());
                var reader = listener.accept()) {
            sender.setTcpNoDelay(true);
            var reads = new ArrayList<byte[]>();
            byte[] buffer = new byte[8192];
            for (byte[] packet : packets) {
                sender.getOutputStream().write(packet);
                for (int received = 0; received < packet.length; ) {
                    int length = reader.getInputStream().read(buffer);
                    reads.add(Arrays.copyOf(buffer, length));
                    received += length;
                }
            }
            return reads;
        }
    }
}
