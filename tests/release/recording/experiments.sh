# shellcheck shell=bash
# Cases for the keys of an experiment file. Each experiment passes only if its keys are obeyed.

begin data_keys
copy_experiments
fresh 0 'ulpbench-cli run data --device cpu --save-outputs out --save-all --save-csv --json' \
    'fresh | .points[].findings = "<array>"'
lines 'grep -n "" out/*'

begin kernel_keys
copy_experiments
fresh 0 'ulpbench-cli run kernels --device cpu --json'
fresh 0 'ulpbench-cli run kernels/sum.toml --device cpu --json'

begin launch_keys
copy_experiments
fresh 0 'ulpbench-cli run launches --device opencl:portable --json'

begin reference_keys
copy_experiments
for kind in named written element; do
    fresh 0 "ulpbench-cli run references/$kind.toml --device cpu --json"
done
