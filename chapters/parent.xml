<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>freyalab</groupId>
    <artifactId>freya-lab</artifactId>
    <version>${revision}</version>
  </parent>
  <artifactId>chapter-parent</artifactId>
  <packaging>pom</packaging>
  <description>What every chapter's build has in common</description>

  <dependencies>
    <dependency>
      <groupId>freyalab</groupId>
      <artifactId>freya-kit</artifactId>
      <version>${project.version}</version>
    </dependency>
    <!-- With no provider, SLF4J prints a warning in experiments and in lab.jar. -->
    <dependency>
      <groupId>org.slf4j</groupId>
      <artifactId>slf4j-nop</artifactId>
    </dependency>
  </dependencies>

  <build>
    <resources>
      <resource>
        <directory>src/main/resources</directory>
      </resource>
      <!-- Lessons and sources travel in lab.jar, where labs and experiments are discovered from them. -->
      <resource>
        <directory>.</directory>
        <targetPath>course/chapters/${project.artifactId}</targetPath>
        <includes>
          <include>*.md</include>
          <include>*.java</include>
          <include>src/main/**</include>
          <include>src/contract/**</include>
        </includes>
      </resource>
    </resources>
    <plugins>
      <plugin>
        <groupId>org.codehaus.mojo</groupId>
        <artifactId>build-helper-maven-plugin</artifactId>
        <executions>
          <execution>
            <goals>
              <goal>add-source</goal>
            </goals>
            <configuration>
              <sources>
                <source>src/contract/java</source>
                <source>.</source>
              </sources>
            </configuration>
          </execution>
        </executions>
      </plugin>
      <plugin>
        <artifactId>maven-compiler-plugin</artifactId>
        <configuration>
          <!-- The chapter's root is a source folder for the experiments alone. -->
          <includes>
            <include>*.java</include>
            <include>freyalab/**/*.java</include>
          </includes>
        </configuration>
      </plugin>
    </plugins>
  </build>
</project>
