#!/bin/sh
# Double-click this. It finds Python, which does the rest: see setup/install.py.

wait_to_be_read() {
    printf '\nPress Return to finish. '
    read -r _
    exit 1
}

# Where python.org and Homebrew put it. Apple's own is too old, and asks for a large download first.
for python in /Library/Frameworks/Python.framework/Versions/3.*/bin/python3 /opt/homebrew/bin/python3 /usr/local/bin/python3; do
    if "$python" -c 'import sys; sys.exit(sys.version_info < (3, 11))' 2>/dev/null; then
        "$python" "$(dirname "$0")/setup/install.py" "$@" || wait_to_be_read
        exit
    fi
done
echo "The exhibit needs Python 3.11 or later. This computer has none, or an older one."
echo "Python is free. Get it from https://www.python.org/downloads/ and install it."
echo "Then double-click this file again."
wait_to_be_read
