<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
  xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>io.yarnapp</groupId>
    <artifactId>yarnapp-parent</artifactId>
    <version>0.1.0-SNAPSHOT</version>
    <relativePath>../../pom.xml</relativePath>
  </parent>

  <artifactId>yarnapp-core</artifactId>
  <name>yarnapp-core</name>
  <description>The run record, the supervisor and the client's engine. Needs no Hadoop.</description>

  <properties>
    <module.name>io.yarnapp.core</module.name>
  </properties>

  <dependencies>
    <dependency>
      <groupId>io.yarnapp</groupId>
      <artifactId>yarnapp-api</artifactId>
    </dependency>
    <dependency>
      <groupId>org.awaitility</groupId>
      <artifactId>awaitility</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>net.jqwik</groupId>
      <artifactId>jqwik</artifactId>
      <version>1.10.1</version>
      <scope>test</scope>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <!-- For the tests of other modules: the stores' contract, and a writer of records. -->
        <artifactId>maven-jar-plugin</artifactId>
        <executions>
          <execution>
            <goals>
              <goal>test-jar</goal>
            </goals>
            <configuration>
              <!-- Maven resolves a test dependency even where it builds no tests. -->
              <skip>false</skip>
              <includes>
                <include>**/StoreContract*.class</include>
                <include>**/Records*.class</include>
              </includes>
            </configuration>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>
</project>
