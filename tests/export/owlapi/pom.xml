<?xml version="1.0" encoding="UTF-8"?>
<!-- Resolves the class path of the parser that Protégé 5.6 uses. Nothing is built. -->
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <groupId>ontostore</groupId>
  <artifactId>owlapi-check</artifactId>
  <version>1</version>
  <dependencies>
    <dependency>
      <groupId>net.sourceforge.owlapi</groupId>
      <artifactId>owlapi-distribution</artifactId>
      <version>4.5.29</version>
    </dependency>
  </dependencies>
</project>
