import java.io.*;
import java.security.cert.*;
import java.util.Base64;

/** For each line of base64 on standard input, prints "ok" or why Java refuses that certificate. */
public class Loads {
    public static void main(String[] arguments) throws Exception {
        var lines = new BufferedReader(new InputStreamReader(System.in));
        for (String line; (line = lines.readLine()) != null; ) {
            try {
                var der = new ByteArrayInputStream(Base64.getDecoder().decode(line));
                CertificateFactory.getInstance("X.509").generateCertificate(der);
                System.out.println("ok");
            } catch (Exception error) {
                System.out.println(error.toString().replaceAll("[^ -~]", "?"));
            }
        }
    }
}
