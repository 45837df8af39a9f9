// What every JBang experiment is built from, so that none needs `mvn install`.
// A test keeps these versions equal to the POM's.
//JAVA 17+
//COMPILE_OPTIONS -encoding UTF-8 -proc:none
//DEPS org.jspecify:jspecify:1.0.1
//DEPS tools.jackson.core:jackson-databind:3.3.0
//DEPS com.knuddels:jtokkit:1.1.0
//DEPS com.networknt:json-schema-validator:3.0.9
//DEPS org.snakeyaml:snakeyaml-engine:3.0.1
//DEPS info.picocli:picocli:4.7.7
//DEPS org.jline:jline-terminal:4.6.0
//DEPS org.slf4j:slf4j-nop:2.0.17
//SOURCES ../../freya-reference/src/main/java/**/*.java
//SOURCES ../scripted/src/main/java/**/*.java
//SOURCES src/main/java/**/*.java
//FILES prompts/=../../freya-reference/src/main/resources/prompts/*
