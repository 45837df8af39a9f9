<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>freyalab</groupId>
    <artifactId>freya-lab</artifactId>
    <version>${revision}</version>
    <relativePath>../..</relativePath>
  </parent>
  <artifactId>ch07</artifactId>
  <packaging>pom</packaging>
  <description>Lets -pl chapters/ch07 stand for ch07-compaction</description>
  <dependencies>
    <dependency>
      <groupId>freyalab</groupId>
      <artifactId>ch07-compaction</artifactId>
      <version>${project.version}</version>
    </dependency>
  </dependencies>
</project>
