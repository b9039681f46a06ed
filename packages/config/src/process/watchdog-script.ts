/**
 * POSIX sh. It keeps a list of process groups from the lines on its standard input. When that closes, it ends those
 * groups and every process whose environment holds the text `$1`.
 *
 * - `watch ID`: the group's leader is running.
 * - `orphaned ID`: the leader has gone and members remain. A process with that id now means that it has been reused.
 * - `session ID`: every group in this session is ours. It is looked for in /proc.
 * - `forget ID`: the group is empty, or the session's leader has gone.
 */
export const watchdogScript = `
trap '' HUP INT TERM
marker=$1 groups=

while read -r state id; do
  others=
  for group in $groups; do [ "\${group#*:}" = "$id" ] || others="$others $group"; done
  groups=$others
  [ "$state" = forget ] || groups="$groups $state:$id"
done

is_alive() {
  kill -s 0 -- "-$2" || return
  [ "$1" = orphaned ] && kill -s 0 "$2" && return 1
  # In a container with no init, nothing reaps the dead, and they stay in their group.
  [ ! -e /proc/self/stat ] || grep -qE "[)] [^Z] [0-9]+ $2 " /proc/[0-9]*/stat
}

# Many programs take a second SIGTERM as an order to skip their clean-up.
add() { case "$targets " in *" $1 "*) ;; *) targets="$targets $1" ;; esac; }

find_targets() {
  targets= alive=
  for group in $groups; do
    state=\${group%:*} id=\${group#*:}
    if [ "$state" = session ]; then
      alive="$alive $group"
      for member in $(grep -hoE "[)] [^Z] [0-9]+ [0-9]+ $id " /proc/[0-9]*/stat | cut -d ' ' -f 4); do add "-$member"; done
    elif is_alive "$state" "$id"; then
      alive="$alive $group"
      add "-$id"
    fi
  done
  groups=$alive
  for file in $(grep -lF -e "$marker" /proc/[0-9]*/environ); do
    process=\${file%/environ}
    read -r stat <"$process/stat" || continue
    set -- \${stat##*) }
    case "$targets " in *" -$3 "*) ;; *) targets="$targets \${process#/proc/}" ;; esac
  done
  [ -n "$targets" ]
}

# One look can miss a process that is in the middle of fork or exec.
any_left() { find_targets || find_targets; }

any_left || exit 0
kill -s TERM -- $targets
kill -s CONT -- $targets

sleep 1 &
grace=$!
while kill -s 0 $grace; do
  any_left || { kill -s KILL $grace; wait; exit 0; }
  sleep 0.02
done

for attempt in 1 2 3 4 5 6 7 8 9 10; do
  any_left || break
  kill -s KILL -- $targets
  sleep 0.01
done
exit 0
`
