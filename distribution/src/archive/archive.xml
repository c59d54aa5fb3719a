<?xml version="1.0" encoding="UTF-8"?>
<assembly xmlns="http://maven.apache.org/ASSEMBLY/2.2.0">
  <id>archive</id>
  <formats>
    <format>tar.gz</format>
  </formats>
  <fileSets>
    <fileSet>
      <directory>${tree}</directory>
      <outputDirectory>.</outputDirectory>
    </fileSet>
    <fileSet>
      <directory>${project.basedir}/..</directory>
      <outputDirectory>share/doc/baton</outputDirectory>
      <includes>
        <include>README.md</include>
        <include>LICENSE*</include>
        <include>docs/**</include>
      </includes>
    </fileSet>
  </fileSets>
  <files>
    <file>
      <source>src/archive/optimize-on-first-use</source>
      <outputDirectory>lib/cli</outputDirectory>
    </file>
  </files>
</assembly>
