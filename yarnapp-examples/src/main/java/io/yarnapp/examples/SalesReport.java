package io.yarnapp.examples;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.yarnapp.AppContext;
import io.yarnapp.YarnApplication;
import java.io.IOException;
import java.io.OutputStreamWriter;
import java.io.Writer;
import java.math.BigDecimal;
import java.util.Map;
import java.util.TreeMap;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVParser;
import org.apache.commons.csv.CSVPrinter;
import org.apache.commons.csv.CSVRecord;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;

/**
 * Adds up the {@code amount} of each {@code product} in a folder of CSV files on HDFS, and writes
 * the totals to a file. It overwrites that file, so it is safe to launch with retries or restarts.
 *
 * <p>The cluster supplies Hadoop's jars and configuration. Commons CSV must be shipped: {@code
 * AppSpec.builder(SalesReport.class).jar("lib/commons-csv-*.jar").args("/sales", "/totals.csv")}.
 */
public final class SalesReport implements YarnApplication {
  private static final CSVFormat WITH_HEADER = CSVFormat.DEFAULT.builder().setHeader().build();

  @Override
  public void execute(String... args) throws IOException {
    if (args.length != 2) {
      throw new IllegalArgumentException("Usage: SalesReport INPUT_FOLDER OUTPUT_FILE");
    }
    AppContext context = AppContext.current();
    FileSystem hdfs = FileSystem.get(new Configuration());
    FileStatus[] files =
        hdfs.listStatus(new Path(args[0]), file -> file.getName().endsWith(".csv"));

    Map<String, BigDecimal> totals = new TreeMap<>();
    for (int i = 0; i < files.length; i++) {
      context.status("Reading " + files[i].getPath().getName());
      try (CSVParser sales = CSVParser.parse(hdfs.open(files[i].getPath()), UTF_8, WITH_HEADER)) {
        for (CSVRecord sale : sales) {
          totals.merge(sale.get("product"), new BigDecimal(sale.get("amount")), BigDecimal::add);
        }
      }
      context.progress((i + 1.0) / files.length);
    }

    try (Writer file = new OutputStreamWriter(hdfs.create(new Path(args[1])), UTF_8);
        CSVPrinter report = new CSVPrinter(file, CSVFormat.DEFAULT)) {
      report.printRecord("product", "total");
      for (Map.Entry<String, BigDecimal> total : totals.entrySet()) {
        report.printRecord(total.getKey(), total.getValue());
      }
    }
    context.result("products", String.valueOf(totals.size()));
  }
}
