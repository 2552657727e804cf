# shellcheck shell=bash
# The words in which cases are written. Each runs a command and appends a step to the open case.
home=${scratch:?}/home

new_home() {
    rm -rf "$home"
    mkdir "$home"
}

at_home() {
    in_home.sh recorded "$home" "$1" </dev/null
}

# begin NAME [here|recorded] [COMMAND]: opens a case, which is skipped where COMMAND fails.
begin() {
    echo "== $1" >&2
    case_file=$KEPT/cases/$1.jsonl
    new_home
    jq -nc --arg machine "${2:-here}" --arg needs "${3:-true}" '{$machine, $needs}' >"$case_file"
}

# step EXIT_CODE COMMAND [FILTER]: FILTER turns the output into what later releases must print.
step() {
    local code=0
    at_home "$2" >"$scratch/output" 2>"$scratch/errors" || code=$?
    if [ "$code" != "$1" ]; then
        echo "'$2' exited with $code, not $1:" >&2
        cat "$scratch/errors" "$scratch/output" >&2
        return 1
    fi
    jq -Rsc -L recording --arg command "$2" --argjson exit "$code" \
        "include \"patterns\"; {\$command, \$exit} + (${3:-null})" "$scratch/output" >>"$case_file"
}

# These take COMMAND [FILTER], for a command that succeeds.
text() { step 0 "$1" '{text: .}'; }
words() { step 0 "$1" "{words: (${2:-words})}"; }
lines() { step 0 "$1" "{lines: (lines | ${2:-.})}"; }
exact() { step 0 "$1" "{json: (fromjson | ${2:-.})}"; }

# fresh EXIT_CODE COMMAND [FILTER]: a document with measured numbers or worded messages.
fresh() {
    step "$1" "$2" "{json: (fromjson | ${3:-fresh})}"
}

copy_experiments() {
    step 0 "cp -r \"\$EXPERIMENTS\"/* ."
}

# restore FILE FOLDER: puts a kept file where the release left it.
restore() {
    step 0 "mkdir -p $2 && cp -r \"\$KEPT/$1\" $2"
}

restore_store() {
    restore runs.db .local/share/ulpbench
}
