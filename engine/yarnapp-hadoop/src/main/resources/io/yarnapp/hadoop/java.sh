# Starts one of yarnapp's own JVMs in a container: java.sh NAME [JAVA ARGUMENT...]
#
# Most of such a JVM's start is the loading of Hadoop's classes. So a user's third container on a
# node, once its work is done, makes a class-data archive for the later ones. The archive lies
# beside yarnapp.jar in the NodeManager's cache of that user, and goes when that jar does.
name=$1
shift
java=$JAVA_HOME/bin/java
runtime=$(readlink -f yarnapp.jar)
folder=${runtime%/*}
[[ -z $KRB5_CONFIG ]] || set -- "-Djava.security.krb5.conf=$KRB5_CONFIG" "$@"

# JDKs before 12 come without an archive of their own, and cannot be relied on to make one.
[[ -f $JAVA_HOME/lib/server/classes.jsa && -w $folder ]] || exec "$java" "$@"

# Hadoop's logging opens every jar on the class path. A main class of ours, unlike MapReduce's, does
# without those that only Hadoop's servers use. The program still gets all of $CLASSPATH.
servers=-
[[ $name != *Main ]] || servers='@(netty-|websocket-|javax-websocket-|jetty-@(server|servlet|webapp|security)|jersey-@(server|servlet|guice)|guice-|jline-|leveldbjni-|mssql-|HikariCP|ehcache-|hadoop-yarn-server-@(resourcemanager|nodemanager|web-proxy|timeline|applicationhistory|router|tests)|hadoop-mapreduce-client-@(app|hs|shuffle))*'

# An archive holds for a class path that starts with the jars that it was made from.
own= files=("$runtime")
IFS=: read -ra entries <<<"$CLASSPATH"
shopt -s nullglob extglob
for entry in "${entries[@]}"; do
  case $entry in
    "$PWD"*) own+=:$entry ;;
    /*/\*) files+=("${entry%\*}"!($servers).jar) ;;
    /*.jar) files+=("$entry") ;;
    *) own+=:$entry ;;
  esac
done
printf -v shared %s: "${files[@]}"
shared=${shared%:}
# Linux takes 128 KiB in one argument.
((${#files[@]} > 1 && ${#shared} < 100000)) || exec "$java" "$@"
version=$(stat -Lc '%n %s %Y' "$java" "${files[@]}" 2>&1 | cksum)
archive=$folder/$name-${version%% *}.jsa

[[ ! -s $archive ]] || exec "$java" "-XX:SharedArchiveFile=$archive" -cp "$shared$own" "$@"

# An archive is large, and the NodeManager does not count it. So it is only for a user who keeps
# coming to this node, and only while the disk is well short of the 90% at which YARN gives it up.
printf . >>"$folder/$name.starts"
(($(stat -c %s "$folder/$name.starts") >= 3 && $(df --output=pcent "$folder" | tr -dc 0-9) + 0 < 85)) ||
  exec "$java" "$@"

# An empty archive says that making one has failed. A held lock says that one is being made.
[[ ! -e $archive ]] && exec 9>"$folder/$name.lock" && flock -n 9 2>/dev/null || exec "$java" "$@" 9>&-

"$java" -XX:DumpLoadedClassList=classes.list -cp "$shared$own" "$@" 9>&- || exit
rm -f "$folder/$name"-*
"$java" -Xshare:dump -XX:SharedClassListFile=classes.list "-XX:SharedArchiveFile=$archive.new" \
  -XX:+UseSerialGC -Xmx224m -XX:CompressedClassSpaceSize=128m -XX:ReservedCodeCacheSize=32m \
  -cp "$shared" >/dev/null 2>&1 || rm -f "$archive.new"
touch "$archive.new"
mv -f "$archive.new" "$archive"
