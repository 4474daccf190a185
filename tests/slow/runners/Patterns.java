// Reads and writes dates by patterns in Java. The requests are those of patterns.py.
import java.io.BufferedReader;
import java.io.InputStreamReader;
import java.io.PrintStream;
import java.nio.charset.StandardCharsets;
import java.time.*;
import java.time.format.DateTimeFormatter;
import java.time.temporal.ChronoUnit;
import java.time.temporal.TemporalAccessor;
import java.util.Locale;

public class Patterns {
  static String answer(String[] request) {
    DateTimeFormatter pattern = DateTimeFormatter.ofPattern(request[2], Locale.US);
    if (request[1].equals("write")) {
      return pattern.format(Instant.EPOCH.plusNanos(Long.parseLong(request[3])).atZone(ZoneId.of(request[4])));
    }
    TemporalAccessor read =
        pattern.parseBest(request[3], ZonedDateTime::from, LocalDateTime::from, LocalDate::from, YearMonth::from);
    if (read instanceof YearMonth month) read = month.atDay(1);
    if (read instanceof LocalDate date) read = date.atStartOfDay();
    if (read instanceof LocalDateTime local) read = local.atZone(ZoneOffset.UTC);
    Instant instant = Instant.from(read).truncatedTo(ChronoUnit.MICROS);
    return Long.toString(instant.getEpochSecond() * 1_000_000 + instant.getNano() / 1000);
  }

  public static void main(String[] args) {
    PrintStream out = new PrintStream(System.out, true, StandardCharsets.UTF_8);
    new BufferedReader(new InputStreamReader(System.in, StandardCharsets.UTF_8)).lines().forEach(line -> {
      try {
        out.println(answer(line.split("\t")));
      } catch (RuntimeException error) {
        out.println(error);
      }
    });
  }
}
