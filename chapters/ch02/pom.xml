<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>freyalab</groupId>
    <artifactId>freya-lab</artifactId>
    <version>${revision}</version>
    <relativePath>../..</relativePath>
  </parent>
  <artifactId>ch02</artifactId>
  <packaging>pom</packaging>
  <description>Lets -pl chapters/ch02 stand for ch02-react</description>
  <dependencies>
    <dependency>
      <groupId>freyalab</groupId>
      <artifactId>ch02-react</artifactId>
      <version>${project.version}</version>
    </dependency>
  </dependencies>
</project>
