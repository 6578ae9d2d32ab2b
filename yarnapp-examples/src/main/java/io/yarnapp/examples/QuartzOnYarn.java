package io.yarnapp.examples;

import static java.util.Objects.requireNonNull;

import io.yarnapp.AppSpec;
import io.yarnapp.Channel;
import io.yarnapp.Launcher;
import io.yarnapp.Outcome;
import io.yarnapp.Run;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.Paths;
import java.nio.file.StandardCopyOption;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Instant;
import java.util.Collections;
import java.util.Properties;
import org.quartz.JobBuilder;
import org.quartz.JobDetail;
import org.quartz.JobExecutionContext;
import org.quartz.JobExecutionException;
import org.quartz.SchedulerContext;
import org.quartz.SchedulerException;
import org.quartz.SimpleScheduleBuilder;
import org.quartz.TriggerBuilder;
import org.quartz.impl.StdSchedulerFactory;

/**
 * A Quartz scheduler that runs a class on YARN as its owner at fixed intervals, and keeps each
 * outcome and log in a folder. Kill it at any time and start it again: each scheduled time starts
 * the class once.
 */
public final class QuartzOnYarn {
  private QuartzOnYarn() {}

  /**
   * Takes the folder, the interval in seconds, the number of times, the class, one argument for it,
   * and its owner.
   */
  public static void main(String[] args) throws Exception {
    Path folder = Files.createDirectories(Paths.get(args[0]).toAbsolutePath());
    org.quartz.Scheduler scheduler =
        new StdSchedulerFactory(persistentStore(folder)).getScheduler();
    scheduler.getContext().put("launcher", Launcher.open());
    scheduler.getContext().put("folder", folder);
    // With recovery, Quartz executes a job again if the process died while the job was waiting.
    JobDetail job =
        JobBuilder.newJob(YarnJob.class)
            .withIdentity(args[3])
            .usingJobData("argument", args[4])
            .usingJobData("owner", args[5])
            .requestRecovery()
            .storeDurably()
            .build();
    if (!scheduler.checkExists(job.getKey())) {
      SimpleScheduleBuilder times =
          SimpleScheduleBuilder.repeatSecondlyForTotalCount(
                  Integer.parseInt(args[2]), Integer.parseInt(args[1]))
              .withMisfireHandlingInstructionIgnoreMisfires();
      scheduler.scheduleJob(job, TriggerBuilder.newTrigger().withSchedule(times).build());
    }
    scheduler.start();
  }

  /** Runs in the scheduler's JVM, perhaps several times for one scheduled time. */
  public static final class YarnJob implements org.quartz.Job {
    @Override
    public void execute(JobExecutionContext firing) throws JobExecutionException {
      String name = firing.getJobDetail().getKey().getName();
      Instant time = firing.getScheduledFireTime().toInstant();
      AppSpec spec =
          AppSpec.builder(name)
              .args(firing.getMergedJobDataMap().getString("argument"))
              .key(name + "/" + time)
              .build();
      try {
        SchedulerContext shared = firing.getScheduler().getContext();
        Launcher launcher = (Launcher) requireNonNull(shared.get("launcher"));
        // The key makes this attach to the run that an earlier process launched.
        Run run = launcher.as(firing.getMergedJobDataMap().getString("owner")).launch(spec);
        Outcome outcome = run.await();
        Path folder = (Path) requireNonNull(shared.get("folder"));
        try (InputStream log = run.output(Channel.STDOUT, 0)) {
          Files.copy(log, folder.resolve(time + ".log"), StandardCopyOption.REPLACE_EXISTING);
        }
        Files.write(folder.resolve(time + ".outcome"), Collections.singleton(outcome.toString()));
      } catch (IOException | InterruptedException | SchedulerException e) {
        throw new JobExecutionException(e);
      }
    }
  }

  private static Properties persistentStore(Path folder) throws SQLException {
    String url = "jdbc:h2:" + folder.resolve("quartz") + ";WRITE_DELAY=0";
    try (java.sql.Connection database = DriverManager.getConnection(url);
        ResultSet tables = database.getMetaData().getTables(null, null, "QRTZ_LOCKS", null);
        Statement sql = database.createStatement()) {
      if (!tables.next()) {
        sql.execute("RUNSCRIPT FROM 'classpath:org/quartz/impl/jdbcjobstore/tables_h2.sql'");
      }
    }
    Properties quartz = new Properties();
    quartz.setProperty("org.quartz.threadPool.threadCount", "20");
    quartz.setProperty("org.quartz.jobStore.class", "org.quartz.impl.jdbcjobstore.JobStoreTX");
    quartz.setProperty("org.quartz.jobStore.dataSource", "h2");
    quartz.setProperty("org.quartz.dataSource.h2.provider", "hikaricp");
    quartz.setProperty("org.quartz.dataSource.h2.driver", "org.h2.Driver");
    quartz.setProperty("org.quartz.dataSource.h2.URL", url);
    return quartz;
  }
}
