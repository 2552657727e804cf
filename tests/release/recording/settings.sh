# shellcheck shell=bash
# Cases for the hosts file and the window's settings.

# Listing and editing hosts connects to none of them.
begin hosts
restore hosts.json .config/ulpbench
exact 'ulpbench-cli hosts list --json'
exact 'ulpbench-cli hosts add new --ssh new.invalid --slurm "-p a" --allocations 2 --worker w --json'
exact 'ulpbench-cli hosts remove box --json'
exact 'ulpbench-cli hosts --json'
