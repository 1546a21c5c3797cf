#!/bin/bash
# Installed as /usr/local/bin/hanoi. Runs the installed program as the exhibit's user, on the exhibit's data,
# so that nothing in the data folder ever belongs to somebody else.
set -euo pipefail

(($#)) || set -- --help # with no command it would open a second kiosk
((EUID == 0)) || exec sudo -- "$0" "$@"

as_exhibit=(setpriv --reuid hanoi --regid hanoi --init-groups --reset-env)
program=(/opt/hanoi/current/bin/hanoi --data-dir /var/lib/hanoi)

if [[ ${1-} != check ]]; then
    # The capability lets it read and write the files you name, in your own folders.
    exec "${as_exhibit[@]}" --inh-caps +dac_override --ambient-caps +dac_override "${program[@]}" "$@"
fi

if systemctl is-active --quiet hanoi; then
    echo "Pausing the exhibit, which holds the sensor." >&2
    trap 'systemctl start hanoi' EXIT
    systemctl stop hanoi
fi
cd ~hanoi # lgpio needs a working directory that it can write to
"${as_exhibit[@]}" "${program[@]}" "$@"
