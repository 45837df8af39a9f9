<configuration>
  <!-- Spring Boot logs to stdout by default, where the answers go. -->
  <appender name="stderr" class="ch.qos.logback.core.ConsoleAppender">
    <target>System.err</target>
    <encoder>
      <pattern>%level %logger{0}: %msg%n%nopex</pattern>
    </encoder>
  </appender>
  <!-- It logs a failed stream several times, and the agent reports that failure itself. -->
  <logger name="org.springframework.ai.chat.model.MessageAggregator" level="OFF"/>
  <root level="WARN">
    <appender-ref ref="stderr"/>
  </root>
</configuration>
