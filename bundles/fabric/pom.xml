<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
    xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>org.batonmpi</groupId>
    <artifactId>baton-parent</artifactId>
    <version>0.1.0</version>
    <relativePath>../../pom.xml</relativePath>
  </parent>

  <artifactId>baton-fabric</artifactId>
  <description>The code that the llc and mxm netmods share, and the code that their native providers share</description>

  <dependencies>
    <dependency>
      <groupId>org.batonmpi</groupId>
      <artifactId>baton-provider-api</artifactId>
    </dependency>
    <dependency>
      <groupId>org.batonmpi</groupId>
      <artifactId>baton-link</artifactId>
    </dependency>
  </dependencies>
</project>
