# Starts one of yarnapp's own JVMs in a container: java.sh [JAVA ARGUMENT...]
# ContainerCommands and ContainerClassPath set the variables, and ClassArchive looks after the archive.
for name in "${!YARNAPP_SET_@}"; do
  export "${name#YARNAPP_SET_}=${!name}"
  unset "$name"
done
unset LC_ALL LC_CTYPE
[[ -z $YARNAPP_JARS ]] || set -- -cp "$YARNAPP_JARS:$YARNAPP_FOLDERS" "$@"
[[ -z $KRB5_CONFIG ]] || set -- "-Djava.security.krb5.conf=$KRB5_CONFIG" "$@"

if [[ -n $YARNAPP_ARCHIVE ]]; then
  archive=$(readlink -f yarnapp.jar).$YARNAPP_ARCHIVE.jsa
  set -- "-Dyarnapp.archive=$archive" "-Dyarnapp.archive.jars=$YARNAPP_JARS" "$@"
  if [[ -s $archive ]]; then
    set -- "-XX:SharedArchiveFile=$archive" -Dyarnapp.archive.given=true "$@"
  elif [[ ! -e $archive ]]; then
    set -- -XX:DumpLoadedClassList=classes.list "$@"
  fi
fi
unset YARNAPP_JARS YARNAPP_FOLDERS YARNAPP_ARCHIVE
exec "$JAVA_HOME/bin/java" "$@"
