import io.yarnapp.AppSpec;
import io.yarnapp.Launcher;
import io.yarnapp.Run;
import io.yarnapp.YarnApplication;

/** Launches itself on the one backend that is present. */
public class Hello implements YarnApplication {
  @Override
  public void execute(String... args) {
    System.out.println("Hello, " + args[0]);
  }

  public static void main(String[] args) throws InterruptedException {
    try (Launcher launcher = Launcher.open()) {
      Run run = launcher.launch(AppSpec.builder(Hello.class).args(args).build());
      System.err.println(run.await());
      System.out.print(run.stdout());
    }
  }
}
