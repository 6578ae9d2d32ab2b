import java.util.List;
import java.util.Map;
import org.apache.hadoop.hive.metastore.HiveMetaStoreClient;
import org.apache.hadoop.hive.metastore.api.FieldSchema;
import org.apache.hadoop.hive.metastore.api.SerDeInfo;
import org.apache.hadoop.hive.metastore.api.StorageDescriptor;
import org.apache.hadoop.hive.metastore.api.Table;
import org.apache.hadoop.hive.metastore.conf.MetastoreConf;

/** Creates an external table, and prints its location. */
public class MetastoreUser {
  public static void main(String[] args) throws Exception {
    StorageDescriptor storage = new StorageDescriptor();
    storage.setCols(List.of(new FieldSchema("n", "int", "")));
    storage.setSerdeInfo(
        new SerDeInfo("", "org.apache.hadoop.hive.serde2.lazy.LazySimpleSerDe", Map.of()));
    Table table = new Table();
    table.setDbName("default");
    table.setTableName(args[0]);
    table.setTableType("EXTERNAL_TABLE");
    table.putToParameters("EXTERNAL", "TRUE");
    table.setSd(storage);
    try (HiveMetaStoreClient metastore =
        new HiveMetaStoreClient(MetastoreConf.newMetastoreConf())) {
      metastore.createTable(table);
      System.out.println(metastore.getTable("default", args[0]).getSd().getLocation());
    }
  }
}
