<?xml version="1.0" encoding="UTF-8"?>
<assembly xmlns="http://maven.apache.org/ASSEMBLY/2.2.0">
  <id>dist</id>
  <formats>
    <format>tar.gz</format>
  </formats>
  <files>
    <file>
      <source>../../bin/yarnapp</source>
      <outputDirectory>bin</outputDirectory>
      <fileMode>0755</fileMode>
    </file>
  </files>
  <fileSets>
    <fileSet>
      <directory>${lib}</directory>
      <outputDirectory>lib</outputDirectory>
      <includes>
        <include>*/*.jar</include>
      </includes>
    </fileSet>
    <fileSet>
      <directory>../../docs</directory>
      <outputDirectory>docs</outputDirectory>
    </fileSet>
  </fileSets>
</assembly>
