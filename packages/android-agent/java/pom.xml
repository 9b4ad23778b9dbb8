<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <groupId>dev.thumbwright</groupId>
  <artifactId>agent</artifactId>
  <version>0.1.0</version>
  <description>The on-device agent. build.sh turns it into ../device/agent.jar.</description>

  <properties>
    <project.build.sourceEncoding>UTF-8</project.build.sourceEncoding>
    <maven.compiler.release>8</maven.compiler.release>
    <maven.compiler.testRelease>17</maven.compiler.testRelease>
    <!-- API 30, the oldest supported, so that nothing newer is called by accident. -->
    <android.version>11-robolectric-6757853</android.version>
    <!-- What the tests run on. The sweep changes both. -->
    <apis>30</apis>
    <frameworks>${settings.localRepository}/org/robolectric/android-all/${android.version}</frameworks>
  </properties>

  <dependencies>
    <dependency>
      <groupId>org.robolectric</groupId>
      <artifactId>android-all</artifactId>
      <version>${android.version}</version>
      <scope>provided</scope>
    </dependency>
    <dependency>
      <groupId>org.robolectric</groupId>
      <artifactId>robolectric</artifactId>
      <version>4.18.1</version>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>junit</groupId>
      <artifactId>junit</artifactId>
      <version>4.13.2</version>
      <scope>test</scope>
    </dependency>
    <!-- The sweep reads the dex with this. D8 builds it. -->
    <dependency>
      <groupId>com.jakewharton.android.repackaged</groupId>
      <artifactId>dalvik-dx</artifactId>
      <version>9.0.0_r3</version>
      <scope>test</scope>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-resources-plugin</artifactId>
        <version>3.5.0</version>
      </plugin>
      <plugin>
        <artifactId>maven-compiler-plugin</artifactId>
        <version>3.16.0</version>
      </plugin>
      <plugin>
        <artifactId>maven-surefire-plugin</artifactId>
        <version>3.6.1</version>
        <configuration>
          <additionalClasspathElements>
            <element>${project.build.directory}/monitor/classes.jar</element>
            <element>${project.build.directory}/idling/classes.jar</element>
          </additionalClasspathElements>
          <systemPropertyVariables>
            <!-- Robolectric runs on android-all, and downloads none of its own. -->
            <robolectric.offline>true</robolectric.offline>
            <robolectric.usePreinstrumentedJars>false</robolectric.usePreinstrumentedJars>
            <robolectric.enabledSdks>${apis}</robolectric.enabledSdks>
            <robolectric.dependency.dir>${frameworks}</robolectric.dependency.dir>
          </systemPropertyVariables>
        </configuration>
      </plugin>
      <plugin>
        <artifactId>maven-dependency-plugin</artifactId>
        <version>3.11.0</version>
      </plugin>
      <!-- Robolectric needs two Android archives, which Maven cannot put on a class path. -->
      <plugin>
        <artifactId>maven-antrun-plugin</artifactId>
        <version>3.1.0</version>
        <executions>
          <execution>
            <phase>process-test-classes</phase>
            <goals>
              <goal>run</goal>
            </goals>
            <configuration>
              <target>
                <unzip src="${androidx.test:monitor:aar}" dest="target/monitor" />
                <unzip src="${androidx.test.espresso:espresso-idling-resource:aar}" dest="target/idling" />
              </target>
            </configuration>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>
</project>
