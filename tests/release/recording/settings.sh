# shellcheck shell=bash
# Cases for the hosts file and the window's settings.

# Listing and editing hosts connects to none of them.
begin hosts
restore hosts.json .config/ulpbench
exact 'ulpbench-cli hosts list --json'
host='new --ssh new.invalid --slurm "-p a" --allocations 2 --worker w'
exact "ulpbench-cli hosts add $host --json"
exact 'ulpbench-cli hosts remove box --json'
exact 'ulpbench-cli hosts --json'

begin window_flags here 'command -v ulpbench'
words 'ulpbench --help' '["-h", "--help", "-v", "--version", "--db"]'
words 'ulpbench --version' 'words[:1]'
step 2 'ulpbench'

# choose.sh says what was chosen. The window is given no experiment, so it must recall that too.
begin window recorded 'command -v ulpbench && command -v xvfb-run && command -v xdotool'
copy_experiments
restore window.ini .config/ulpbench
restore unsaved .local/share/ulpbench
# shellcheck disable=SC2016
lines 'in_window.sh Scale "wait_for is_dark; xdotool getwindowgeometry --shell \$window
    press ctrl+r; wait_for has_finished_run; press ctrl+equal ctrl+b"' \
    '["WIDTH=1200", "HEIGHT=800"]'
exact 'ulpbench-cli show last --sources sources --json' \
    '{experiment, settings, points: (.points | map({kernel, device, precision, params, status}))}'
text 'cat sources/weight.h'
# Those two keys went on from the stored zoom and the hidden side bar.
lines 'cat .config/ulpbench/window.ini' '["zoom=3", "show_side_bar=true", "theme=dark"]'
