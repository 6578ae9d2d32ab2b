#!/bin/bash
# One server of a ZooKeeper ensemble, from the jars on the cluster's class path. Clients come to its
# address among the peers. It needs two more ports, and takes the two after that of the first peer
# on a loopback address of its own, since a test's cluster is one machine.
set -eu
echo "peers $YARNAPP_PEERS"
IFS=, read -ra peers <<<"$YARNAPP_PEERS"
port=${peers[0]##*:}
mkdir data
echo $((YARNAPP_INSTANCE + 1)) >data/myid
{
  printf '%s\n' tickTime=500 initLimit=60 syncLimit=20 dataDir=data admin.enableServer=false
  for i in "${!peers[@]}"; do
    echo "server.$((i + 1))=127.0.1.$((i + 1)):$((port + 1)):$((port + 2));${peers[i]}"
  done
} >zoo.cfg
exec "$JAVA_HOME/bin/java" -Xmx128m org.apache.zookeeper.server.quorum.QuorumPeerMain zoo.cfg
