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

  <artifactId>baton-mpi</artifactId>
  <description>Package mpi</description>

  <dependencies>
    <dependency>
      <groupId>org.batonmpi</groupId>
      <artifactId>baton-jit</artifactId>
    </dependency>
    <dependency>
      <groupId>org.batonmpi</groupId>
      <artifactId>baton-spi</artifactId>
    </dependency>
    <dependency>
      <groupId>org.batonmpi</groupId>
      <artifactId>baton-link</artifactId>
      <scope>provided</scope>
    </dependency>
    <dependency>
      <groupId>org.batonmpi</groupId>
      <artifactId>baton-posix</artifactId>
      <scope>provided</scope>
    </dependency>
    <!-- The framework that a plain program boots. -->
    <dependency>
      <groupId>org.apache.felix</groupId>
      <artifactId>org.apache.felix.framework</artifactId>
      <scope>runtime</scope>
    </dependency>
    <dependency>
      <groupId>org.apache.felix</groupId>
      <artifactId>org.apache.felix.scr</artifactId>
      <scope>runtime</scope>
    </dependency>
    <dependency>
      <groupId>org.osgi</groupId>
      <artifactId>org.osgi.service.component</artifactId>
      <scope>runtime</scope>
    </dependency>
    <dependency>
      <groupId>org.osgi</groupId>
      <artifactId>org.osgi.util.promise</artifactId>
      <scope>runtime</scope>
    </dependency>
    <dependency>
      <groupId>org.osgi</groupId>
      <artifactId>org.osgi.util.function</artifactId>
      <scope>runtime</scope>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <groupId>org.codehaus.mojo</groupId>
        <artifactId>exec-maven-plugin</artifactId>
      </plugin>
      <plugin>
        <artifactId>maven-compiler-plugin</artifactId>
        <executions>
          <execution>
            <id>default-compile</id>
            <configuration>
              <!-- Some mpiJava class names differ from others only in case, so they cannot share a directory. -->
              <compileSourceRoots>
                <root>${project.basedir}/src/main/java</root>
                <root>${project.basedir}/src/main/mpijava</root>
              </compileSourceRoots>
            </configuration>
          </execution>
        </executions>
      </plugin>
      <plugin>
        <groupId>biz.aQute.bnd</groupId>
        <artifactId>bnd-maven-plugin</artifactId>
      </plugin>
    </plugins>
  </build>
</project>
