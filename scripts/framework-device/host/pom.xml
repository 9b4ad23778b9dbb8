<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <groupId>dev.thumbwright</groupId>
  <artifactId>framework-device</artifactId>
  <version>0.1.0</version>
  <description>The libraries of the framework device. ../build.ts fetches them and compiles the source.</description>

  <properties>
    <android.version>15-robolectric-14663667-2</android.version>
  </properties>

  <!-- Robolectric needs two androidx.test archives, which only Google publishes. -->
  <repositories>
    <repository>
      <id>central</id>
      <url>https://repo.maven.apache.org/maven2</url>
    </repository>
    <repository>
      <id>google</id>
      <url>https://maven.google.com</url>
    </repository>
  </repositories>

  <dependencies>
    <dependency>
      <groupId>org.robolectric</groupId>
      <artifactId>robolectric</artifactId>
      <version>4.18.1</version>
    </dependency>
    <dependency>
      <groupId>org.robolectric</groupId>
      <artifactId>android-all-instrumented</artifactId>
      <version>${android.version}-i7</version>
    </dependency>
    <!-- To compile against. -->
    <dependency>
      <groupId>org.robolectric</groupId>
      <artifactId>android-all</artifactId>
      <version>${android.version}</version>
    </dependency>
    <dependency>
      <groupId>junit</groupId>
      <artifactId>junit</artifactId>
      <version>4.13.2</version>
    </dependency>
    <!-- Turns an APK's dex into classes that a JVM can load. -->
    <dependency>
      <groupId>de.femtopedia.dex2jar</groupId>
      <artifactId>dex-tools</artifactId>
      <version>2.4.22</version>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-dependency-plugin</artifactId>
        <version>3.11.0</version>
      </plugin>
    </plugins>
  </build>
</project>
