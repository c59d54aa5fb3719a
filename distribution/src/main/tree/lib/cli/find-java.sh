# Sourced by the launch scripts. find_java sets $jdk to the home of a Java 25 or later, or fails.

cache=${XDG_CACHE_HOME:-${HOME:-/nonexistent}/.cache}/baton

# With $1 set to javac, only a full JDK will do.
is_java_25() {
  [ -x "$jdk/bin/$1" ] && [ -r "$jdk/release" ] || return 1
  while IFS='=' read -r key value; do
    if [ "$key" = JAVA_VERSION ]; then
      java_version=${value#\"}
      java_version=${java_version%\"}
      [ "${java_version%%[!0-9]*}" -ge 25 ]
      return
    fi
  done <"$jdk/release"
  return 1
}

find_java() {
  jdk=${JAVA_HOME:-}
  is_java_25 "$1" && return
  if jdk=$(command -v java); then
    jdk=$(readlink -f "$jdk")
    jdk=${jdk%/bin/java}
    is_java_25 "$1" && return
  fi
  for jdk in /usr/lib/jvm/* /usr/java/* "${HOME:-}"/.sdkman/candidates/java/* "${HOME:-}"/.jdks/* \
    "$cache/jdk/lib/jvm"; do
    is_java_25 "$1" && return
  done
  return 1
}

no_java() {
  echo "baton: needs JDK 25. Install one (openjdk-25-jdk, temurin-25-jdk, or conda-forge's openjdk=25)" \
    "and set JAVA_HOME to it." >&2
  exit 2
}
