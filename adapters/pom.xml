<?xml version="1.0" encoding="UTF-8"?>
<!-- Lets scripts/test build every host of the library in one run of Maven. Each is a project that also builds alone. -->
<project xmlns="http://maven.apache.org/POM/4.0.0"
         xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <groupId>dev.mipscope</groupId>
  <artifactId>mipscope-hosts</artifactId>
  <version>1</version>
  <packaging>pom</packaging>

  <modules>
    <module>gdx</module>
    <module>jme</module>
    <module>../examples/libgdx</module>
    <module>../examples/lwjgl</module>
  </modules>
</project>
