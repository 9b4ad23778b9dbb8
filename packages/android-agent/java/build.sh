#!/usr/bin/env bash
# Builds and checks the on-device agent. Needs JDK 17, Maven and dexdump.
#
#   build.sh check   check the format, run the tests, rebuild, and compare with the committed jar
#   build.sh write   format, run the tests, and replace the committed jar
#   build.sh sweep   check the jar and run the tests against API 30 to 36 (a 1.2 GB download)
set -euo pipefail
cd "$(dirname "$0")"

JAR=../device/agent.jar
FORMATTER=com.google.googlejavaformat:google-java-format:1.28.0:jar:all-deps
DEXER=com.android.tools:r8:8.5.35
FRAMEWORKS=(
  30=11-robolectric-6757853
  31=12-robolectric-7732740
  32=12.1-robolectric-8229987
  33=13-robolectric-9030017
  34=14-robolectric-10818077
  35=15-robolectric-14663667-2
  36=16-robolectric-13921718-2
)

# Maven follows JAVA_HOME, so the other tools do too.
[ -z "${JAVA_HOME:-}" ] || PATH="$JAVA_HOME/bin:$PATH"

maven() {
  mvn --batch-mode --no-transfer-progress "$@" dependency:build-classpath \
    -Dmdep.outputFile=target/classpath
}

format() {
  find src -name '*.java' -exec java -jar target/google-java-format-all-deps.jar "$@" {} +
}

build() {
  # Another javac gives other bytes.
  javac -version 2>&1 | grep -q '^javac 17\.' || {
    echo 'The agent is built with JDK 17. Point JAVA_HOME at one.' >&2
    exit 1
  }
  command -v dexdump >/dev/null || {
    echo 'The dex is checked with dexdump. Install it, or put the SDK build-tools on the PATH.' >&2
    exit 1
  }
  rm -rf target/classes target/test-classes target/dex
  maven test dependency:copy -Dartifact=$FORMATTER -DoutputDirectory=target -Dmdep.stripVersion
  maven --quiet dependency:copy -Dartifact=$DEXER -DoutputDirectory=target -Dmdep.stripVersion
  mkdir target/dex
  local jdk android
  jdk=$(dirname "$(dirname "$(readlink -f "$(command -v javac)")")")
  android=$(tr : '\n' <target/classpath | grep /android-all/)
  find target/classes -name '*.class' | LC_ALL=C sort |
    xargs java -cp target/r8.jar com.android.tools.r8.D8 --release --min-api 30 \
      --lib "$jdk" --classpath "$android" --output target/dex
  # ART's own verifier of the file's structure and checksum.
  dexdump -c target/dex/classes.dex
  # Stored, not deflated, because compressors differ.
  jar --create --no-compress --no-manifest --date=2020-01-01T00:00:00Z \
    --file target/dex/agent.jar -C target/dex classes.dex
}

case "${1:-}" in
  check)
    build
    format --dry-run --set-exit-if-changed || {
      echo 'These files are not formatted. Run "build.sh write".' >&2
      exit 1
    }
    cmp target/dex/agent.jar $JAR || {
      echo 'device/agent.jar is not what the source builds. Run "build.sh write".' >&2
      exit 1
    }
    echo 'device/agent.jar matches its source.'
    ;;
  write)
    maven --quiet dependency:copy -Dartifact=$FORMATTER -DoutputDirectory=target -Dmdep.stripVersion
    # First, because the dex holds line numbers.
    format --replace
    build
    cp target/dex/agent.jar $JAR
    ;;
  sweep)
    maven --quiet test-compile
    jars=()
    for framework in "${FRAMEWORKS[@]}"; do
      version=${framework#*=}
      file=target/frameworks/android-all-$version.jar
      [ -f "$file" ] || maven --quiet dependency:copy -DoutputDirectory=target/frameworks \
        -Dartifact="org.robolectric:android-all:$version"
      jars+=("${framework%=*}=$file")
    done
    java -cp "target/classes:target/test-classes:$(cat target/classpath)" \
      dev.thumbwright.agent.android.Sweep $JAR "${jars[@]}"
    apis=30,31,32,33,34,35,36
    if java -version 2>&1 | grep -q 'version "17'; then
      echo 'Not running the tests on API 36, which needs Java 21 or later.'
      apis=${apis%,36}
    fi
    maven test -Dapis=$apis -Dframeworks="$PWD/target/frameworks"
    ;;
  *)
    sed -n '2,6s/^# \{0,1\}//p' build.sh >&2
    exit 2
    ;;
esac
