import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;

/** Prints whom HiveServer2 takes it for. */
public class HiveServerUser {
  public static void main(String[] args) throws Exception {
    try (Connection hive = DriverManager.getConnection(args[0] + ";auth=delegationToken");
        ResultSet row = hive.createStatement().executeQuery("SELECT logged_in_user()")) {
      row.next();
      System.out.println(row.getString(1));
    }
  }
}
