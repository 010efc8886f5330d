import java.io.*;
import java.security.KeyStore;
import javax.net.ssl.*;

/** For each line "TYPE PASSWORD PORT PATH", connects to that loopback port with that trust store, and prints the result. */
public class Connects {
    public static void main(String[] arguments) throws Exception {
        var lines = new BufferedReader(new InputStreamReader(System.in));
        for (String line; (line = lines.readLine()) != null; ) {
            var words = line.split(" ", 4);
            try (var file = new FileInputStream(words[3])) {
                var store = KeyStore.getInstance(words[0]);
                store.load(file, words[1].toCharArray());
                var trust = TrustManagerFactory.getInstance("PKIX");
                trust.init(store);
                var context = SSLContext.getInstance("TLS");
                context.init(null, trust.getTrustManagers(), null);
                try (var socket = (SSLSocket) context.getSocketFactory().createSocket("127.0.0.1", Integer.parseInt(words[2]))) {
                    var parameters = socket.getSSLParameters();
                    parameters.setEndpointIdentificationAlgorithm("HTTPS");
                    socket.setSSLParameters(parameters);
                    socket.setSoTimeout(30_000);
                    System.out.println(new String(socket.getInputStream().readNBytes(3)));
                }
            } catch (Exception error) {
                System.out.println(error.toString().replaceAll("[^ -~]", "?"));
            }
        }
    }
}
