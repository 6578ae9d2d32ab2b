# Starts one of yarnapp's own JVMs in a container: java.sh [JAVA ARGUMENT...]
# ContainerClassPath and ServerJars set the variables, and ClassArchive looks after the archive.
jars=$YARNAPP_JARS
if [[ -n $YARNAPP_JAR_PATTERN ]]; then
  shopt -s nullglob extglob
  IFS=: read -ra entries <<<"$jars"
  for entry in "${entries[@]}"; do
    if [[ $entry == *\* ]]; then kept+=("${entry%\*}"$YARNAPP_JAR_PATTERN); else kept+=("$entry"); fi
  done
  printf -v listed %s: "${kept[@]}"
  # Linux takes 128 KiB in one argument.
  ((${#listed} > 100000)) || jars=${listed%:}
fi
set -- -cp "$jars:$YARNAPP_FOLDERS" "$@"
[[ -z $KRB5_CONFIG ]] || set -- "-Djava.security.krb5.conf=$KRB5_CONFIG" "$@"

if [[ -n $YARNAPP_ARCHIVE ]]; then
  archive=$(readlink -f yarnapp.jar).$YARNAPP_ARCHIVE.jsa
  set -- "-Dyarnapp.archive=$archive" "$@"
  if [[ -s $archive ]]; then
    set -- "-XX:SharedArchiveFile=$archive" -Dyarnapp.archive.given=true "$@"
  elif [[ ! -e $archive ]]; then
    set -- -XX:DumpLoadedClassList=classes.list "$@"
  fi
fi

unset YARNAPP_JARS YARNAPP_JAR_PATTERN YARNAPP_FOLDERS YARNAPP_ARCHIVE
exec "$JAVA_HOME/bin/java" "$@"
