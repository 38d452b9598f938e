# shellcheck shell=bash
# Source this file. Needs Linux, root, iproute2 and Node.

# Usage: isolate FOLDER [NAME=VALUE...] COMMAND [ARGUMENT...]
# Runs other people's code from FOLDER: as nobody, with an empty environment and a temporary home,
# on a network that has only loopback. FOLDER and Node must be readable by everyone.
isolate() (
  folder=$1; shift
  nobody=65534
  node=$(readlink -f "$(command -v node)")
  home=$(mktemp -d) || exit
  trap 'rm -rf "$home"' EXIT
  mkdir "$home/tmp"
  chown -R "$nobody:$nobody" "$home"
  unshare --net sh -c 'ip link set lo up && exec "$@"' - \
    setpriv --reuid="$nobody" --regid="$nobody" --clear-groups --no-new-privs \
    env -i -C "$folder" HOME="$home" TMPDIR="$home/tmp" PATH="$(dirname "$node"):/usr/bin:/bin" "$@"
)
