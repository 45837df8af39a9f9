#!/usr/bin/env bash
# Times `grade --class` on a made-up class, beside one `grade` after another.
# Usage: benchmarks/class.sh [OTHER.jar]    With a jar, that version runs the one-after-another side.
# STUDENTS is the size of the class. The slow side marks only the first SAMPLE of them.
# Needs bash 5, bubblewrap, and an otherwise idle machine.
set -euo pipefail
export LC_ALL=C.UTF-8 FREYA_LANG=en

students=${STUDENTS:-200}
sample=${SAMPLE:-40}
labs=(error-triage tool-arguments safe-cut utf8-decoder thought-filter)
other=${1:+$(realpath "$1")}
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
export FREYA_LAB_HOME=$scratch/home

"$(dirname "$0")/../lab" init "$scratch/course" >/dev/null
cd "$scratch"
if [ -n "$other" ]; then
    "${JAVA_HOME:+$JAVA_HOME/bin/}java" -jar "$other" init other >/dev/null
    one_by_one=(other/lab grade)
else
    one_by_one=(course/lab grade)
fi
# The first command makes the class-data archive, which is not to be timed.
"${one_by_one[0]}" list >/dev/null 2>&1

# One answer in four is the starter, and the others are the solution. A field makes each text different, because equal
# submissions are marked only once.
for lab in "${labs[@]}"; do
    starter=$(course/lab start "$lab" 2>/dev/null)
    course/lab solution "$lab" >solution.txt
    for ((i = 0; i < students; i++)); do
        mkdir -p "class/student-$i"
        source=solution.txt
        ((i % 4 != 3)) || source=$starter
        sed "\$s/}/static final int STUDENT = $i; }/" "$source" >"class/student-$i/${starter##*/}"
    done
done

now() {
    echo $((${EPOCHREALTIME/./} / 1000))
}

chosen=$(IFS=, && echo "${labs[*]}")
begin=$(now)
for ((i = 0; i < sample; i++)); do
    "${one_by_one[@]}" "class/student-$i" --lab "$chosen" 2>/dev/null
done >slow.txt
slow=$(($(now) - begin))

begin=$(now)
course/lab grade --class class --lab "$chosen" --html lecture.html >fast.txt
fast=$(($(now) - begin))

require_passes() {
    local expected=$((($2 - $2 / 4) * ${#labs[@]})) found
    found=$(grep -c ' passed: ' "$1" || true)
    [ "$found" = "$expected" ] || { echo "$1: $found answers passed, and not $expected" >&2 && exit 1; }
}
require_passes slow.txt "$sample"
require_passes fast.txt "$students"

awk -v slow="$slow" -v fast="$fast" -v few=$((sample * ${#labs[@]})) -v all=$((students * ${#labs[@]})) 'BEGIN {
    printf "%-24s %8s %8s %14s\n", "", "answers", "seconds", "ms an answer"
    printf "%-24s %8d %8.0f %14.0f\n", "one grade after another", few, slow / 1000, slow / few
    printf "%-24s %8d %8.0f %14.0f  %.1fx as fast\n", "grade --class", all, fast / 1000, fast / all, slow / few / (fast / all) }'
