<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>freyalab</groupId>
    <artifactId>chapters</artifactId>
    <version>${revision}</version>
  </parent>
  <artifactId>ch08-streaming</artifactId>
</project>
