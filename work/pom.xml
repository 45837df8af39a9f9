<?xml version="1.0" encoding="UTF-8"?>
<!-- Open this file in an IDE to get completion. ./lab check does not read it. -->
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <groupId>freyalab</groupId>
  <artifactId>my-work</artifactId>
  <version>1</version>

  <properties>
    <maven.compiler.source>17</maven.compiler.source>
    <maven.compiler.target>17</maven.compiler.target>
    <project.build.sourceEncoding>UTF-8</project.build.sourceEncoding>
    <lab.jar>${project.basedir}/../workbench/cli/target/run/lab.jar</lab.jar>
  </properties>

  <dependencies>
    <dependency>
      <groupId>freyalab</groupId>
      <artifactId>lab</artifactId>
      <version>1</version>
      <scope>system</scope>
      <systemPath>${lab.jar}</systemPath>
    </dependency>
  </dependencies>

  <build>
    <sourceDirectory>.</sourceDirectory>
    <plugins>
      <plugin>
        <artifactId>maven-resources-plugin</artifactId>
        <version>3.3.1</version>
      </plugin>
      <plugin>
        <artifactId>maven-compiler-plugin</artifactId>
        <version>3.14.1</version>
      </plugin>
    </plugins>
  </build>
</project>
