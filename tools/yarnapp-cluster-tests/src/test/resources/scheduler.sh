#!/usr/bin/env bash
# What a scheduler does: detach, follow, break off, resume, cancel, read the status.
# Takes the backend's name. The node must be this machine, which is how the program is paced.
set -euxo pipefail

until_true() {
  { set +x; } 2>/dev/null
  until "$@"; do
    ((SECONDS < 120))
    sleep 0.1
  done
  set -x
}

is_gone() {
  [[ $(ps -o stat= -p "$1") != [!Z]* ]]
}

cat >task.sh <<'TASK'
sleep 200 &
echo $PPID $$ $! >"$1/pids"
echo first
until [ -e "$1/go" ]; do sleep 0.1; done
echo second
wait
TASK

id=$("${LAUNCHING_CLIENT:-yarnapp}" exec --backend "$1" --detach --key "task/$1" --file task.sh sh task.sh "$PWD")
[[ $id =~ ^[0-9a-f-]+$ ]]

touch log
yarnapp logs --follow "$id" >>log &
follower=$!
until_true grep -q first log
kill "$follower"
wait "$follower" || [[ $? == 122 ]]

touch go
yarnapp logs --follow --offset "$(wc -c <log)" "task/$1" >>log &
follower=$!
until_true grep -q second log

yarnapp cancel "$id"
wait "$follower"
[[ $(<log) == $'first\nsecond' ]]

status=$(yarnapp status --json "$id")
[[ $status == *'"state":"CANCELLED","exitCode":null,"attempts":1,"applicationId":"application_'* ]]
[[ $status == *"\"backend\":\"$1\""* ]]

for pid in $(<pids); do
  until_true is_gone "$pid"
done
