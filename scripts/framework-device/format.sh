#!/usr/bin/env bash
# Formats the framework device's Java and the gallery's Kotlin. With "check", it only names what is
# not formatted, and fails.
set -euo pipefail
cd "$(dirname "$0")"

tools=$(mktemp -d)
trap 'rm -rf "$tools"' EXIT
for artifact in com.google.googlejavaformat:google-java-format:1.28.0:jar:all-deps \
  com.facebook:ktfmt:0.54:jar:jar-with-dependencies; do
  mvn --batch-mode --quiet --file host/pom.xml dependency:copy -Dartifact=$artifact \
    -DoutputDirectory="$tools"
done

check=()
[ "${1:-}" != check ] || check=(--dry-run --set-exit-if-changed)
find host -name '*.java' -exec java -jar "$tools"/google-java-format-*.jar "${check[@]:---replace}" {} +
java -jar "$tools"/ktfmt-*.jar --kotlinlang-style ${check[@]+"${check[@]}"} gallery/src
