# shellcheck shell=bash
# Has the release write the files that a user keeps: a store, archives, hosts and window settings.
echo "== files" >&2

new_home
# No case has the folder "gone", so a rerun can only use what was stored.
at_home "cp -r \"\$EXPERIMENTS\" gone"
at_home '
set -ex
run() { ulpbench-cli run --device cpu "$@"; }
run gone/scale --kernel plain --label first                                           # 1
ulpbench-cli note 1 "Two lines,
with ünïcode ≤ 1 ULP"
ulpbench-cli pin 1
ulpbench-cli tune gone/scale --device cpu --kernel strided --precision f32 --set n=8  # 2
sed -i "s/\* x\[i\]/* x[i] + 1/" gone/scale/scale.cpp
run gone/scale --kernel plain --precision f32 --set n=8 --cold --timeout 20           # 3
ulpbench-cli label 3 edited
run gone/verdicts --timeout 1 || [ $? = 1 ]                                           # 4
run gone/verdicts/slow.toml                                                           # 5
sed -i "s/1000 \*/20000 */" gone/verdicts/slow.cpp
run gone/verdicts/slow.toml                                                           # 6
sed -i "s/y\[0\] = 1/y[0] = 2/" gone/verdicts/slow.cpp
run gone/verdicts/slow.toml || [ $? = 1 ]                                             # 7
interrupt.sh ulpbench-cli run gone/verdicts/gated.toml --device cpu || [ $? = 130 ]   # 8
run device-peaks --precision f32 --set n=65536 --set rounds=2                         # 9
ulpbench-cli run gone/launches --device opencl:portable --kernel items                # 10
run gone/verdicts/unchecked.toml                                                      # 11
run gone/references/named.toml --label deleted                                        # 12
ulpbench-cli delete 12
ulpbench-cli export 1 --output one.ulprun
ulpbench-cli export {1..11} --output all.ulprun

ulpbench-cli hosts add box --ssh me@box.invalid --worker /opt/ulpbench/worker
ulpbench-cli hosts add hpc --ssh hpc.invalid --slurm "--partition=gpu --gpus=1" --allocations 4
ulpbench-cli hosts add login --slurm ""
' >/dev/null
cp "${home:?}"/{one.ulprun,all.ulprun} "$KEPT"
cp "$home"/{.local/share/ulpbench/runs.db,.config/ulpbench/hosts.json} "$KEPT"

# A home without hosts, which the window would try to reach.
new_home
at_home "cp -r \"\$EXPERIMENTS\"/scale . && in_window.sh Scale '. choose.sh' scale"
cp -r "$home"/{.config/ulpbench/window.ini,.local/share/ulpbench/unsaved} "$KEPT"
