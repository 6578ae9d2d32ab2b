<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
  xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>io.yarnapp</groupId>
    <artifactId>yarnapp-parent</artifactId>
    <version>0.1.0-SNAPSHOT</version>
  </parent>

  <artifactId>yarnapp-api</artifactId>
  <name>yarnapp-api</name>
  <description>What programs, schedulers and backends compile against. Needs the JDK only.</description>

  <properties>
    <module.name>io.yarnapp</module.name>
  </properties>

  <profiles>
    <profile>
      <id>upgrade</id>
      <build>
        <plugins>
          <plugin>
            <groupId>com.github.siom79.japicmp</groupId>
            <artifactId>japicmp-maven-plugin</artifactId>
            <version>1.1.0</version>
            <configuration>
              <oldVersion>
                <file>
                  <path>${release.home}/yarnapp-api/target/yarnapp-api-0.1.0-SNAPSHOT.jar</path>
                </file>
              </oldVersion>
              <parameter>
                <excludes>
                  <exclude>io.yarnapp.internal</exclude>
                </excludes>
                <ignoreMissingOldVersion>false</ignoreMissingOldVersion>
                <breakBuildOnBinaryIncompatibleModifications>true</breakBuildOnBinaryIncompatibleModifications>
                <breakBuildOnSourceIncompatibleModifications>true</breakBuildOnSourceIncompatibleModifications>
              </parameter>
            </configuration>
            <executions>
              <execution>
                <goals>
                  <goal>cmp</goal>
                </goals>
              </execution>
            </executions>
          </plugin>
        </plugins>
      </build>
    </profile>
  </profiles>
</project>
