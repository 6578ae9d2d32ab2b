<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
  xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <!-- It has no parent, whose versions of other libraries it would pass on. -->
  <groupId>io.yarnapp</groupId>
  <artifactId>yarnapp-bom</artifactId>
  <version>0.1.0-SNAPSHOT</version>
  <packaging>pom</packaging>
  <name>yarnapp-bom</name>
  <description>Keeps yarnapp's libraries at one version.</description>
  <licenses>
    <license>
      <name>Apache-2.0</name>
      <url>https://www.apache.org/licenses/LICENSE-2.0.txt</url>
    </license>
  </licenses>
  <developers>
    <developer>
      <name>The yarnapp authors</name>
    </developer>
  </developers>

  <dependencyManagement>
    <dependencies>
      <dependency>
        <groupId>io.yarnapp</groupId>
        <artifactId>yarnapp-api</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>io.yarnapp</groupId>
        <artifactId>yarnapp-core</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>io.yarnapp</groupId>
        <artifactId>yarnapp-hadoop</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>io.yarnapp</groupId>
        <artifactId>yarnapp-local</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>io.yarnapp</groupId>
        <artifactId>yarnapp-mapreduce</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>io.yarnapp</groupId>
        <artifactId>yarnapp-native-am</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>io.yarnapp</groupId>
        <artifactId>yarnapp-tokens-hive</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>io.yarnapp</groupId>
        <artifactId>yarnapp-tokens-hbase</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>io.yarnapp</groupId>
        <artifactId>yarnapp-testkit</artifactId>
        <version>${project.version}</version>
      </dependency>
    </dependencies>
  </dependencyManagement>

  <build>
    <pluginManagement>
      <plugins>
        <plugin>
          <!-- Lets "mvn spotless:apply" pass through this module. -->
          <groupId>com.diffplug.spotless</groupId>
          <artifactId>spotless-maven-plugin</artifactId>
          <version>3.12.0</version>
        </plugin>
      </plugins>
    </pluginManagement>
  </build>
</project>
