# shellcheck shell=bash
# Cases for the commands, their flags and their exit codes.

begin flags
words 'ulpbench-cli --help' 'flags + commands'
for command in $(ulpbench-cli --help | jq -Rsr -L recording 'include "patterns"; commands[]'); do
    words "ulpbench-cli $command --help" 'flags + commands'
done
for verb in list add remove install; do
    words "ulpbench-cli hosts $verb --help" flags
done
words 'ulpbench-cli --version' 'words[:1]'
step 0 'ulpbench-worker --version'

begin errors
copy_experiments
fresh 2 'ulpbench-cli no-such-command --json'
fresh 2 'ulpbench-cli run scale --no-such-flag --json'
fresh 2 'ulpbench-cli run verdicts/unknown-key.toml --json'
fresh 3 'ulpbench-cli run scale --device cpu:9 --json'
fresh 2 'ulpbench-cli import scale/scale.cpp --json'
fresh 2 'ulpbench-cli runs --db scale/scale.cpp --json'
restore_store
fresh 2 'ulpbench-cli show 99 --json'
fresh 3 'ulpbench-cli doctor --host nobody --json'
fresh 3 'ulpbench-cli hosts install nobody --archive portable.tar.gz --json'
fresh 2 'rm scale/weights.csv && ulpbench-cli run scale --json'

begin machine
fresh 0 'ulpbench-cli examples --json' '.examples |= (map(types + {name}) | includes)'
fresh 0 'CUDA_VISIBLE_DEVICES= ulpbench-cli devices --json' '
    .devices |= (map(select(.id == "cpu:0" or (.platform | test("Portable"))) | fresh) | includes)
    | .problems |= (map(select(.backend == "cuda") | types + {backend}) | includes)'
# Whether every check passes is up to the machine.
report='types + {checks: (.checks | map(select(.status == "ok" and .area != "cuda")
    | types + {area, status, cause}) | includes)}'
fresh 0 'ulpbench-cli doctor --all --output report.json --json || [ $? = 1 ]' "$report"
fresh 0 'cat report.json' "$report"
fresh 1 'echo text >bad.db; OCL_ICD_VENDORS=/none ulpbench-cli doctor --db bad.db --json' '
    {passed, checks: (.checks | map(select(.cause == "store_unusable")
    | types + {id, area, status, cause}) | includes)}'

begin run
copy_experiments
fresh 0 'ulpbench-cli run scale --device cpu --kernel plain --label mine --require-checked --json'
fresh 0 'ulpbench-cli --json --db other.db run scale/experiment.toml --device cpu:0 --kernel plain \
    --precision f64,f32 --set n=4,2^3 --timeout 20 --cold --save-outputs out --save-all'
lines 'sha256sum out/*'
fresh 0 'ulpbench-cli runs --db other.db --json'
step 0 'ulpbench-cli run scale --device cpu --kernel plain --set n=8'

begin verdicts
copy_experiments
fresh 1 'ulpbench-cli run verdicts --device cpu --timeout 2 --json'
step 0 'ulpbench-cli run verdicts --device cpu --kernel right --kernel known_loss'
step 1 'ulpbench-cli run verdicts --device cpu --kernel rounded'
fresh 0 'ulpbench-cli run verdicts/slow.toml --device cpu --json'
fresh 0 'ulpbench-cli run verdicts/unchecked.toml --device cpu --json'
step 1 'ulpbench-cli run verdicts/unchecked.toml --device cpu --require-checked'
fresh 3 'ulpbench-cli run launches --device cpu --json'

begin interrupted
copy_experiments
fresh 130 'interrupt.sh ulpbench-cli run verdicts/gated.toml --device cpu --json'
fresh 0 'ulpbench-cli resume last --json'

begin full_disk recorded
copy_experiments
step 0 'ulpbench-cli run verdicts --device cpu --kernel right --db runs.db'
# The disk has room for the store and SQLite's 32 KiB index, but not for a run.
# shellcheck disable=SC2016
fresh 5 'mkdir disk && mount -t tmpfs -o "size=$(($(stat -c %s runs.db) + 36864))" none disk &&
    cp runs.db disk &&
    ulpbench-cli run verdicts --device cpu --kernel right --db disk/runs.db --json'
fresh 0 'ulpbench-cli import unsaved-*.ulprun --json'

begin tune
copy_experiments
choice='scale --device cpu --kernel strided --precision f32 --set n=8'
fresh 0 "ulpbench-cli tune $choice --budget 60 --label tuned --json"
fresh 0 "ulpbench-cli run $choice --json"
step 1 "ulpbench-cli run $choice --untuned"

begin explain
copy_experiments
fresh 0 'ulpbench-cli explain verdicts --device cpu --kernel right --precision f32 --json' \
    'types + {points: (.points | map(fresh) | includes)}'

begin check_memory here 'command -v oclgrind'
copy_experiments
fresh 1 'ulpbench-cli check-memory launches/overrun.toml --device opencl:portable --json' \
    'fresh | .problems |= includes'
fresh 0 'ulpbench-cli check-memory launches --device opencl:portable --kernel items --json'

begin new
copy_experiments
exact 'ulpbench-cli new references/thirds.cpp --entry thirds --output draft.toml --json'
step 0 'test -s draft.toml'
