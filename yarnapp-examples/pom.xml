<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
  xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>io.yarnapp</groupId>
    <artifactId>yarnapp-parent</artifactId>
    <version>0.1.0-SNAPSHOT</version>
  </parent>

  <artifactId>yarnapp-examples</artifactId>
  <name>yarnapp-examples</name>
  <description>Small programs to copy from, with their tests.</description>

  <properties>
    <module.name>io.yarnapp.examples</module.name>
    <maven.deploy.skip>true</maven.deploy.skip>
    <maven.javadoc.skip>true</maven.javadoc.skip>
  </properties>

  <dependencies>
    <dependency>
      <groupId>io.yarnapp</groupId>
      <artifactId>yarnapp-api</artifactId>
    </dependency>
    <dependency>
      <groupId>org.apache.hadoop</groupId>
      <artifactId>hadoop-client</artifactId>
      <version>${hadoop.version}</version>
      <scope>provided</scope>
    </dependency>
    <dependency>
      <groupId>org.apache.commons</groupId>
      <artifactId>commons-csv</artifactId>
      <optional>true</optional>
    </dependency>
    <dependency>
      <groupId>org.quartz-scheduler</groupId>
      <artifactId>quartz</artifactId>
      <optional>true</optional>
    </dependency>
    <dependency>
      <groupId>com.h2database</groupId>
      <artifactId>h2</artifactId>
      <scope>runtime</scope>
      <optional>true</optional>
    </dependency>
    <dependency>
      <groupId>com.zaxxer</groupId>
      <artifactId>HikariCP</artifactId>
      <scope>runtime</scope>
      <optional>true</optional>
    </dependency>
    <dependency>
      <groupId>io.yarnapp</groupId>
      <artifactId>yarnapp-hadoop</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>io.yarnapp</groupId>
      <artifactId>yarnapp-local</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>io.yarnapp</groupId>
      <artifactId>yarnapp-testkit</artifactId>
      <scope>test</scope>
    </dependency>
  </dependencies>
</project>
