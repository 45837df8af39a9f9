<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>freyalab</groupId>
    <artifactId>freya-lab</artifactId>
    <version>${revision}</version>
    <relativePath>../..</relativePath>
  </parent>
  <artifactId>ch01</artifactId>
  <packaging>pom</packaging>
  <description>Lets -pl chapters/ch01 stand for ch01-proxy</description>
  <dependencies>
    <dependency>
      <groupId>freyalab</groupId>
      <artifactId>ch01-proxy</artifactId>
      <version>${project.version}</version>
    </dependency>
  </dependencies>
</project>
