# shellcheck shell=bash
# Cases for the kept store and archives. files.sh says what each run's number holds.

sources='find sources -type f | sort | xargs sha256sum'
numbers='.runs |= map({run})'

begin store
restore_store
fresh 0 'ulpbench-cli check-store --json'
exact 'ulpbench-cli runs --json'
exact 'ulpbench-cli runs --deleted --json'
for run in {1..11}; do
    exact "ulpbench-cli show $run --json" stored
done
for run in 1 3; do
    step 0 "mkdir -p sources && ulpbench-cli show $run --sources sources/$run"
done
text "$sources"
exact 'ulpbench-cli trend 1 plain f32 n=8 --json'
for filter in ünïcode '--experiment scale' '--device opencl' '--label edit' --pinned '--limit 2' \
    '--since 2000-01-01 --until 2999-01-01' '--until 2000-01-01'; do
    exact "ulpbench-cli runs $filter --json" "$numbers"
done

begin store_changes
restore_store
exact 'ulpbench-cli undelete 12 --json'
exact 'ulpbench-cli show last --json'
exact 'ulpbench-cli label 2 renamed --json'
exact 'ulpbench-cli note 2 noted --json'
exact 'ulpbench-cli pin 1 --off --json'
exact 'ulpbench-cli pin 2 --json'
exact 'ulpbench-cli delete {4..12} --json' "$numbers"
exact 'ulpbench-cli purge --json' "$numbers"
exact 'ulpbench-cli runs --json'
for name in last previous baseline; do
    exact "ulpbench-cli show $name --json" '{run}'
done
step 0 'ulpbench-cli check-store'

begin archives
restore one.ulprun .
restore all.ulprun .
exact 'ulpbench-cli show one.ulprun --sources sources --json'
text "$sources"
exact 'ulpbench-cli import all.ulprun --json'
exact 'ulpbench-cli import one.ulprun --json'
for run in {1..11}; do
    exact "ulpbench-cli show $run --json" stored
done
fresh 0 'ulpbench-cli rerun one.ulprun --device cpu --db other.db --json'

begin exports
restore_store
exact 'ulpbench-cli export 1 2 --output runs.json --json'
exact 'cat runs.json' '.runs |= map({run, uuid, points: (.points | map({kernel, status}))})'
exact 'ulpbench-cli export 2 -o search.t4.json >&2 && cat search.t4.json'
words 'ulpbench-cli export {1..11} -o runs.csv >&2 && head -n 1 runs.csv'
step 0 'ulpbench-cli export 1 -o run.html && grep -q "<svg" run.html'
step 0 'ulpbench-cli export 1 2 -o again.ulprun'
exact 'ulpbench-cli import again.ulprun --db other.db --json'

begin compare
restore_store
restore one.ulprun .
verdicts='with_speeds | .changed |= includes | del(.points[].speed_reason)'
fresh 0 'ulpbench-cli compare one.ulprun 1 --threshold 10 --fail-on-regression --json' "$verdicts"
fresh 0 'ulpbench-cli compare 5 6 --json' 'fresh | .changed |= includes'
fresh 4 'ulpbench-cli compare 6 7 --fail-on-regression --json' 'fresh | .changed |= includes'
fresh 0 'ulpbench-cli compare 7 6 --json' 'fresh | .changed |= includes'
fresh 0 'ulpbench-cli compare 1 2 3 --json' 'fresh | .changed |= includes'
fresh 2 'ulpbench-cli compare 1 5 --fail-on-regression --json'
for across in device precision kernel; do
    fresh 0 "ulpbench-cli compare 1 2 --across $across --json" 'fresh | .changed |= includes'
done
words 'ulpbench-cli compare 5 6 --output changes.csv >&2 && head -n 1 changes.csv'
fresh 0 'ulpbench-cli compare 5 6 -o changes.json >&2 && cat changes.json' types
step 0 'ulpbench-cli compare 5 6 -o changes.html && grep -q "<svg" changes.html'

begin rerun
restore_store
# The stored peaks are those of the recording's processor.
no_peak='fresh | del(.points[].peak)'
fresh 0 'ulpbench-cli rerun 1 --device cpu --label again --json' "$no_peak"
fresh 0 'ulpbench-cli rerun 3 --device cpu --json' "$no_peak"

begin same_device recorded
restore_store
fresh 0 'ulpbench-cli rerun 2 --json'
fresh 0 'ulpbench-cli resume 8 --json'
fresh 4 'ulpbench-cli compare 5 6 --ab --fail-on-regression --json' \
    'fresh | .changed |= includes | .points[0].speed = "slower"'
copy_experiments
tuned='ulpbench-cli run scale --device cpu --kernel strided --precision f32 --set n=8 --json'
fresh 0 "$tuned"
restore all.ulprun .
fresh 0 "ulpbench-cli import all.ulprun --db other.db >&2 && $tuned --db other.db"
