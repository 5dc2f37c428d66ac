#!/bin/bash
# Reading a 1 GB log, beside `grep -c WALL` on the same file. Needs hyperfine and GNU time.
# usage: log_speed.sh TIMING_SUMMARY LOG [OPTION...]
# LOG is one whole run of QE or CP2K. What lies between its first 60 lines and its first table is
# repeated, as in a long run. With WHOLE=1 all of it is, so give the option --run 1.
set -euo pipefail
summary=$1
log=$2
shift 2
folder=$(mktemp -d)
trap 'rm -r "$folder"' EXIT

table=$(grep -n -m1 -E 's WALL|T I M I N G' "$log" | cut -d: -f1)
if [[ -n ${WHOLE:-} ]]; then
  cp "$log" "$folder/body"
else
  sed -n "61,$((table - 3))p" "$log" >"$folder/body"
fi
while (($(stat -c %s "$folder/body") < 10000000)); do
  cat "$folder/body" "$folder/body" >"$folder/twice"
  mv "$folder/twice" "$folder/body"
done
{
  [[ -n ${WHOLE:-} ]] || head -n 60 "$log"
  for ((left = 1000000000; left > 0; left -= $(stat -c %s "$folder/body"))); do
    cat "$folder/body"
  done
  [[ -n ${WHOLE:-} ]] || tail -n "+$((table - 2))" "$log"
} >"$folder/log"

/usr/bin/time -f 'peak memory: %M KiB' "$summary" "$folder/log" "$@" >/dev/null
# Into a pipe: grep stops at the first match when it writes to /dev/null.
hyperfine -N --output=pipe --ignore-failure --warmup 1 --runs 3 \
  -n 'grep -c WALL' "grep -c WALL $folder/log" -n timing-summary "$summary $folder/log $*"
