<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
  xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <groupId>io.yarnapp</groupId>
  <artifactId>yarnapp-parent</artifactId>
  <version>0.1.0-SNAPSHOT</version>
  <packaging>pom</packaging>
  <name>yarnapp</name>
  <description>Runs an ordinary Java program on Hadoop YARN.</description>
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

  <modules>
    <module>yarnapp-bom</module>
    <module>yarnapp-api</module>
    <module>engine/yarnapp-core</module>
    <module>tools/yarnapp-testkit</module>
    <module>yarnapp-local</module>
    <module>engine/yarnapp-hadoop</module>
    <module>yarnapp-native-am</module>
    <module>yarnapp-mapreduce</module>
    <module>yarnapp-tokens-hive</module>
    <module>yarnapp-tokens-hbase</module>
    <module>yarnapp-examples</module>
    <module>tools/yarnapp-web</module>
    <module>tools/yarnapp-cli</module>
    <module>tools/yarnapp-bench</module>
    <module>tools/yarnapp-cluster-tests</module>
  </modules>

  <properties>
    <project.build.sourceEncoding>UTF-8</project.build.sourceEncoding>
    <project.build.outputTimestamp>2027-01-01T00:00:00Z</project.build.outputTimestamp>
    <!-- Published jars run on a cluster's nodes and beside its Hadoop, which up to 3.4 has JDK 8 or 11. -->
    <maven.compiler.release>8</maven.compiler.release>
    <maven.compiler.testRelease>25</maven.compiler.testRelease>
    <hadoop.version>3.5.0</hadoop.version>
    <auto-service.version>1.1.1</auto-service.version>
    <immutables.version>2.12.3</immutables.version>
    <errorprone.options>-Xplugin:ErrorProne -XepExcludedPaths:.*/target/generated-sources/.*</errorprone.options>
    <excludedGroups>browser,cluster,faults,instances,kerberos,matrix,placements,pools,recipes,services,sites,upgrade</excludedGroups>
    <kerberos>false</kerberos>
    <test.threads>6</test.threads>
  </properties>

  <dependencyManagement>
    <dependencies>
      <dependency>
        <groupId>io.yarnapp</groupId>
        <artifactId>yarnapp-bom</artifactId>
        <version>${project.version}</version>
        <type>pom</type>
        <scope>import</scope>
      </dependency>
      <dependency>
        <groupId>io.yarnapp</groupId>
        <artifactId>yarnapp-examples</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>io.yarnapp</groupId>
        <artifactId>yarnapp-web</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>com.google.code.gson</groupId>
        <artifactId>gson</artifactId>
        <version>2.15.0</version>
      </dependency>
      <dependency>
        <groupId>io.yarnapp</groupId>
        <artifactId>yarnapp-cli</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>info.picocli</groupId>
        <artifactId>picocli</artifactId>
        <version>4.7.7</version>
      </dependency>
      <dependency>
        <groupId>org.junit</groupId>
        <artifactId>junit-bom</artifactId>
        <version>6.1.3</version>
        <type>pom</type>
        <scope>import</scope>
      </dependency>
      <dependency>
        <groupId>org.assertj</groupId>
        <artifactId>assertj-core</artifactId>
        <version>3.27.7</version>
      </dependency>
      <dependency>
        <groupId>org.awaitility</groupId>
        <artifactId>awaitility</artifactId>
        <version>4.4.1</version>
      </dependency>
      <dependency>
        <groupId>org.slf4j</groupId>
        <artifactId>slf4j-reload4j</artifactId>
        <version>1.7.36</version>
      </dependency>
      <dependency>
        <groupId>org.apache.commons</groupId>
        <artifactId>commons-csv</artifactId>
        <!-- Later ones need a newer Commons IO than some nodes' Hadoop has. -->
        <version>1.10.0</version>
      </dependency>
      <dependency>
        <groupId>org.quartz-scheduler</groupId>
        <artifactId>quartz</artifactId>
        <version>2.5.2</version>
        <exclusions>
          <exclusion>
            <!-- Only its XML files need it, and Hadoop has another version. -->
            <groupId>jakarta.xml.bind</groupId>
            <artifactId>jakarta.xml.bind-api</artifactId>
          </exclusion>
        </exclusions>
      </dependency>
      <dependency>
        <groupId>com.h2database</groupId>
        <artifactId>h2</artifactId>
        <version>2.6.260</version>
      </dependency>
      <dependency>
        <groupId>com.zaxxer</groupId>
        <artifactId>HikariCP</artifactId>
        <version>7.1.0</version>
      </dependency>
    </dependencies>
  </dependencyManagement>

  <dependencies>
    <dependency>
      <groupId>org.jspecify</groupId>
      <artifactId>jspecify</artifactId>
      <version>1.0.1</version>
      <scope>provided</scope>
    </dependency>
    <dependency>
      <groupId>com.google.auto.service</groupId>
      <artifactId>auto-service-annotations</artifactId>
      <version>${auto-service.version}</version>
      <scope>provided</scope>
    </dependency>
    <dependency>
      <groupId>org.immutables</groupId>
      <artifactId>value-annotations</artifactId>
      <version>${immutables.version}</version>
      <scope>provided</scope>
    </dependency>
    <dependency>
      <groupId>org.junit.jupiter</groupId>
      <artifactId>junit-jupiter</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>org.assertj</groupId>
      <artifactId>assertj-core</artifactId>
      <scope>test</scope>
    </dependency>
  </dependencies>

  <build>
    <resources>
      <resource>
        <directory>src/main/resources</directory>
      </resource>
      <resource>
        <directory>${maven.multiModuleProjectDirectory}</directory>
        <includes>
          <include>LICENSE</include>
        </includes>
        <targetPath>META-INF</targetPath>
      </resource>
    </resources>
    <pluginManagement>
      <plugins>
        <plugin>
          <artifactId>maven-clean-plugin</artifactId>
          <version>3.5.0</version>
        </plugin>
        <plugin>
          <artifactId>maven-resources-plugin</artifactId>
          <version>3.5.0</version>
        </plugin>
        <plugin>
          <artifactId>maven-jar-plugin</artifactId>
          <version>3.5.1</version>
          <configuration>
            <archive>
              <manifest>
                <addDefaultImplementationEntries>true</addDefaultImplementationEntries>
              </manifest>
              <manifestEntries>
                <Automatic-Module-Name>${module.name}</Automatic-Module-Name>
              </manifestEntries>
            </archive>
          </configuration>
        </plugin>
        <plugin>
          <artifactId>maven-install-plugin</artifactId>
          <version>3.2.0</version>
        </plugin>
        <plugin>
          <artifactId>maven-dependency-plugin</artifactId>
          <version>3.11.0</version>
        </plugin>
        <plugin>
          <artifactId>maven-compiler-plugin</artifactId>
          <version>3.16.0</version>
          <configuration>
            <annotationProcessorPaths>
              <path>
                <groupId>com.google.auto.service</groupId>
                <artifactId>auto-service</artifactId>
                <version>${auto-service.version}</version>
              </path>
              <path>
                <groupId>org.immutables</groupId>
                <artifactId>value</artifactId>
                <version>${immutables.version}</version>
              </path>
            </annotationProcessorPaths>
          </configuration>
        </plugin>
        <plugin>
          <artifactId>maven-surefire-plugin</artifactId>
          <version>3.7.0</version>
          <configuration>
            <argLine>-XX:TieredStopAtLevel=1 -XX:+UseSerialGC -Xmx1g -Dyarnapp.testkit.kerberos=${kerberos}</argLine>
            <environmentVariables>
              <!-- Tests reach the clusters that they start, never the developer's own. -->
              <HADOOP_CONF_DIR />
              <YARN_CONF_DIR />
              <KRB5CCNAME>${project.build.directory}/no-tickets</KRB5CCNAME>
              <LC_ALL>C.UTF-8</LC_ALL>
            </environmentVariables>
            <properties>
              <configurationParameters>
                junit.jupiter.execution.timeout.default = 5m
                junit.jupiter.execution.parallel.enabled = true
                junit.jupiter.execution.parallel.config.strategy = fixed
                junit.jupiter.execution.parallel.config.fixed.parallelism = ${test.threads}
                junit.jupiter.execution.parallel.config.fixed.max-pool-size = ${test.threads}
                jqwik.database =
                jqwik.reporting.onlyfailures = true
              </configurationParameters>
            </properties>
          </configuration>
        </plugin>
      </plugins>
    </pluginManagement>
  </build>

  <profiles>
    <profile>
      <!-- The linters and the type checker. bin/yarnapp builds with -Dquick, which leaves them out. -->
      <id>checks</id>
      <activation>
        <property>
          <name>!quick</name>
        </property>
      </activation>
      <build>
        <plugins>
          <plugin>
            <artifactId>maven-enforcer-plugin</artifactId>
            <version>3.8.0</version>
            <executions>
              <execution>
                <goals>
                  <goal>enforce</goal>
                </goals>
                <configuration>
                  <rules>
                    <requireJavaVersion>
                      <version>[25,)</version>
                    </requireJavaVersion>
                    <requireMavenVersion>
                      <version>[3.10,)</version>
                    </requireMavenVersion>
                    <banDuplicatePomDependencyVersions />
                    <enforceBytecodeVersion>
                      <maxJdkVersion>1.8</maxJdkVersion>
                      <!-- A site's own Hadoop can take the place of all the others. -->
                      <excludes>
                        <exclude>*</exclude>
                      </excludes>
                      <includes>
                        <include>info.picocli</include>
                        <include>com.google.code.gson</include>
                      </includes>
                    </enforceBytecodeVersion>
                  </rules>
                </configuration>
              </execution>
            </executions>
            <dependencies>
              <dependency>
                <groupId>org.codehaus.mojo</groupId>
                <artifactId>extra-enforcer-rules</artifactId>
                <version>1.15.0</version>
              </dependency>
            </dependencies>
          </plugin>
          <plugin>
            <groupId>com.diffplug.spotless</groupId>
            <artifactId>spotless-maven-plugin</artifactId>
            <version>3.12.0</version>
            <configuration>
              <java>
                <googleJavaFormat>
                  <version>2.0.0</version>
                </googleJavaFormat>
              </java>
            </configuration>
            <executions>
              <execution>
                <goals>
                  <goal>check</goal>
                </goals>
              </execution>
            </executions>
          </plugin>
          <plugin>
            <artifactId>maven-compiler-plugin</artifactId>
            <configuration>
              <failOnWarning>true</failOnWarning>
              <compilerArgs>
                <arg>-Xlint:all,-options,-processing,-path,-classfile,-try</arg>
                <arg>-XDcompilePolicy=simple</arg>
                <arg>--should-stop=ifError=FLOW</arg>
              </compilerArgs>
              <annotationProcessorPaths combine.children="append">
                <path>
                  <groupId>com.google.errorprone</groupId>
                  <artifactId>error_prone_core</artifactId>
                  <version>2.54.0</version>
                </path>
                <path>
                  <groupId>com.uber.nullaway</groupId>
                  <artifactId>nullaway</artifactId>
                  <version>0.14.4</version>
                </path>
              </annotationProcessorPaths>
            </configuration>
            <executions>
              <execution>
                <id>default-compile</id>
                <configuration>
                  <compilerArgs combine.children="append">
                    <!-- JdkObsolete asks for methods that Java 8 lacks. -->
                    <arg>${errorprone.options} -Xep:JdkObsolete:OFF -Xep:NullAway:ERROR -XepOpt:NullAway:AnnotatedPackages=io.yarnapp -XepOpt:NullAway:ExcludedFieldAnnotations=picocli.CommandLine.Spec,picocli.CommandLine.Parameters</arg>
                  </compilerArgs>
                </configuration>
              </execution>
              <execution>
                <id>default-testCompile</id>
                <configuration>
                  <compilerArgs combine.children="append">
                    <arg>${errorprone.options} -Xep:NullAway:OFF</arg>
                  </compilerArgs>
                </configuration>
              </execution>
            </executions>
          </plugin>
        </plugins>
      </build>
    </profile>
    <profile>
      <!-- Runs the tests on an ordinary cluster that would take "mvn verify" past five minutes. -->
      <id>cluster</id>
      <properties>
        <groups>cluster</groups>
        <excludedGroups />
      </properties>
    </profile>
    <profile>
      <!-- Runs the tests tagged "faults", in place of the others. -->
      <id>faults</id>
      <properties>
        <groups>faults</groups>
        <excludedGroups />
      </properties>
    </profile>
    <profile>
      <!-- Runs the tests of clusters that are set up as other sites have them. It needs root. -->
      <id>sites</id>
      <properties>
        <groups>sites</groups>
        <excludedGroups />
      </properties>
    </profile>
    <profile>
      <!-- Runs programs with tokens against a real Hive and a real HBase. -->
      <id>services</id>
      <properties>
        <groups>services</groups>
        <excludedGroups />
      </properties>
    </profile>
    <profile>
      <!-- Drives the web page in Chromium, which must be on the PATH with its chromedriver. -->
      <id>browser</id>
      <properties>
        <groups>browser</groups>
        <excludedGroups />
      </properties>
    </profile>
    <profile>
      <!-- Runs the manual's recipes, with Python, Spring Boot and Spark. -->
      <id>recipes</id>
      <properties>
        <groups>recipes</groups>
        <excludedGroups />
      </properties>
    </profile>
    <profile>
      <!-- Runs the contract suite in a pool and with instances, and their other tests that need no faults. -->
      <id>pools</id>
      <properties>
        <groups>pools,instances</groups>
        <excludedGroups />
      </properties>
    </profile>
    <profile>
      <!-- Runs the contract suite for the backends and placements that "mvn verify" leaves out. -->
      <id>placements</id>
      <properties>
        <groups>placements</groups>
        <excludedGroups />
      </properties>
    </profile>
    <profile>
      <!-- Runs the contract suite on a secure cluster, and the tests of logins and tokens. -->
      <id>kerberos</id>
      <properties>
        <groups>yarn,placements</groups>
        <excludedGroups />
        <kerberos>true</kerberos>
      </properties>
    </profile>
    <profile>
      <!-- Compares this build with the last release, which .ci/upgrade builds in release.home. -->
      <id>upgrade</id>
      <properties>
        <groups>upgrade</groups>
        <excludedGroups />
      </properties>
    </profile>
    <profile>
      <!-- One row of bin/matrix. -->
      <id>matrix</id>
      <properties>
        <groups>matrix</groups>
        <!-- Its commands start without a class archive. -->
        <test.threads>4</test.threads>
        <excludedGroups />
      </properties>
    </profile>
    <profile>
      <!-- Adds the source and Javadoc jars that a repository asks for. -->
      <id>release</id>
      <build>
        <plugins>
          <plugin>
            <artifactId>maven-source-plugin</artifactId>
            <version>3.5.0</version>
            <executions>
              <execution>
                <goals>
                  <goal>jar-no-fork</goal>
                </goals>
              </execution>
            </executions>
          </plugin>
          <plugin>
            <artifactId>maven-javadoc-plugin</artifactId>
            <version>3.12.0</version>
            <configuration>
              <doclint>all,-missing</doclint>
              <detectOfflineLinks>false</detectOfflineLinks>
              <notimestamp>true</notimestamp>
              <quiet>true</quiet>
            </configuration>
            <executions>
              <execution>
                <goals>
                  <goal>jar</goal>
                </goals>
              </execution>
            </executions>
          </plugin>
        </plugins>
      </build>
    </profile>
  </profiles>
</project>
