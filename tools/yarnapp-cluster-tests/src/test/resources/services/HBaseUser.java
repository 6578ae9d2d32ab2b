import org.apache.hadoop.hbase.TableName;
import org.apache.hadoop.hbase.client.ColumnFamilyDescriptorBuilder;
import org.apache.hadoop.hbase.client.Connection;
import org.apache.hadoop.hbase.client.ConnectionFactory;
import org.apache.hadoop.hbase.client.Get;
import org.apache.hadoop.hbase.client.Put;
import org.apache.hadoop.hbase.client.Table;
import org.apache.hadoop.hbase.client.TableDescriptorBuilder;

/** Creates a table, writes a row, and prints it. */
public class HBaseUser {
  public static void main(String[] args) throws Exception {
    TableName name = TableName.valueOf(args[0]);
    byte[] word = "f".getBytes();
    try (Connection hbase = ConnectionFactory.createConnection()) {
      hbase
          .getAdmin()
          .createTable(
              TableDescriptorBuilder.newBuilder(name)
                  .setColumnFamily(ColumnFamilyDescriptorBuilder.of(word))
                  .build());
      Table table = hbase.getTable(name);
      table.put(new Put(word).addColumn(word, word, "written".getBytes()));
      System.out.println(new String(table.get(new Get(word)).value()));
    }
  }
}
