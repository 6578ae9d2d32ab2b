<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
  xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>io.yarnapp</groupId>
    <artifactId>yarnapp-parent</artifactId>
    <version>0.1.0-SNAPSHOT</version>
  </parent>

  <artifactId>yarnapp-local</artifactId>
  <name>yarnapp-local</name>
  <description>The backend for unit tests: in the test's own JVM, with no Hadoop.</description>

  <properties>
    <module.name>io.yarnapp.local</module.name>
  </properties>

  <dependencies>
    <dependency>
      <groupId>io.yarnapp</groupId>
      <artifactId>yarnapp-core</artifactId>
    </dependency>
    <dependency>
      <groupId>io.yarnapp</groupId>
      <artifactId>yarnapp-testkit</artifactId>
      <scope>test</scope>
      <exclusions>
        <exclusion>
          <!-- The tests show that this backend needs no Hadoop. -->
          <groupId>org.apache.hadoop</groupId>
          <artifactId>*</artifactId>
        </exclusion>
      </exclusions>
    </dependency>
  </dependencies>
</project>
