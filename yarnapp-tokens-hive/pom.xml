<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
  xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>io.yarnapp</groupId>
    <artifactId>yarnapp-parent</artifactId>
    <version>0.1.0-SNAPSHOT</version>
  </parent>

  <artifactId>yarnapp-tokens-hive</artifactId>
  <name>yarnapp-tokens-hive</name>
  <description>Tokens for Hive's metastore and HiveServer2, through the client that the site has.</description>

  <properties>
    <module.name>io.yarnapp.tokens.hive</module.name>
  </properties>

  <dependencies>
    <dependency>
      <groupId>io.yarnapp</groupId>
      <artifactId>yarnapp-hadoop</artifactId>
    </dependency>
  </dependencies>
</project>
