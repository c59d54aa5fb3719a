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

  <artifactId>baton-provider-ucx</artifactId>
  <description>The ucx provider</description>

  <dependencies>
    <dependency>
      <groupId>org.batonmpi</groupId>
      <artifactId>baton-provider-api</artifactId>
    </dependency>
    <dependency>
      <groupId>org.batonmpi</groupId>
      <artifactId>baton-fabric</artifactId>
      <scope>provided</scope>
    </dependency>
    <dependency>
      <groupId>org.batonmpi</groupId>
      <artifactId>baton-link</artifactId>
      <scope>provided</scope>
    </dependency>
    <dependency>
      <groupId>org.batonmpi</groupId>
      <artifactId>baton-testkit</artifactId>
      <scope>test</scope>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <groupId>biz.aQute.bnd</groupId>
        <artifactId>bnd-maven-plugin</artifactId>
      </plugin>
    </plugins>
  </build>
</project>
