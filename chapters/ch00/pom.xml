<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>freyalab</groupId>
    <artifactId>freya-lab</artifactId>
    <version>${revision}</version>
    <relativePath>../..</relativePath>
  </parent>
  <artifactId>ch00</artifactId>
  <packaging>pom</packaging>
  <description>Lets -pl chapters/ch00 stand for ch00-tokens</description>
  <dependencies>
    <dependency>
      <groupId>freyalab</groupId>
      <artifactId>ch00-tokens</artifactId>
      <version>${project.version}</version>
    </dependency>
  </dependencies>
</project>
