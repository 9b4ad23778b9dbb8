<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <groupId>dev.thumbwright</groupId>
  <artifactId>gallery</artifactId>
  <version>0.1.0</version>
  <packaging>pom</packaging>
  <description>Fetches the gallery's libraries and build tools. ../gallery.ts fills this in.</description>

  <repositories>
    <repository>
      <id>central</id>
      <url>https://repo.maven.apache.org/maven2</url>
    </repository>
    <repository>
      <id>google</id>
      <url>https://dl.google.com/android/maven2</url>
    </repository>
  </repositories>

  <dependencies>
    <!-- each library -->
    <dependency>
      <groupId>org.robolectric</groupId>
      <artifactId>android-all</artifactId>
      <version>15-robolectric-14663667-2</version>
      <scope>provided</scope>
    </dependency>
    <dependency>
      <groupId>org.jetbrains.kotlin</groupId>
      <artifactId>kotlin-compiler-embeddable</artifactId>
      <version>2.0.21</version>
      <scope>provided</scope>
    </dependency>
    <dependency>
      <groupId>org.jetbrains.kotlin</groupId>
      <artifactId>kotlin-compose-compiler-plugin-embeddable</artifactId>
      <version>2.0.21</version>
      <scope>provided</scope>
    </dependency>
    <dependency>
      <groupId>com.android.tools.build</groupId>
      <artifactId>aapt2</artifactId>
      <version>8.5.2-11315950</version>
      <classifier>PLATFORM</classifier>
      <scope>provided</scope>
    </dependency>
  </dependencies>

  <build>
    <defaultGoal>initialize</defaultGoal>
    <plugins>
      <plugin>
        <artifactId>maven-antrun-plugin</artifactId>
        <version>3.1.0</version>
        <executions>
          <execution>
            <phase>initialize</phase>
            <goals>
              <goal>run</goal>
            </goals>
            <configuration>
              <target>
                <!-- unzip each AAR -->
                <unzip src="${com.android.tools.build:aapt2:jar:PLATFORM}" dest="aapt2" />
                <pathconvert property="artifacts" refid="maven.compile.classpath" />
                <echo file="artifacts.txt" encoding="UTF-8" message="${artifacts}" />
              </target>
            </configuration>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>
</project>
