<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <groupId>freyalab</groupId>
  <artifactId>jbang-for-ci</artifactId>
  <version>1</version>
  <packaging>pom</packaging>
  <description>Fetches the real JBang through Maven, so that CI needs no other download</description>
  <dependencies>
    <dependency>
      <groupId>dev.jbang</groupId>
      <artifactId>jbang-cli</artifactId>
      <version>0.132.1</version>
    </dependency>
  </dependencies>
</project>
